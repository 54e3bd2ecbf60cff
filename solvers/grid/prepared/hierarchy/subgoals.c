/* Finds subgoals, and scans outward from a cell for those that it reaches directly. */
#include "grid/prepared/hierarchy/subgoals.h"

#include "grid/terrain/avx2.h"

/* Subgoals are listed by squares of this side. */
enum { SQUARE = 32 };

/* Which of the SCAN_CELLS cells of a row from `first` on have a corner on a diagonal heading. */
static uint64_t corners_among(const terrain *t, const bit_planes *open, pz_pos first, int heading) {
    pz_pos corner = step_from(first, heading);
    uint64_t across = open_bits_from(open, corner.row, corner.col);
    uint64_t sides =
        open_bits_from(open, corner.row, first.col) & open_bits_from(open, first.row, corner.col);
    return cuts_corners(t->diagonal) ? across & ~sides : sides & ~across;
}

/* The subgoals among `count` of those cells. */
static uint64_t subgoals_among(const terrain *t, const bit_planes *open, pz_pos first, int count) {
    uint64_t found = 0;
    for (int heading = DIRECTIONS; heading < HEADINGS; heading++) {
        found |= corners_among(t, open, first, heading);
    }
    return found & open_bits_from(open, first.row, first.col) &
           lowest_bits(min_int(count, t->grid.cols - first.col));
}

size_t pz_count_subgoals(const terrain *t, const bit_planes *open) {
    size_t count = 0;
    for (pz_pos at = {0, 0}; at.row < t->grid.rows; at.row++) {
        for (at.col = 0; at.col < t->grid.cols; at.col += SCAN_CELLS) {
            count += (size_t)__builtin_popcountll(subgoals_among(t, open, at, SCAN_CELLS));
        }
    }
    return count;
}

static bool list_square(const terrain *t, const bit_planes *open, pz_pos corner, pz_arena *arena,
                        cell_list *list) {
    if (!PZ_RESERVE(arena, list, (size_t)SQUARE * SQUARE)) {
        return false;
    }
    for (pz_pos at = corner; at.row < min_int(corner.row + SQUARE, t->grid.rows); at.row++) {
        for (uint64_t bits = subgoals_among(t, open, at, SQUARE); bits; bits &= bits - 1) {
            list->items[list->count++] = (pz_pos){at.row, at.col + __builtin_ctzll(bits)};
        }
    }
    return pz_spend(arena->budget, 8 * (size_t)SQUARE);
}

/* The direction of the straight lines on one side of a diagonal heading. */
static inline int direction_beside(int diagonal, int side) {
    return (diagonal + side) % DIRECTIONS;
}

/* Marks the cells from which the lines on both sides of a diagonal lead to a subgoal. A mark that
 * is there already goes on as far as this one would. */
static bool mark_sight(const subgoal_planes *planes, pz_budget *budget, pz_pos subgoal,
                       int diagonal) {
    size_t count = 1;
    for (int side = 0; side < 2; side++) {
        int back = opposite(direction_beside(diagonal, side));
        for (pz_pos cell = subgoal; count_legal_steps(&planes->steps, cell, back, 1) > 0; count++) {
            cell = step_from(cell, back);
            int bit = bit_of_cell(&planes->steps, diagonal, cell);
            if (bits_from(planes->in_sight[side], bit) & 1) {
                break;
            }
            set_bit(planes->in_sight[side], bit);
        }
    }
    return pz_spend(budget, 2 * count);
}

static bool mark_subgoals(const subgoal_planes *planes, pz_budget *budget, const cell_list *list) {
    bool going = true;
    for (size_t i = 0; going && i < list->count; i++) {
        for (int heading = 0; heading < HEADINGS; heading++) {
            set_bit(planes->subgoals, bit_of_cell(&planes->steps, heading, list->items[i]));
        }
        going = pz_spend(budget, HEADINGS);
    }
    for (size_t i = 0; going && i < list->count; i++) {
        for (int diagonal = DIRECTIONS; going && diagonal < HEADINGS; diagonal++) {
            going = mark_sight(planes, budget, list->items[i], diagonal);
        }
    }
    return going;
}

bool pz_find_subgoals(subgoal_planes *planes, const terrain *t, const bit_planes *open,
                      pz_arena *scratch, cell_list *subgoals) {
    pz_arena *kept = &scratch->budget->kept;
    if (!pz_step_planes_open(&planes->steps, kept, &t->grid, open, t->diagonal)) {
        return false;
    }
    size_t size = planes->steps.size;
    planes->subgoals = PZ_NEW_ZEROED(kept, uint8_t, 3 * size);
    if (!planes->subgoals) {
        return false;
    }
    planes->in_sight[0] = planes->subgoals + size;
    planes->in_sight[1] = planes->subgoals + 2 * size;
    for (pz_pos corner = {0, 0}; corner.row < t->grid.rows; corner.row += SQUARE) {
        for (corner.col = 0; corner.col < t->grid.cols; corner.col += SQUARE) {
            if (!list_square(t, open, corner, scratch, subgoals)) {
                return false;
            }
        }
    }
    return mark_subgoals(planes, scratch->budget, subgoals);
}

/* Say a shortest path goes from one end to a subgoal that is found from there, and that the other
 * end's scan misses that subgoal, which is then on a dead end of it. The path follows that dead end
 * up to the subgoal and beyond. It can't turn off inward, since the wall on that side never ends,
 * nor outward, since no wall on that side forces the bend. So it is one octile line. */
bool pz_overlook_dead_ends(const subgoal_planes *planes, const terrain *t, const bit_planes *open,
                           pz_budget *budget, const cell_list *subgoals) {
    if (cuts_corners(t->diagonal)) {
        return true;
    }
    memset(planes->in_sight[0], 0, 2 * planes->steps.size);
    bool going = true;
    for (size_t i = 0; going && i < subgoals->count; i++) {
        unsigned corners = 0;
        for (int heading = DIRECTIONS; heading < HEADINGS; heading++) {
            corners |= (unsigned)(corners_among(t, open, subgoals->items[i], heading) & 1)
                       << heading;
        }
        for (int diagonal = DIRECTIONS; going && diagonal < HEADINGS; diagonal++) {
            going = corners == 1U << diagonal ||
                    mark_sight(planes, budget, subgoals->items[i], diagonal);
        }
    }
    return going;
}

void pz_release_subgoals(subgoal_planes *planes, pz_budget *budget) {
    pz_release(&budget->kept, planes->steps.legal);
    pz_release(&budget->kept, planes->subgoals);
}

typedef struct {
    const subgoal_planes *planes;
    pz_arena *arena;
    cell_list *found;
    pz_pos from;
    int plain[HEADINGS]; /* how many steps lead from it to cells that are not subgoals */
} scan;

/* Scans from the cell itself. `found` must have room. */
static inline void scan_heading(scan *s, int heading) {
    int bit = bit_of_cell(&s->planes->steps, heading, s->from);
    int legal = count_equal_bits(s->planes->steps.legal, bit, true, INT32_MAX);
    int before_subgoal = count_equal_bits(s->planes->subgoals, bit + 1, false, legal);
    s->plain[heading] = min_int(legal, before_subgoal);
    s->found->items[s->found->count] = after_steps(s->from, step_of(heading), before_subgoal + 1);
    s->found->count += before_subgoal < legal;
}

/* Scans from each cell of a diagonal that has a subgoal in sight on one side. That subgoal counts
 * only if it is nearer than the end of every earlier line of this octant; otherwise some octile
 * line to it meets a wall or a subgoal. */
static inline bool scan_octant(const scan *s, int diagonal, int side) {
    const subgoal_planes *planes = s->planes;
    int direction = direction_beside(diagonal, side);
    int first = bit_of_cell(&planes->steps, diagonal, s->from) + 1;
    int limit = s->plain[direction];
    for (int done = 0; done < s->plain[diagonal] && limit > 0; done += SCAN_CELLS) {
        if (!PZ_RESERVE(s->arena, s->found, SCAN_CELLS)) {
            return false;
        }
        pz_pos *out = s->found->items + s->found->count;
        uint64_t lines = bits_from(planes->in_sight[side], first + done) &
                         lowest_bits(min_int(s->plain[diagonal] - done, SCAN_CELLS));
        for (; lines; lines &= lines - 1) {
            pz_pos at = after_steps(s->from, step_of(diagonal), done + 1 + __builtin_ctzll(lines));
            int bit = bit_of_cell(&planes->steps, direction, at);
            int plain = count_equal_bits(planes->subgoals, bit + 1, false, limit);
            *out = after_steps(at, step_of(direction), plain + 1);
            out += plain < limit;
            limit = min_int(plain, limit);
        }
        s->found->count = (size_t)(out - s->found->items);
    }
    return pz_spend(s->arena->budget, 4 + (size_t)s->plain[diagonal] / 4);
}

static bool scan_around(scan *s) {
#pragma GCC unroll 4
    for (int diagonal = DIRECTIONS; diagonal < HEADINGS; diagonal++) {
        int byte = bit_of_cell(&s->planes->steps, diagonal, s->from) >> 3;
        __builtin_prefetch(s->planes->in_sight[0] + byte);
        __builtin_prefetch(s->planes->in_sight[1] + byte);
    }
#pragma GCC unroll 8
    for (int heading = 0; heading < HEADINGS; heading++) {
        scan_heading(s, heading);
    }
    bool going = true;
#pragma GCC unroll 4
    for (int diagonal = DIRECTIONS; diagonal < HEADINGS; diagonal++) {
        going = going && scan_octant(s, diagonal, 0) && scan_octant(s, diagonal, 1);
    }
    return going;
}

FOR_AVX2 static bool scan_around_avx2(scan *s) {
    return scan_around(s);
}

bool pz_find_direct_subgoals(const subgoal_planes *planes, pz_arena *arena, pz_pos from,
                             cell_list *found) {
    scan s = {.planes = planes, .arena = arena, .found = found, .from = from};
    found->count = 0;
    return PZ_RESERVE(arena, found, 2 * (size_t)SCAN_CELLS) &&
           (has_avx2() ? scan_around_avx2(&s) : scan_around(&s));
}
