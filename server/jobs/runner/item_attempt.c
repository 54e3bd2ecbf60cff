/* One attempt at one item of a job. */
#include "jobs/runner/item_attempt.h"

#include "api/answer.h"
#include "api/output/search_result.h"
#include "api/puzzle.h"
#include "scheduler/batch_results.h"
#include "scheduler/extra_threads.h"

/* How long a search may go on, after it should have stopped, to restore its starting solution. */
#define RESTORE_GRACE_NS (500 * NS_PER_MS)
#define RECORD_INTERVAL_NS (20 * NS_PER_MS)

typedef struct {
    chunk_run *run;
    saved_item *item;
    const puzzle_descriptor *puzzle;
    bool is_batch;
    pz_budget *budget;
    round_plan plan;
    int64_t restore_deadline_ns; /* 0 unless it starts from a solution that no reply holds yet */
    int64_t next_record_ns;
    bool was_stopped_at_solution;
} attempt;

/* Only a job of one item shows a cost and a bound. The store shows the cost once it is saved. */
static void update_chunk_progress(const attempt *a) {
    if (!a->is_batch) {
        a->run->progress.cost = a->item->cost;
        a->run->progress.lower_bound = a->item->lower_bound;
    }
}

/* A solution of equal cost is recorded too, since it may be better by a second objective. */
static void record_progress(attempt *a, const pz_progress *progress) {
    saved_item *item = a->item;
    double bound = cost_in_api(a->puzzle, progress->lower_bound);
    if (!a->is_batch && bound > item->lower_bound) {
        item->lower_bound = bound;
    }
    double cost = cost_in_api(a->puzzle, progress->cost);
    const char *solution = cost >= 0 ? pz_budget_best_solution(a->budget) : NULL;
    bool is_new =
        solution && (item->cost < 0 || cost <= item->cost) && strcmp(solution, item->solution) != 0;
    if (is_new && set_item_string(a->run, &item->solution, pz_text_of(solution))) {
        item->cost = cost;
        set_item_string(a->run, &item->reply, (pz_text){0}); /* which had a worse solution */
    }
    update_chunk_progress(a);
}

static bool poll_attempt(void *context, const pz_progress *progress) {
    attempt *a = context;
    int64_t now = pz_now_ns();
    if (now >= a->next_record_ns) {
        record_progress(a, progress);
        a->next_record_ns = now + RECORD_INTERVAL_NS;
    }
    bool has_solution = progress->cost >= 0;
    bool goes_on = worker_poll(&a->run->worker, progress);
    if (!has_solution && now < a->restore_deadline_ns) {
        return true; /* stopping now would answer "unknown", though a solution is stored */
    }
    if (has_solution && a->plan.is_solving) {
        a->was_stopped_at_solution = true;
    }
    if (a->was_stopped_at_solution || now >= a->run->request->execution.items.deadline_ns) {
        pz_budget_set_deadline(a->budget, now);
    }
    return goes_on;
}

/* A copy that lasts for the whole attempt: the item's own string is replaced as the search goes. */
static const char *starting_solution(const attempt *a) {
    buffer copy = {.budget = a->budget};
    if (!a->budget || !*a->item->solution) {
        return NULL;
    }
    put(&copy, a->item->solution);
    return buffer_string(&copy);
}

static void execute(attempt *a, item_run *outcome) {
    job_request *request = a->run->request;
    execution e = request->execution;
    outcome->best_solution = starting_solution(a);
    if (outcome->best_solution && !*a->item->reply) {
        a->restore_deadline_ns = pz_now_ns() + RESTORE_GRACE_NS;
        e.items.deadline_ns = INT64_MAX; /* poll_attempt keeps the real one */
        a->run->worker.latest_deadline_ns = INT64_MAX;
    }
    if (a->budget) {
        pz_budget_on_progress(a->budget, poll_attempt, a);
        if (!poll_attempt(a, &(pz_progress){.cost = NO_COST})) {
            pz_budget_cancel(a->budget);
        }
    }
    if (!a->is_batch) {
        e.call.best_solution = outcome->best_solution;
        request->request.received_ns = pz_now_ns(); /* the wait for a slot does not count */
    }
    execution_run_item(&e, outcome);
    if (a->budget) {
        pz_budget_on_progress(a->budget, NULL, NULL);
    }
}

/* Whether another attempt may do better: this one was cut short by other than the item's limits. */
static bool was_cut_short(const attempt *a, const item_run *outcome) {
    const answer *given = &outcome->answer;
    bool is_search = outcome->call.operation->is_search && !given->is_failed;
    if (a->run->request->request.interrupted) {
        return !is_search || given->result.stopped_by != PZ_NOT_STOPPED;
    }
    return is_search && given->result.stopped_by == PZ_STOPPED_BY_TIME &&
           (outcome->was_sliced || a->was_stopped_at_solution);
}

/* Whether the item's earlier reply is better than the one that this attempt would give. */
static bool is_worse(const attempt *a, const answer *given) {
    if (!*a->item->reply) {
        return false;
    }
    if (given->is_failed || !given->input) {
        return true;
    }
    return a->item->cost >= 0 && (given->result.status != PZ_SOLVED ||
                                  cost_in_api(a->puzzle, given->result.cost) > a->item->cost);
}

/* Adds to a search's answer the work and the bound of earlier attempts, and records the sum. */
static void merge_search(attempt *a, answer *given) {
    saved_item *item = a->item;
    pz_result *result = &given->result;
    given->search_ns += item->used_ns;
    result->expanded += (uint64_t)item->expanded;
    item->used_ns = given->search_ns;
    item->expanded = (int64_t)result->expanded;
    if (result->status == PZ_UNSOLVABLE) {
        item->lower_bound = 0;
        return;
    }
    bool has_same_units = cost_in_api(a->puzzle, 1) == 1;
    if (result->stopped_by != PZ_NOT_STOPPED && has_same_units &&
        item->lower_bound > result->lower_bound) {
        result->lower_bound = item->lower_bound;
        result->optimal =
            result->optimal || (result->status == PZ_SOLVED && result->lower_bound >= result->cost);
    }
    item->lower_bound = cost_in_api(a->puzzle, result->lower_bound);
    if (result->status == PZ_SOLVED) {
        item->cost = cost_in_api(a->puzzle, result->cost);
    }
}

static bool keep_reply(void *context, size_t position, pz_text reply) {
    (void)position;
    attempt *a = context;
    return set_item_string(a->run, &a->item->reply, reply);
}

static bool keep_file_text(void *context, size_t position, pz_text text) {
    (void)position;
    attempt *a = context;
    return set_item_string(a->run, &a->item->file_text, text);
}

static bool write_batch_item(attempt *a, item_run *outcome) {
    const job_request *request = a->run->request;
    if (request->file_format &&
        !write_item_result(request->file_format, outcome, keep_file_text, a)) {
        return false;
    }
    return write_item_result(request->execution.format, outcome, keep_reply, a);
}

/* An error in one item of a batch is that item's reply. In any other job it fails the job. */
static void write_reply(attempt *a, item_run *outcome) {
    api_reply *reply = &a->run->failure;
    bool is_kept = true;
    if (a->is_batch) {
        is_kept = write_batch_item(a, outcome);
    } else {
        answer_write_reply(reply, &outcome->call, &outcome->answer);
    }
    if (reply->status == 200) {
        is_kept = keep_reply(a, 0, (pz_text){reply->body.bytes, reply->body.size - strlen("\n")});
        buffer_clear(&reply->body);
        reply->status = 0;
    }
    if (!is_kept) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
}

static void record_outcome(attempt *a, item_run *outcome) {
    answer *given = &outcome->answer;
    bool is_search = outcome->call.operation->is_search && !given->is_failed;
    bool is_finished = !was_cut_short(a, outcome);
    a->run->progress.expanded += (int64_t)given->result.expanded;
    if (!is_finished && a->run->request->request.interrupted == SERVER_STOPPING &&
        (!is_search || !given->input)) {
        return; /* it found nothing that the next server could build on */
    }
    if (!is_worse(a, given)) {
        if (is_search) {
            merge_search(a, given);
        }
        if (is_search && !is_finished && given->result.solution) {
            set_item_string(a->run, &a->item->solution, pz_text_of(given->result.solution));
        }
        write_reply(a, outcome);
    } else if (is_finished) {
        settle_item(a->run, a->item);
        return;
    }
    if (is_finished && a->run->failure.status == 0) {
        a->item->is_finished = true;
        a->run->progress.items_done++;
    }
    update_chunk_progress(a);
}

void attempt_item(chunk_run *run, int64_t position, round_plan plan) {
    job_request *request = run->request;
    worker_context *worker = &run->worker;
    bool is_batch = request->execution.format != NULL;
    attempt a = {.run = run,
                 .item = &run->items[position - run->range.first],
                 .puzzle = request->request.route.puzzle,
                 .is_batch = is_batch,
                 .budget = is_batch ? worker_new_budget(worker) : request->budget,
                 .plan = plan};
    item_run outcome = {
        .position = (size_t)position, .budget = a.budget, .slice_ns = plan.slice_ns};
    worker->latest_deadline_ns = request->execution.items.deadline_ns;
    allow_lending(worker);
    execute(&a, &outcome);
    record_outcome(&a, &outcome);
    call_close(&outcome.call);
    if (is_batch) {
        pz_budget_free(a.budget);
    }
    worker->budget = request->budget;
}
