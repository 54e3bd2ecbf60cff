/* Who may name each cached map. A map is there only for the clients that sent it, though they share
 * its memory. The store knows all their holds, and each server remembers those that it has seen.
 *
 * A remembered hold is trusted for a second. The next call then has the store asked on another
 * thread, and waits only briefly for the answer, so a store that hangs holds up no query. */
#ifndef PUZZLES_GRID_MAP_HOLDERS_H
#define PUZZLES_GRID_MAP_HOLDERS_H

#include "api/call.h"
#include "puzzles/grid/maps/map_cache.h"

/* Remembers that the call's client, or its job, holds a map which the call has in use. The keys are
 * empty if the store lacks the hold. If there is no memory, it refuses the call. */
bool remember_hold(call *c, const cached_map *map, const stored_keys *keys);

/* Whether the call's client, or its job, holds the cached map of this id. */
bool is_map_held(call *c, const char *id);

/* Whether a hold of the call's client is remembered, however old. If so, `keys` gets its keys. */
bool recall_hold(const call *c, const char *id, stored_keys *keys);

/* Whether the store has the hold of the call's client, so that other servers can find the map. */
bool is_held_in_store(const call *c, const cached_map *map);

/* Forgets the holds of the call's client and of its jobs. A map goes with its last hold. */
void forget_hold(const call *c, const char *id);

#endif
