/* How maps are written in the store, and how a map's id is computed.
 *
 * A whole grid is its cells, as bytes if they all fit and else as doubles, followed by its rows,
 * columns and layout as little-endian 32-bit numbers. A layout is a pz_diagonal, from 0 to 3, or 3
 * plus a pz_hex. The digest of those bytes is the map's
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

/* Which cells are neighbours. If `hex` is set, `diagonal` is not. */
typedef struct {
    pz_diagonal diagonal;
    pz_hex hex;
} map_layout;

static inline map_layout layout_of(const pz_grid_query *query) {
    return (map_layout){query->hex ? PZ_DIAGONAL_NEVER : query->diagonal, query->hex};
}

/* A grid with its layout: what a map's id stands for. */
typedef struct {
    pz_grid grid;
    map_layout layout;
} whole_grid;

static inline const pz_grid_map *map_without_tables(pz_budget *budget, const whole_grid *whole) {
    return whole->layout.hex ? pz_grid_prepare_hex(budget, &whole->grid, whole->layout.hex, 0)
                             : pz_grid_prepare(budget, &whole->grid, whole->layout.diagonal, 0);
}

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
