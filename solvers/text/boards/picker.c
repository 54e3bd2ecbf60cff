/* Picks the one board of a text that a reader is asked for, by its index. */
#include "core/direction.h"
#include "text/boards/finder.h"
#include "text/boards/titles.h"

pz_board_text *pz_collection_pick(pz_budget *budget, const pz_collection *collection, size_t index,
                                  pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    if (collection->count == 0) {
        pz_error(&reader, "no_such_index", PZ_NO_CELL, "The text holds no board.");
    } else if (collection->count > PZ_MAX_BOARDS) {
        pz_limit_error(&reader, "The text holds too many puzzles; the limit is %d.", PZ_MAX_BOARDS);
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
static pz_board_text whole_text_as_board(const pz_reader *reader, pz_text text) {
    pz_board_text board = {.rows = text, .line = 1};
    for (text_line at = {.rest = text};
         !reader->options.rows_only && pz_advance(reader->budget, &at) &&
         (at.text.size == 0 || (at.text.bytes[0] == ';' && pz_is_comment_line(at.text)));) {
        board = (pz_board_text){.rows = at.rest, .line = at.number + 1};
    }
    return board;
}

bool pz_pick_board(pz_reader *reader, pz_text text, pz_collection found, pz_board_text *board) {
    if (found.count == 0) {
        *board = whole_text_as_board(reader, text);
    }
    const pz_board_text *picked =
        pz_collection_pick(reader->budget, found.count ? &found : &(pz_collection){board, 1},
                           reader->options.index, reader->report);
    if (picked) {
        *board = *picked;
    }
    pz_budget_release(reader->budget, found.boards);
    return picked && pz_spend(reader->budget, 1);
}

bool pz_find_and_pick(pz_reader *reader, pz_text text, board_finder *find, pz_board_text *board) {
    pz_collection found = {0};
    return pz_text_tidy(reader->budget, &text) &&
           (reader->options.rows_only || find(reader->budget, text, &found)) &&
           pz_pick_board(reader, text, found, board);
}

void pz_check_size_line(pz_reader *reader, const pz_board_text *board, pz_pos size,
                        bool in_any_order) {
    if (board->has_size && !same_cell(board->size, size) &&
        !(in_any_order && same_cell(board->size, (pz_pos){size.col, size.row}))) {
        pz_error(reader, "wrong_size", PZ_NO_CELL,
                 "The size line says %d rows and %d columns, but the board has %d rows and %d "
                 "columns. Correct it; or, if it is a title, start it with \"; \".",
                 board->size.row, board->size.col, size.row, size.col);
    }
}

void pz_check_doubtful_lines(pz_reader *reader, const pz_board_text *board) {
    bool is_above = board->doubtful_above.size > 0;
    pz_text line = is_above ? board->doubtful_above : board->doubtful_below;
    if (line.size > 0) {
        pz_ambiguous(reader, is_above ? "line_above" : "line_below", PZ_NO_CELL,
                     "The line %s may be a row with a note, or only text. If it is a row, take the "
                     "note out; if not, start it with \"; \".",
                     pz_quote(trim(line)).string);
    }
}

void pz_check_stray_text(pz_reader *reader, const pz_board_text *board) {
    if (board->stray_line && reader->options.strict) {
        pz_error(reader, "stray_text", PZ_NO_CELL,
                 "Line %zu is neither a row nor a comment, which strict reading refuses. Start it "
                 "with ';'.",
                 board->stray_line);
    }
}
