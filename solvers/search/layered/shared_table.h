/* Lets several threads add to one pz_state_table, while others call state_find. None takes a lock.
 *
 * A thread reserves a range of ids, fills in a record, and then publishes it. The table's `count`
 * is the number of ids that there is room for. When they have all been reserved, the table must
 * grow, which needs every thread to leave it alone; but they can share the work of growing. */
#ifndef PZ_SEARCH_SHARED_TABLE_H
#define PZ_SEARCH_SHARED_TABLE_H

#include "core/state_table.h"

typedef struct {
    pz_state_table states;
    _Atomic uint32_t reserved; /* ids */

    /* While it grows: the slots that are still to be moved, a part at a time. */
    state_slot *old_slots;
    size_t parts;
} shared_table;

typedef struct {
    uint32_t next, end;
} id_range;

/* Makes a table that has no room yet. False when the budget refuses the memory. */
bool pz_shared_table_open(shared_table *table, pz_arena *arena, size_t key_words,
                          size_t data_bytes);

/* Reserves some ids. False if the table is full. */
bool pz_reserve_ids(shared_table *table, id_range *ids);

static inline bool shared_table_is_full(const shared_table *table) {
    return table->reserved == table->states.count;
}

/* Makes room for more ids. If that sets `parts`, the table can't be used until each part has been
 * moved, by any thread, and pz_end_growth is called. False when the budget refuses the memory. */
bool pz_begin_growth(shared_table *table);
void pz_move_part(shared_table *table, size_t part, pz_budget *budget);
void pz_end_growth(shared_table *table);

/* Fills a slot if it is empty, and else sets `found` to what it holds. */
static inline bool fill_slot(state_slot *slot, state_slot wanted, state_slot *found) {
    __atomic_load(slot, found, __ATOMIC_ACQUIRE);
    return !found->id_plus_one && __atomic_compare_exchange(slot, found, &wanted, false,
                                                            __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

/* Lets state_find find the record `id`, and returns that id. If another thread has just published
 * the same key, it returns that record's id instead, and `id` may be used again. */
static inline uint32_t publish_state(const pz_state_table *states, uint32_t id, uint32_t hash) {
    size_t mask = state_slot_count(states) - 1;
    state_slot found;
    for (size_t at = state_home(states, hash);
         !fill_slot(&states->slots[at], (state_slot){hash, id + 1}, &found); at = (at + 1) & mask) {
        if (found.hash == hash &&
            state_has_key(states, found.id_plus_one - 1, state_key(states, id))) {
            return found.id_plus_one - 1;
        }
    }
    return id;
}

#endif
