/* Searches of any puzzle that has an expander, as engines of a portfolio whose context is a
 * pz_batched_search. Each function fills in an engine but for its schedule. */
#ifndef PZ_SEARCH_BATCHED_SEARCHES_H
#define PZ_SEARCH_BATCHED_SEARCHES_H

#include "search/batched/expander.h"
#include "search/portfolio.h"

/* Breadth-first search: it raises the bound with each layer, and ends with the best solution or a
 * proof that there is none. It shares each layer among all the threads that the budget lends. */
pz_engine pz_breadth_first_engine(pz_schedule schedule);

/* Greedy best-first search, in turns with a search for novel facts: it finds a solution, of any
 * length, or proves that there is none. */
pz_engine pz_best_first_engine(pz_schedule schedule);

/* Beam searches of growing width, which find short solutions and prove nothing. */
pz_engine pz_beam_engine(pz_schedule schedule);

/* Looks for a shorter solution among the positions near the best one. It looks further with each
 * variant. */
pz_engine pz_shortening_engine(pz_schedule schedule);

#endif
