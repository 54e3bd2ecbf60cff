/* Reads a grid from a request. */
#include "puzzles/grid/grid_input.h"

#include "api/board_input.h"
#include "api/fields.h"
#include "puzzles/grid/json_matrix.h"

const pz_grid *read_grid(call *c, pz_grid_query *defaults) {
    pz_report *report = &c->problem.report;
    const json_span *span = matrix_of(&c->prescan, item_has(c, "grid") ? c->item_index : TOP_LEVEL);
    const json_t *rows = field_in_json(c, "grid");
    bool is_matrix = span || json_is_array(json_array_get(rows, 0));
    pz_text text = {0};
    if (!is_matrix && !get_board(c, &text)) {
        return NULL;
    }
    warn_if_flattened(c);
    size_t known = report->errors.count;
    const pz_grid *grid = span        ? scan_matrix(c->budget, span, report)
                          : is_matrix ? convert_matrix(c->budget, rows, report)
                                      : pz_grid_read(c->budget, text, &c->reading, report);
    defaults->diagonal =
        pz_grid_is_moving_ai(text) ? PZ_DIAGONAL_BOTH_SIDES_OPEN : PZ_DIAGONAL_NEVER;
    refuse_board(c, "grid", known);
    return grid;
}
