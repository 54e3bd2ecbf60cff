/* Damages one cell or one line of a good input. The reader must then give the same puzzle, a
 * refusal, or exactly that change: never another puzzle, with or without a warning. */
#include <ctype.h>

#include "unit.h"

enum { MOST_SIDE = 8, CELL_SIZE = 16, TEXT_SIZE = 2048, WALL = 0, UNREADABLE = -1 };

/* A board as its author sees it: the text of each cell. */
typedef struct {
    int rows, cols;
    char cells[MOST_SIDE + 1][MOST_SIDE][CELL_SIZE];
} drawing;

/* What each cell means, with walls beyond the board's edge. */
typedef struct {
    double at[MOST_SIDE + 2][MOST_SIDE + 2];
} meanings;

typedef struct format format;
struct format {
    const char *name;
    const char *above, *separator; /* the text before the rows, and between cells */
    const char *fillers[4];        /* the cells that a board is made of; the first is a wall */
    const char *pieces;            /* one of each of these characters is put on it */
    bool has_border, numbers_rows;
    double (*meaning_of)(const char *cell);
    bool (*read)(pz_text text, meanings *found, pz_report *report);
};

static double cost_in_table(const char *cell) {
    char plain[CELL_SIZE];
    char *end = NULL;
    (void)snprintf(plain, sizeof plain, "%s", cell);
    if (strchr(plain, ',')) {
        *strchr(plain, ',') = '.';
    }
    double cost = strtod(plain, &end);
    if (strcmp(cell, "NA") == 0 || strcmp(cell, "inf") == 0) {
        return WALL;
    }
    return *cell && !*end ? cost : UNREADABLE;
}

/* The meaning of a character is the digit in the same place of `digits`. */
static double look_up(char character, const char *symbols, const char *digits) {
    const char *found = character ? strchr(symbols, character) : NULL;
    return found ? digits[found - symbols] - '0' : UNREADABLE;
}

static double cost_in_maze(const char *cell) {
    return look_up(*cell, "#. SEG", "011111");
}

static double cost_in_moving_ai(const char *cell) {
    return look_up((char)toupper(*cell), "@OTW.GS", "0000111");
}

static double cell_in_pacman(const char *cell) {
    return look_up((char)toupper(*cell), "X.PBS", "01234");
}

/* 1 is floor, to which a box adds 1, a goal 2 and the player 4. */
static double cell_in_xsb(const char *cell) {
    return look_up(*cell, "# -_$b.*B@p+P", "0111223445577");
}

static double cell_in_pbf(const char *cell) {
    return look_up((char)toupper(*cell), "#.BFTPS", "0123355");
}

static double cell_in_hbdw(const char *cell) {
    return look_up((char)toupper(*cell), "H BDCW", "012345");
}

static bool read_grid(pz_text text, meanings *found, pz_report *report) {
    const pz_grid *grid = pz_grid_read(budget, text, NULL, report);
    for (int i = 0; grid && i < grid->rows * grid->cols; i++) {
        REQUIRE(grid->rows <= MOST_SIDE + 2 && grid->cols <= MOST_SIDE + 2, "%s", text.bytes);
        found->at[i / grid->cols][i % grid->cols] = pz_grid_cost(grid, (size_t)i);
    }
    return grid != NULL;
}

static bool read_pacman(pz_text text, meanings *found, pz_report *report) {
    const pz_pacman_map *map = pz_pacman_read(budget, text, NULL, report);
    for (int i = 0; map && i < (MOST_SIDE + 2) * (MOST_SIDE + 2); i++) {
        pz_pos cell = {i / (MOST_SIDE + 2), i % (MOST_SIDE + 2)};
        found->at[cell.row][cell.col] = cell_in_pacman(&(char){pz_pacman_cell(map, cell)});
    }
    return map != NULL;
}

static bool read_sokoban(pz_text text, meanings *found, pz_report *report) {
    const pz_sokoban_level *level = pz_sokoban_read(budget, text, PZ_NOTATION_DETECT, NULL, report);
    for (int i = 0; level && i < (MOST_SIDE + 2) * (MOST_SIDE + 2); i++) {
        pz_pos cell = {i / (MOST_SIDE + 2), i % (MOST_SIDE + 2)};
        unsigned flags = pz_sokoban_cell(level, cell);
        unsigned meaning = flags == PZ_SOKOBAN_WALL ? WALL : 1 + flags / 2;
        found->at[cell.row][cell.col] = meaning;
    }
    return level != NULL;
}

static const format FORMATS[] = {
    {"digits", "", "", {"0", "3", "7", "9"}, "", false, false, cost_in_table, read_grid},
    {"commas", "", ",", {"0", "4", "17", "2.5"}, "", false, false, cost_in_table, read_grid},
    {"title", "Depot\n", ", ", {"0", "4", "7", "9"}, "", false, false, cost_in_table, read_grid},
    {"semicolons", "", ";", {"0", "4", "17", "2,5"}, "", false, false, cost_in_table, read_grid},
    {"tabs", "", "\t", {"NA", "4", "17", "2,5"}, "", false, false, cost_in_table, read_grid},
    {"blanks",
     "# m\n",
     " ",
     {"inf", "14", "17", "2.5"},
     "",
     false,
     false,
     cost_in_table,
     read_grid},
    {"pandas", "", ",", {"0", "4", "17", "2.5"}, "", false, true, cost_in_table, read_grid},
    {"maze", "", "", {"#", ".", " ", "."}, "SE", true, false, cost_in_maze, read_grid},
    {"open maze",
     "The north depot\n",
     "",
     {"#", ".", ".", "."},
     "SE",
     false,
     false,
     cost_in_maze,
     read_grid},
    {"Moving AI", NULL, "", {"@", ".", "T", "."}, "", false, false, cost_in_moving_ai, read_grid},
    {"Pac-Man", "", "", {"X", ".", ".", "."}, "PBS", false, false, cell_in_pacman, read_pacman},
    {"spaced", "", " ", {"X", ".", ".", "."}, "PB", false, false, cell_in_pacman, read_pacman},
    {"xsb", "; 1\n", "", {"#", " ", " ", " "}, "@$.", true, false, cell_in_xsb, read_sokoban},
    {"spaced xsb", "", " ", {"#", " ", " ", " "}, "@$.", true, false, cell_in_xsb, read_sokoban},
    {"pbf", "", "", {"#", ".", ".", "."}, "PBF", false, false, cell_in_pbf, read_sokoban},
    {"hbdw", "", "", {"H", " ", " ", " "}, "WBD", true, false, cell_in_hbdw, read_sokoban},
};

static void set_cell(drawing *d, int row, int col, const char *text) {
    (void)snprintf(d->cells[row][col], CELL_SIZE, "%s", text);
}

static drawing draw_board(const format *f, pz_random *random) {
    drawing d = {.rows = random_between(random, 4, MOST_SIDE),
                 .cols = random_between(random, 5, MOST_SIDE)};
    for (int i = 0; i < d.rows * d.cols; i++) {
        int row = i / d.cols;
        int col = i % d.cols;
        bool is_edge = row == 0 || col == 0 || row == d.rows - 1 || col == d.cols - 1;
        /* Inner walls could shut the player off from the damage, which then changes nothing. */
        bool is_one_room = f->has_border && f->read == read_sokoban;
        int filler = f->has_border && is_edge ? 0 : random_between(random, is_one_room, 3);
        set_cell(&d, row, col, f->fillers[filler]);
    }
    for (int i = 0; f->pieces[i]; i++) {
        int row = random_between(random, f->has_border, d.rows - 1 - f->has_border);
        set_cell(&d, row, 1 + i, (char[]){f->pieces[i], '\0'});
    }
    return d;
}

static void make_junk(const format *f, pz_random *random, char junk[CELL_SIZE]) {
    static const char *const words[] = {
        "",  "x", "?",    "-", "4kg", "#DIV/0!", "#N/A", "inf",   "NA", "-1",  "1e-400",
        "#", "o", "null", "8", "1e",  "1..2",    "TRUE", "1e999", "é",  "n/a", "0x10z"};
    if (*f->separator && f->meaning_of == cost_in_table) {
        (void)snprintf(junk, CELL_SIZE, "%s", words[random_between(random, 0, COUNT(words) - 1)]);
    } else {
        (void)snprintf(junk, CELL_SIZE, "%c", random_between(random, '!', '~'));
    }
}

/* Damages the drawing, and returns the row before which to put a blank line, or -1. */
static int damage(drawing *d, const format *f, pz_random *random) {
    int edge_row = random_chance(random, 50) ? 0 : d->rows - 1;
    int row = random_chance(random, 60) ? edge_row : random_between(random, 0, d->rows - 1);
    size_t size_below = (size_t)(d->rows - row - 1) * sizeof d->cells[0];
    char junk[CELL_SIZE];
    make_junk(f, random, junk);
    switch (random_between(random, 0, 6)) {
    case 0:
        memmove(d->cells[row], d->cells[row + 1], size_below);
        d->rows--;
        return -1;
    case 1:
        memmove(d->cells[row + 1], d->cells[row], size_below + sizeof d->cells[0]);
        d->rows++;
        return -1;
    case 2:
        return row;
    case 3:
        for (int col = 0; col < d->cols && *junk; col++) {
            set_cell(d, row, col, junk);
        }
        return -1;
    default:
        set_cell(d, row, random_chance(random, 40) ? 0 : random_between(random, 0, d->cols - 1),
                 junk);
        return -1;
    }
}

static void write_text(const format *f, const drawing *d, int rows_in_header, int blank_before,
                       char *end) {
    if (f->above) {
        end = stpcpy(end, f->above);
    } else {
        end += sprintf(end, "type octile\nheight %d\nwidth %d\nmap\n", rows_in_header, d->cols);
    }
    for (int col = 0; f->numbers_rows && col < d->cols; col++) {
        end += sprintf(end, ",%d%s", col, col + 1 == d->cols ? "\n" : "");
    }
    for (int row = 0; row < d->rows; row++) {
        end = stpcpy(end, row == blank_before ? "\n" : "");
        end += f->numbers_rows ? sprintf(end, "%d,", row) : 0;
        for (int col = 0; col < d->cols; col++) {
            end = stpcpy(stpcpy(end, d->cells[row][col]), col + 1 < d->cols ? f->separator : "\n");
        }
    }
}

/* Rows of nothing but walls at the top may be lost, as they may to a blank line: that shifts the
 * positions in a text, which has no row numbers, but changes no cost. */
static bool means(const format *f, const drawing *d, const meanings *found) {
    for (int skipped = 0; skipped < d->rows; skipped++) {
        meanings meant = {0};
        for (int i = skipped * d->cols; i < d->rows * d->cols; i++) {
            meant.at[i / d->cols - skipped][i % d->cols] =
                f->meaning_of(d->cells[i / d->cols][i % d->cols]);
        }
        bool is_same = true;
        bool top_is_wall = f->read != read_grid;
        for (int i = 0; i < (MOST_SIDE + 2) * (MOST_SIDE + 2); i++) {
            int row = i / (MOST_SIDE + 2);
            int col = i % (MOST_SIDE + 2);
            is_same = is_same && meant.at[row][col] == found->at[row][col];
            top_is_wall = top_is_wall && meant.at[0][col] == WALL;
        }
        if (is_same || !top_is_wall) {
            return is_same;
        }
    }
    return false;
}

START_TEST(damage_is_never_misread) {
    const format *f = &FORMATS[_i];
    pz_random random = {(uint64_t)_i + 1};

    for (int round = 0; round < 1500 * rounds(); round++) {
        renew_budget();
        char text[TEXT_SIZE];
        drawing original = draw_board(f, &random);
        write_text(f, &original, original.rows, -1, text);
        meanings found = {0};
        pz_report report = {0};
        REQUIRE(f->read(pz_text_of(text), &found, &report) && means(f, &original, &found),
                "%s is refused or misread before any damage:\n%s", f->name, text);

        drawing damaged = original;
        int blank_before = damage(&damaged, f, &random);
        write_text(f, &damaged, original.rows, blank_before, text);
        found = (meanings){0};
        report = (pz_report){0};
        bool is_read = f->read(pz_text_of(text), &found, &report);
        REQUIRE(is_read == (report.errors.count == 0), "%s:\n%s", f->name, text);
        REQUIRE(!is_read || means(f, &original, &found) || means(f, &damaged, &found),
                "%s is misread:\n%s", f->name, text);
    }
}
END_TEST

void add_damage_tests(TCase *tests) {
    tcase_add_loop_test(tests, damage_is_never_misread, 0, COUNT(FORMATS));
}
