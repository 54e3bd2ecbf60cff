/* Reads the start and goal rows of a frog puzzle, and checks that they are equally long and have
 * one empty cup each. Also finds the puzzles in a text of many. */
#include <stdlib.h>
#include <string.h>

#include "core/budget_internal.h"
#include "frogs/frog_row.h"
#include "text/lines.h"
#include "text/reader.h"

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
                         "The %s has both '%c' and '%c', which are read as one colour. For two "
                         "colours, use two letters.",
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

typedef struct {
    pz_text rows[2];
    size_t count;
} found_rows;

static void add_row(found_rows *found, pz_text row) {
    if (found->count < 2) {
        found->rows[found->count] = row;
    }
    found->count++;
}

static bool has_empty_cup(pz_text text) {
    return text_holds(text, EMPTY_CUP);
}

/* A line of two words is two rows, as in "*WB WB*" or "* *". But "* W" is one row of two cups with
 * a space between them. */
static void add_rows_of_line(found_rows *found, pz_text line) {
    pz_text rest = line;
    pz_text first = {0};
    pz_text second = {0};
    bool two_words =
        pz_next_word(&rest, &first) && pz_next_word(&rest, &second) && trim(rest).size == 0;
    if (two_words && (first.size > 1 || (has_empty_cup(first) && has_empty_cup(second)))) {
        add_row(found, first);
        add_row(found, second);
    } else {
        add_row(found, line);
    }
}

/* Whether the line has the same frogs as `row`, so that it is a row whose empty cup was lost or
 * mistyped. */
static bool has_same_frogs(pz_text line, pz_text row) {
    enum { LONGEST_ROW = 2 * PZ_FROGS_MAX_CUPS };
    int surplus[256] = {0};
    if (line.size > LONGEST_ROW || row.size > LONGEST_ROW || !has_empty_cup(row)) {
        return false;
    }
    for (size_t i = 0; i < line.size; i++) {
        surplus[(unsigned char)to_upper(line.bytes[i])]++;
    }
    for (size_t i = 0; i < row.size; i++) {
        surplus[(unsigned char)to_upper(row.bytes[i])]--;
    }
    int differences = 0;
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        differences += abs(surplus[letter]);
    }
    return differences == 0 && line.size + 1 >= row.size;
}

/* Whether a line has an empty cup, or is letters of one case and so may be a row that has lost its
 * cup. If such a row were taken for a title, all the rows after it would pair up wrongly. */
static bool may_be_row(pz_budget *budget, pz_text line) {
    size_t letters = 0;
    size_t capitals = 0;
    for (size_t i = 0; i < line.size && pz_spend_in_loop(budget, i); i++) {
        letters += is_letter(line.bytes[i]);
        capitals += line.bytes[i] == to_upper(line.bytes[i]);
    }
    return has_empty_cup(line) || (letters == line.size && (capitals == 0 || capitals == letters));
}

/* Warns of a dropped line that may be a row without its empty cup, or may be meant as max_jump. */
static void check_dropped_lines(pz_reader *reader, pz_text text, pz_text row) {
    enum { LONGEST = 2 * PZ_FROGS_MAX_CUPS };
    pz_text line;
    for (size_t number = 1; pz_next_line(&text, &line) && pz_spend(reader->budget, 64); number++) {
        line = trim(line);
        if (line.size == 0 || line.size > LONGEST || line.bytes[0] == ';' || has_empty_cup(line)) {
            continue;
        }
        if (has_same_frogs(line, row) ||
            (line.size == trim(row).size && may_be_row(reader->budget, line))) {
            pz_ambiguous(reader, "stray_text", PZ_NO_CELL,
                         "Line %zu, %s, is read as a title, but may be a row without its '*'. "
                         "Correct it, or start it with \"; \".",
                         number, pz_quote(line).string);
        } else if (starts_with_word(line, "max_jump") ||
                   (line.bytes > row.bytes && span_at_start(line, is_digit) == line.size)) {
            pz_ambiguous(reader, "stray_text", PZ_NO_CELL,
                         "Line %zu, %s, is read as a note. If it is the longest jump, give that "
                         "as max_jump; if not, start it with \"; \".",
                         number, pz_quote(line).string);
        }
    }
}

/* Lines with no empty cup are titles, unless there are fewer than two rows without them. */
bool pz_frogs_read(pz_budget *budget, pz_text text, const pz_read_options *options, pz_frogs *frogs,
                   pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    found_rows with_cup = {0};
    found_rows all = {0};
    pz_text line;
    for (pz_text rest = text; pz_next_line(&rest, &line);) {
        if (!pz_spend(budget, steps_for(line))) {
            return false;
        }
        if (trim(line).size > 0 && trim(line).bytes[0] != ';') {
            add_rows_of_line(&all, line);
            if (has_empty_cup(line)) {
                add_rows_of_line(&with_cup, line);
            }
        }
    }
    const found_rows *found = with_cup.count >= 2 && !reader.options.strict ? &with_cup : &all;
    if (found->count != 2) {
        pz_error(
            &reader, "row_count", PZ_NO_CELL,
            "The text must hold two rows, the start and the goal, with a line break or a blank "
            "between; it holds %zu. " ALLOWED,
            found->count);
        return false;
    }
    if (found->count < all.count) {
        check_dropped_lines(&reader, text, found->rows[0]);
    }
    return !reader.failed &&
           pz_frogs_read_rows(budget, found->rows[0], found->rows[1], options, frogs, report);
}

static pz_text first_line_of(pz_text text) {
    pz_text line = {0};
    pz_next_line(&text, &line);
    return trim(line);
}

/* Text before a puzzle is its title. Text between its two rows is kept, for the reader to report.
 */
bool pz_frogs_find(pz_budget *budget, pz_text text, pz_collection *collection) {
    PZ_ARRAY(pz_board_text) boards = {0};
    pz_board_text board = {0};
    found_rows found = {0};
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    pz_text line;
    for (size_t number = 1; pz_next_line(&text, &line); number++) {
        line = trim(line);
        if (line.size > 0 && line.bytes[0] == ';') {
            board.title = found.count == 0 ? trim(text_after(line, 1)) : board.title;
        } else if (line.size > 0 && found.count > 0) {
            board.rows = text_between(board.rows.bytes, text_end(line));
            add_rows_of_line(&found, line);
        } else if (line.size > 0 &&
                   (may_be_row(budget, line) || has_same_frogs(line, first_line_of(text)))) {
            board.line = number;
            board.rows = line;
            add_rows_of_line(&found, line);
        } else if (line.size > 0) {
            board.title = line;
        }
        if (!pz_spend(budget, 64 + steps_for(line))) {
            return false;
        }
        if (found.count >= 2 || (found.count == 1 && text.size == 0)) {
            if (!PZ_APPEND(&budget->kept, &boards, board)) {
                return false;
            }
            board = (pz_board_text){0};
            found.count = 0;
        }
    }
    *collection = (pz_collection){boards.items, boards.count};
    return true;
}
