/* Reserving ids in a shared table, and growing it. */
#include "search/layered/shared_table.h"

#include "core/budget_internal.h"

enum { FEWEST_IDS = 32, MOST_IDS = 1024, SLOTS_PER_PART = 1 << 17 };

static size_t least(size_t one, size_t other) {
    return one < other ? one : other;
}

bool pz_shared_table_open(shared_table *table, pz_arena *arena, size_t key_words,
                          size_t data_bytes) {
    *table = (shared_table){0};
    return pz_state_table_init(&table->states, arena, key_words, data_bytes);
}

bool pz_reserve_ids(shared_table *table, id_range *ids) {
    uint32_t room = table->states.count;
    size_t wanted = least(FEWEST_IDS + room / 256, MOST_IDS);
    ids->next = table->reserved;
    do {
        ids->end = (uint32_t)least(ids->next + wanted, room);
    } while (!atomic_compare_exchange_weak(&table->reserved, &ids->next, ids->end));
    return ids->next < ids->end;
}

bool pz_begin_growth(shared_table *table) {
    pz_state_table *states = &table->states;
    if (states->count == state_limit(states)) {
        state_slot *larger = pz_doubled_slots(states);
        if (!larger) {
            return false;
        }
        table->parts = (state_slot_count(states) + SLOTS_PER_PART - 1) / SLOTS_PER_PART;
        table->old_slots = states->slots;
        states->slots = larger;
        states->slot_bits++;
    }
    if (!PZ_RESERVE(states->arena, &states->records, FEWEST_IDS * states->record_words)) {
        return false;
    }
    states->count =
        (uint32_t)least(states->records.capacity / states->record_words, state_limit(states));
    states->records.count = states->count * states->record_words;
    return true;
}

/* The slots are in order of hash, so this streams through memory and reads no record. */
void pz_move_part(shared_table *table, size_t part, pz_budget *budget) {
    const pz_state_table states = table->states;
    size_t count = least(state_slot_count(&states) / 2, SLOTS_PER_PART);
    const state_slot *old = table->old_slots + part * count;
    for (size_t i = 0; i < count; i++) {
        size_t at = state_home(&states, old[i].hash);
        for (state_slot found;
             old[i].id_plus_one && !fill_slot(&states.slots[at], old[i], &found);) {
            at = (at + 1) & (state_slot_count(&states) - 1);
        }
    }
    pz_count_steps(budget, 2 * count);
}

void pz_end_growth(shared_table *table) {
    pz_release(table->states.arena, table->old_slots);
    table->old_slots = NULL;
    table->parts = 0;
}
