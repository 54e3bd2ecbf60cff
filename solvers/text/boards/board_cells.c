/* Reads the rows of one board into cells. It goes over them twice: once to measure the board, so
 * that one past the limit is refused before memory is taken, and once to fill it in. */
#include <string.h>

#include "core/budget_internal.h"
#include "text/boards/board_text.h"

enum { MAX_GROUP_DEPTH = 8 };

/* No program that writes run lengths leaves this many equal characters in a row. */
enum { LONG_RUN = 4 };

typedef struct {
    pz_reader *reader;
    const board_alphabet *alphabet;
    const board_limit *limit;
    char symbol_of[256]; /* NUL for a character that is not in the alphabet */
    size_t indent;       /* the blanks that all rows start with */
    bool space_is_cell;  /* it is floor, or may be meant as that: there are walls and no other floor
                          */
    bool spaced;         /* spaces stand between the cells, and are not cells themselves */
    board_cells *board;  /* its `cells` are NULL while measuring */
    pz_pos at;           /* of the next cell */
    bool follows_cell;   /* the last character was a cell of this row */
    int shortest_row;
    bool too_large;
} cell_reader;

static bool filling(const cell_reader *r) {
    return r->board->cells != NULL;
}

static void learn_symbols(cell_reader *r) {
    for (const char *symbol = r->alphabet->symbols; *symbol; symbol++) {
        r->symbol_of[(unsigned char)*symbol] = *symbol;
        if (r->alphabet->any_case) {
            r->symbol_of[(unsigned char)to_lower(*symbol)] = *symbol;
        }
    }
}

static size_t shared_prefix(pz_text a, pz_text b) {
    size_t size = 0;
    while (size < a.size && size < b.size && a.bytes[size] == b.bytes[size]) {
        size++;
    }
    return size;
}

/* What the rows of a board have in common. */
typedef struct {
    pz_text indent, quoted_row;
    size_t rows;
    bool has_plain_row, starts_with_walls;
} row_survey;

static void survey_row(const cell_reader *r, pz_text line, row_survey *s) {
    if (unquote(line).size < line.size) {
        s->quoted_row = line;
    } else if (line.size > 0) {
        s->has_plain_row = true;
    }
    line = unquote(line);
    pz_text content = trim_start(line);
    pz_text blanks = {line.bytes, line.size - content.size};
    if (line.size > 0) {
        s->indent = s->rows++ ? first_bytes(s->indent, shared_prefix(s->indent, blanks)) : blanks;
        s->starts_with_walls &=
            content.size > 0 && r->symbol_of[(unsigned char)content.bytes[0]] == r->alphabet->wall;
    }
}

/* Learns the board's indent, and whether spaces separate its cells. Where a space is floor, leading
 * spaces are an indent only if every row has a wall after them. */
static bool find_layout(cell_reader *r, pz_text rows) {
    pz_reader *reader = r->reader;
    row_survey s = {.starts_with_walls = !reader->options.rows_only};
    for (text_line at = {.rest = rows}; pz_advance(reader->budget, &at);) {
        survey_row(r, at.text, &s);
    }
    r->indent = s.indent.size;
    bool has_floor = text_holds(rows, r->alphabet->symbols[1]);
    r->space_is_cell = r->symbol_of[' '] || (!has_floor && text_holds(rows, r->alphabet->wall));
    r->spaced = r->space_is_cell || !has_floor ? pz_cell_pitch(reader, rows, false) > 1
                                               : pz_has_gaps_throughout(reader->budget, rows);
    if (r->space_is_cell && !r->spaced && !s.starts_with_walls) {
        r->indent -= span_at_end(s.indent, is_space);
    }
    if (s.quoted_row.size > 0 && s.has_plain_row) {
        pz_ambiguous(reader, "quoted_row", PZ_NO_CELL,
                     "The row %s starts with '>', as other rows do not. If that is the quoting of "
                     "an e-mail, take it out; if it is a cell, name it in legend.",
                     pz_quote(s.quoted_row).string);
    }
    return pz_spend(reader->budget, 1);
}

/* Stores the next cells, or while measuring counts them. False if they pass the limit. */
static bool put_cells(cell_reader *r, pz_text symbols) {
    board_cells *board = r->board;
    int end = r->at.col + (int)symbols.size;
    if (filling(r)) {
        memcpy(&board->cells[(size_t)r->at.row * (size_t)board->cols + (size_t)r->at.col],
               symbols.bytes, symbols.size);
    } else {
        bool follows_empty_row = board->rows > 0 && r->at.row > board->rows;
        r->shortest_row = follows_empty_row ? 0 : r->shortest_row;
        board->first_row = board->rows > 0 ? board->first_row : r->at.row;
        board->rows = r->at.row + 1;
        board->cols = end < board->cols ? board->cols : end;
        r->too_large = (size_t)board->rows > r->limit->side ||
                       (size_t)board->cols > r->limit->side ||
                       (size_t)board->rows * (size_t)board->cols > r->limit->cells;
    }
    r->at.col = end;
    return !r->too_large;
}

static bool put_cell(cell_reader *r, char symbol) {
    return put_cells(r, (pz_text){&symbol, 1});
}

/* An empty line before the first row is a row only if every line is one. */
static void end_row(cell_reader *r) {
    r->follows_cell = false;
    if (r->at.col > 0 && r->at.col < r->shortest_row) {
        r->shortest_row = r->at.col;
    }
    if (r->at.row > 0 || r->at.col > 0 || r->reader->options.rows_only) {
        r->at = (pz_pos){r->at.row + 1, 0};
    }
}

static bool read_character(cell_reader *r, pz_text character) {
    char c = character.bytes[0];
    char symbol = r->symbol_of[(unsigned char)c];
    r->follows_cell =
        !(r->spaced && c == ' ' && (r->space_is_cell ? r->follows_cell : r->at.col > 0));
    if (!r->follows_cell) {
        if (filling(r)) {
            pz_untidy(r->reader, "spacing", r->at, "after a space");
        }
        return true;
    }
    if (filling(r) && !symbol) {
        pz_character_error(r->reader, r->at, character, r->alphabet->help);
    } else if (filling(r) && symbol != c) {
        pz_untidy(r->reader, "letter_case", r->at, "in lower case");
    }
    return put_cell(r, (char)(symbol ? symbol : UNKNOWN_SYMBOL));
}

/* The size of the group that `rest` starts with, brackets included; 0 if it is never closed. */
static size_t group_size(const cell_reader *r, pz_text rest) {
    size_t depth = 0;
    for (size_t i = 0;
         i < rest.size && depth <= MAX_GROUP_DEPTH && pz_spend_in_loop(r->reader->budget, i); i++) {
        depth += rest.bytes[i] == '(';
        depth -= rest.bytes[i] == ')';
        if (depth == 0) {
            return i > 1 ? i + 1 : 0;
        }
    }
    return 0;
}

/* Takes a run length off `rest`. A count that is 0 or has nothing to repeat is left as it is, to
 * be reported as a bad character. Counts are capped just past the limit. */
static size_t take_count(const cell_reader *r, pz_text *rest) {
    if (!is_digit(rest->bytes[0])) {
        return 1;
    }
    pz_text after = *rest;
    size_t count = pz_take_digits(&after, r->limit->side + 1);
    pz_count_steps(r->reader->budget, (rest->size - after.size) / 8);
    if (count == 0 || after.size == 0 || after.bytes[0] == '|') {
        return 1;
    }
    *rest = after;
    return count;
}

/* Reads a row that may have run lengths. Each repeat adds a cell or a row, so the limit on the
 * board also bounds the time that nested groups take. */
static bool read_runs(cell_reader *r, pz_text rest) { /* NOLINT(misc-no-recursion): depth-capped */
    while (rest.size > 0) {
        size_t count = take_count(r, &rest);
        size_t group = rest.bytes[0] == '(' ? group_size(r, rest) : 0;
        size_t size = group ? group : first_character(rest).size;
        for (size_t i = 0; i < count; i++) {
            if (!pz_spend(r->reader->budget, size)) {
                return false;
            }
            if (rest.bytes[0] == '|' && r->at.col > 0) {
                end_row(r);
            } else if (group ? !read_runs(r, (pz_text){rest.bytes + 1, size - 2})
                             : !read_character(r, (pz_text){rest.bytes, size})) {
                return false;
            }
        }
        rest = text_after(rest, size);
    }
    return true;
}

/* Whether every byte is a symbol just as it stands. The inner loop is vectorised. */
static bool are_all_symbols(const cell_reader *r, pz_text text) {
    size_t found = 0;
    for (const char *symbol = r->alphabet->symbols; *symbol && found < text.size; symbol++) {
        uint8_t count = 0;
        for (size_t i = 0; i < text.size; i++) {
            count = (uint8_t)(count + (text.bytes[i] == *symbol));
        }
        found += count;
    }
    return found == text.size;
}

static bool read_characters(cell_reader *r, pz_text *rest, const char *end) {
    for (size_t size = 0; rest->bytes < end; *rest = text_after(*rest, size)) {
        size = first_character(*rest).size;
        if (!pz_spend(r->reader->budget, 1) || !read_character(r, (pz_text){rest->bytes, size})) {
            return false;
        }
    }
    return true;
}

static bool read_plain(cell_reader *r, pz_text rest) {
    enum { BLOCK = 240 }; /* its count fits in a byte */
    for (bool going = true; rest.size > 0;) {
        pz_text block = first_bytes(rest, BLOCK);
        if (!r->spaced && are_all_symbols(r, block)) {
            going = put_cells(r, block) && pz_spend(r->reader->budget, 1 + block.size / 2);
            rest = text_after(rest, block.size);
        } else {
            going = read_characters(r, &rest, text_end(block));
        }
        if (!going) {
            return false;
        }
    }
    return true;
}

/* A line without its quoting, its indent, and the trailing blanks that are not floor. */
static pz_text row_content(const cell_reader *r, pz_text line) {
    line = unquote(line);
    line = text_after(line, r->indent < line.size ? r->indent : line.size);
    size_t size = trim_end(line).size;
    size += r->space_is_cell ? span_at_start(text_after(line, size), is_space) : 0;
    return (pz_text){line.bytes, size};
}

/* Where every line is a row as it stands, an indent takes up columns too. They are wall. */
static bool keep_indent(cell_reader *r, pz_text line, pz_text content) {
    bool is_kept = r->reader->options.rows_only && !r->spaced && content.size > 0;
    for (const char *blank = line.bytes; is_kept && blank < content.bytes; blank++) {
        if (!pz_spend(r->reader->budget, 1) || !put_cell(r, r->alphabet->wall)) {
            return false;
        }
    }
    return true;
}

static bool read_rows(cell_reader *r, pz_text rows) {
    r->at = (pz_pos){0, 0};
    for (pz_text line; pz_next_line(&rows, &line);) {
        pz_text content = row_content(r, line);
        if (filling(r) && content.bytes != line.bytes) {
            pz_untidy(r->reader, "indent", r->at, "indented or quoted");
        }
        if (!pz_spend(r->reader->budget, steps_for(line)) || !keep_indent(r, line, content) ||
            !(r->alphabet->run_lengths ? read_runs(r, content) : read_plain(r, content))) {
            return false;
        }
        if (filling(r) && content.bytes + content.size != line.bytes + line.size) {
            pz_untidy(r->reader, "trailing_blank", r->at, "a trailing tab or space");
        }
        if (r->at.col > 0 || content.size == 0) {
            end_row(r);
        }
    }
    return true;
}

void pz_refuse_short_row(pz_reader *reader, const board_cells *board, int row) {
    const char *cells = board->cells + (ptrdiff_t)row * board->cols;
    pz_ambiguous(
        reader, "ragged_rows", (pz_pos){row, -1},
        "Row %d, %s, is shorter than the longest, and what is missing may be wall or floor. "
        "Fill it in, or say which: legend=:wall or legend=:floor.",
        row, pz_quote((pz_text){cells, strnlen(cells, (size_t)board->cols)}).string);
}

void pz_check_run_lengths(pz_reader *reader, pz_text rows) {
    pz_text coded_row = {0};
    bool has_long_run = false;
    bool has_inner_code = false; /* a bar at the end of a line changes nothing */
    size_t line_count = 0;
    size_t coded_count = 0;
    for (pz_text line; pz_next_line(&rows, &line) && pz_spend(reader->budget, 8); line_count++) {
        line = trim(unquote(line));
        size_t run = 0;
        for (size_t i = 0; i < line.size && pz_spend_in_loop(reader->budget, i); i++) {
            char c = line.bytes[i];
            run = i > 0 && c == line.bytes[i - 1] ? run + 1 : 1;
            has_long_run = has_long_run || run == LONG_RUN;
            if (is_digit(c) || c == '(' || c == '|') {
                has_inner_code = has_inner_code || c != '|' || i + 1 < line.size;
                coded_count += coded_row.bytes != line.bytes;
                coded_row = line;
            }
        }
    }
    if ((has_inner_code && has_long_run && line_count > 1) ||
        (coded_count == 1 && line_count > 2)) {
        pz_ambiguous(
            reader, "run_length", PZ_NO_CELL,
            "The row %s may have run lengths, though other cells are written out in full. If "
            "it has, give notation; if its digits are cells, name them in legend.",
            pz_quote(coded_row).string);
    }
}

/* Holds the board against its size line, and checks the text near it. */
static void check_surroundings(pz_reader *reader, const pz_board_text *text,
                               const board_alphabet *alphabet, const board_cells *board) {
    pz_check_size_line(reader, text, (pz_pos){board->rows, board->cols}, false);
    if (!reader->failed && text->has_size && board->ragged) {
        pz_error(reader, "wrong_size", PZ_NO_CELL,
                 "The size line says %d columns, but some row of the board is shorter.",
                 board->cols);
    }
    bool is_symbol[256] = {false};
    pz_mark_symbols(alphabet, is_symbol);
    pz_check_outer_rows(reader, is_symbol, text);
    pz_check_stray_text(reader, text);
}

bool pz_read_cells(pz_reader *reader, pz_arena *arena, const pz_board_text *board,
                   const board_alphabet *alphabet, const board_limit *limit, board_cells *cells) {
    *cells = (board_cells){0};
    cell_reader r = {.reader = reader,
                     .alphabet = alphabet,
                     .limit = limit,
                     .board = cells,
                     .shortest_row = INT32_MAX};
    learn_symbols(&r);
    if (!find_layout(&r, board->rows) || !read_rows(&r, board->rows)) {
        if (r.too_large) {
            pz_limit_error(reader,
                           "The board has at least %d rows and %d columns; the limit is %s.",
                           cells->rows, cells->cols, limit->words);
        }
        return false;
    }
    if (cells->rows == 0) {
        pz_error(reader, "empty_board", PZ_NO_CELL, "The board is empty. %s", alphabet->help);
        return false;
    }
    cells->ragged = r.shortest_row < cells->cols && !reader->options.missing_cells;
    check_surroundings(reader, board, alphabet, cells);
    size_t cell_count = (size_t)cells->rows * (size_t)cells->cols;
    cells->cells = PZ_NEW_ZEROED(arena, char, cell_count);
    pz_missing_cells missing = reader->options.missing_cells;
    if (cells->cells && missing != PZ_MISSING_UNKNOWN) {
        size_t above = (size_t)cells->first_row * (size_t)cells->cols;
        memset(cells->cells + above, alphabet->symbols[missing == PZ_MISSING_FLOOR],
               cell_count - above);
    }
    return cells->cells && read_rows(&r, board->rows) && pz_spend(reader->budget, 1);
}
