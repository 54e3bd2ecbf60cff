/* Finds the least cost from each of many positions, the *sources*, in one search. Unlike the other
 * searches of this folder it keeps every move, so that what it learns of one source serves all. */
#ifndef PZ_SEARCH_POSITION_GRAPH_H
#define PZ_SEARCH_POSITION_GRAPH_H

#include "search/batched/expander.h"

typedef struct position_graph position_graph;

/* The expander must know WITH_EVERY_WIN. NULL without memory. */
position_graph *pz_graph_new(pz_arena *arena, const pz_batched_search *search);

/* Sources are numbered from 0, and none may be solved already. False without memory. */
bool pz_graph_add_source(position_graph *graph, pz_key key);

/* Takes a source's shortest solution, or NULL if it has none. Returns false to end the search. */
typedef bool pz_source_fn(void *context, size_t source, const pz_move_list *solution);

/* Calls `on_proof` once for each source, unless the budget or the expander stops first. */
void pz_graph_solve(position_graph *graph, pz_source_fn *on_proof, void *context);

#endif
