/* Rooms are made of small overlapping patches. That gives corners to push round, with neither long
 * corridors nor halls in which nothing is in the way. */
#include <string.h>

#include "sokoban/generator/generator.h"

enum { PATCH_TRIES = 300, GOAL_TRIES = 200 };

static bool is_floor(const sketch *s, int row, int col) {
    return row > 0 && row < s->rows - 1 && col > 0 && col < s->cols - 1 &&
           s->cells[row][col] != '#' && s->cells[row][col] != ' ';
}

static int floor_in(const sketch *s, pz_pos corner, pz_pos size) {
    int count = 0;
    for (int i = 0; i < size.row * size.col; i++) {
        count += is_floor(s, corner.row + i / size.col, corner.col + i % size.col);
    }
    return count;
}

static int floor_beside(const sketch *s, pz_pos cell) {
    return is_floor(s, cell.row - 1, cell.col) + is_floor(s, cell.row + 1, cell.col) +
           is_floor(s, cell.row, cell.col - 1) + is_floor(s, cell.row, cell.col + 1);
}

static bool makes_hall(const sketch *s, pz_pos patch) {
    for (int i = 0; i < 36; i++) {
        pz_pos corner = {patch.row - 3 + i / 6, patch.col - 3 + i % 6};
        if (floor_in(s, corner, (pz_pos){3, 4}) == 12 ||
            floor_in(s, corner, (pz_pos){4, 3}) == 12) {
            return true;
        }
    }
    return false;
}

/* Returns the cells that it added. A patch must overlap the floor, but not by much. */
static int add_patch(pz_random *d, sketch *s, bool is_first) {
    static const pz_pos sizes[] = {{2, 2}, {2, 2}, {2, 3}, {3, 2}, {1, 3}, {3, 1}};
    pz_pos size = sizes[random_between(d, 0, 5)];
    pz_pos corner = {random_between(d, 1, s->rows - 1 - size.row),
                     random_between(d, 1, s->cols - 1 - size.col)};
    corner = is_first ? (pz_pos){(s->rows - size.row) / 2, (s->cols - size.col) / 2} : corner;
    int overlap = floor_in(s, corner, size);
    if (!is_first && (overlap == 0 || overlap > 2)) {
        return 0;
    }
    sketch larger = *s;
    for (int row = 0; row < size.row; row++) {
        memset(&larger.cells[corner.row + row][corner.col], '-', (size_t)size.col);
    }
    if (makes_hall(&larger, corner)) {
        return 0;
    }
    *s = larger;
    return size.row * size.col - overlap;
}

/* Fills the dead ends, where nothing can happen. Returns the floor that is left. */
static int fill_dead_ends(sketch *s) {
    for (bool filled = true; filled;) {
        filled = false;
        for (int i = 0; i < s->rows * s->cols; i++) {
            pz_pos cell = {i / s->cols, i % s->cols};
            if (is_floor(s, cell.row, cell.col) && floor_beside(s, cell) < 2) {
                *sketch_cell(s, cell) = '#';
                filled = true;
            }
        }
    }
    return floor_in(s, (pz_pos){0, 0}, (pz_pos){s->rows, s->cols});
}

static bool can_pull_from(const sketch *s, pz_pos cell) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        pz_pos next = neighbour(cell, direction);
        pz_pos beyond = neighbour(next, direction);
        if (is_floor(s, next.row, next.col) && is_floor(s, beyond.row, beyond.col)) {
            return true;
        }
    }
    return false;
}

/* Goals near each other make the order of the boxes matter. */
static bool place_pieces(pz_random *d, sketch *s, int boxes) {
    pz_pos last = PZ_NO_CELL;
    for (int tries = 0; tries < GOAL_TRIES * (boxes + 1) && boxes >= 0; tries++) {
        pz_pos cell = {random_between(d, 1, s->rows - 2), random_between(d, 1, s->cols - 2)};
        bool is_wanted = last.row < 0 || manhattan(cell, last) <= 2 || random_chance(d, 5);
        if (*sketch_cell(s, cell) == '-' && (boxes == 0 || (is_wanted && can_pull_from(s, cell)))) {
            *sketch_cell(s, cell) = boxes-- > 0 ? '*' : '@';
            last = cell;
        }
    }
    return boxes < 0;
}

bool pz_draw_room(pz_random *d, const pz_sokoban_order *order, int most_floor, sketch *s) {
    *s = (sketch){.rows = order->rows, .cols = order->cols};
    for (int row = 0; row < s->rows; row++) {
        memset(s->cells[row], '#', (size_t)s->cols);
    }
    int wanted =
        min_int((s->rows - 2) * (s->cols - 2) * random_between(d, 65, 90) / 100, most_floor);
    int size = 0;
    for (int tries = 0; tries < PATCH_TRIES * (1 + wanted / 20) && size < wanted; tries++) {
        size += add_patch(d, s, size == 0);
    }
    return fill_dead_ends(s) >= max_int(wanted * 3 / 4, 3 * order->boxes + 3) &&
           place_pieces(d, s, order->boxes);
}

const pz_sokoban_level *pz_level_of_sketch(pz_budget *budget, const sketch *s) {
    char text[sizeof s->cells];
    size_t size = 0;
    for (int row = 0; row < s->rows; row++) {
        memcpy(text + size, s->cells[row], (size_t)s->cols);
        size += (size_t)s->cols;
        text[size++] = '\n';
    }
    return pz_sokoban_read(budget, (pz_text){text, size}, PZ_NOTATION_XSB,
                           &(pz_read_options){.rows_only = true}, &(pz_report){0});
}
