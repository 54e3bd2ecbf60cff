/* Reads a grid from a request. A JSON matrix and a PNG image are read here in the server; every
 * other format goes to the library as it is. */
#include "puzzles/grid/grid_input.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/input/legend_input.h"
#include "puzzles/grid/json_matrix.h"
#include "puzzles/grid/png_image.h"
#include "json/writer.h"

static const char *const READING_FIELDS[] = {GRID_READING_FIELDS, NULL};

/* In the order of pz_header, and of pz_decimal. */
static const char *const HEADERS[] = {"auto", "none", "row", "column", "both", NULL};
static const char *const DECIMALS[] = {"auto", "point", "comma", NULL};

static bool read_options(call *c, pz_grid_file_options *options) {
    size_t known = c->problem.report.errors.count;
    int header = PZ_HEADER_AUTO;
    int decimal = PZ_DECIMAL_AUTO;
    int64_t threshold = 0;
    get_choice(c, "header", HEADERS, &header);
    get_choice(c, "decimal", DECIMALS, &decimal);
    if (get_int(c, "threshold", 0, UINT8_MAX + 1, &threshold) && threshold == 0) {
        threshold = -1; /* to the library, 0 is the default */
    }
    *options = (pz_grid_file_options){.reading = &c->reading,
                                      .header = (pz_header)header,
                                      .decimal = (pz_decimal)decimal,
                                      .threshold = threshold};
    return get_legend(c, &options->legend) && c->problem.report.errors.count == known;
}

/* `span` is the matrix if the prescan has found it, and else jansson has parsed it. */
static pz_grid_file read_matrix(call *c, const json_span *span,
                                const pz_grid_file_options *options) {
    pz_report *report = &c->problem.report;
    if (options->header != PZ_HEADER_AUTO && options->header != PZ_HEADER_NONE) {
        refuse(c, INVALID_REQUEST, "header",
               "The field header is for grids in text. In a JSON matrix every row and column is "
               "cells: leave the header out of it.");
        return (pz_grid_file){0};
    }
    size_t known = report->errors.count;
    const pz_grid_legend *legend =
        options->legend.count ? pz_grid_legend_new(c->budget, options->legend, report) : NULL;
    pz_grid_file file = {0};
    if (legend || options->legend.count == 0) {
        file.grid = span ? scan_matrix(c->budget, span, legend, report)
                         : convert_matrix(c->budget, field_in_json(c, "grid"), legend, report);
    }
    refuse_board_or_legend(c, "grid", known);
    pz_grid_take_marks(legend, &file);
    return file;
}

/* The position that the grid marks, if it marks just one. Of several, the request must choose.
 */
static pz_pos marked_position(call *c, pz_pos first, size_t count, const char *name,
                              bool is_chosen) {
    bool items_may_choose = !c->item && is_given(c, "items");
    if (count > 1 && !is_chosen && !c->board_is_enough && !items_may_choose) {
        refuse(c, INVALID_PUZZLE, "grid",
               "The grid marks %zu cells as its %s, the first at [%d, %d]. Mark just one, or give "
               "%s.",
               count, name, first.row, first.col, name);
    }
    return count == 1 ? first : PZ_NO_CELL;
}

bool find_grids(call *c, pz_text text, pz_collection *collection) {
    pz_grid_file_options options;
    if (!read_options(c, &options)) {
        return false;
    }
    size_t known = c->problem.report.errors.count;
    bool is_found = pz_grid_find(c->budget, text, &options, collection, &c->problem.report);
    refuse_board_or_legend(c, "grid", known);
    return is_found;
}

static pz_grid_file read_file(call *c, const pz_grid_file_options *options) {
    pz_report *report = &c->problem.report;
    pz_text bytes = c->text;
    pz_grid_file file = {0};
    if (!c->is_binary && !pick_board(c, &bytes)) {
        return file;
    }
    size_t known = report->errors.count;
    pz_grid_image image;
    if (c->board) {
        file = pz_grid_read_board(c->budget, c->board, options, report);
    } else if (!is_png(bytes)) {
        file = pz_grid_read_file(c->budget, bytes, options, report);
    } else if (decode_png(c->budget, bytes, &image, report)) {
        file = pz_grid_read_image(c->budget, &image, options, report);
    }
    refuse_board_or_legend(c, "grid", known);
    /* Brackets keep their rows, whatever became of the line breaks. */
    bool has_brackets = has_text_body(c) && c->text.bytes[0] == '[';
    if (!has_brackets && !check_line_breaks(c, file.grid ? file.grid->rows : 0)) {
        file.grid = NULL;
    }
    return file;
}

const pz_grid *read_grid(call *c, pz_grid_query *defaults, const uint8_t **water) {
    const json_span *span = matrix_of(&c->prescan, item_has(c, "grid") ? c->item_index : TOP_LEVEL);
    pz_grid_file_options options;
    if (c->item) {
        c->problem.report.warnings.count = 0; /* those were about the grid that items share */
    }
    defaults->diagonal = PZ_DIAGONAL_NEVER;
    defaults->start = PZ_NO_CELL;
    defaults->goal = PZ_NO_CELL;
    if (!read_options(c, &options)) {
        return NULL;
    }
    bool is_matrix = span || json_is_array(json_array_get(field_in_json(c, "grid"), 0));
    get_index(c);
    if ((is_matrix || c->is_binary) && c->reading.index > 1) {
        refuse(c, INVALID_PUZZLE, "index", "The index is %zu, but there is only one grid.",
               c->reading.index);
        return NULL;
    }
    pz_grid_file file = is_matrix ? read_matrix(c, span, &options) : read_file(c, &options);
    bool has_goal = is_given(c, "goal") || is_given(c, "goals");
    defaults->diagonal = file.diagonal;
    defaults->start =
        marked_position(c, file.start, file.start_count, "start", is_given(c, "start"));
    defaults->goal = marked_position(c, file.goal, file.goal_count, "goal", has_goal);
    *water = file.water;
    return file.grid;
}

bool check_starts_on_land(call *c, const pz_grid *grid, const uint8_t *water,
                          const pz_cells *starts) {
    if (!grid || !water) {
        return true;
    }
    size_t cols = (size_t)grid->cols;
    const uint8_t *wet = starts ? NULL : memchr(water, 1, (size_t)grid->rows * cols);
    for (size_t i = 0; starts && !wet && i < starts->count; i++) {
        const uint8_t *cell =
            water + (size_t)starts->items[i].row * cols + (size_t)starts->items[i].col;
        wet = *cell ? cell : NULL;
    }
    return !wet ||
           refuse(
               c, INVALID_PUZZLE, "legend",
               "A path %s at [%zu, %zu], which is water, 'W'. That is a wall to a mover on land, "
               "but open to one that starts in it. Say which you mean: legend=W:wall; or "
               "legend=W:1 with legend_default=wall, to move in water alone.",
               starts ? "starts" : "may start", (size_t)(wet - water) / cols,
               (size_t)(wet - water) % cols);
}

bool item_reads_own_grid(const call *c) {
    for (const char *const *name = READING_FIELDS; *name; name++) {
        if (item_has(c, *name)) {
            return true;
        }
    }
    return false;
}

void refuse_reading_options(call *c) {
    for (const char *const *name = READING_FIELDS; *name; name++) {
        if (item_has(c, "map_id") ? item_has(c, *name) : is_given(c, *name)) {
            refuse(c, INVALID_REQUEST, *name,
                   "The field %s says how to read a grid, but a prepared map has been read "
                   "already. Give it with the grid, when you add the map.",
                   *name);
        }
    }
}

static bool is_wall(const pz_grid *grid, pz_pos cell) {
    return pz_grid_cost(grid, (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col) == 0;
}

static bool is_mask(pz_budget *budget, const pz_grid *grid) {
    for (int row = 0; grid->byte_costs && row < grid->rows; row++) {
        const uint8_t *costs = grid->byte_costs + (size_t)row * (size_t)grid->cols;
        uint8_t all_bits = 0;
        for (int col = 0; col < grid->cols; col++) {
            all_bits |= costs[col];
        }
        if (all_bits > 1 || !pz_budget_spend(budget, 1 + (size_t)grid->cols / 16)) {
            return false;
        }
    }
    return grid->byte_costs != NULL;
}

void explain_mask(pz_budget *budget, const pz_grid *grid, const pz_grid_query *query,
                  pz_result *result) {
    if (result->status != PZ_UNSOLVABLE || !is_wall(grid, query->start) ||
        !is_wall(grid, pz_goals_of(query).items[0]) || !is_mask(budget, grid)) {
        return;
    }
    result->reason.detail =
        "The start and the goal are both on 0, which is a wall. The grid holds only 0 and 1; if 0 "
        "is meant to be free, send it with legend=0:1,1:wall.";
}

/* With the fewest digits that give the same double back. */
static void put_cost(buffer *out, double cost) {
    char digits[32];
    if (cost == (double)(int64_t)cost) {
        put_int(out, (int64_t)cost);
        return;
    }
    for (int precision = 15; precision <= 17; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, cost);
        if (strtod(digits, NULL) == cost) {
            break;
        }
    }
    put(out, digits);
}

static void write_position(buffer *out, const char *key, pz_pos cell) {
    if (cell.row >= 0) {
        json_add_key(out, key);
        put_format(out, "[%d,%d]", cell.row, cell.col);
    }
}

bool write_grid_as_read(buffer *out, pz_budget *budget, const pz_grid *grid,
                        const pz_grid_query *query, const char *const *diagonals) {
    write_position(out, "start", query->start);
    write_position(out, "goal", query->goal_count ? PZ_NO_CELL : query->goal);
    if (query->diagonal != PZ_DIAGONAL_NEVER) {
        json_add_string(out, "diagonal", diagonals[query->diagonal]);
    }
    size_t cell = 0;
    json_add_raw(out, "board", "[");
    for (int row = 0; row < grid->rows; row++) {
        json_add_raw(out, NULL, "[");
        for (int col = 0; col < grid->cols; col++) {
            json_add_key(out, NULL);
            put_cost(out, pz_grid_cost(grid, cell++));
            if (!pz_budget_spend(budget, grid->costs ? 64 : 4)) {
                return false;
            }
        }
        put_char(out, ']');
    }
    put_char(out, ']');
    return true;
}
