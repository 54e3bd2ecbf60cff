/* Reads a grid from a request. A JSON matrix, a PNG image and a Tiled map are read here in the
 * server; every other format goes to the library as it is. */
#include "puzzles/grid/grid_input.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/input/legend_input.h"
#include "puzzles/grid/files/ros.h"
#include "puzzles/grid/files/scenarios.h"
#include "puzzles/grid/files/tiled.h"
#include "puzzles/grid/json_matrix.h"
#include "puzzles/grid/movement_fields.h"
#include "puzzles/grid/png_image.h"
#include "text/lines.h"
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

/* The library would name a request that holds a Tiled map as one. */
bool is_binary_grid(pz_text body) {
    pz_text start = body;
    skip_prefix(&start, "\xEF\xBB\xBF");
    start = text_between(skip_json_space(start.bytes, text_end(start)), text_end(start));
    bool is_json = starts_with_word(start, "{") && !starts_with_word(start, "{\\rtf");
    return !is_json && !is_tiled(start) && pz_grid_is_binary(body);
}

const char *grid_companion_field(pz_text file) {
    return is_scenario_file(file) ? "scen" : is_ros_yaml(file) ? "yaml" : NULL;
}

/* An option that would be passed over might have changed the answer. */
static bool refuse_unless(call *c, bool applies, const char *name, const char *where) {
    return applies || !is_given(c, name) ||
           refuse(c, INVALID_REQUEST, name, "The field %s is only for %s.", name, where);
}

static bool check_tiled_options(call *c, bool is_tiled_map) {
    return refuse_unless(c, is_tiled_map, "layer", "a Tiled map") &&
           refuse_unless(c, is_tiled_map, "cost_property", "a Tiled map") &&
           (!is_tiled_map || refuse_unless(c, false, "header", "a table, not a Tiled map"));
}

static bool is_image(pz_text file) {
    return is_png(file) || starts_with_word(file, "P5") || starts_with_word(file, "P2");
}

/* Sets `frame` and the options' `grey_costs`, if the grid is the image of a ROS map. */
static bool read_ros_options(call *c, pz_grid_file_options *options, map_frame *frame) {
    static const char *const ROS = "a ROS map that comes with its yaml";
    if (!is_given(c, "yaml")) {
        return refuse_unless(c, false, "max_occupancy", ROS) &&
               refuse_unless(c, false, "robot_radius_m", ROS);
    }
    pz_text image = has_text_body(c) ? c->text : pz_text_of("");
    if (!has_text_body(c) && json_is_string(field_in_json(c, "grid"))) {
        get_text(c, "grid", &image);
    }
    if (!is_image(image)) {
        return refuse(c, INVALID_PUZZLE, "yaml",
                      "The YAML of a ROS map needs its image, as PGM or PNG, and never opens the "
                      "file that it names. %s",
                      c->request->is_from_command_line ? "Give the image with --map FILE."
                                                       : "Send the two as files of one form.");
    }
    ros_map map;
    pz_grey_costs *costs = call_allocate(c, sizeof *costs);
    if (!costs ||
        !refuse_unless(c, false, "threshold", "an image without a yaml, which has its own") ||
        !get_ros_map(c, &map) || !get_grey_costs(c, &map, costs)) {
        return false;
    }
    options->grey_costs = costs;
    *frame = map.frame;
    return true;
}

bool find_grids(call *c, pz_text text, pz_collection *collection) {
    pz_grid_file_options options;
    if (is_tiled(text)) {
        return true;
    }
    if (!read_options(c, &options)) {
        return false;
    }
    size_t known = c->problem.report.errors.count;
    bool is_found = pz_grid_find(c->budget, text, &options, collection, &c->problem.report);
    refuse_board_or_legend(c, "grid", known);
    return is_found;
}

static bool check_only_grid(call *c) {
    return c->reading.index <= 1 ||
           refuse(c, INVALID_PUZZLE, "index", "The index is %zu, but there is only one grid.",
                  c->reading.index);
}

static pz_grid_file read_file(call *c, const pz_grid_file_options *options) {
    pz_report *report = &c->problem.report;
    pz_text bytes = c->text;
    pz_grid_file file = {0};
    const json_t *sent = field_in_json(c, "grid");
    const json_t *object = json_object_get(sent, "layers") ? sent : NULL;
    if (!c->is_binary && !object && !pick_board(c, &bytes)) {
        return file;
    }
    if (object || (!c->board && is_tiled(bytes))) {
        return check_tiled_options(c, true) && check_only_grid(c)
                   ? read_tiled(c, object, bytes, options->legend)
                   : file;
    }
    size_t known = report->errors.count;
    pz_grid_image image;
    png_greys greys = options->grey_costs ? AS_ROS_READS : AS_PEOPLE_SEE;
    if (!check_tiled_options(c, false)) {
        return file;
    }
    if (c->board) {
        file = pz_grid_read_board(c->budget, c->board, options, report);
    } else if (!is_png(bytes)) {
        file = pz_grid_read_file(c->budget, bytes, options, report);
    } else if (decode_png(c->budget, bytes, greys, options->threshold, &image, report)) {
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

const pz_grid *read_grid(call *c, pz_grid_query *defaults, const uint8_t **water,
                         map_frame *frame) {
    const json_span *span = matrix_of(&c->prescan, item_has(c, "grid") ? c->item_index : TOP_LEVEL);
    pz_grid_file_options options;
    if (c->item) {
        c->problem.report.warnings.count = 0; /* those were about the grid that items share */
    }
    defaults->diagonal = PZ_DIAGONAL_NEVER;
    defaults->start = PZ_NO_CELL;
    defaults->goal = PZ_NO_CELL;
    if (!read_options(c, &options) || !read_ros_options(c, &options, frame)) {
        return NULL;
    }
    bool is_matrix = span || json_is_array(json_array_get(field_in_json(c, "grid"), 0));
    get_index(c);
    if (((is_matrix || c->is_binary) && !check_only_grid(c)) ||
        (is_matrix &&
         !(check_tiled_options(c, false) && refuse_unless(c, false, "threshold", "an image")))) {
        return NULL;
    }
    pz_grid_file file = is_matrix ? read_matrix(c, span, &options) : read_file(c, &options);
    bool has_goal = is_given(c, "goal") || is_given(c, "goals") || is_given(c, "goal_m");
    bool has_start = is_given(c, "start") || is_given(c, "start_m");
    defaults->diagonal = file.diagonal;
    defaults->hex = file.hex;
    defaults->one_way = file.one_way;
    defaults->one_way_count = file.one_way_count;
    defaults->start = marked_position(c, file.start, file.start_count, "start", has_start);
    defaults->goal = marked_position(c, file.goal, file.goal_count, "goal", has_goal);
    *water = file.water;
    return keep_robot_clear(c, frame, file.grid);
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
        bool is_set = item_has(c, "map_id") ? item_has(c, *name) : is_given(c, *name);
        if (is_set && strcmp(*name, "yaml") != 0) {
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
        "is meant to be free, send it with legend=0:1,1:wall. For an image with a dark floor, name "
        "the floor's value in legend, and give legend_default=wall.";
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
                        const pz_grid_query *query) {
    write_position(out, "start", query->start);
    write_position(out, "goal", query->goal_count ? PZ_NO_CELL : query->goal);
    write_movement(out, query);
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
