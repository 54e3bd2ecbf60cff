/* Turns numbers and words into costs, through the legend if there is one. */
#include "grid/formats/cell_meaning.h"

#include <math.h>

#include "core/budget_internal.h"
#include "grid/terrain/cells.h"
#include "text/legends/legend_table.h"
#include "text/lines.h"

enum { BYTE_VALUES = UINT8_MAX + 1 };

struct pz_grid_legend {
    legend_table table;
    pz_grid_file *marks; /* the starts, goals and one-way cells that have been read */
    bool has_words, names_floor;
    /* For the formats that come a byte a cell. */
    double cost_of_byte[BYTE_VALUES];
    uint8_t byte_cost_of_byte[BYTE_VALUES];
    bool byte_costs_are_exact;
};

static bool read_meaning(const char *meaning, double *cost) {
    pz_text text = pz_text_of(meaning);
    if (is_word(text, "start") || is_word(text, "goal")) {
        *cost = is_word(text, "start") ? MEANS_START : MEANS_GOAL;
        return true;
    }
    static const char *const HEADING_NAMES[HEADINGS] = {
        "left", "up", "right", "down", "up_left", "up_right", "down_right", "down_left"};
    for (int i = 0; i < HEADINGS; i++) {
        if (is_word(text, HEADING_NAMES[i])) {
            *cost = MEANS_ONE_WAY - (PZ_HEADING_LEFT + i);
            return true;
        }
    }
    *cost = 0;
    return is_word(text, "wall") ||
           (text.size > 0 && pz_text_number(text, '.', cost) == text.size && is_valid_cost(*cost) &&
            !is_tiny_cost(*cost));
}

const pz_grid_legend *pz_grid_legend_new(pz_budget *budget, pz_legend entries, pz_report *report) {
    static const legend_vocabulary vocabulary = {
        .read_meaning = read_meaning,
        .meanings = "wall, start, goal, up, down, left, right, or a cost from 0 to 1e9",
        .allows_words = true};
    pz_reader reader = pz_reader_open(budget, NULL, report);
    pz_grid_legend *legend = PZ_NEW_ZEROED(&budget->kept, pz_grid_legend, 1);
    pz_grid_file *marks = PZ_NEW_ZEROED(&budget->kept, pz_grid_file, 1);
    if (!legend || !marks || !pz_legend_table_open(&reader, entries, &vocabulary, &legend->table)) {
        return NULL;
    }
    legend->marks = marks;
    for (size_t i = legend->table.number_count; i < legend->table.count; i++) {
        legend->has_words |= pz_count_characters(legend->table.rows[i].symbol) > 1;
    }
    for (size_t i = 0; i < legend->table.count; i++) {
        const legend_row *row = &legend->table.rows[i];
        legend->names_floor |= row->meaning > 0 && !is_word(row->symbol, " ");
    }
    legend->byte_costs_are_exact = true;
    for (int byte = 0; byte < BYTE_VALUES; byte++) {
        double cost = pz_legend_default_or(legend, byte);
        pz_legend_cost_of_number(legend, byte, &cost);
        legend->cost_of_byte[byte] = cost;
        legend->byte_cost_of_byte[byte] = (uint8_t)(cost >= 0 && cost <= UINT8_MAX ? cost : 0);
        legend->byte_costs_are_exact &= legend->byte_cost_of_byte[byte] == cost;
    }
    return legend;
}

const pz_grid_legend *pz_legend_rounded(pz_budget *budget, const pz_grid_legend *legend, int bits) {
    pz_grid_legend *copy = PZ_NEW(&budget->kept, pz_grid_legend, 1);
    legend_row *rows = PZ_NEW(&budget->kept, legend_row, legend->table.count + 1);
    if (!copy || !rows) {
        return NULL;
    }
    for (size_t i = 0; i < legend->table.count; i++) {
        int exponent = 0;
        rows[i] = legend->table.rows[i];
        double fraction = frexp(rows[i].number, &exponent);
        rows[i].number = ldexp(rint(ldexp(fraction, bits)), exponent - bits);
    }
    *copy = *legend;
    copy->table.rows = rows;
    return copy;
}

double pz_legend_default_or(const pz_grid_legend *legend, double usual) {
    return legend && legend->table.fallback ? legend->table.fallback->meaning : usual;
}

bool pz_legend_has_words(const pz_grid_legend *legend) {
    return legend && legend->has_words;
}

bool pz_legend_names_floor(const pz_grid_legend *legend) {
    return legend && legend->names_floor;
}

static void add_marks(pz_pos *first, size_t *count, pz_pos cell, size_t more) {
    if (*count == 0 && more > 0) {
        *first = cell;
    }
    *count += more;
}

pz_grid_file *pz_legend_marks(const pz_grid_legend *legend) {
    return legend ? legend->marks : NULL;
}

void pz_grid_take_marks(const pz_grid_legend *legend, pz_grid_file *file) {
    if (legend) {
        pz_grid_file *marks = legend->marks;
        add_marks(&file->start, &file->start_count, marks->start, marks->start_count);
        add_marks(&file->goal, &file->goal_count, marks->goal, marks->goal_count);
        if (marks->one_way_count > 0) {
            file->one_way = marks->one_way;
            file->one_way_count = marks->one_way_count;
        }
        *marks = (pz_grid_file){0};
    }
}

/* The list doubles whenever its length is a power of two. */
static void add_one_way(pz_grid_builder *builder, pz_grid_file *marks, pz_grid_one_way cell) {
    size_t count = marks->one_way_count;
    pz_grid_one_way *list = (pz_grid_one_way *)marks->one_way;
    if ((count & (count - 1)) == 0) {
        list = pz_resize(&builder->budget->kept, list, count ? 2 * count : 1, sizeof *list);
    }
    if (list) {
        list[marks->one_way_count++] = cell;
        marks->one_way = list;
    }
    builder->failed |= !list;
}

void pz_grid_add_meaning(pz_grid_builder *builder, pz_grid_file *marks, double meaning) {
    pz_pos cell = {(int)builder->row, (int)builder->col};
    if (meaning == MEANS_START) {
        add_marks(&marks->start, &marks->start_count, cell, 1);
    } else if (meaning == MEANS_GOAL) {
        add_marks(&marks->goal, &marks->goal_count, cell, 1);
    } else if (meaning < MEANS_ONE_WAY) {
        add_one_way(builder, marks, (pz_grid_one_way){cell, (pz_heading)(MEANS_ONE_WAY - meaning)});
    }
    pz_grid_add(builder, meaning < 0 ? 1 : meaning);
}

/* Adds a cell with the meaning that the legend has in `named`, or else with its default. Returns
 * false if there is neither. */
static bool add_by_legend(pz_grid_builder *builder, const pz_grid_legend *legend,
                          const legend_row *named) {
    const legend_row *row = named ? named : legend->table.fallback;
    if (row) {
        pz_grid_add_meaning(builder, legend->marks, row->meaning);
    }
    return row != NULL;
}

static bool take_meaning(const legend_row *row, double *cost) {
    if (row) {
        *cost = row->meaning;
    }
    return row != NULL;
}

bool pz_legend_cost_of_number(const pz_grid_legend *legend, double number, double *cost) {
    return legend && take_meaning(pz_legend_find_number(&legend->table, number), cost);
}

bool pz_legend_cost_of_text(const pz_grid_legend *legend, pz_text text, double *cost) {
    return legend && take_meaning(pz_legend_find_text(&legend->table, text), cost);
}

pz_text pz_without_quotes(pz_text cell) {
    cell = trim(cell);
    bool quoted = cell.size >= 2 && cell.bytes[0] == '"' && cell.bytes[cell.size - 1] == '"';
    return quoted ? trim((pz_text){cell.bytes + 1, cell.size - 2}) : cell;
}

/* As NumPy, R, JavaScript and printf write them. */
static bool is_wall_word(pz_text text) {
    static const char *const words[] = {"inf",  "+inf", "infinity",     "+infinity", "nan",
                                        "-nan", "NA",   "\xE2\x88\x9E", NULL};
    return is_any_word(text, words);
}

/* "#DIV/0!", "#NAME?", "#N/A" and their translations, and LibreOffice's "Err:502". */
static bool is_spreadsheet_error(pz_text text) {
    enum { LONGEST = 16 };
    if (text.size < 3 || text.size > LONGEST || text_holds(text, ' ')) {
        return false;
    }
    bool is_code = text.bytes[0] == '#' && is_one_of(text.bytes[text.size - 1], "!?");
    return is_code || is_word(text, "#N/A") || is_word(text, "#NV") || skip_prefix(&text, "Err:");
}

static bool is_in_number(char c) {
    return is_digit(c) + (c == '.') + (c == ',');
}

bool pz_is_cell_value(const pz_grid_legend *legend, pz_text text) {
    double number = 0;
    size_t size = pz_text_number(text, '.', &number);
    bool is_number = size > 0 && size + span_at_start(text_after(text, size), is_in_number) ==
                                     text.size; /* perhaps with its thousands grouped */
    bool is_any_word_a_value = legend && legend->table.fallback && text.size > 0 &&
                               legend->table.count > legend->table.number_count;
    return is_number || is_any_word_a_value || is_wall_word(text) || is_word(text, "-inf") ||
           is_spreadsheet_error(text) || pz_legend_cost_of_text(legend, text, &number);
}

static bool is_between_words(char c) {
    return is_blank(c) + (c == ',') + (c == ';') + (c == '|') + (c == '"');
}

bool pz_is_mostly_values(const pz_grid_legend *legend, pz_text line) {
    enum { MOST_WORDS = 64 };
    int words = 0;
    int values = 0;
    for (pz_text word; words < MOST_WORDS && next_token(&line, is_between_words, &word); words++) {
        values += pz_is_cell_value(legend, word);
    }
    return 2 * values > words;
}

pz_reader pz_grid_skip_faulty_cell(pz_grid_builder *builder, pz_pos *cell) {
    builder->failed = true;
    *cell = (pz_pos){(int)builder->row, (int)builder->col++};
    return pz_reader_open(builder->budget, NULL, builder->report);
}

static const legend_row *row_of_value(const pz_grid_legend *legend, double value) {
    if (isfinite(value)) {
        return pz_legend_find_number(&legend->table, value);
    }
    const char *infinity = value > 0 ? "inf" : "-inf";
    return pz_legend_find_text(&legend->table, pz_text_of(isnan(value) ? "nan" : infinity));
}

void pz_grid_add_value(pz_grid_builder *builder, const pz_grid_legend *legend, double value) {
    if (!legend || !add_by_legend(builder, legend, row_of_value(legend, value))) {
        pz_grid_add(builder, value < INFINITY ? value : 0);
    }
}

/* Whether a cost is valid and not tiny. No branch depends on whether it is a wall. */
static inline bool is_plain_cost(double cost) {
    return (cost <= PZ_GRID_MAX_COST) + (cost >= PZ_GRID_MIN_COST) + (cost == 0) == 2;
}

void pz_grid_add_values(pz_grid_builder *builder, const pz_grid_legend *legend,
                        const double *values, size_t count) {
    size_t stored = 0;
    if (!legend && builder->costs && !builder->failed) {
        double *costs = builder->costs + builder->row * (size_t)builder->cols + builder->col;
        for (; stored < count && is_plain_cost(values[stored]); stored++) {
            costs[stored] = values[stored] + 0; /* -0 becomes 0, as in pz_grid_add */
        }
        builder->col += stored;
    }
    for (size_t i = stored; i < count; i++) {
        pz_grid_add_value(builder, legend, values[i]);
    }
}

void pz_grid_add_byte_values(pz_grid_builder *builder, const pz_grid_legend *legend,
                             const uint8_t *values, size_t count) {
    enum { CHUNK = 512 };
    if (!legend) {
        pz_grid_add_bytes(builder, values, count);
        return;
    }
    for (size_t i = 0; !legend->byte_costs_are_exact && i < count; i++) {
        pz_grid_add_meaning(builder, legend->marks, legend->cost_of_byte[values[i]]);
    }
    for (size_t done = 0; legend->byte_costs_are_exact && done < count; done += CHUNK) {
        uint8_t costs[CHUNK];
        size_t size = count - done < CHUNK ? count - done : CHUNK;
        for (size_t i = 0; i < size; i++) {
            costs[i] = legend->byte_cost_of_byte[values[done + i]];
        }
        pz_grid_add_bytes(builder, costs, size);
    }
}

static bool is_in_zero(char c) {
    return (c == '0') + (c == '.') + (c == ',') + (c == '-') + (c == '+');
}

void pz_grid_add_number(pz_grid_builder *builder, const pz_grid_legend *legend, double number,
                        pz_text text) {
    size_t zeros = number == 0 ? span_at_start(text, is_in_zero) : text.size;
    bool has_underflowed = zeros < text.size && is_digit(text.bytes[zeros]);
    if (has_underflowed || isinf(number)) {
        pz_pos cell;
        pz_reader reader = pz_grid_skip_faulty_cell(builder, &cell);
        pz_cell_error(&reader, "cost_out_of_range", cell,
                      "The cell [%d, %d] is %s, which is too %s. A cost is a number from 0 to 1e9, "
                      "and 0 is a wall.",
                      cell.row, cell.col, pz_quote(text).string,
                      has_underflowed ? "small to tell from 0" : "large");
        return;
    }
    pz_grid_add_value(builder, legend, number);
}

void pz_grid_add_word(pz_grid_builder *builder, const pz_grid_legend *legend, pz_text text,
                      const char *advice) {
    if (legend && add_by_legend(builder, legend, pz_legend_find_text(&legend->table, text))) {
        return;
    }
    if (is_wall_word(text)) {
        pz_grid_add(builder, 0);
        return;
    }
    pz_pos cell;
    pz_reader reader = pz_grid_skip_faulty_cell(builder, &cell);
    if (text.size == 0) {
        pz_cell_error(&reader, "empty_cell", cell,
                      "The cell [%d, %d] is empty. Give it a cost, or 0 for a wall; or make all "
                      "empty cells walls, with legend=:wall.%s",
                      cell.row, cell.col, advice);
    } else {
        pz_cell_error(&reader, "not_a_number", cell,
                      "The cell [%d, %d] is %s, which is %s. Give it a cost, or 0 for a wall; or "
                      "say in legend what it stands for.%s",
                      cell.row, cell.col, pz_quote(text).string,
                      is_spreadsheet_error(text) ? "a spreadsheet's error code" : "not a number",
                      advice);
    }
}

void pz_grid_add_text(pz_grid_builder *builder, const pz_grid_legend *legend, pz_text cell) {
    double number = 0;
    if (cell.size > 0 && pz_text_number(cell, '.', &number) == cell.size) {
        pz_grid_add_number(builder, legend, number, cell);
    } else {
        pz_grid_add_word(builder, legend, trim(cell), "");
    }
}
