/* The rounds of a batch job. A round's number is stored: 0 is the first, solving rounds count from
 * 1, and proving rounds from FIRST_PROVING_ROUND. */
#include "jobs/runner/rounds.h"

#include "scheduler/item_queue.h"

enum {
    FIRST_PROVING_ROUND = 100,
    MAX_GROWTHS = 16 /* after which even the shortest first slice is longer than any time limit */
};

int64_t next_round(int64_t round, bool has_unsolved_items) {
    return has_unsolved_items || round >= FIRST_PROVING_ROUND ? round + 1 : FIRST_PROVING_ROUND;
}

/* Counts only this server's workers, since it can't know of others. */
static bool has_time_for_all(const execution *e, const job_record *job, size_t workers) {
    int64_t items_left = job->items - job->progress.items_done;
    int64_t items_a_worker = (items_left + (int64_t)workers - 1) / (int64_t)workers;
    int64_t time_left = e->items.deadline_ns - pz_now_ns();
    return items_left <= 1 || time_left / items_a_worker > e->call.time_limit_ns;
}

round_plan plan_round(const execution *e, const lease *held, size_t workers) {
    int64_t deadline = e->items.deadline_ns;
    if (deadline == INT64_MAX || (held->round > 0 && has_time_for_all(e, &held->job, workers))) {
        return (round_plan){0};
    }
    bool is_proving = held->round >= FIRST_PROVING_ROUND;
    round_plan plan = {.slice_ns = choose_first_slice(
                           e->items.count, deadline + held->job_age_ms * NS_PER_MS, workers),
                       .is_solving = held->round > 0 && !is_proving};
    int64_t growths = is_proving ? held->round - FIRST_PROVING_ROUND + 1 : held->round;
    for (int64_t i = 0; i < growths && i < MAX_GROWTHS; i++) {
        plan.slice_ns *= SLICE_GROWTH;
    }
    return plan;
}
