/* Reads a grid from text: rows of digits, or numbers as spreadsheets and numpy save them. */
#include <string.h>

#include "core/budget_internal.h"
#include "grid/cells.h"
#include "text/lines.h"
#include "text/reader.h"

enum { DIGIT_CHUNK = 512 };

/* The values are the characters that stand between cells. */
typedef enum {
    EACH_DIGIT = 0,
    BLANKS = ' ',
    TABS = '\t',
    COMMAS = ',',
    SEMICOLONS = ';'
} separator;

static separator separator_of(pz_budget *budget, pz_text rows) {
    if (text_holds(rows, ';') || text_holds(rows, ',')) {
        return text_holds(rows, ';') ? SEMICOLONS : COMMAS;
    }
    if (text_holds(rows, ' ') || text_holds(rows, '\t')) {
        for (pz_text rest = rows, line;
             pz_next_line(&rest, &line) && pz_spend(budget, steps_for(line));) {
            line = trim(line);
            if (text_holds(line, ' ') || text_holds(line, '\t')) {
                return text_holds(line, '\t') ? TABS : BLANKS;
            }
        }
    }
    /* A point can't be a cell, so a text with one is a single column of numbers. */
    return text_holds(rows, '.') ? BLANKS : EACH_DIGIT;
}

static pz_text without_quotes(pz_text cell) {
    cell = trim(cell);
    bool quoted = cell.size >= 2 && cell.bytes[0] == '"' && cell.bytes[cell.size - 1] == '"';
    return quoted ? trim((pz_text){cell.bytes + 1, cell.size - 2}) : cell;
}

/* Takes the next cell off a row. A separator at the very end opens no cell. */
static bool next_cell(pz_budget *budget, pz_text *row, separator between, pz_text *cell) {
    if (between == BLANKS) {
        return pz_next_word(row, cell);
    }
    if (row->size == 0) {
        return false;
    }
    size_t size = 0;
    for (bool quoted = false; size < row->size && (quoted || row->bytes[size] != (char)between) &&
                              pz_spend_in_loop(budget, size);
         size++) {
        quoted ^= row->bytes[size] == '"';
    }
    *cell = (pz_text){row->bytes, size};
    *row = text_after(*row, size + (size < row->size));
    return true;
}

static bool is_number(pz_text cell, char decimal_mark, double *value) {
    return cell.size > 0 && pz_text_number(cell, decimal_mark, value) == cell.size;
}

static void read_cell(pz_grid_builder *builder, pz_text cell, separator between) {
    double cost = 0;
    cell = without_quotes(cell);
    if (cell.size == 0) {
        pz_grid_add_fault(builder, "empty_cell", "empty");
    } else if (is_number(cell, '.', &cost) ||
               (between == SEMICOLONS && is_number(cell, ',', &cost))) {
        pz_grid_add(builder, cost);
    } else {
        pz_grid_add_fault(builder, "not_a_number", "not a number");
    }
}

static bool read_digits(pz_grid_builder *builder, pz_text row) {
    while (row.size > 0 && pz_spend(builder->budget, DIGIT_CHUNK / 8)) {
        uint8_t costs[DIGIT_CHUNK];
        size_t count = 0;
        for (; count < row.size && count < DIGIT_CHUNK && is_digit(row.bytes[count]); count++) {
            costs[count] = (uint8_t)(row.bytes[count] - '0');
        }
        pz_grid_add_bytes(builder, costs, count);
        if (count == 0) {
            pz_grid_add_fault(builder, "not_a_number", "not a digit");
            count = pz_text_character_size(row);
        }
        row = text_after(row, count ? count : 1);
    }
    return row.size == 0;
}

static bool read_row(pz_grid_builder *builder, pz_text row, separator between) {
    if (between == EACH_DIGIT) {
        return read_digits(builder, row) && pz_grid_end_row(builder);
    }
    for (pz_text cell; next_cell(builder->budget, &row, between, &cell);) {
        if (!pz_spend(builder->budget, steps_for(cell))) {
            return false;
        }
        read_cell(builder, cell, between);
    }
    return pz_grid_end_row(builder);
}

/* These are sums, as spans of them must be vectorised, and a bit test is not. */
static bool is_any_separator(char c) {
    return (c == ' ') + (c == '\t') + (c == ',') + (c == ';');
}

static bool is_padding(char c) {
    return is_any_separator(c) + (c == '"');
}

static bool is_in_word(char c) {
    return !is_any_separator(c);
}

/* Spreadsheets save an empty row as its separators alone. */
static bool is_empty_row(pz_text line) {
    return span_at_start(line, is_padding) == line.size;
}

/* A title holds no number. A number beside words, as in "Floor 2", is too easily a mistyped row,
 * unless the line is marked as a comment the way numpy marks its header. */
static bool is_title(pz_budget *budget, pz_text line) {
    line = trim(line);
    if (line.size > 1 && line.bytes[0] == '#' &&
        (line.bytes[1] == ' ' || is_letter(line.bytes[1]))) {
        return true;
    }
    while (line.size > 0 && pz_spend(budget, 4)) {
        pz_text word = {line.bytes, span_at_start(line, is_in_word)};
        double number = 0;
        if (pz_text_number(without_quotes(word), '.', &number) > 0) {
            return false;
        }
        line = text_after(line, word.size + (word.size < line.size));
    }
    return true;
}

static bool skip_titles(pz_reader *reader, pz_text *text) {
    pz_text rest = *text;
    size_t number = 1;
    for (pz_text line; pz_next_line(&rest, &line) && pz_spend(reader->budget, steps_for(line)) &&
                       is_title(reader->budget, line);
         *text = rest, number++) {
        if (!pz_spend(reader->budget, steps_for(line))) {
            return false;
        }
        if (reader->options.strict && !is_empty_row(line)) {
            pz_error(reader, "stray_text", PZ_NO_CELL,
                     "Line %zu holds no number, which strict reading refuses.", number);
            return false;
        }
    }
    return true;
}

static pz_text row_content(pz_text line, separator between) {
    return between == EACH_DIGIT ? trim(line) : trim_end(line);
}

static size_t count_cells(pz_budget *budget, pz_text row, separator between) {
    if (between == EACH_DIGIT) {
        return pz_count_characters(row);
    }
    size_t count = 0;
    for (pz_text cell; next_cell(budget, &row, between, &cell) && pz_spend(budget, 2);) {
        count++;
    }
    return count;
}

/* Blank lines between rows are skipped, but an empty row of separators counts unless it trails. */
static bool measure(pz_budget *budget, pz_text text, separator between, size_t *rows,
                    size_t *cols) {
    size_t lines = 0;
    for (pz_text line; pz_next_line(&text, &line) && pz_spend(budget, steps_for(line));) {
        pz_text row = row_content(line, between);
        *cols = lines == 0 ? count_cells(budget, row, between) : *cols;
        lines += row.size > 0;
        *rows = is_empty_row(row) ? *rows : lines;
    }
    return !pz_budget_expired(budget);
}

const pz_grid *pz_grid_read(pz_budget *budget, pz_text text, const pz_read_options *options,
                            pz_report *report) {
    pz_reader reader = pz_reader_open(budget, options, report);
    if (!pz_text_tidy(budget, &text)) {
        return NULL;
    }
    if (pz_grid_is_moving_ai(text)) {
        return pz_read_moving_ai(budget, text, report);
    }
    if (!reader.options.rows_only && !skip_titles(&reader, &text)) {
        return NULL;
    }
    separator between = separator_of(budget, text);
    size_t rows = 0;
    size_t cols = 0;
    pz_grid_builder builder;
    if (!measure(budget, text, between, &rows, &cols) ||
        !pz_grid_begin(&builder, budget, rows, cols, report)) {
        return NULL;
    }
    for (pz_text line; builder.row < rows && pz_next_line(&text, &line);) {
        pz_text row = row_content(line, between);
        if (row.size > 0 ? !read_row(&builder, row, between) : !pz_spend(budget, steps_for(line))) {
            return NULL;
        }
    }
    return pz_grid_finish(&builder);
}
