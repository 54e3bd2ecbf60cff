/* A hash index with open addressing. Its items stay in their owner's array. */
#include "puzzlescript/compiler/compiler.h"

uint32_t pz_ps_hash(const void *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (size - at >= sizeof word) {
            memcpy(&word, (const char *)bytes + at, sizeof word);
        } else {
            memcpy(&word, (const char *)bytes + at, size - at);
        }
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (uint32_t)((hash * UINT64_C(0xD6E8FEB86659FD93)) >> 32);
}

int pz_ps_index_find(const ps_index *index, uint32_t hash, ps_item_test *is_wanted,
                     const void *context) {
    for (size_t at = hash; index->count > 0; at++) {
        struct ps_slot slot = index->slots[at & (index->capacity - 1)];
        if (!slot.item_plus_one) {
            break;
        }
        if (slot.hash == hash && is_wanted(context, slot.item_plus_one - 1)) {
            return (int)slot.item_plus_one - 1;
        }
    }
    return -1;
}

static void place(ps_index *index, struct ps_slot slot) {
    size_t at = slot.hash & (index->capacity - 1);
    while (index->slots[at].item_plus_one) {
        at = (at + 1) & (index->capacity - 1);
    }
    index->slots[at] = slot;
}

static bool enlarge(pz_arena *arena, ps_index *index) {
    size_t capacity = index->capacity ? 4 * index->capacity : 16;
    ps_index larger = {PZ_NEW_ZEROED(arena, struct ps_slot, capacity), capacity, index->count};
    if (!larger.slots) {
        return false;
    }
    for (size_t i = 0; i < index->capacity; i++) {
        if (index->slots[i].item_plus_one) {
            place(&larger, index->slots[i]);
        }
    }
    pz_release(arena, index->slots);
    *index = larger;
    return true;
}

bool pz_ps_index_add(pz_arena *arena, ps_index *index, uint32_t hash, size_t item) {
    if (2 * index->count >= index->capacity && !enlarge(arena, index)) {
        return false;
    }
    place(index, (struct ps_slot){hash, (uint32_t)item + 1});
    index->count++;
    return true;
}
