/* Reads a level that may break the rules, and marks the cells that are at fault. */
#include "puzzled/draft.h"

#include "sokoban/level/notation.h"

static void mark_faults(const pz_draft *draft, bool *faulty) {
    size_t count = (size_t)draft->rows * (size_t)draft->cols;
    size_t players = 0;
    size_t boxes = 0;
    size_t goals = 0;
    for (size_t i = 0; i < count; i++) {
        players += (draft->contents[i] & PZ_SOKOBAN_PLAYER) != 0;
        boxes += (draft->contents[i] & PZ_SOKOBAN_BOX) != 0;
        goals += (draft->contents[i] & PZ_SOKOBAN_GOAL) != 0;
    }
    bool too_many_boxes = boxes > goals || (boxes > 1 && draft->notation == PZ_NOTATION_PBF);
    for (size_t i = 0; i < count; i++) {
        bool has_player = draft->contents[i] & PZ_SOKOBAN_PLAYER;
        bool has_box = draft->contents[i] & PZ_SOKOBAN_BOX;
        bool has_goal = draft->contents[i] & PZ_SOKOBAN_GOAL;
        faulty[i] = draft->symbols[i] == UNKNOWN_SYMBOL || (players > 1 && has_player) ||
                    (too_many_boxes && has_box && !has_goal) ||
                    (goals > boxes && has_goal && !has_box);
    }
}

const pz_draft *pz_sokoban_draft(pz_budget *budget, const pz_board_text *board,
                                 pz_notation notation, const pz_read_options *options,
                                 pz_report *report) {
    notation = pz_choose_notation(budget, board, notation);
    pz_sokoban_read_board(budget, board, notation, options, report);

    /* The faults are in the report now, so those of this second reading are dropped. */
    pz_reader reader = pz_reader_open(budget, options, &(pz_report){0});
    board_cells cells;
    if (!pz_read_cells(&reader, &budget->kept, board, alphabet_of(notation), &pz_sokoban_size_limit,
                       &cells)) {
        return NULL;
    }
    size_t count = (size_t)cells.rows * (size_t)cells.cols;
    pz_draft *draft = PZ_NEW(&budget->kept, pz_draft, 1);
    uint8_t *contents = PZ_NEW(&budget->kept, uint8_t, count);
    bool *faulty = PZ_NEW(&budget->kept, bool, count);
    if (!draft || !contents || !faulty) {
        return NULL;
    }
    uint8_t flags_of[256];
    pz_notation_flags(notation, flags_of);
    for (size_t i = 0; i < count; i++) {
        contents[i] = flags_of[(unsigned char)cells.cells[i]];
    }
    *draft = (pz_draft){cells.rows, cells.cols, cells.cells, contents, faulty, notation};
    mark_faults(draft, faulty);
    return draft;
}
