/* Reads a Moving AI scenario file, .scen, from the field `scen`. Each of its lines is an item of a
 * batch, with a start and a goal. The map that the lines name is never opened. */
#ifndef PUZZLES_GRID_FILES_SCENARIOS_H
#define PUZZLES_GRID_FILES_SCENARIOS_H

#include "api/call.h"
#include "puzzled/grid.h"

bool is_scenario_file(pz_text text);

/* The descriptor's `read_items` hook. */
bool read_scenarios(call *c);

/* Refuses a grid that is not of the size that the scenarios state. True if there are none. */
bool check_scenario_size(call *c, const pz_grid *grid);

#endif
