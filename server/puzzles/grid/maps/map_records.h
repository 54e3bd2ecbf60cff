/* How maps are written in the store, and how a map's id is computed.
 *
 * A whole grid is its cells, as bytes if they all fit and else as doubles, followed by its rows,
 * columns and diagonal rule as little-endian 32-bit numbers. The digest of those bytes is the map's
 * id, and its key in the store.
 *
 * An edited map is two records. Its list of changes holds the id of its base, and then for each
 * changed cell its row and column (32 bits each) and its cost (a double), all little-endian. The
 * snapshot is the base as a whole grid; all the edited maps of that base share it, and deleting the
 * base leaves it. Each has a key of its own, made from the id by a digest. */
#ifndef PUZZLES_GRID_MAP_RECORDS_H
#define PUZZLES_GRID_MAP_RECORDS_H

#include "api/object_store.h"
#include "puzzled/grid.h"

/* A grid with its rule: what a map's id stands for. */
typedef struct {
    pz_grid grid;
    pz_diagonal diagonal;
} whole_grid;

typedef struct {
    digest base_id;
    const pz_grid_change *changes;
    size_t count;
} change_record;

/* The id of a grid that has bytes wherever it can, as the readers' grids do. It is empty if the
 * budget stops it. */
digest map_id_of(pz_budget *budget, const whole_grid *whole);

/* The keys of the list of changes of the map `id`, and of the snapshot of the base `id`. */
digest changes_key_of(const char *id);
digest snapshot_key_of(const char *id);

/* Each stores a record, and gives the client a hold on it. */
object_answer put_whole_grid(const object_store *store, digest key, const char *client,
                             const whole_grid *whole);
object_answer put_change_record(const object_store *store, pz_budget *budget, digest key,
                                const char *client, const change_record *record);

/* Reads a whole grid, which then points into `bytes`. False if it does not have this id, which
 * means that it is damaged, or if the budget stops it. */
bool read_whole_grid(pz_budget *budget, pz_text bytes, const char *id, whole_grid *whole);

/* Reads a list of changes. False if its size is wrong, or the budget refuses the memory. Only the
 * id of the edited grid can show whether the contents are damaged. */
bool read_change_record(pz_budget *budget, pz_text bytes, change_record *record);

#endif
