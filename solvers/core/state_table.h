/* The hash table in which a search keeps the positions that it has seen. Each has a record, with an
 * id counted from 0: a key of whole 64-bit words, followed by the search's own data. Whole keys are
 * compared, so a hash collision can never spoil a proof. */
#ifndef PZ_CORE_STATE_TABLE_H
#define PZ_CORE_STATE_TABLE_H

#include <stdalign.h>
#include <string.h>

#include "core/arena.h"

#define NO_STATE UINT32_MAX

typedef struct {
    alignas(uint64_t) uint32_t hash;
    uint32_t id_plus_one; /* 0 in an empty slot */
} state_slot;

typedef struct {
    pz_arena *arena;
    size_t key_words, record_words;
    PZ_ARRAY(uint64_t) records;
    uint32_t count;
    state_slot *slots; /* open addressing, by the top bits of the hash */
    int slot_bits;
} pz_state_table;

/* Makes an empty table in the arena. False when the budget refuses the memory. */
bool pz_state_table_init(pz_state_table *table, pz_arena *arena, size_t key_words,
                         size_t data_bytes);

/* Empties the table, and keeps its memory. */
void pz_state_table_clear(pz_state_table *table);

/* Adds a key that is not in the table, with its data unset, and returns its id; NO_STATE when the
 * budget stops it. The records may move, so pointers to them become invalid. */
uint32_t pz_state_table_add(pz_state_table *table, const uint64_t *key, uint32_t hash);

/* Returns the id of a key, and first adds it with zeroed data if it is new (`count` then rises).
 * NO_STATE when the budget stops it. */
uint32_t pz_state_table_enter(pz_state_table *table, const uint64_t *key);

/* Empty slots, twice as many as the table has. NULL when the budget refuses the memory. */
state_slot *pz_doubled_slots(const pz_state_table *table);

static inline size_t state_slot_count(const pz_state_table *table) {
    return (size_t)1 << table->slot_bits;
}

/* The most states that the slots may hold. */
static inline size_t state_limit(const pz_state_table *table) {
    return state_slot_count(table) / 8 * 5;
}

/* The load is atomic, for tables that other threads add to. */
static inline state_slot state_slot_at(const pz_state_table *table, size_t at) {
    state_slot slot;
    __atomic_load(&table->slots[at], &slot, __ATOMIC_ACQUIRE);
    return slot;
}

static inline uint64_t *state_key(const pz_state_table *table, uint32_t id) {
    return table->records.items + id * table->record_words;
}

static inline void *state_data(const pz_state_table *table, uint32_t id) {
    return state_key(table, id) + table->key_words;
}

static inline uint32_t state_hash(const pz_state_table *table, const uint64_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < table->key_words; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it loses the size */
        hash = (hash ^ key[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (uint32_t)((hash * UINT64_C(0xD6E8FEB86659FD93)) >> 32);
}

/* The first slot to probe for a hash. */
static inline size_t state_home(const pz_state_table *table, uint32_t hash) {
    return hash >> (32 - table->slot_bits);
}

/* Starts loading the slot that state_find will read first. */
static inline void state_prefetch(const pz_state_table *table, uint32_t hash) {
    __builtin_prefetch(&table->slots[state_home(table, hash)]);
}

/* Some time after state_prefetch: starts loading the record that state_find will compare, if any.
 */
static inline void state_prefetch_record(const pz_state_table *table, uint32_t hash) {
    size_t mask = state_slot_count(table) - 1;
    state_slot slot;
    for (size_t at = state_home(table, hash); (slot = state_slot_at(table, at)).id_plus_one;
         at = (at + 1) & mask) {
        if (slot.hash == hash) {
            __builtin_prefetch(state_key(table, slot.id_plus_one - 1));
            return;
        }
    }
}

static inline bool state_has_key(const pz_state_table *table, uint32_t id, const uint64_t *key) {
    const uint64_t *stored = state_key(table, id);
    for (size_t i = 0; i < table->key_words; i++) {
        if (stored[i] != key[i]) {
            return false;
        }
    }
    return true;
}

/* The id of a key, or NO_STATE. `hash` is its state_hash. */
static inline uint32_t state_find(const pz_state_table *table, const uint64_t *key, uint32_t hash) {
    size_t mask = state_slot_count(table) - 1;
    state_slot slot;
    for (size_t at = state_home(table, hash); (slot = state_slot_at(table, at)).id_plus_one;
         at = (at + 1) & mask) {
        if (slot.hash == hash && state_has_key(table, slot.id_plus_one - 1, key)) {
            return slot.id_plus_one - 1;
        }
    }
    return NO_STATE;
}

#endif
