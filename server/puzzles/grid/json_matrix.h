/* Reads a JSON matrix of costs into a grid, for the grid's descriptor. A plain matrix is read
 * directly from the request's text, since jansson would take thirty times as long to parse it as
 * the search takes. */
#ifndef PUZZLES_GRID_JSON_MATRIX_H
#define PUZZLES_GRID_JSON_MATRIX_H

#include "puzzled/grid_formats.h"
#include "json/document.h"

/* Reads a matrix that the prescan found, and whose syntax it has checked. `legend` may be NULL. A
 * null is a wall. NULL on failure, with the errors in the report, or with none if the budget
 * stopped it. */
const pz_grid *scan_matrix(pz_budget *budget, const json_span *span, const pz_grid_legend *legend,
                           pz_report *report);

/* The same for a matrix that jansson has parsed, such as one with strings in it. */
const pz_grid *convert_matrix(pz_budget *budget, const json_t *rows, const pz_grid_legend *legend,
                              pz_report *report);

#endif
