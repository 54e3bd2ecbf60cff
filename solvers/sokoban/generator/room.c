/* Draws a random room for the generator, and places the goals and the player in it.
 *
 * The floor is made of small overlapping rectangles, called patches. That gives corners to push
 * round, and neither long corridors nor wide open areas in which nothing is in the way. */
#include <string.h>

#include "sokoban/generator/sketch.h"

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

/* Whether there is a rectangle of 3 by 4 floor cells near the patch with this top left corner. */
static bool has_open_area_near(const sketch *s, pz_pos patch) {
    for (int i = 0; i < 36; i++) {
        pz_pos corner = {patch.row - 3 + i / 6, patch.col - 3 + i % 6};
        if (floor_in(s, corner, (pz_pos){3, 4}) == 12 ||
            floor_in(s, corner, (pz_pos){4, 3}) == 12) {
            return true;
        }
    }
    return false;
}

/* Tries one random patch, and returns how many cells it added to the floor. The first patch goes in
 * the middle. Each later one must overlap the floor by one or two cells. */
static int add_patch(pz_random *random, sketch *s, bool is_first) {
    static const pz_pos sizes[] = {{2, 2}, {2, 2}, {2, 3}, {3, 2}, {1, 3}, {3, 1}};
    pz_pos size = sizes[random_between(random, 0, 5)];
    pz_pos corner = {random_between(random, 1, s->rows - 1 - size.row),
                     random_between(random, 1, s->cols - 1 - size.col)};
    corner = is_first ? (pz_pos){(s->rows - size.row) / 2, (s->cols - size.col) / 2} : corner;
    int overlap = floor_in(s, corner, size);
    if (!is_first && (overlap == 0 || overlap > 2)) {
        return 0;
    }
    sketch larger = *s;
    for (int row = 0; row < size.row; row++) {
        memset(&larger.cells[corner.row + row][corner.col], '-', (size_t)size.col);
    }
    if (has_open_area_near(&larger, corner)) {
        return 0;
    }
    *s = larger;
    return size.row * size.col - overlap;
}

/* Turns dead ends into wall, and returns how many floor cells are left. */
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

/* Places the boxes, each on a goal, and then the player. Most goals are put near the one before,
 * which makes the order of filling them matter. */
static bool place_pieces(pz_random *random, sketch *s, int boxes) {
    pz_pos last = PZ_NO_CELL;
    for (int tries = 0; tries < GOAL_TRIES * (boxes + 1) && boxes >= 0; tries++) {
        pz_pos cell = {random_between(random, 1, s->rows - 2),
                       random_between(random, 1, s->cols - 2)};
        bool is_wanted = last.row < 0 || manhattan(cell, last) <= 2 || random_chance(random, 5);
        if (*sketch_cell(s, cell) == '-' && (boxes == 0 || (is_wanted && can_pull_from(s, cell)))) {
            *sketch_cell(s, cell) = boxes > 0 ? '*' : '@';
            boxes--;
            last = cell;
        }
    }
    return boxes < 0;
}

/* A tight room is both harder to play and quicker to prove, so only a large frame gets a wide one.
 */
static int floor_limit(const pz_sokoban_generator_options *options) {
    static const int MOST[] = {0, 160, 140, 100, 72, 56, 42, 38, 36}; /* by number of boxes */
    int most = MOST[options->boxes];
    return min_int(most,
                   max_int(most * (options->rows + options->cols) / 36, 4 * options->boxes + 14));
}

bool pz_draw_room(pz_random *random, const pz_sokoban_generator_options *options, sketch *s) {
    *s = (sketch){.rows = options->rows, .cols = options->cols};
    for (int row = 0; row < s->rows; row++) {
        memset(s->cells[row], '#', (size_t)s->cols);
    }
    int max_floor = floor_limit(options);
    int wanted =
        min_int((s->rows - 2) * (s->cols - 2) * random_between(random, 65, 90) / 100, max_floor);
    int size = 0;
    for (int tries = 0; tries < PATCH_TRIES * (1 + wanted / 20) && size < wanted; tries++) {
        size += add_patch(random, s, size == 0);
    }
    return fill_dead_ends(s) >= max_int(wanted * 3 / 4, 3 * options->boxes + 3) &&
           place_pieces(random, s, options->boxes);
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
