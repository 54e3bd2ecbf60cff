/* Reads a number such as "2.5", "2,5", "1.000,5" or "1,000.5". Most can be read in one way only.
 * For one such as "1.000", the option `decimal` decides, or else the table's other cells do. */
#include "grid/formats/table_numbers.h"

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"

enum { GROUP_DIGITS = 3, LONGEST_GROUPED = 48 };

/* Reads a whole text as a number whose thousands are grouped: by the mark that is not the decimal
 * one, by spaces, or by apostrophes. */
static bool read_grouped(pz_text text, char decimal_mark, double *value) {
    size_t sign = text.size > 0 && is_one_of(text.bytes[0], "+-");
    size_t at = sign + span_at_start(text_after(text, sign), is_digit);
    if (text.size > LONGEST_GROUPED || at == sign || at > sign + GROUP_DIGITS || at == text.size ||
        text.bytes[sign] == '0') {
        return false;
    }
    char group_mark = text.bytes[at];
    if (group_mark == decimal_mark || !is_one_of(group_mark, ".,' ")) {
        return false;
    }
    char plain[LONGEST_GROUPED];
    char *end = mempcpy(plain, text.bytes, at);
    for (; at < text.size && text.bytes[at] == group_mark; at += 1 + GROUP_DIGITS) {
        if (span_at_start(text_after(text, at + 1), is_digit) != GROUP_DIGITS) {
            return false;
        }
        end = mempcpy(end, text.bytes + at + 1, GROUP_DIGITS);
    }
    if (at < text.size && text.bytes[at] != decimal_mark) {
        return false;
    }
    pz_text number = text_between(plain, mempcpy(end, text.bytes + at, text.size - at));
    return pz_text_number(number, decimal_mark, value) == number.size;
}

static bool read_with(pz_text text, char decimal_mark, double *value) {
    return text.size > 0 && (pz_text_number(text, decimal_mark, value) == text.size ||
                             read_grouped(text, decimal_mark, value));
}

/* The two ways to read one cell. */
typedef struct {
    bool works_with_point, works_with_comma;
    double with_point, with_comma;
} readings;

static readings readings_of(pz_text text) {
    readings r = {0};
    r.works_with_point = read_with(text, '.', &r.with_point);
    r.works_with_comma = read_with(text, ',', &r.with_comma);
    return r;
}

static void search_for_marks(number_reader *n) {
    const table_syntax *syntax = &n->block->syntax;
    pz_text line;
    pz_text cell;
    n->was_searched = true;
    /* Without a comma or a quote, as in "1.000 2.000", the point is the decimal mark anyway. */
    if ((syntax->between == COMMAS && !text_holds(n->block->text, '"')) ||
        (syntax->between == BLANKS && !text_holds(n->block->text, ','))) {
        return;
    }
    for (pz_text rest = n->block->text;
         pz_next_line(&rest, &line) && pz_spend(syntax->budget, steps_for(line));) {
        cell_cursor cursor = pz_cells_of(syntax->between, line);
        while (pz_next_cell(syntax->budget, &cursor, &cell) && pz_spend(syntax->budget, 16)) {
            readings r = readings_of(pz_without_quotes(cell));
            n->shows_point |= r.works_with_point && !r.works_with_comma;
            n->shows_comma |= r.works_with_comma && !r.works_with_point;
        }
    }
}

static void refuse_two_readings(pz_grid_builder *builder, pz_text text, const readings *r) {
    pz_pos cell;
    pz_reader reader = pz_grid_skip_faulty_cell(builder, &cell);
    pz_cell_error(&reader, "decimal", cell,
                  "The cell [%d, %d], %s, is %.15g with a decimal point and %.15g with a decimal "
                  "comma. Set decimal to point or comma.",
                  cell.row, cell.col, pz_quote(text).string, r->with_point, r->with_comma);
}

/* Chooses between two readings that differ. Returns false if it has refused the cell instead.
 *
 * Files with commas or spaces between their cells come from programs that write a decimal point.
 * Semicolons and tabs are also what spreadsheets use where the decimal mark is a comma. */
static bool choose(number_reader *n, pz_grid_builder *builder, pz_text text, const readings *r,
                   double *value) {
    separator between = n->block->syntax.between;
    bool has_point = text_holds(text, '.');
    if (!n->was_searched) {
        search_for_marks(n);
    }
    bool is_comma_table = n->shows_comma && !n->shows_point;
    bool is_point_table = n->shows_point && !n->shows_comma;
    bool point_is_usual = between == COMMAS || between == BLANKS;
    if (is_comma_table || is_point_table || (has_point && point_is_usual && !n->shows_comma)) {
        *value = is_comma_table ? r->with_comma : r->with_point;
        return true;
    }
    refuse_two_readings(builder, text, r);
    return false;
}

/* What to add to the refusal of a cell that is no number. */
static const char *advice_for(const number_reader *n, const pz_grid_builder *builder,
                              const readings *r) {
    if (r->works_with_point || r->works_with_comma) {
        return " It would be a number with the other decimal mark: see decimal.";
    }
    if (n->block->syntax.rows_only || (builder->row > 0 && builder->col > 0)) {
        return "";
    }
    return " If the first row or column holds names, set header to row, column or both.";
}

/* Reads a number that has no other reading, since its mark can't be one that groups thousands. */
static bool read_plainly(pz_text text, char decimal_mark, double *value) {
    bool may_be_grouped =
        text.size > GROUP_DIGITS && text.bytes[text.size - 1 - GROUP_DIGITS] == decimal_mark;
    return !may_be_grouped && text.size > 0 &&
           pz_text_number(text, decimal_mark, value) == text.size;
}

void pz_add_table_cell(number_reader *n, pz_grid_builder *builder, pz_text text) {
    const pz_grid_legend *legend = n->file->legend;
    pz_decimal decimal = n->file->decimal;
    double plain = 0;
    if ((decimal != PZ_DECIMAL_COMMA && read_plainly(text, '.', &plain)) ||
        (decimal != PZ_DECIMAL_POINT && read_plainly(text, ',', &plain))) {
        pz_grid_add_number(builder, legend, plain, text);
        return;
    }
    readings r = readings_of(text);
    bool takes_point = r.works_with_point && decimal != PZ_DECIMAL_COMMA;
    bool takes_comma = r.works_with_comma && decimal != PZ_DECIMAL_POINT;
    double value = takes_point ? r.with_point : r.with_comma;
    if (!takes_point && !takes_comma) {
        pz_grid_add_word(builder, legend, text, advice_for(n, builder, &r));
    } else if (takes_point != takes_comma || r.with_point == r.with_comma ||
               choose(n, builder, text, &r, &value)) {
        pz_grid_add_number(builder, legend, value, text);
    }
}
