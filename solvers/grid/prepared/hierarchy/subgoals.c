/* Finds subgoals, and scans outward from a cell for those that it reaches directly. */
#include "grid/prepared/hierarchy/subgoals.h"

#include "grid/terrain/avx2.h"
#include "grid/terrain/octile_line.h"

/* The subgoals among the SCAN_CELLS cells of a row that start at `col`, a multiple of 8. */
static uint64_t subgoal_bits(const bit_plane *rows, int row, int col) {
    const uint8_t *at = plane_byte(rows, row, col);
    uint64_t own = load_bits(at);
    uint64_t own_left = own << 1 | at[-1] >> 7;
    uint64_t corners = 0;
    for (int side = -1; side <= 1; side += 2) {
        const uint8_t *beside = at + side * rows->stride;
        uint64_t next = load_bits(beside);
        uint64_t next_left = next << 1 | beside[-1] >> 7;
        corners |= next & ((own_left & ~next_left) | (own >> 1 & ~(next >> 1)));
    }
    return own & corners & ((UINT64_C(1) << SCAN_CELLS) - 1);
}

/* A load near the end of a row runs on into the next row, whose bits are masked off here. */
static uint64_t subgoal_bits_inside(const bit_planes *open, const pz_grid *grid, int row, int col) {
    uint64_t inside = (UINT64_C(1) << min_int(grid->cols - col, SCAN_CELLS)) - 1;
    return subgoal_bits(&open->by_rows, row, col) & inside;
}

size_t pz_count_subgoals(const bit_planes *open, const pz_grid *grid) {
    size_t count = 0;
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col += SCAN_CELLS) {
            count += (size_t)__builtin_popcountll(subgoal_bits_inside(open, grid, row, col));
        }
    }
    return count;
}

bool pz_find_subgoals(subgoal_planes *planes, pz_arena *arena, const pz_grid *grid) {
    planes->plain = planes->open;
    if (!pz_bit_planes_copy(&planes->plain, arena)) {
        return false;
    }
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col += SCAN_CELLS) {
            for (uint64_t bits = subgoal_bits_inside(&planes->open, grid, row, col); bits;
                 bits &= bits - 1) {
                pz_bit_planes_set(&planes->plain, (pz_pos){row, col + __builtin_ctzll(bits)},
                                  false);
            }
            if (!pz_spend(arena->budget, 16)) {
                return false;
            }
        }
    }
    return true;
}

/* How many plain cells follow a cell in a direction. It may stop counting once they pass `most`. */
static inline __attribute__((always_inline)) int clearance(const bit_planes *plain, pz_pos from,
                                                           int direction, int most) {
    bool along_row = direction == LEFT || direction == RIGHT;
    const bit_plane *plane = along_row ? &plain->by_rows : &plain->by_cols;
    int line = along_row ? from.row : from.col;
    int place = along_row ? from.col : from.row;
    int steps = 0;
    for (int run = SCAN_CELLS; run == SCAN_CELLS && steps <= most; steps += run) {
        if (direction == RIGHT || direction == DOWN) {
            int first = place + steps + 1;
            uint64_t bits = load_bits(plane_byte(plane, line, first)) >> (first & 7);
            run = __builtin_ctzll(~bits | UINT64_C(1) << SCAN_CELLS);
        } else {
            int first = place - steps - 1;
            uint64_t bits = load_bits(plane_byte(plane, line, first) - 7) << (7 - (first & 7));
            run = __builtin_clzll(~bits | UINT64_C(1) << (63 - SCAN_CELLS));
        }
    }
    return steps;
}

typedef struct {
    subgoal_planes planes;
    pz_arena *arena;
    cell_list *found;
    bool failed;
} scan;

/* Scans one straight line. A subgoal at its end counts only if it is nearer than the end of every
 * earlier line of this octant; otherwise some octile line to it meets a wall or a subgoal. Returns
 * the new limit. */
static inline __attribute__((always_inline)) int scan_line(scan *s, pz_pos from, int direction,
                                                           int limit) {
    int free = clearance(&s->planes.plain, from, direction, limit);
    if (free >= limit) {
        return limit;
    }
    pz_pos step = step_from((pz_pos){0, 0}, direction);
    pz_pos end = {from.row + (free + 1) * step.row, from.col + (free + 1) * step.col};
    if (is_open_bit(&s->planes.open, end.row, end.col)) {
        s->failed |= !PZ_APPEND(s->arena, s->found, end);
    }
    return free;
}

static inline __attribute__((always_inline)) void scan_quadrant(scan *s, pz_pos from, int side,
                                                                const int limits[DIRECTIONS]) {
    int next_side = (side + 1) % DIRECTIONS;
    int limit = limits[side];
    int next_limit = limits[next_side];
    pz_pos step = step_from((pz_pos){0, 0}, DIRECTIONS + side);
    size_t steps = 0;
    for (; is_open_diagonal(&s->planes.open, from, step); steps++) {
        from = (pz_pos){from.row + step.row, from.col + step.col};
        if (!is_open_bit(&s->planes.plain, from.row, from.col)) {
            s->failed |= !PZ_APPEND(s->arena, s->found, from);
            break;
        }
        limit = scan_line(s, from, side, limit);
        next_limit = scan_line(s, from, next_side, next_limit);
    }
    pz_count_steps(s->arena->budget, 2 * steps);
}

static void scan_around(scan *s, pz_pos from) {
    int limits[DIRECTIONS];
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        limits[direction] = scan_line(s, from, direction, INT32_MAX);
    }
#pragma GCC unroll 4
    for (int side = 0; side < DIRECTIONS; side++) {
        scan_quadrant(s, from, side, limits);
    }
}

FOR_AVX2 static void scan_around_avx2(scan *s, pz_pos from) {
    scan_around(s, from);
}

bool pz_find_direct_subgoals(const subgoal_planes *planes, pz_arena *arena, pz_pos from,
                             cell_list *found) {
    scan s = {.planes = *planes, .arena = arena, .found = found};
    found->count = 0;
    if (has_avx2()) {
        scan_around_avx2(&s, from);
    } else {
        scan_around(&s, from);
    }
    return !s.failed && pz_spend(arena->budget, 32);
}
