/* Path smoothing by line of sight. A line runs from the centre of one cell to the centre of
 * another. It may replace a stretch of the path if it crosses no wall, crosses no cell that costs
 * more than the dearest cell that the stretch enters, and passes no corner that the diagonal rule
 * forbids. No line replaces a link, or leaves a one-way cell. The result is short, but is not
 * proven to be the shortest such list. */
#include "grid/queries/smoothing.h"

#include "grid/terrain/move_rules.h"

/* Where a line goes exactly through a corner, it passes between two cells as a diagonal step does.
 * Without diagonal steps, it may not touch a wall there. */
static bool may_pass_corner(const terrain *t, pz_pos from, pz_pos step) {
    int open_sides = (cost_at(t, (pz_pos){from.row + step.row, from.col}) > 0) +
                     (cost_at(t, (pz_pos){from.row, from.col + step.col}) > 0);
    return open_sides == 2 || allows_diagonal(t->diagonal, open_sides);
}

static bool is_clear_line(const terrain *t, pz_pos from, pz_pos to, double dearest) {
    int64_t rows = abs(to.row - from.row);
    int64_t cols = abs(to.col - from.col);
    pz_pos step = {sign_of(to.row - from.row), sign_of(to.col - from.col)};
    /* Positive if the line meets the next column's edge before the next row's; 0 at a corner. */
    int64_t lead = cols - rows;
    for (pz_pos cell = from; !same_cell(cell, to);) {
        bool changes_col = lead >= 0;
        bool changes_row = lead <= 0;
        if (only_heading(t, cell) != NO_HEADING ||
            (changes_col && changes_row && !may_pass_corner(t, cell, step))) {
            return false;
        }
        cell = (pz_pos){cell.row + changes_row * step.row, cell.col + changes_col * step.col};
        lead += 2 * (changes_row * cols - changes_col * rows);
        double cost = cost_at(t, cell);
        if (cost == 0 || cost > dearest) {
            return false;
        }
    }
    return true;
}

typedef struct {
    pz_budget *budget;
    const terrain *terrain;
    pz_cells leg;
} smoother;

/* Whether a link leads from one cell to the other. */
static bool is_link(const terrain *t, pz_pos from, pz_pos to) {
    return t->passages && pz_judge_move(t, (facing){0}, from, to).may_be_link;
}

/* Whether a line can replace the stretch between two indices of the leg. Once the budget has
 * stopped, the answer is no. */
static bool can_join(const smoother *s, size_t first, size_t last) {
    double dearest = 0;
    for (size_t i = first + 1; i <= last; i++) {
        dearest = max_double(dearest, cost_at(s->terrain, s->leg.items[i]));
        if (!pz_spend(s->budget, 3) || is_link(s->terrain, s->leg.items[i - 1], s->leg.items[i])) {
            return false;
        }
    }
    return is_clear_line(s->terrain, s->leg.items[first], s->leg.items[last], dearest);
}

/* Doubles the stretch until a line fails, then halves the gap, so a stretch of n cells takes
 * n log n time. A single step of the path is always a valid line. */
static size_t find_far_cell(const smoother *s, size_t first) {
    size_t last = s->leg.count - 1;
    size_t seen = first + 1;
    size_t hidden = s->leg.count;
    while (seen + 1 < hidden) {
        size_t doubled = 2 * seen - first < last ? 2 * seen - first : last;
        size_t tried = hidden == s->leg.count ? doubled : (seen + hidden) / 2;
        if (can_join(s, first, tried)) {
            seen = tried;
        } else {
            hidden = tried;
        }
    }
    return seen;
}

bool pz_smooth_leg(pz_arena *scratch, const terrain *t, pz_cells leg, cell_list *waypoints) {
    const smoother s = {scratch->budget, t, leg};
    size_t last = leg.count - 1;
    PZ_ARRAY(size_t) chosen = {0};
    bool going = PZ_APPEND(scratch, &chosen, 0);
    for (size_t at = 0; going && at < last;) {
        at = at == 0 && can_join(&s, 0, last) ? last : find_far_cell(&s, at);
        /* A cell can be in sight although nearer ones are hidden, so waypoints may now be spare. */
        while (chosen.count > 1 && can_join(&s, chosen.items[chosen.count - 2], at)) {
            chosen.count--;
        }
        going = pz_spend(s.budget, 1) && PZ_APPEND(scratch, &chosen, at);
    }
    for (size_t i = 1; going && i < chosen.count; i++) {
        going = PZ_APPEND(&s.budget->kept, waypoints, leg.items[chosen.items[i]]);
    }
    return going;
}
