/* Solves frogs as a selection sort does. From each end of the row towards the goal's empty cup, it
 * fetches the nearest frog of the colour that a cup needs, and leaves that cup alone afterwards. */
#include "frogs/cup_by_cup.h"

#include "core/direction.h"

typedef struct {
    pz_arena *arena;
    int max_jump;
    frog_row row;
    pz_move_list moves;
} sorter;

static bool jump(sorter *s, int cup) {
    jump_from(&s->row, cup);
    return PZ_APPEND(s->arena, &s->moves, (uint8_t)cup);
}

/* Empties the cup `target`, without moving the frog in the cup `spared`. */
static bool bring_gap(sorter *s, int target, int spared) {
    while (s->row.gap != target) {
        int step = target > s->row.gap ? 1 : -1;
        int cup = s->row.gap + step * min_int(abs(target - s->row.gap), s->max_jump);
        if (!jump(s, cup == spared ? cup - step : cup)) {
            return false;
        }
    }
    return true;
}

/* Puts a frog of `colour` in `cup`. The unfinished cups lie in the direction `step` from it. */
static bool fill_cup(sorter *s, int cup, int colour, int step) {
    int frog = cup;
    while (s->row.cups[frog] != colour) {
        frog += step;
    }
    while (frog != cup) {
        int landing = frog - step * min_int(abs(frog - cup), s->max_jump);
        if (!bring_gap(s, landing, frog) || !jump(s, frog)) {
            return false;
        }
        frog = landing;
    }
    return true;
}

static bool fill_all(sorter *s, const frog_puzzle *puzzle) {
    const frog_row *goal = &puzzle->goal;
    for (int cup = 0; cup < goal->gap; cup++) {
        if (!fill_cup(s, cup, goal->cups[cup], 1)) {
            return false;
        }
    }
    for (int cup = puzzle->cups - 1; cup > goal->gap; cup--) {
        if (!fill_cup(s, cup, goal->cups[cup], -1)) {
            return false;
        }
    }
    return true;
}

bool pz_frogs_solve_cup_by_cup(const frog_puzzle *puzzle, pz_incumbent *best) {
    sorter s = {.arena = best->arena, .max_jump = puzzle->max_jump, .row = puzzle->start};
    bool found = s.max_jump == 1 ? bring_gap(&s, puzzle->goal.gap, -1) : fill_all(&s, puzzle);
    found = found && pz_offer_solution(best, s.moves.items, s.moves.count, (int)s.moves.count);
    pz_release(s.arena, s.moves.items);
    return found;
}
