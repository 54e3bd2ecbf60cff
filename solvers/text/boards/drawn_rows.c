/* What a row looks like in a board that is drawn in characters. */
#include "text/boards/board_text.h"
#include "text/solution_lines.h"

/* ---- Telling a mistyped row from a title ---- */

typedef struct {
    size_t all, symbols; /* blanks are not counted */
    size_t other_kinds;  /* how many different characters are not symbols */
    size_t capitals, lower_case;
} character_counts;

static character_counts count_characters(pz_budget *budget, const bool is_symbol[256],
                                         pz_text line) {
    character_counts counts = {0};
    bool seen[256] = {false};
    for (size_t i = 0; i < line.size && pz_spend_in_loop(budget, i); i++) {
        char c = line.bytes[i];
        unsigned char code = (unsigned char)c;
        if (!is_blank(c) && starts_character(c)) {
            counts.all++;
            counts.symbols += is_symbol[code];
            counts.capitals += c != to_lower(c);
            counts.lower_case += c != to_upper(c);
        }
        counts.other_kinds += !is_blank(c) && !is_symbol[code] && !seen[code] && code < 0xC0;
        seen[code] = true;
    }
    return counts;
}

/* Whether a line starts or ends with just a row's width of symbols, as "[code]X.P" does. */
static bool has_row_at_end(pz_budget *budget, const bool is_symbol[256], pz_text line, size_t width,
                           bool is_at_start) {
    size_t size = 0;
    for (size_t i = 0; i < line.size && size <= width && pz_spend_in_loop(budget, i); i++) {
        char c = line.bytes[is_at_start ? i : line.size - 1 - i];
        if (!is_symbol[(unsigned char)c] && c != ' ') {
            return size == width && width > 2 && (i > size || !is_letter(c));
        }
        size = c == ' ' ? size : i + 1;
    }
    return false;
}

/* A row in other characters has few kinds of them, as "ooo" has. "Map 1" has many. */
bool pz_resembles_row(pz_budget *budget, const bool is_symbol[256], pz_text line, pz_text row) {
    if (trim(line).size == 0) {
        return is_symbol[' '] && pz_count_characters(trim_end(row)) <= line.size &&
               line.size <= pz_count_characters(row);
    }
    line = trim(unquote(row).size < row.size ? unquote(line) : line);
    row = trim(unquote(row));
    if (line.size == 0 || pz_line_of_numbers(line, (int[2]){0}, 2) || is_word(line, "```")) {
        return false;
    }
    if (!pz_is_comment_line(line) && (has_row_at_end(budget, is_symbol, line, row.size, true) ||
                                      has_row_at_end(budget, is_symbol, line, row.size, false))) {
        return true;
    }
    character_counts counts = count_characters(budget, is_symbol, line);
    bool is_as_wide = pz_count_characters(line) == pz_count_characters(row);
    bool is_half_symbols = 2 * counts.symbols >= counts.all;
    bool is_letters_below =
        line.bytes > row.bytes && (counts.capitals == line.size || counts.lower_case == line.size);
    if (starts_with_word(line, "; ") ||
        (pz_starts_with_key(line) && text_holds_string(line, ": "))) {
        return is_as_wide && (starts_with_word(line, "; ;") || (is_half_symbols && line.size > 3));
    }
    if (is_as_wide && (is_half_symbols || counts.other_kinds < 3 || is_letters_below)) {
        return true;
    }
    bool is_three_dots = is_symbol['.'] && is_word(line, "\xE2\x80\xA6"); /* of a word processor */
    return line.bytes[0] != ';' && !pz_starts_with_key(line) &&
           (2 * counts.symbols > counts.all || is_three_dots ||
            (is_half_symbols && counts.capitals + counts.lower_case == 0 && line.size > 2));
}

static void check_outer_row(pz_reader *reader, const bool is_symbol[256], pz_text line,
                            size_t number, const char *code) {
    line = trim(unquote(line));
    character_counts counts = count_characters(reader->budget, is_symbol, line);
    if (counts.symbols == 0 && counts.all > 0) {
        pz_ambiguous(
            reader, code, PZ_NO_CELL,
            "Line %zu, %s, may be a row or a title. If it is a row, correct its characters "
            "or name them in legend; if not, start it with \"; \".",
            number, pz_quote(line).string);
    }
}

void pz_check_outer_rows(pz_reader *reader, const bool is_symbol[256], const pz_board_text *board) {
    text_line first = {.rest = board->rows, .number = board->line - 1};
    if (reader->options.rows_only || !pz_advance(reader->budget, &first) || first.rest.size == 0) {
        return;
    }
    text_line last = first;
    while (last.rest.size > 0 && pz_advance(reader->budget, &last)) {
    }
    if (count_characters(reader->budget, is_symbol, board->rows).symbols > 0) {
        check_outer_row(reader, is_symbol, first.text, first.number, "line_above");
        check_outer_row(reader, is_symbol, last.text, last.number, "line_below");
    }
}

/* ---- Rows in one of several alphabets ---- */

enum { MOST_ALPHABETS = 3 };

typedef struct {
    pz_budget *budget;
    const board_alphabet *alphabets;
    size_t count;
    bool is_symbol[MOST_ALPHABETS][256];
    bool has_walled_levels, has_xsb_levels; /* somewhere in the text */
} drawn_rows;

static bool holds_any(const board_alphabet *alphabet, pz_text line, const char *symbols) {
    while (*symbols && !text_holds(line, *symbols) &&
           !(alphabet->any_case && text_holds(line, to_lower(*symbols)))) {
        symbols++;
    }
    return *symbols != '\0';
}

static bool holds_wall(const board_alphabet *alphabet, pz_text line) {
    return holds_any(alphabet, line, (char[]){alphabet->wall, '\0'});
}

/* Digits are run lengths only in a line that has a wall and ends in a cell, so that "2024-1-2" and
 * "#7" are text. */
static bool is_in_alphabet(const drawn_rows *d, size_t which, pz_text line) {
    bool has_run_lengths = false;
    for (size_t i = 0; i < line.size && pz_spend_in_loop(d->budget, i); i++) {
        char c = line.bytes[i];
        if (!d->is_symbol[which][(unsigned char)c] && !is_blank(c)) {
            if (!is_digit(c) && !is_one_of(c, "|()")) {
                return false;
            }
            has_run_lengths = true;
        }
    }
    const board_alphabet *alphabet = &d->alphabets[which];
    return !has_run_lengths || (alphabet->run_lengths && holds_wall(alphabet, line) &&
                                !is_digit(line.bytes[line.size - 1]));
}

static bool is_whole_level(const board_alphabet *alphabet, pz_text line) {
    return holds_any(alphabet, line, alphabet->pieces[0]) &&
           holds_any(alphabet, line, alphabet->pieces[1]) &&
           holds_any(alphabet, line, alphabet->pieces[2]);
}

/* Among walled levels, a line without a wall may be text in a notation's characters, such as the
 * title "BBC" or the ornament "-*-". A solution such as "dD" is a row only beside another. */
static bool is_row(const void *context, pz_text line) {
    const drawn_rows *d = context;
    line = trim(unquote(line));
    for (size_t i = 0; i < d->count && line.size > 0 && !is_line_of_moves(line); i++) {
        const board_alphabet *alphabet = &d->alphabets[i];
        if (is_in_alphabet(d, i, line) &&
            (!d->has_walled_levels || holds_wall(alphabet, line) || text_holds(line, '@') ||
             (!d->has_xsb_levels && (text_holds(line, '.') || is_whole_level(alphabet, line))))) {
            return true;
        }
    }
    return false;
}

static bool is_in_words(char c) {
    return is_letter(c) + is_digit(c) + (c == ' ');
}

static bool is_sokoban_wall(char c) {
    return (c == '#') + (c == 'H') + (c == 'h');
}

static bool is_in_outer_wall(char c) {
    return is_sokoban_wall(c) + (c == ' ') + (c == '-') + (c == '_');
}

static size_t alphabet_of_row(const drawn_rows *d, pz_text cells) {
    size_t which = 0;
    while (which + 1 < d->count && !is_in_alphabet(d, which, cells)) {
        which++;
    }
    return which;
}

/* Nothing beyond a solid wall can change a level, so there only a broken wall is a row. */
static bool may_be_row(const void *context, pz_text line, pz_text row) {
    const drawn_rows *d = context;
    pz_text content = trim(unquote(row).size < row.size ? unquote(line) : line);
    pz_text cells = trim(unquote(row));
    size_t which = alphabet_of_row(d, cells);
    char wall = d->alphabets[which].wall;
    if (content.size == 0) {
        bool is_outer_wall = span_at_start(cells, is_in_outer_wall) == cells.size &&
                             span_at_start(cells, is_sokoban_wall) >= 3;
        return !is_outer_wall && pz_resembles_row(d->budget, d->is_symbol[which], line, row);
    }
    if (content.bytes[0] == wall && text_end(content)[-1] == wall) {
        return true;
    }
    bool is_words = span_at_start(content, is_in_words) == content.size;
    if (!is_words && is_in_alphabet(d, which, content)) {
        return true;
    }
    if (d->has_walled_levels && cells.size >= 3 && !text_holds(content, wall) &&
        span_at_start(cells, is_in_outer_wall) == cells.size) {
        bool is_solid = span_at_start(cells, is_sokoban_wall) == cells.size;
        bool is_same_throughout = memcmp(content.bytes, content.bytes + 1, content.size - 1) == 0;
        bool is_bordered = d->has_xsb_levels || wall != '#';
        if ((is_solid && is_bordered) ||
            (is_words && (content.size != cells.size || (is_solid && !is_same_throughout)))) {
            return false;
        }
    }
    /* A row such as "#..#" is in more alphabets than one. */
    for (bool is_first = true; which < d->count; which++, is_first = false) {
        if ((is_first || (!d->has_xsb_levels && is_in_alphabet(d, which, cells))) &&
            pz_resembles_row(d->budget, d->is_symbol[which], line, row)) {
            return true;
        }
    }
    return false;
}

/* A line of spaces beside what looks like an outer wall passes for a blank line. Only the level's
 * reader can tell whether the player gets round that wall. */
static bool may_be_floor(const void *context, pz_text line, pz_text row) {
    const drawn_rows *d = context;
    return trim(line).size == 0 &&
           pz_resembles_row(d->budget, d->is_symbol[alphabet_of_row(d, trim(unquote(row)))], line,
                            row);
}

void pz_mark_symbols(const board_alphabet *alphabet, bool is_symbol[256]) {
    for (const char *symbol = alphabet->symbols; *symbol; symbol++) {
        is_symbol[(unsigned char)*symbol] = true;
        is_symbol[(unsigned char)to_lower(*symbol)] |= alphabet->any_case;
    }
}

bool pz_find_drawn_boards(pz_budget *budget, pz_text text, const board_alphabet *alphabets,
                          size_t count, pz_collection *collection) {
    if (!pz_text_tidy(budget, &text)) {
        return false;
    }
    drawn_rows d = {.budget = budget, .alphabets = alphabets, .count = count};
    for (size_t i = 0; i < count; i++) {
        pz_mark_symbols(&alphabets[i], d.is_symbol[i]);
        d.is_symbol[i][' '] |= !text_holds(text, alphabets[i].symbols[1]); /* it may be the floor */
    }
    bool is_sokoban = alphabets->pieces[0] != NULL;
    d.has_walled_levels = is_sokoban && (text_holds(text, '#') || text_holds_string(text, "HH") ||
                                         text_holds_string(text, "hh"));
    d.has_xsb_levels = is_sokoban && text_holds(text, '$');
    row_format format = {.context = &d,
                         .is_row = is_row,
                         .may_be_row = may_be_row,
                         .is_doubtful = may_be_floor,
                         .most_cells = is_sokoban ? 1 << 16 : 0};
    return pz_find_boards(budget, text, &format, collection);
}
