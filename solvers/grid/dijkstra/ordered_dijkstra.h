/* Dijkstra's search over the cells for any costs, with diagonals or on hexagons, but without a turn
 * cost. Its sums are compensated, as the replay's are. */
#ifndef PZ_GRID_ORDERED_DIJKSTRA_H
#define PZ_GRID_ORDERED_DIJKSTRA_H

#include "grid/dijkstra/sweep_options.h"
#include "grid/dijkstra/window.h"

/* Runs a sweep. False if the budget stops it. */
bool pz_ordered_sweep(pz_arena *arena, const terrain *t, const sweep *s);

/* How a forward sweep came to the cells that it has visited. */
enum { TRAIL_SHIFT = 4 };
typedef struct {
    window window;         /* a byte, shifted right by TRAIL_SHIFT, is a heading or ALONG_LINK */
    cell_values link_ends; /* for the latter, the link's index */
} sweep_trail;

/* Runs a forward sweep on behalf of a search for a path: it reports its bound, gives up when the
 * search says so, and leaves its trail. False if it gives up, or the budget stops it. */
bool pz_ordered_sweep_for(path_search *search, const sweep *s, sweep_trail *trail);

#endif
