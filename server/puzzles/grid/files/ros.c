/* Follows the rules of ROS's map_server: a pixel's darkness is its chance of being occupied, and
 * the y axis points up the image from its lower left corner. */
#include "puzzles/grid/files/ros.h"

#include <math.h>
#include <stdlib.h>

#include "api/input/fields.h"
#include "json/writer.h"

enum { UNKNOWN = -1, OCCUPIED = 100 };

/* In cells. It keeps 0.15 / 0.05 from falling just short of 3. */
static const double ROUNDING = 1e-7;

/* From 0 to OCCUPIED, or UNKNOWN. */
static int occupancy_of(const ros_map *map, int grey) {
    if (map->mode == ROS_RAW) {
        return grey <= OCCUPIED ? grey : UNKNOWN;
    }
    double chance = (map->negate ? grey : UINT8_MAX - grey) / (double)UINT8_MAX;
    if (chance > map->occupied_thresh || chance < map->free_thresh) {
        return chance > map->occupied_thresh ? OCCUPIED : 0;
    }
    double range = map->occupied_thresh - map->free_thresh;
    return map->mode == ROS_SCALE && range > 0
               ? (int)lrint(OCCUPIED * (chance - map->free_thresh) / range)
               : UNKNOWN;
}

bool get_grey_costs(call *c, const ros_map *map, pz_grey_costs *costs) {
    int64_t most = -1;
    if (is_given(c, "max_occupancy") && !get_int(c, "max_occupancy", 0, OCCUPIED - 1, &most)) {
        return false;
    }
    if (map->mode == ROS_RAW && map->negate) {
        return refuse(c, INVALID_PUZZLE, "yaml",
                      "The map has mode raw and negate, which ROS 1 applies and ROS 2 ignores. Set "
                      "negate to 0, and invert the image if you mean it.");
    }
    *costs = (pz_grey_costs){.advice = "In the ROS map's mode it is partly occupied. Set "
                                       "max_occupancy, from 0 to 99, to the most that is floor."};
    for (int grey = 0; grey <= UINT8_MAX; grey++) {
        int occupancy = occupancy_of(map, grey);
        bool is_partial = occupancy > 0 && occupancy < OCCUPIED;
        costs->of_grey[grey] = !is_partial ? occupancy == 0 : most < 0 ? -1 : occupancy <= most;
    }
    return true;
}

/* For each number of rows between a cell and a wall, from 0 to `rows`: in how many columns from the
 * wall's own, to one side, the robot would touch it. The wall is a square. */
static int *measure_reach(call *c, double radius, const pz_grid *grid) {
    int *reach = call_allocate(c, ((size_t)grid->rows + 1) * sizeof *reach);
    for (int rows = 0; reach && rows <= grid->rows && rows - 0.5 < radius; rows++) {
        double gap = fmax(rows - 0.5, 0);
        reach[rows] = (int)fmin(ceil(sqrt(radius * radius - gap * gap) + 0.5), grid->cols + 1);
    }
    return reach;
}

/* For each cell, how many rows away its column's nearest wall is. Walls lie round the map. */
static int *measure_gaps(call *c, const pz_grid *grid) {
    size_t cols = (size_t)grid->cols;
    size_t cells = (size_t)grid->rows * cols;
    int *gaps = pz_budget_resize(c->budget, NULL, cells * sizeof *gaps);
    for (size_t i = 0; gaps && i < cells; i++) {
        gaps[i] = pz_grid_cost(grid, i) == 0 ? 0 : 1 + (i < cols ? 0 : gaps[i - cols]);
        if (i % 4096 == 0 && !pz_budget_spend(c->budget, 4096)) {
            return NULL;
        }
    }
    for (size_t i = cells; gaps && i-- > 0;) {
        int below = 1 + (i + cols < cells ? gaps[i + cols] : 0);
        gaps[i] = below < gaps[i] ? below : gaps[i];
    }
    return gaps;
}

/* Sweeps a row each way, with the number of columns that are still too near to a wall. */
static void mark_near_walls(const int *gaps, const int *reach, int cols, bool *is_near) {
    for (int col = 0, left = reach[0]; col < cols; col++) {
        left = reach[gaps[col]] > left - 1 ? reach[gaps[col]] : left - 1;
        is_near[col] = left > 0;
    }
    for (int col = cols - 1, left = reach[0]; col >= 0; col--) {
        left = reach[gaps[col]] > left - 1 ? reach[gaps[col]] : left - 1;
        is_near[col] |= left > 0;
    }
}

const pz_grid *keep_robot_clear(call *c, const map_frame *frame, const pz_grid *grid) {
    double metres = 0;
    if (!grid || !get_amount(c, "robot_radius_m", &metres)) {
        return is_given(c, "robot_radius_m") ? NULL : grid;
    }
    double radius = fmin(metres / frame->resolution, PZ_GRID_MAX_CELLS) - ROUNDING;
    if (radius <= 0) {
        return grid;
    }
    size_t cols = (size_t)grid->cols;
    int *reach = measure_reach(c, radius, grid);
    int *gaps = measure_gaps(c, grid);
    bool *is_near = call_allocate(c, cols);
    pz_grid_builder builder;
    bool is_whole =
        reach && gaps && is_near &&
        pz_grid_begin(&builder, c->budget, (size_t)grid->rows, cols, &c->problem.report);
    for (size_t first = 0; is_whole && first < (size_t)grid->rows * cols; first += cols) {
        mark_near_walls(gaps + first, reach, grid->cols, is_near);
        for (size_t col = 0; col < cols; col++) {
            pz_grid_add(&builder, is_near[col] ? 0 : pz_grid_cost(grid, first + col));
        }
        is_whole = pz_grid_end_row(&builder);
    }
    pz_budget_release(c->budget, gaps);
    return is_whole ? pz_grid_finish(&builder) : NULL;
}

void explain_robot(pz_budget *budget, pz_result *result) {
    if (result->status != PZ_UNSOLVABLE) {
        return;
    }
    buffer detail = {.budget = budget};
    put_format(&detail,
               "%s Any cell within robot_radius_m of a wall, of unknown space or of the map's edge "
               "counts as a wall.",
               result->reason.detail);
    result->reason.detail = buffer_string(&detail) ? detail.bytes : result->reason.detail;
}

bool get_point(call *c, const char *name, const map_frame *frame, const pz_grid *grid,
               pz_pos *cell) {
    double x = 0;
    double y = 0;
    if (frame->resolution == 0) {
        return refuse(c, INVALID_REQUEST, name,
                      "The field %s is in metres, and so needs the yaml of a ROS map.", name);
    }
    if (!get_xy(c, name, &x, &y)) {
        return false;
    }
    double right = (x - frame->x) * cos(frame->yaw) + (y - frame->y) * sin(frame->yaw);
    double up = (y - frame->y) * cos(frame->yaw) - (x - frame->x) * sin(frame->yaw);
    double col = floor(right / frame->resolution + ROUNDING);
    double row = grid->rows - 1 - floor(up / frame->resolution + ROUNDING);
    if (row >= 0 && row < grid->rows && col >= 0 && col < grid->cols) {
        *cell = (pz_pos){(int)row, (int)col};
        return true;
    }
    return refuse(c, INVALID_PUZZLE, name,
                  "In %s, [%g, %g] is outside the map, which is %g m wide and %g m high from its "
                  "origin at [%g, %g]. A point is [x, y].",
                  name, x, y, grid->cols * frame->resolution, grid->rows * frame->resolution,
                  frame->x, frame->y);
}

/* To the nanometre, which hides the error of the arithmetic. */
static void add_metres(buffer *out, const char *key, double metres) {
    json_add_number(out, key, round(metres * 1e9) / 1e9 + 0);
}

void write_metres(buffer *out, const map_frame *frame, const pz_grid *grid, const pz_result *result,
                  bool include_path) {
    size_t steps[3] = {0}; /* by the number of axes along which they move */
    for (size_t i = 1; i < result->path_length; i++) {
        int rows = abs(result->path[i].row - result->path[i - 1].row);
        int cols = abs(result->path[i].col - result->path[i - 1].col);
        steps[rows > 1 || cols > 1 ? 0 : rows + cols]++; /* a link's jump is not driven */
    }
    add_metres(out, "length_m",
               ((double)steps[1] + (double)steps[2] * M_SQRT2) * frame->resolution);
    if (!include_path) {
        return;
    }
    double cosine = cos(frame->yaw);
    double sine = sin(frame->yaw);
    json_add_raw(out, "path_m", "[");
    for (size_t i = 0; i < result->path_length && !out->failed; i++) {
        double right = (result->path[i].col + 0.5) * frame->resolution;
        double up = (grid->rows - result->path[i].row - 0.5) * frame->resolution;
        json_add_raw(out, NULL, "[");
        add_metres(out, NULL, frame->x + right * cosine - up * sine);
        add_metres(out, NULL, frame->y + right * sine + up * cosine);
        put_char(out, ']');
    }
    put_char(out, ']');
}
