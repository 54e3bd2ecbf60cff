/* Reads Sokoban levels from a request. */
#include "puzzles/sokoban/level_input.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/input/legend_input.h"
#include "puzzles/sokoban/slc.h"
#include "text/lines.h"
#include "json/writer.h"

const char *const NOTATION_NAMES[] = {"auto", "xsb", "pbf", "hbdw", NULL};

/* A level on one line with a run of walls in it has surely lost its line breaks. */
static bool was_flattened(const call *c) {
    return may_be_flattened(c) && !text_holds_string(c->text, "|") && !is_xml(c->text) &&
           (text_holds_string(c->text, "###") || text_holds_string(c->text, "HHH") ||
            text_holds_string(c->text, "hhh"));
}

/* Rows that had been joined would have walls between them, and "#@$.#" has none. */
static bool is_one_walled_row(pz_text text) {
    return text.size > 2 && text.bytes[0] == '#' &&
           memchr(text.bytes + 1, '#', text.size - 1) == text_end(text) - 1;
}

const pz_sokoban_level *read_level(call *c, pz_notation notation) {
    pz_report *report = &c->problem.report;
    pz_text text = {0};
    if (was_flattened(c)) {
        refuse(c, INVALID_PUZZLE, "level",
               "The level came as one line, because curl -d drops line breaks. Send it with "
               "--data-binary.");
        return NULL;
    }
    if (!get_missing_cells(c) || !pick_board(c, &text)) {
        return NULL;
    }
    size_t known = report->errors.count;
    const pz_sokoban_level *level =
        c->board ? pz_sokoban_read_board(c->budget, c->board, notation, &c->reading, report)
                 : pz_sokoban_read(c->budget, text, notation, &c->reading, report);
    refuse_board(c, "level", known);
    pz_pos size = level ? pz_sokoban_size(level) : (pz_pos){0};
    bool is_whole = (level && is_one_walled_row(c->text)) || check_line_breaks(c, size.row);
    return is_whole && check_cell_count(c, size.col) ? level : NULL;
}

const pz_draft *read_draft(call *c, pz_notation notation) {
    pz_board_text whole_text = {.line = 1};
    if (!get_missing_cells(c) || !pick_board(c, &whole_text.rows)) {
        return NULL;
    }
    size_t known = c->problem.report.errors.count;
    const pz_draft *draft = pz_sokoban_draft(c->budget, c->board ? c->board : &whole_text, notation,
                                             &c->reading, &c->problem.report);
    refuse_board(c, "level", known);
    return draft;
}

/* A wrong value is refused where the level is read. */
static pz_notation notation_asked(const call *c) {
    call trial = *c;
    trial.problem = (problem){0};
    int notation = PZ_NOTATION_DETECT;
    get_choice(&trial, "notation", NOTATION_NAMES, &notation);
    return (pz_notation)notation;
}

static bool apply_legend(call *c, pz_text *text, pz_legend legend, const pz_read_options *options) {
    size_t known = c->problem.report.errors.count;
    bool is_applied = pz_sokoban_apply_legend(c->budget, text, legend, notation_asked(c), options,
                                              &c->problem.report);
    refuse_board_or_legend(c, "level", known);
    return is_applied;
}

bool prepare_level_text(call *c, pz_text *text) {
    pz_legend legend;
    if (is_xml(*text)) {
        return true;
    }
    if (!get_legend(c, &legend)) {
        return false;
    }
    return legend.count ? apply_legend(c, text, legend, &c->reading)
                        : pz_text_tidy(c->budget, text);
}

static bool find_in_xml(call *c, pz_text text, pz_sokoban_pack *pack) {
    const pz_collection *collection = &pack->collection;
    pz_legend legend;
    if (!get_legend(c, &legend) || !find_in_slc(c, text, pack)) {
        return false;
    }
    for (size_t i = 0; legend.count > 0 && i < collection->count; i++) {
        pz_read_options all_rows = {.rows_only = true};
        if (!apply_legend(c, &collection->boards[i].rows, legend, &all_rows)) {
            return false;
        }
    }
    return true;
}

bool find_pack(call *c, pz_text text, pz_sokoban_pack *pack) {
    return is_xml(text) ? find_in_xml(c, text, pack) : pz_sokoban_find_pack(c->budget, text, pack);
}

static void write_row_in_xsb(buffer *out, const pz_draft *draft, int row) {
    static const char XSB[] = {[0] = ' ',
                               [PZ_SOKOBAN_WALL] = '#',
                               [PZ_SOKOBAN_BOX] = '$',
                               [PZ_SOKOBAN_GOAL] = '.',
                               [PZ_SOKOBAN_BOX | PZ_SOKOBAN_GOAL] = '*',
                               [PZ_SOKOBAN_PLAYER] = '@',
                               [PZ_SOKOBAN_PLAYER | PZ_SOKOBAN_GOAL] = '+'};
    size_t first = (size_t)row * (size_t)draft->cols;
    json_add_raw(out, NULL, "\"");
    for (size_t cell = first; cell < first + (size_t)draft->cols && draft->symbols[cell]; cell++) {
        put_char(out, (char)(draft->symbols[cell] == '?' ? '?' : XSB[draft->contents[cell]]));
    }
    put_char(out, '"');
}

bool write_level_as_read(buffer *out, call *c, const void *puzzle) {
    (void)puzzle;
    const pz_draft *draft = read_draft(c, notation_asked(c));
    if (draft) {
        json_add_string(out, "notation", NOTATION_NAMES[draft->notation]);
        json_add_raw(out, "board", "[");
        for (int row = 0; row < draft->rows; row++) {
            write_row_in_xsb(out, draft, row);
        }
        put_char(out, ']');
    }
    return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}
