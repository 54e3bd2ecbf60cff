/* Puts a client's maps into the store, and finds the stored objects that a job's maps consist of.
 */
#ifndef PUZZLES_GRID_MAP_STORING_H
#define PUZZLES_GRID_MAP_STORING_H

#include "api/call.h"
#include "puzzles/grid/maps/map_cache.h"
#include "puzzles/grid/maps/map_records.h"

/* Gives the call's client a hold on a map that the call has in use: in the store if it can, and
 * else on this server alone. False if there is no memory; the call is then refused. */
bool store_map(call *c, const cached_map *map);

/* Reads the list of changes under this key. A damaged one is there, but leaves `record` empty. */
object_answer get_change_record(call *c, digest key, change_record *record);

/* The descriptor's `list_objects` hook: the records of each map that the request or an item names.
 */
bool list_map_objects(call *c, buffer *keys);

/* Refuses the call with map_not_found. */
bool refuse_missing_map(call *c, const char *id, object_answer answer);

#endif
