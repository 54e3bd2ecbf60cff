/* Reads a Pac-Man map from text and checks its rules: one Pac-Man, one bean, and at most one prop.
 * Also the public functions that look at a map's cells. */
#include "core/budget_internal.h"
#include "pacman/pacman_map.h"
#include "puzzled/draft.h"
#include "text/legends/board_legend.h"

static const board_alphabet ALPHABET = {
    .symbols = "X.PBS",
    .help = "A map has '.' for ground, 'X' an obstacle, 'P' Pac-Man, 'B' the bean and 'S' the "
            "speed prop. For another alphabet, give a legend.",
    .wall = 'X',
    .any_case = true,
};

static const board_limit LIMIT = {PZ_PACMAN_MAX_CELLS, PZ_PACMAN_MAX_CELLS, "16777216 cells"};

static pz_pos cell_at(const board_cells *board, const char *symbol) {
    int offset = (int)(symbol - board->cells);
    return (pz_pos){offset / board->cols, offset % board->cols};
}

/* Returns the cell of a piece, or NO_PROP if the map has none. Reports a wrong count. */
static int single_piece(pz_reader *reader, const board_cells *board, const pz_frame *frame,
                        char symbol, const char *code, const char *name) {
    size_t size = (size_t)board->rows * (size_t)board->cols;
    const char *first = memchr(board->cells, symbol, size);
    const char *last = memrchr(board->cells, symbol, size);
    if (!first && symbol != 'S') {
        pz_error(reader, code, PZ_NO_CELL, "The map has no %s; it needs exactly one.", name);
    } else if (first && first != last) {
        pz_pos one = cell_at(board, first);
        pz_pos other = cell_at(board, memchr(first + 1, symbol, (size_t)(last - first)));
        pz_error(reader, code, other,
                 "The map has a %s at [%d, %d] and another at [%d, %d]; it may have only one.",
                 name, one.row, one.col, other.row, other.col);
    }
    return first ? frame_index(frame, cell_at(board, first)) : NO_PROP;
}

static void mark_open(uint8_t *restrict open, const char *symbols, int count) {
    for (int i = 0; i < count; i++) {
        open[i] = (symbols[i] != '\0') & (symbols[i] != 'X');
    }
}

static bool fill_map(pz_reader *reader, const board_cells *board, pz_pacman_map *map) {
    for (int row = 0; row < board->rows; row++) {
        mark_open(map->open + frame_index(&map->frame, (pz_pos){row, 0}),
                  board->cells + (ptrdiff_t)row * board->cols, board->cols);
        if (!pz_spend(reader->budget, 2 + (size_t)board->cols / 32)) {
            return false;
        }
    }
    map->pacman = single_piece(reader, board, &map->frame, 'P', "pacman_count", "Pac-Man (P)");
    map->bean = single_piece(reader, board, &map->frame, 'B', "bean_count", "bean (B)");
    map->prop = single_piece(reader, board, &map->frame, 'S', "prop_count", "speed prop (S)");
    return true;
}

static const pz_pacman_map *build_map(pz_reader *reader, const board_cells *board) {
    for (int row = board->first_row; board->ragged && row < board->rows; row++) {
        if (!board->cells[(row + 1) * board->cols - 1]) {
            pz_refuse_short_row(reader, board, row);
            break;
        }
    }
    pz_pacman_map *map = PZ_NEW_ZEROED(&reader->budget->kept, pz_pacman_map, 1);
    if (!map) {
        return NULL;
    }
    map->frame = frame_around(board->rows, board->cols);
    map->open = PZ_NEW_ZEROED(&reader->budget->kept, uint8_t, (size_t)map->frame.size);
    return map->open && fill_map(reader, board, map) && !reader->failed ? map : NULL;
}

const pz_pacman_map *pz_pacman_read_board(pz_budget *budget, const pz_board_text *board,
                                          const pz_read_options *options, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    pz_arena scratch = pz_arena_open(budget);
    board_cells cells;
    const pz_pacman_map *map = NULL;
    if (pz_read_cells(&reader, &scratch, board, &ALPHABET, &LIMIT, &cells)) {
        map = build_map(&reader, &cells);
    }
    pz_arena_close(&scratch);
    return map;
}

const pz_draft *pz_pacman_draft(pz_budget *budget, const pz_board_text *board,
                                const pz_read_options *options, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    board_cells cells;
    pz_draft *draft = PZ_NEW(&budget->kept, pz_draft, 1);
    if (!draft || !pz_read_cells(&reader, &budget->kept, board, &ALPHABET, &LIMIT, &cells)) {
        return NULL;
    }
    build_map(&reader, &cells);
    *draft = (pz_draft){.rows = cells.rows, .cols = cells.cols, .symbols = cells.cells};
    return draft;
}

static bool read_meaning(const char *meaning, double *value) {
    static const char *const meanings[] = {"wall", "floor", "player", "bean", "prop", NULL};
    return pz_find_meaning(meanings, meaning, value);
}

bool pz_pacman_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend,
                            const pz_read_options *options, pz_report *report) {
    static const legend_vocabulary vocabulary = {.read_meaning = read_meaning,
                                                 .meanings = "wall, floor, player, bean or prop"};
    pz_reader reader = pz_reader_open(budget, options, report);
    board_legend translator;
    return pz_survey_rows(&translator, &reader, text, legend, &vocabulary, &ALPHABET, 1) &&
           pz_translate_rows(&translator, text, ALPHABET.symbols);
}

bool pz_pacman_find(pz_budget *budget, pz_text text, pz_collection *collection) {
    return pz_find_drawn_boards(budget, text, &ALPHABET, 1, collection);
}

const pz_pacman_map *pz_pacman_read(pz_budget *budget, pz_text text, const pz_read_options *options,
                                    pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    pz_board_text board;
    if (!pz_find_and_pick(&reader, text, pz_pacman_find, &board)) {
        return NULL;
    }
    return pz_pacman_read_board(budget, &board, options, report);
}

char pz_pacman_cell(const pz_pacman_map *map, pz_pos cell) {
    int at = frame_holds(&map->frame, cell) ? frame_index(&map->frame, cell) : 0;
    if (!map->open[at]) {
        return 'X';
    }
    if (at == map->pacman) {
        return 'P';
    }
    if (at == map->bean) {
        return 'B';
    }
    return at == map->prop ? 'S' : '.';
}

pz_pacman_layout pz_pacman_layout_of(const pz_pacman_map *map) {
    const pz_frame *frame = &map->frame;
    return (pz_pacman_layout){.size = {frame->rows, frame->cols},
                              .pacman = frame_pos(frame, map->pacman),
                              .bean = frame_pos(frame, map->bean),
                              .prop =
                                  map->prop == NO_PROP ? PZ_NO_CELL : frame_pos(frame, map->prop)};
}
