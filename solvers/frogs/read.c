/* Reads the start and goal rows of a frog puzzle, and checks that they are equally long and have
 * one empty cup each. Also finds the puzzles in a text of many. */
#include <string.h>

#include "core/budget_internal.h"
#include "frogs/frog_row.h"
#include "text/boards/finder.h"
#include "text/boards/titles.h"
#include "text/legends/legend_table.h"

#define ALLOWED "A row has a letter for each frog and one '*' for the empty cup."

static size_t count_cups(pz_budget *budget, pz_text text) {
    size_t cups = 0;
    for (size_t i = 0; i < text.size && pz_spend_in_loop(budget, i); i++) {
        cups += text.bytes[i] != ' ' && starts_character(text.bytes[i]);
    }
    return cups;
}

static char read_cup(pz_reader *reader, pz_text character, pz_pos cell) {
    char c = character.bytes[0];
    if (c != EMPTY_CUP && !is_letter(c)) {
        pz_character_error(reader, cell, character, ALLOWED);
        return '?';
    }
    if (c != to_upper(c)) {
        pz_untidy(reader, "letter_case", cell, "in lower case");
    }
    return to_upper(c);
}

/* Letter case is ignored, which would merge two colours if the user meant "a" and "A" to differ. */
static void check_letter_case(pz_reader *reader, pz_text text) {
    bool seen[256] = {false};
    for (size_t i = 0; i < text.size && pz_spend_in_loop(reader->budget, i); i++) {
        seen[(unsigned char)text.bytes[i]] = true;
    }
    for (int capital = 'A'; capital <= 'Z' && !reader->options.strict; capital++) {
        char lower = to_lower((char)capital);
        if (seen[capital] && seen[(unsigned char)lower]) {
            pz_ambiguous(reader, "mixed_case", PZ_NO_CELL,
                         "The %s has both '%c' and '%c', which may be one colour or two. Write it "
                         "in one case, or give one of them another letter in legend.",
                         reader->field, capital, lower);
        }
    }
}

/* Returns the row in capitals. In faults, the start is row 0 and the goal is row 1. */
static const char *read_row(pz_reader *reader, pz_text text, int row) {
    const char *name = row ? "goal" : "start";
    reader->field = name;
    if (!pz_text_tidy(reader->budget, &text)) {
        return NULL;
    }
    text = reader->options.strict ? text : trim(text);
    if (starts_with_word(text, "start ")) {
        pz_error(reader, "label", PZ_NO_CELL,
                 "The row %s has a label. Take that out; or, if its letters are frogs, the spaces.",
                 pz_quote(text).string);
    }
    size_t cups = count_cups(reader->budget, text);
    if (!pz_spend(reader->budget, 1)) {
        return NULL;
    }
    if (cups > PZ_FROGS_MAX_CUPS) {
        pz_limit_error(reader, "The %s has %zu cups; the limit is %d.", name, cups,
                       PZ_FROGS_MAX_CUPS);
        return NULL;
    }
    char *letters = PZ_NEW_ZEROED(&reader->budget->kept, char, cups + 1);
    size_t empty = 0;
    pz_pos cell = {row, 0};
    for (pz_text rest = text; letters && rest.size > 0; rest = text_after(rest, 1)) {
        if (!pz_spend(reader->budget, 4)) {
            return NULL;
        }
        if (rest.bytes[0] == ' ') {
            pz_untidy(reader, "spacing", cell, "after a space");
        } else if (starts_character(rest.bytes[0])) {
            letters[cell.col] = read_cup(reader, rest, cell);
            empty += letters[cell.col++] == EMPTY_CUP;
        }
    }
    if (letters && empty != 1) {
        pz_error(reader, "empty_cup_count", PZ_NO_CELL,
                 "The %s has %zu empty cups; it needs exactly one, written *.", name, empty);
    }
    check_letter_case(reader, text);
    return pz_spend(reader->budget, 1) ? letters : NULL;
}

bool pz_frogs_read_rows(pz_budget *budget, pz_text start, pz_text goal,
                        const pz_read_options *options, pz_frogs *frogs, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    frogs->start = read_row(&reader, start, 0);
    frogs->goal = read_row(&reader, goal, 1);
    if (!frogs->start || !frogs->goal) {
        return false;
    }
    if (strlen(frogs->start) != strlen(frogs->goal)) {
        pz_error(&reader, "unequal_rows", PZ_NO_CELL,
                 "The start has %zu cups and the goal %zu; they must be equally long.",
                 strlen(frogs->start), strlen(frogs->goal));
    }
    return !reader.failed;
}

/* ---- Puzzles in a text ---- */

enum { LONGEST_ROW = 2 * PZ_FROGS_MAX_CUPS };

static bool has_empty_cup(pz_text text) {
    return text_holds(text, EMPTY_CUP);
}

/* A line of two words is two rows, as in "*WB WB*" or "* *". But "* W" is one row of two cups with
 * a space between them. Returns how many there are. */
static size_t split_rows(pz_text line, pz_text rows[2]) {
    pz_text rest = line;
    if (pz_next_word(&rest, &rows[0]) && pz_next_word(&rest, &rows[1]) && trim(rest).size == 0 &&
        !pz_starts_with_key(rows[0]) &&
        (rows[0].size > 1 || (has_empty_cup(rows[0]) && has_empty_cup(rows[1])))) {
        return 2;
    }
    rows[0] = line;
    return 1;
}

static bool is_row(const void *context, pz_text line) {
    (void)context;
    return has_empty_cup(line) && !pz_is_comment_line(line);
}

/* Whether the line is a row that has lost its empty cup: it is about as long as `row`, and all but
 * one of its characters are in it. Taken for a title, it would make all later rows pair up wrongly.
 */
static bool may_be_row(const void *context, pz_text line, pz_text row) {
    (void)context;
    line = trim(line);
    row = trim(row);
    if (line.size == 0 || line.size > LONGEST_ROW || line.size > row.size ||
        line.size + 2 < row.size || pz_is_comment_line(line)) {
        return false;
    }
    row = first_bytes(row, LONGEST_ROW + 2);
    size_t others = 0;
    for (size_t i = 0; i < line.size; i++) {
        others +=
            !text_holds(row, to_upper(line.bytes[i])) && !text_holds(row, to_lower(line.bytes[i]));
    }
    return others <= (line.size == row.size && line.size > 1);
}

static size_t height_of(const void *budget, pz_text text) {
    text_line first = {.rest = text};
    pz_advance((pz_budget *)budget, &first);
    text_line second = first;
    if (is_row(NULL, first.text)) {
        return split_rows(first.text, (pz_text[2]){0}) == 2 ? 1 : 2;
    }
    bool is_above_row = pz_advance((pz_budget *)budget, &second) && is_row(NULL, second.text);
    return is_above_row && may_be_row(NULL, first.text, second.text) ? 2 : 0;
}

bool pz_frogs_find(pz_budget *budget, pz_text text, pz_collection *collection) {
    row_format format = {
        .context = budget, .is_row = is_row, .may_be_row = may_be_row, .height_of = height_of};
    return pz_text_tidy(budget, &text) && pz_find_boards(budget, text, &format, collection);
}

/* A number after the only puzzle may be its longest jump, which a text can't set. */
static void check_notes(pz_reader *reader, pz_text text, const pz_board_text *board,
                        const pz_frogs *frogs) {
    for (text_line at = {.rest = text}; pz_advance(reader->budget, &at);) {
        pz_text value = trim(at.text);
        bool is_named = starts_with_word(value, "max") && text_holds_string(value, "jump");
        value = is_named ? text_after(value, value.size - span_at_end(value, is_digit)) : value;
        int jump = 0;
        if ((is_named || at.text.bytes > board->rows.bytes) &&
            pz_line_of_numbers(value, &jump, 1) && jump != frogs->max_jump) {
            pz_ambiguous(reader, "stray_text", PZ_NO_CELL,
                         "Line %zu, %s, may be a note or the longest jump. If it is the jump, give "
                         "it as max_jump too; if not, start it with \"; \".",
                         at.number, pz_quote(trim(at.text)).string);
        }
    }
}

/* A board starts and ends with a row. Any lines between those are text. */
static bool read_board(pz_reader *reader, const pz_board_text *board, pz_frogs *frogs) {
    pz_text rest = board->rows;
    pz_text first = {0};
    pz_text last = {0};
    pz_text rows[4];
    pz_next_line(&rest, &first);
    size_t count = trim(first).size > 0 ? split_rows(first, rows) : 0;
    count +=
        pz_previous_line(&rest, &last) && trim(last).size > 0 ? split_rows(last, rows + count) : 0;
    if (count != 2) {
        pz_error(
            reader, "row_count", PZ_NO_CELL,
            "The text must hold two rows, the start and the goal, with a line break or a blank "
            "between; it holds %zu. " ALLOWED,
            count);
    }
    pz_check_stray_text(reader, board);
    return !reader->failed && pz_frogs_read_rows(reader->budget, rows[0], rows[1], &reader->options,
                                                 frogs, reader->report);
}

bool pz_frogs_read_board(pz_budget *budget, const pz_board_text *board,
                         const pz_read_options *options, pz_frogs *frogs, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    return read_board(&reader, board, frogs);
}

bool pz_frogs_read(pz_budget *budget, pz_text text, const pz_read_options *options, pz_frogs *frogs,
                   pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    pz_collection found = {0};
    pz_board_text board;
    if (!pz_text_tidy(budget, &text) || !pz_frogs_find(budget, text, &found)) {
        return false;
    }
    if (found.count == 2 && !reader.options.index && height_of(budget, found.boards[1].rows) == 2 &&
        !text_holds(found.boards[1].rows, '\n') && !text_holds(found.boards[1].rows, '\r')) {
        pz_error(&reader, "row_count", PZ_NO_CELL,
                 "The text must hold two rows, the start and the goal; line %zu, %s, is a third.",
                 found.boards[1].line, pz_quote(found.boards[1].rows).string);
    } else if (found.count == 1) {
        check_notes(&reader, text, found.boards, frogs);
    }
    return !reader.failed && pz_pick_board(&reader, text, found, &board) &&
           read_board(&reader, &board, frogs);
}

/* ---- Legends ---- */

static bool read_meaning(const char *meaning, double *value) {
    bool is_empty = strcasecmp(meaning, "empty") == 0 || strcmp(meaning, "*") == 0;
    *value = is_empty ? EMPTY_CUP : to_upper(meaning[0]);
    return is_empty || (is_letter(meaning[0]) && meaning[1] == '\0');
}

/* Writes a line in the puzzle's own characters. Returns NULL if it is not a row. */
static char *translate_row(pz_budget *budget, const void *legend, text_line at, char *out) {
    const char *start = out;
    for (pz_text rest = at.text; rest.size > 0 && pz_spend(budget, 8);) {
        pz_text character = first_character(rest);
        const legend_row *entry = pz_legend_find_text(legend, character);
        out = entry ? mempcpy(out, &(char){(char)entry->meaning}, 1)
                    : mempcpy(out, character.bytes, character.size);
        rest = text_after(rest, character.size);
    }
    return is_row(NULL, text_between(start, out)) ? out : NULL;
}

bool pz_frogs_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend, pz_report *report) {
    static const legend_vocabulary vocabulary = {.read_meaning = read_meaning,
                                                 .meanings = "a letter, or empty"};
    pz_reader reader = pz_reader_open(budget, NULL, report);
    legend_table table;
    return pz_legend_table_open(&reader, legend, &vocabulary, &table) &&
           pz_text_tidy(budget, text) && pz_translate_lines(budget, text, &table, 1, translate_row);
}
