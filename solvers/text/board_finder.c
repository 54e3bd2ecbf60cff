/* Tells the rows of boards from the titles and comments around them. When in doubt a line counts
 * as a row: a title taken for a row is an error that the user sees, but a row taken for a title
 * would change the puzzle in silence. */
#include <string.h>
#include <strings.h>

#include "core/budget_internal.h"
#include "text/board_text.h"

enum { MAX_KEY_SIZE = 40 };

typedef enum { LINE_BLANK, LINE_COMMENT, LINE_KEY, LINE_SIZE, LINE_ROW, LINE_OTHER } line_kind;

typedef struct {
    pz_text raw, trimmed;
    size_t number;
    line_kind kind;
    unsigned alphabets; /* of a row: those it could be in */
} text_line;

typedef struct {
    pz_budget *budget;
    /* For each character, a bit for each alphabet in which it has the role. */
    uint8_t symbol_in[256], wall_in[256];
    unsigned with_run_lengths;
    PZ_ARRAY(pz_board_text) boards;

    pz_board_text next;  /* what is known of the board to come, or the one being collected */
    unsigned collecting; /* the alphabets of the rows so far; 0 between boards */
    text_line first_row;
    pz_text doubtful; /* lines just above that may be mistyped rows */
    size_t doubtful_line;
    pz_text title_above; /* the title as it stood before those lines */
    size_t stray_above;
    pz_text loose_title; /* a "Title:" that could belong to the board before or after */
    bool blank_since_board;
} finder;

static void learn_alphabets(finder *f, const board_alphabet *alphabets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t bit = (uint8_t)(1U << i);
        for (const char *symbol = alphabets[i].symbols; *symbol; symbol++) {
            bool has_lower = alphabets[i].any_case && is_letter(*symbol);
            uint8_t *roles[] = {f->symbol_in, *symbol == alphabets[i].wall ? f->wall_in : NULL};
            for (size_t role = 0; role < 2 && roles[role]; role++) {
                roles[role][(unsigned char)*symbol] |= bit;
                roles[role][(unsigned char)*symbol | (has_lower ? 0x20 : 0)] |= bit;
            }
        }
        f->with_run_lengths |= alphabets[i].run_lengths ? bit : 0;
    }
}

/* Run lengths count only beside a wall and before a cell, so that "2024-1-2" and "#7" are text. */
static unsigned alphabets_of(const finder *f, pz_text line) {
    unsigned possible = UINT8_MAX;
    unsigned walls = 0;
    bool counted = false;
    for (size_t i = 0; i < line.size && possible && pz_spend_in_loop(f->budget, i); i++) {
        char c = line.bytes[i];
        walls |= f->wall_in[(unsigned char)c];
        if (is_digit(c) || c == '|' || c == '(' || c == ')') {
            counted = true;
        } else if (!is_blank(c)) {
            possible &= f->symbol_in[(unsigned char)c];
        }
    }
    if (counted) {
        possible &= is_digit(line.bytes[line.size - 1]) ? 0 : walls & f->with_run_lengths;
    }
    return possible;
}

static bool starts_with_key(pz_text line) {
    size_t size = 0;
    while (
        size < line.size && size < MAX_KEY_SIZE &&
        (is_letter(line.bytes[size]) || (size > 0 && strchr(" -_/0123456789", line.bytes[size])))) {
        size++;
    }
    return size > 0 && size < line.size && line.bytes[size] == ':';
}

static line_kind classify(const finder *f, text_line *line) {
    int size[2];
    if (line->trimmed.size == 0) {
        return LINE_BLANK;
    }
    if (line->trimmed.bytes[0] == ';') {
        return LINE_COMMENT;
    }
    line->alphabets = alphabets_of(f, line->trimmed);
    if (line->alphabets) {
        return LINE_ROW;
    }
    if (starts_with_key(line->trimmed)) {
        return LINE_KEY;
    }
    return pz_line_of_numbers(line->trimmed, size, 2) ? LINE_SIZE : LINE_OTHER;
}

static bool may_be_mistyped_row(const finder *f, pz_text line, unsigned alphabets) {
    if (line.bytes[0] == line.bytes[line.size - 1] &&
        f->wall_in[(unsigned char)line.bytes[0]] & alphabets) {
        return true;
    }
    size_t symbols = 0;
    size_t characters = 0;
    for (size_t i = 0; i < line.size && pz_spend_in_loop(f->budget, i); i++) {
        unsigned char c = (unsigned char)line.bytes[i];
        bool counts = !is_blank((char)c) && starts_character((char)c);
        characters += counts;
        symbols += counts && f->symbol_in[c] & alphabets;
    }
    return 2 * symbols > characters;
}

/* A line such as "-----" or "* * *". Dots are never one: they may be a row cut off by a blank. */
static bool is_ornament(const finder *f, pz_text line) {
    for (size_t i = 0; i < line.size && pz_spend_in_loop(f->budget, i); i++) {
        if (line.bytes[i] != line.bytes[0] && !is_blank(line.bytes[i])) {
            return false;
        }
    }
    return line.bytes[0] != '.';
}

static void extend(pz_text *span, pz_text line) {
    span->bytes = span->bytes ? span->bytes : line.bytes;
    span->size = (size_t)(line.bytes + line.size - span->bytes);
}

/* Takes in the lines above the first row, from the last that can't be a row of this alphabet. */
static void take_doubtful_rows(finder *f) {
    pz_text rest = f->doubtful;
    pz_text line;
    f->next.title = f->title_above;
    f->next.stray_line = f->stray_above;
    for (size_t number = f->doubtful_line;
         pz_next_line(&rest, &line) && pz_spend(f->budget, steps_for(line)); number++) {
        pz_text trimmed = trim(unquote(line));
        if (!may_be_mistyped_row(f, trimmed, f->collecting)) {
            f->next.rows = (pz_text){0};
            f->next.title = trimmed;
            f->next.stray_line = f->next.stray_line ? f->next.stray_line : number;
        } else if (!f->next.rows.bytes) {
            f->next.rows = line;
            f->next.line = number;
        }
    }
    f->doubtful = (pz_text){0};
}

static void add_row(finder *f, const text_line *line) {
    unsigned shared = f->collecting & line->alphabets;
    bool first = !f->collecting;
    f->collecting = shared ? shared : f->collecting | line->alphabets;
    if (first) {
        f->first_row = *line;
        if (f->doubtful.bytes) {
            take_doubtful_rows(f);
        }
        f->next.line = f->next.rows.bytes ? f->next.line : line->number;
        f->next.title = f->loose_title.bytes ? f->loose_title : f->next.title;
        f->loose_title = (pz_text){0};
    }
    extend(&f->next.rows, line->raw);
}

static bool end_board(finder *f) {
    if (!f->collecting) {
        return true;
    }
    f->collecting = 0;
    if (f->next.rows.size == f->first_row.raw.size && is_ornament(f, f->first_row.trimmed)) {
        f->next.rows = (pz_text){0};
        return true;
    }
    pz_board_text board = f->next;
    f->next = (pz_board_text){0};
    f->blank_since_board = false;
    return PZ_APPEND(&f->budget->kept, &f->boards, board);
}

static void settle_loose_title(finder *f) {
    if (f->loose_title.bytes) {
        *(f->boards.count ? &f->boards.items[f->boards.count - 1].title : &f->next.title) =
            f->loose_title;
        f->loose_title = (pz_text){0};
    }
}

/* "Title:" names the board before it, unless a blank parts it from that and none from the next. */
static void note_key(finder *f, pz_text line) {
    static const char key[] = "title:";
    if (line.size >= strlen(key) && strncasecmp(line.bytes, key, strlen(key)) == 0) {
        f->loose_title = trim(text_after(line, strlen(key)));
        if (f->boards.count && !f->blank_since_board) {
            settle_loose_title(f);
        }
    }
}

static void note_other(finder *f, const text_line *line) {
    if (!f->doubtful.bytes) {
        f->doubtful_line = line->number;
        f->title_above = f->next.title;
        f->stray_above = f->next.stray_line;
    }
    extend(&f->doubtful, line->raw);
    f->next.title = line->trimmed;
    int number = 0;
    if (!f->next.stray_line && !pz_line_of_numbers(line->trimmed, &number, 1)) {
        f->next.stray_line = line->number;
    }
}

static void note_text(finder *f, const text_line *line) {
    int size[2] = {0};
    if (line->kind != LINE_OTHER) {
        f->doubtful = (pz_text){0};
    }
    switch (line->kind) {
    case LINE_BLANK:
        f->blank_since_board = true;
        settle_loose_title(f);
        break;
    case LINE_COMMENT:
        if (line->trimmed.size > 1) {
            f->next.title = trim(text_after(line->trimmed, 1));
        }
        break;
    case LINE_KEY:
        note_key(f, line->trimmed);
        break;
    case LINE_SIZE:
        f->next.has_size = pz_line_of_numbers(line->trimmed, size, 2);
        f->next.size = (pz_pos){size[0], size[1]};
        break;
    default:
        note_other(f, line);
    }
}

/* A stop may cut the look at a line short, so nothing counts unless a later poll succeeds. */
static bool read_lines(finder *f, pz_text text) {
    text_line line = {0};
    while (pz_next_line(&text, &line.raw)) {
        if (!pz_spend(f->budget, 8 + line.raw.size / 2)) {
            return false;
        }
        line.number++;
        line.trimmed = trim(unquote(line.raw));
        line.kind = classify(f, &line);
        if (line.kind == LINE_ROW || (line.kind == LINE_OTHER && f->collecting &&
                                      may_be_mistyped_row(f, line.trimmed, f->collecting))) {
            add_row(f, &line);
        } else if (end_board(f)) {
            note_text(f, &line);
        } else {
            return false;
        }
    }
    return end_board(f) && pz_spend(f->budget, 1);
}

bool pz_find_boards(pz_budget *budget, pz_text text, const board_alphabet *alphabets, size_t count,
                    pz_collection *collection) {
    finder f = {.budget = budget};
    learn_alphabets(&f, alphabets, count);
    if (!pz_text_tidy(budget, &text) || !read_lines(&f, text)) {
        return false;
    }
    settle_loose_title(&f);
    if (f.boards.count && !f.boards.items[f.boards.count - 1].stray_line) {
        f.boards.items[f.boards.count - 1].stray_line = f.next.stray_line;
    }
    *collection = (pz_collection){f.boards.items, f.boards.count};
    return true;
}
