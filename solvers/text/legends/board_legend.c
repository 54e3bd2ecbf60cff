/* Applies a legend to the rows of boards, line by line. Lines that are not rows are copied as they
 * are, so that titles and line numbers stay the same. */
#include "text/legends/board_legend.h"

#include "core/budget_internal.h"
#include "text/solution_lines.h"

enum { WALL_MEANING = 0, LOOKUP_STEPS = 8 };

bool pz_find_meaning(const char *const *names, const char *meaning, double *place) {
    for (int i = 0; names[i]; i++) {
        if (strcasecmp(names[i], meaning) == 0) {
            *place = i;
            return true;
        }
    }
    return false;
}

/* Rows of numbers. */

static bool is_separator(char c) {
    return is_blank(c) + (c == ',') + (c == ';');
}

typedef struct {
    size_t all, numbers;
} token_counts;

static token_counts count_tokens(pz_budget *budget, pz_text line) {
    token_counts counts = {0};
    for (pz_text token;
         next_token(&line, is_separator, &token) && pz_spend(budget, steps_for(token));) {
        counts.all++;
        counts.numbers += pz_text_number(token, '.', &(double){0}) == token.size;
    }
    return counts;
}

/* Beside wider rows, one number is a title and two are a size line. */
static bool is_row_of_numbers(const board_legend *t, pz_text line) {
    token_counts counts = count_tokens(t->reader->budget, line);
    return 2 * counts.numbers > counts.all && (counts.all > 2 || counts.all == t->most_numbers);
}

/* Rows of characters. */

typedef struct {
    size_t all, known; /* blanks are not counted */
    bool starts_with_wall, ends_with_wall;
} character_counts;

static character_counts count_symbols(const board_legend *t, pz_text line) {
    character_counts counts = {0};
    for (line = trim(line); line.size > 0 && pz_spend(t->reader->budget, LOOKUP_STEPS);) {
        pz_text character = first_character(line);
        const legend_row *entry = pz_legend_find_text(&t->table, character);
        counts.ends_with_wall = entry && entry->meaning == WALL_MEANING;
        counts.starts_with_wall = counts.all ? counts.starts_with_wall : counts.ends_with_wall;
        if (!is_blank(line.bytes[0])) {
            counts.all++;
            counts.known += entry || t->is_own_symbol[(unsigned char)line.bytes[0]];
        }
        line = text_after(line, character.size);
    }
    return counts;
}

/* A mistyped row is still to be reported as one. Under a legend's default, any line is a row that
 * is as wide as one, but for a title or a size line. */
static bool is_row_of_characters(const board_legend *t, pz_text line) {
    character_counts counts = count_symbols(t, line);
    bool is_as_wide = t->table.fallback && counts.all > 0 &&
                      pz_count_characters(line) == t->row_width && !pz_is_numbered_title(line) &&
                      !pz_line_of_numbers(line, (int[2]){0}, 2);
    return 2 * counts.known > counts.all || is_as_wide ||
           (counts.starts_with_wall && counts.ends_with_wall);
}

static bool is_row(const board_legend *t, pz_text line) {
    if (t->reader->options.rows_only) {
        return true;
    }
    if (starts_with_word(trim_start(line), ";") &&
        !pz_legend_find_text(&t->table, pz_text_of(";"))) {
        return false;
    }
    return t->rows_are_numbers ? is_row_of_numbers(t, line) : is_row_of_characters(t, line);
}

/* A line of spaces is a row if the legend names them, and it touches a line that is as wide. Moves
 * under a solution's heading are none, whatever their letters mean. */
static bool is_row_in_place(board_legend *t, text_line at) {
    size_t width = pz_count_characters(at.text);
    bool fits_above = width == t->width_above;
    t->width_above = width;
    t->is_in_solution =
        !t->reader->options.rows_only &&
        (is_solution_heading(at.text) || (t->is_in_solution && is_line_of_moves(at.text)));
    if (width > 0 && span_at_start(at.text, is_space) == at.text.size &&
        !t->reader->options.rows_only) {
        return !t->rows_are_numbers && pz_legend_find_text(&t->table, pz_text_of(" ")) &&
               (fits_above ||
                (pz_advance(t->reader->budget, &at) && pz_count_characters(at.text) == width));
    }
    return !t->is_in_solution && is_row(t, at.text);
}

/* "1 0 1" may be three numbers or five characters. It is numbers unless some other line, such as
 * "11111" or "1@$.1", can only be a row of characters. */
static void look_for_numbers(board_legend *t, pz_text text) {
    pz_budget *budget = t->reader->budget;
    bool has_characters = false;
    for (pz_text line; pz_next_line(&text, &line) && pz_spend(budget, steps_for(line));) {
        token_counts tokens = count_tokens(budget, line);
        if (tokens.numbers == tokens.all && (tokens.all > 1 || text_holds(line, ','))) {
            t->most_numbers = tokens.all > t->most_numbers ? tokens.all : t->most_numbers;
        } else if (!has_characters && !is_line_of_moves(line)) {
            character_counts counts = count_symbols(t, line);
            has_characters = counts.all >= 3 && counts.known == counts.all;
        }
    }
    t->rows_are_numbers = t->most_numbers > 0 && !has_characters;
}

static void note_unnamed(board_legend *t, pz_text row) {
    for (size_t i = 0; i < row.size && pz_spend(t->reader->budget, LOOKUP_STEPS); i++) {
        if (!pz_legend_meaning_of(&t->table, (pz_text){row.bytes + i, 1})) {
            t->unnamed[(unsigned char)row.bytes[i]] = true;
        }
    }
}

bool pz_survey_rows(board_legend *t, pz_reader *reader, pz_text *text, pz_legend legend,
                    const legend_vocabulary *vocabulary, const board_alphabet *alphabets,
                    size_t alphabet_count) {
    *t = (board_legend){.reader = reader};
    if (!pz_legend_table_open(reader, legend, vocabulary, &t->table) ||
        !pz_text_tidy(reader->budget, text)) {
        return false;
    }
    for (size_t i = 0; i < alphabet_count; i++) {
        pz_mark_symbols(&alphabets[i], t->is_own_symbol);
    }
    if (t->table.number_count > 0) {
        look_for_numbers(t, *text);
    }
    for (text_line at = {.rest = *text}; !t->rows_are_numbers && pz_advance(reader->budget, &at);) {
        if (is_row_in_place(t, at)) {
            note_unnamed(t, at.text);
            t->row_width = t->width_above;
        }
    }
    return pz_spend(reader->budget, 1);
}

/* Takes the next cell off a row. */
static bool next_cell(const board_legend *t, pz_text *row, pz_text *cell) {
    if (t->rows_are_numbers) {
        return next_token(row, is_separator, cell) && pz_spend(t->reader->budget, steps_for(*cell));
    }
    if (row->size == 0) {
        return false;
    }
    *cell = first_character(*row);
    *row = text_after(*row, cell->size);
    return pz_spend(t->reader->budget, LOOKUP_STEPS);
}

static void refuse_cell(const board_legend *t, pz_text cell, pz_pos at) {
    if (t->reader->options.rows_only) {
        pz_cell_error(t->reader, "unknown_character", at,
                      "The cell [%d, %d] is %s, which the legend does not name. Add it to legend.",
                      at.row, at.col, pz_quote(cell).string);
    } else {
        pz_cell_error(t->reader, "unknown_character", PZ_NO_CELL,
                      "Cell %d of line %d is %s, which the legend does not name. Add it to legend.",
                      at.col + 1, at.row + 1, pz_quote(cell).string);
    }
}

/* Where the legend names numbers, a digit that it lacks must not pass for a run length. */
static char *translate_row(pz_budget *budget, const void *legend, text_line row, char *out) {
    board_legend *t = *(board_legend *const *)legend;
    if (!is_row_in_place(t, row) || !pz_spend(budget, 1)) {
        return NULL;
    }
    pz_text cell;
    for (pz_pos at = {(int)row.number - 1, 0}; next_cell(t, &row.text, &cell); at.col++) {
        const legend_row *entry = is_blank(cell.bytes[0]) ? pz_legend_find_text(&t->table, cell)
                                                          : pz_legend_meaning_of(&t->table, cell);
        if (entry) {
            *out++ = t->symbols[(int)entry->meaning];
        } else if (t->rows_are_numbers || (t->table.number_count && is_digit(cell.bytes[0]))) {
            refuse_cell(t, cell, at);
        } else {
            out = mempcpy(out, cell.bytes, cell.size);
        }
    }
    return out;
}

bool pz_translate_rows(board_legend *t, pz_text *text, const char *symbols) {
    t->symbols = symbols;
    t->width_above = 0;
    t->is_in_solution = false;
    return pz_translate_lines(t->reader->budget, text, &t, 1, translate_row) && !t->reader->failed;
}
