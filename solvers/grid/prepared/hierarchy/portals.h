/* Lets a hierarchy answer for a terrain in which some cells have become cheaper or been opened.
 *
 * The portals are those cells and their neighbours, so every step that is new or cheaper joins two
 * portals. Take the optimistic graph: all the old steps at their old costs, plus those. A cheapest
 * path in it is either an old one, or goes by old steps to a first portal, on to a last portal, and
 * by old steps to the goal. The hierarchy gives the first and last parts, and a table of all pairs
 * of portals the middle one. prepare.c makes the table for an edited map, and engine_choice.c
 * for the `changes` of a query. hierarchy_search.c reads it. */
#ifndef PZ_GRID_HIERARCHY_PORTALS_H
#define PZ_GRID_HIERARCHY_PORTALS_H

#include "grid/prepared/hierarchy/buckets.h"

/* With more, a query would spend longer on the table than the hierarchy saves. */
enum { MOST_PORTALS = 320 };

/* The start of the cheapest path from one portal to another. */
typedef struct {
    uint16_t portal; /* the next one on it */
    bool is_step;    /* that is reached by one step; if not, by an old path */
} portal_hop;

typedef struct portals {
    pz_cells cells;
    cell_values indices;     /* of each portal in `cells` */
    bucket_table buckets[2]; /* by the direction of the search that reads them */
    double *costs;           /* in the optimistic graph; a row for each portal */
    portal_hop *hops;        /* likewise */
} portals;

/* An upper bound on the number of portals that a terrain has. */
size_t pz_count_portals(const terrain *t);

/* Makes the table in `arena`. The terrain must have at most MOST_PORTALS. NULL if the budget stops
 * it. */
const portals *pz_find_portals(pz_arena *arena, const map_hierarchy *h, const terrain *t);

/* Sets the least cost of an old path between each portal and the `origins` of a search that has
 * been run. False if the budget stops it. */
bool pz_costs_of_portals(const portals *p, const map_hierarchy *h, const upward_search *search,
                         pz_cells origins, double *costs);

#endif
