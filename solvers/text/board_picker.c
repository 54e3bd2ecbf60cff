/* Picks the one board of a text that a reader is asked for, by its index. */
#include "core/budget_internal.h"
#include "text/board_text.h"

pz_board_text *pz_collection_pick(pz_budget *budget, const pz_collection *collection, size_t index,
                                  pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    if (collection->count == 0) {
        pz_error(&reader, "no_such_index", PZ_NO_CELL, "The text holds no board.");
    } else if (index > collection->count) {
        pz_error(&reader, "no_such_index", PZ_NO_CELL,
                 "The index is %zu, but the text holds only %zu.", index, collection->count);
    } else if (index == 0 && collection->count > 1) {
        const pz_board_text *second = &collection->boards[1];
        pz_error(&reader, "many_puzzles", PZ_NO_CELL,
                 "The text holds %zu boards (the second starts on line %zu%s%s). Pick one with "
                 "index, from 1, or solve them all with batch.",
                 collection->count, second->line, second->title.size ? ", with the title " : "",
                 second->title.size ? pz_quote(second->title).string : "");
    }
    return reader.failed ? NULL : &collection->boards[index ? index - 1 : 0];
}

/* Takes all of a text for the rows of one board, except for comments above it. */
static bool whole_text_as_board(const pz_reader *reader, pz_text text, pz_board_text *board) {
    *board = (pz_board_text){.rows = text, .line = 1};
    pz_text line;
    for (pz_text rest = board->rows; !reader->options.rows_only && pz_next_line(&rest, &line) &&
                                     (line.size == 0 || line.bytes[0] == ';');
         board->line++) {
        board->rows = rest;
        if (!pz_spend(reader->budget, steps_for(line))) {
            return false;
        }
    }
    return true;
}

bool pz_pick_board(pz_reader *reader, pz_text *text, const board_alphabet *alphabets, size_t count,
                   pz_board_text *board) {
    pz_collection found = {0};
    if (!pz_text_tidy(reader->budget, text)) {
        return false;
    }
    if (!reader->options.rows_only &&
        !pz_find_boards(reader->budget, *text, alphabets, count, &found)) {
        return false;
    }
    /* If no line looks like a row, reading them all as rows shows the user why. */
    if (found.count == 0 && !whole_text_as_board(reader, *text, board)) {
        return false;
    }
    const pz_board_text *picked =
        pz_collection_pick(reader->budget, found.count ? &found : &(pz_collection){board, 1},
                           reader->options.index, reader->report);
    if (picked) {
        *board = *picked;
    }
    pz_budget_release(reader->budget, found.boards);
    return picked != NULL;
}
