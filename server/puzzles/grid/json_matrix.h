/* Reads a JSON matrix of costs straight into a grid. jansson would take thirty times as long over
 * it as the search does. */
#ifndef PUZZLES_GRID_JSON_MATRIX_H
#define PUZZLES_GRID_JSON_MATRIX_H

#include "puzzled/grid.h"
#include "json/document.h"

/* NULL on failure: `error->at` is set if the text is not JSON; else see the report. */
const pz_grid *scan_matrix(pz_budget *budget, const matrix_span *span, pz_report *report,
                           syntax_error *error);

/* The same for a matrix that jansson has read. */
const pz_grid *convert_matrix(pz_budget *budget, const json_t *rows, pz_report *report);

#endif
