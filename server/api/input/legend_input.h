/* The request field `legend`, which maps the symbols of another alphabet to a puzzle's own. The
 * puzzles that take one call this before they read their board. */
#ifndef API_LEGEND_INPUT_H
#define API_LEGEND_INPUT_H

#include "api/call.h"
#include "puzzled/legend.h"

/* Reads the field: an object in JSON, or a text such as "0:1,1:wall". The legend is empty if the
 * field is not given. Returns false on failure. */
bool get_legend(call *c, pz_legend *legend);

/* For a drawn board: notes in `reading` what the legend's empty symbol means. False on failure. */
bool get_missing_cells(call *c);

/* Rewrites a board's text with the field's legend, if there is one. Returns false on failure. */
typedef bool legend_applier(pz_budget *budget, pz_text *text, pz_legend legend, pz_report *report);
bool apply_given_legend(call *c, legend_applier *apply, pz_text *text);

/* Like refuse_board, after a reader that was given a legend. An error in the legend itself is a
 * fault of the request, and not of the board. */
void refuse_board_or_legend(call *c, const char *field, size_t known);

#endif
