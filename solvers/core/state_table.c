/* The parts of the state table that are not inlined: creating it, adding to it and growing it. */
#include "core/state_table.h"

#include "core/budget_internal.h"

enum { FIRST_SLOT_BITS = 8, MAX_SLOT_BITS = 31 };

bool pz_state_table_init(pz_state_table *table, pz_arena *arena, size_t key_words,
                         size_t data_bytes) {
    *table = (pz_state_table){.arena = arena,
                              .key_words = key_words,
                              .record_words = key_words + (data_bytes + 7) / 8,
                              .slot_bits = FIRST_SLOT_BITS};
    table->slots = PZ_NEW_ZEROED(arena, state_slot, state_slot_count(table));
    return table->slots != NULL;
}

void pz_state_table_clear(pz_state_table *table) {
    table->slot_bits = FIRST_SLOT_BITS;
    memset(table->slots, 0, state_slot_count(table) * sizeof *table->slots);
    table->records.count = table->count = 0;
}

static void place(pz_state_table *table, state_slot slot) {
    size_t at = state_home(table, slot.hash);
    while (table->slots[at].id_plus_one) {
        at = (at + 1) & (state_slot_count(table) - 1);
    }
    table->slots[at] = slot;
}

state_slot *pz_doubled_slots(const pz_state_table *table) {
    if (table->slot_bits == MAX_SLOT_BITS) {
        pz_note_no_memory(table->arena->budget);
        return NULL;
    }
    return PZ_NEW_ZEROED(table->arena, state_slot, 2 * state_slot_count(table));
}

/* The slots are in order of hash, so this streams through memory and reads no record. */
static bool double_slots(pz_state_table *table) {
    pz_budget *budget = table->arena->budget;
    pz_state_table larger = *table;
    larger.slot_bits++;
    larger.slots = pz_doubled_slots(table);
    if (!larger.slots) {
        return false;
    }
    for (size_t at = 0; at < state_slot_count(table); at++) {
        if (at % 256 == 0 && !pz_spend(budget, 512)) {
            return false;
        }
        if (table->slots[at].id_plus_one) {
            place(&larger, table->slots[at]);
        }
    }
    pz_release(table->arena, table->slots);
    *table = larger;
    return true;
}

uint32_t pz_state_table_add(pz_state_table *table, const uint64_t *key, uint32_t hash) {
    bool crowded = table->count >= state_limit(table);
    if ((crowded && !double_slots(table)) ||
        !PZ_RESERVE(table->arena, &table->records, table->record_words)) {
        return NO_STATE;
    }
    uint32_t id = table->count++;
    table->records.count += table->record_words;
    uint64_t *stored = state_key(table, id);
    for (size_t i = 0; i < table->key_words; i++) {
        stored[i] = key[i];
    }
    place(table, (state_slot){hash, id + 1});
    return id;
}

uint32_t pz_state_table_enter(pz_state_table *table, const uint64_t *key) {
    uint32_t hash = state_hash(table, key);
    uint32_t id = state_find(table, key, hash);
    if (id == NO_STATE && (id = pz_state_table_add(table, key, hash)) != NO_STATE) {
        memset(state_data(table, id), 0, (table->record_words - table->key_words) * sizeof *key);
    }
    return id;
}
