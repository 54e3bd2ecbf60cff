/* Shares the time between an exact search and widening beams. The two get equal time while the
 * beams improve the solution; each beam that does not doubles the exact search's share. */
#include "search/anytime.h"

enum {
    FIRST_WIDTH = 8,
    MAX_WIDTH = 1 << 20,
    MAX_DOUBLINGS = 4,        /* of the exact search's share */
    LAST_FRUITLESS_BEAMS = 2, /* in a row, after which beams alone are not worth going on with */
};

typedef struct {
    size_t width;      /* of the next beam; 0 once there will be no more */
    int fruitless;     /* how many beams in a row found nothing shorter */
    int64_t last_work; /* the steps that the last one took */
} beam_schedule;

static void run_next_beam(const pz_anytime_searches *searches, const pz_incumbent *best,
                          beam_schedule *beams) {
    pz_budget *budget = best->arena->budget;
    int64_t work_before = pz_work_done(budget);
    int cost_before = best->cost;
    bool finished = searches->improve(searches->context, beams->width);
    beams->width = finished && beams->width < MAX_WIDTH ? 2 * beams->width : 0;
    beams->fruitless = best->cost < cost_before ? 0 : beams->fruitless + 1;
    beams->last_work = pz_work_done(budget) - work_before;
}

/* The value of pz_work_done at which the exact search's next turn ends. */
static int64_t end_of_proof_turn(const pz_budget *budget, const beam_schedule *beams) {
    if (beams->width == 0) {
        return INT64_MAX;
    }
    int64_t share = 1 << (beams->fruitless < MAX_DOUBLINGS ? beams->fruitless : MAX_DOUBLINGS);
    return pz_work_done(budget) + share * beams->last_work;
}

void pz_run_anytime(const pz_anytime_searches *searches, pz_incumbent *best) {
    pz_budget *budget = best->arena->budget;
    beam_schedule beams = {.width = FIRST_WIDTH};
    pz_arena proof_arena = pz_arena_open(budget);
    int64_t pause_at = pz_work_done(budget) + searches->first_turn;
    while (!pz_is_proven(best) && searches->prove(searches->context, &proof_arena, pause_at)) {
        if (!pz_is_proven(best)) {
            run_next_beam(searches, best, &beams);
            pause_at = end_of_proof_turn(budget, &beams);
        }
    }
    pz_arena_close(&proof_arena);

    beams.fruitless = 0;
    while (!pz_is_proven(best) && !pz_budget_expired(budget) && beams.width > 0 &&
           beams.fruitless < LAST_FRUITLESS_BEAMS) {
        run_next_beam(searches, best, &beams);
    }
}
