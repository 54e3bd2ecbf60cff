/* Offers the job store to the API as its map_store: the place where all servers find the grids of
 * prepared maps. jobs.c calls it at start-up. */
#ifndef JOBS_STORED_MAPS_H
#define JOBS_STORED_MAPS_H

#include "api/map_store.h"
#include "store/store.h"

/* A map_store whose functions call this store. */
map_store map_store_in(store *s);

#endif
