/* A writer first writes a record where no other thread looks, and then publishes it by exchanging
 * an empty slot for its id. If another thread has just published the same key, the place is used
 * again. */
#include "search/batched/key_store.h"

#include <string.h>

enum {
    FIRST_SLOT_BITS = 10,
    QUADRUPLING_BITS = 20, /* a table with fewer slots grows fourfold */
    MAX_SLOT_BITS = 31,
    PART_SLOTS = 1 << 18, /* a thread moves so many at a time: a millisecond or two */
    MAX_CHUNKS = (1 << (32 - BATCH_BITS)) - 1,
    FIRST_BLOCK_WORDS = 1 << 12,
    LARGEST_BLOCK_WORDS = 1 << 21,
    GROUP = 16, /* keys that are prefetched together */
    STEPS_PER_KEY = 3,
};

static size_t slot_count(const key_store *store) {
    return (size_t)1 << store->slot_bits;
}

static size_t home_of(const key_store *store, uint32_t hash) {
    return hash >> (32 - store->slot_bits);
}

static uint64_t slot_at(const key_store *store, size_t at) {
    return atomic_load_explicit(&store->slots[at], memory_order_acquire);
}

/* A word of zeros adds nothing, so a key has one hash at every width. */
static uint32_t hash_of(pz_key key) {
    uint64_t hash = 0;
    uint64_t factor = UINT64_C(0x9E3779B97F4A7C15);
    for (size_t i = 0; i < key.width; i++) {
        uint64_t mixed = (key.words[i] ^ key.words[i] >> 31) * factor;
        hash += mixed ^ mixed >> 29;
        factor += UINT64_C(0x632BE59BD9B4E01A);
    }
    return (uint32_t)(hash * UINT64_C(0xD6E8FEB86659FD93) >> 32);
}

static inline bool are_equal(pz_key one, pz_key other) {
    size_t common = one.width < other.width ? one.width : other.width;
    uint64_t differences = 0;
    for (size_t i = 0; i < common; i++) {
        differences |= one.words[i] ^ other.words[i];
    }
    pz_key wider = one.width < other.width ? other : one;
    for (size_t i = common; i < wider.width; i++) {
        differences |= wider.words[i];
    }
    return differences == 0;
}

/* Moves `at` on to the slot that has the key, or else to an empty one, and returns that slot. */
static inline uint64_t probe(const key_store *store, pz_key key, uint32_t hash, size_t *at) {
    for (;; *at = (*at + 1) & (slot_count(store) - 1)) {
        uint64_t slot = slot_at(store, *at);
        if (!slot || (slot >> 32 == hash && are_equal(key, key_of(store, (uint32_t)slot - 1)))) {
            return slot;
        }
    }
}

uint32_t pz_keys_find(const key_store *store, pz_key key) {
    uint32_t hash = hash_of(key);
    size_t at = home_of(store, hash);
    return (uint32_t)probe(store, key, hash, &at) - 1;
}

/* ---- Room ---- */

bool pz_keys_open(key_store *store, pz_arena *arena, const pz_expander *expander) {
    *store = (key_store){arena,      expander,         .slot_bits = FIRST_SLOT_BITS,
                         .count = 1, .chunk_count = 1, .writers = 1};
    store->slots = pz_alloc_zeroed(arena, slot_count(store), sizeof(uint64_t));
    uint64_t *start = PZ_NEW_ZEROED(arena, uint64_t, 1);
    if (!store->slots || !start ||
        !pz_grow(arena, &store->chunks, &store->chunk_capacity, 1, sizeof(key_chunk))) {
        return false;
    }
    store->chunks[0] = (key_chunk){.records = start, .count = 1};
    store->slots[0] = START_ID + 1;
    return true;
}

bool pz_keys_open_writer(key_writer *writer, key_store *store, pz_arena *arena) {
    size_t most = store->expander->batch * store->expander->moves;
    *writer =
        (key_writer){store, arena, .block_words = FIRST_BLOCK_WORDS,
                     .hashes = PZ_NEW(arena, uint32_t, most), .ids = PZ_NEW(arena, uint32_t, most)};
    return writer->hashes && writer->ids;
}

static bool has_slots(const key_store *store, size_t parents) {
    return store->count + store->writers * parents * store->expander->moves <=
           slot_count(store) / 8 * 5;
}

static size_t chunks_needed(const key_store *store) {
    return store->chunk_count + store->writers * (store->expander->moves + 1);
}

bool pz_keys_have_room(const key_store *store, size_t parents) {
    size_t chunks = chunks_needed(store);
    return has_slots(store, parents) && chunks <= store->chunk_capacity && chunks <= MAX_CHUNKS;
}

/* It may be past the end, where the table wraps round. */
static size_t next_empty_slot(const key_store *store, size_t at) {
    while (slot_at(store, at & (slot_count(store) - 1))) {
        at++;
    }
    return at;
}

/* Moves the slots from one empty slot up to another. Their keys hash to between the two, so in the
 * new table they fall in a range that no others touch. This streams, and reads no record. */
static void move_slots(const key_store *store, size_t first, size_t end) {
    enum { STRIDE = 256 };
    int scale = store->new_slot_bits - store->slot_bits;
    size_t mask = ((size_t)1 << store->new_slot_bits) - 1;
    uint64_t *slots = store->new_slots;

    for (size_t at = first << scale; at < end << scale;) {
        size_t count = (at <= mask && end << scale > mask ? mask + 1 : end << scale) - at;
        memset(slots + (at & mask), 0, count * sizeof *slots);
        at += count;
    }
    while (first < end) {
        uint64_t used[STRIDE];
        size_t count = 0;
        for (size_t i = 0; i < STRIDE && first < end; i++, first++) {
            used[count] = slot_at(store, first & (slot_count(store) - 1));
            count += used[count] != 0;
        }
        for (size_t i = 0; i < count; i++) {
            size_t at = used[i] >> (64 - store->new_slot_bits);
            while (slots[at]) {
                at = (at + 1) & mask;
            }
            slots[at] = used[i];
        }
    }
}

bool pz_keys_help_to_grow(key_store *store, pz_budget *budget) {
    size_t size = slot_count(store) < PART_SLOTS ? slot_count(store) : PART_SLOTS;
    for (size_t first = size * store->next_part++; first < slot_count(store);
         first = size * store->next_part++) {
        move_slots(store, next_empty_slot(store, first), next_empty_slot(store, first + size));
        if (!pz_spend(budget, 2 * size)) {
            return false;
        }
    }
    return true;
}

static bool grow_slots(key_store *store, const growth_helpers *helpers) {
    store->new_slot_bits = store->slot_bits + (store->slot_bits < QUADRUPLING_BITS ? 2 : 1);
    store->new_slots = PZ_NEW(store->arena, uint64_t, (size_t)1 << store->new_slot_bits);
    store->next_part = 0;
    if (!store->new_slots) {
        return false;
    }
    bool is_shared = helpers && slot_count(store) > PART_SLOTS;
    if (is_shared) {
        helpers->start(helpers->context);
    }
    if (!pz_keys_help_to_grow(store, store->arena->budget) ||
        (is_shared && !helpers->wait(helpers->context))) {
        return false;
    }
    pz_release(store->arena, (void *)store->slots);
    store->slots = (_Atomic uint64_t *)store->new_slots;
    store->slot_bits = store->new_slot_bits;
    return true;
}

bool pz_keys_make_room(key_store *store, size_t parents, const growth_helpers *helpers) {
    while (!has_slots(store, parents) && store->slot_bits < MAX_SLOT_BITS) {
        if (!grow_slots(store, helpers)) {
            return false;
        }
    }
    size_t chunks = chunks_needed(store);
    if (chunks > MAX_CHUNKS || !has_slots(store, parents)) {
        pz_note_no_memory(store->arena->budget);
        return false;
    }
    return chunks <= store->chunk_capacity ||
           pz_grow(store->arena, &store->chunks, &store->chunk_capacity, chunks, sizeof(key_chunk));
}

/* ---- Adding ---- */

static bool open_chunk(key_writer *writer, size_t width) {
    key_store *store = writer->store;
    size_t words = store->expander->batch * (width + 1);
    if (writer->free_words < words) {
        size_t size = words > writer->block_words ? words : writer->block_words;
        uint64_t *block = PZ_NEW(writer->arena, uint64_t, size);
        if (!block) {
            return false;
        }
        writer->free = block;
        writer->free_words = size;
        writer->block_words *= writer->block_words < LARGEST_BLOCK_WORDS ? 2 : 1;
    }
    writer->chunk = store->chunk_count++;
    writer->has_chunk = true;
    store->chunks[writer->chunk] = (key_chunk){.records = writer->free, .width = width};
    return true;
}

/* Prefetches the records of the group after the one at `first`, and the slots of the group after
 * that. A key is most often in its first slot or its second. */
static void prefetch(const key_store *store, const uint32_t *hashes, size_t first, size_t count) {
    size_t next = first + GROUP;
    size_t after = next + GROUP;
    for (size_t i = first > 0 ? after : 0; i < after + GROUP && i < count; i++) {
        size_t at = home_of(store, hashes[i]);
        __builtin_prefetch(&store->slots[at]);
        __builtin_prefetch(&store->slots[(at + 3) & (slot_count(store) - 1)]);
    }
    for (size_t i = next; i < after && i < count; i++) {
        size_t at = home_of(store, hashes[i]);
        uint64_t one = slot_at(store, at);
        uint64_t other = slot_at(store, (at + 1) & (slot_count(store) - 1));
        uint64_t slot = one >> 32 == hashes[i] ? one : other;
        uint32_t id = slot && slot >> 32 == hashes[i] ? (uint32_t)slot - 1 : START_ID;
        __builtin_prefetch(key_of(store, id).words);
    }
}

/* Puts a key in the writer's chunk, which has room, unless another thread gets there first. `at`
 * is where a probe found an empty slot. */
static uint32_t publish(key_writer *writer, pz_key key, key_link link, uint32_t hash, size_t at) {
    key_store *store = writer->store;
    key_chunk *chunk = &store->chunks[writer->chunk];
    uint32_t id = (uint32_t)(writer->chunk << BATCH_BITS | chunk->count);
    memcpy(writer->free, key.words, key.width * sizeof *key.words);
    *(key_link *)(writer->free + key.width) = link;
    uint64_t slot = (uint64_t)hash << 32 | (id + 1);
    if (store->writers == 1) {
        atomic_store_explicit(&store->slots[at], slot, memory_order_relaxed);
    }
    while (store->writers > 1 &&
           !atomic_compare_exchange_strong(&store->slots[at], &(uint64_t){0}, slot)) {
        if (probe(store, key, hash, &at)) {
            return NO_KEY;
        }
    }
    writer->free += key.width + 1;
    writer->free_words -= key.width + 1;
    writer->has_chunk = ++chunk->count < store->expander->batch;
    return id;
}

bool pz_keys_add(key_writer *writer, const pz_successors *successors, const uint32_t *parents) {
    key_store *store = writer->store;
    size_t count = successors->count;
    uint32_t *hashes = writer->hashes;
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(successor_key(successors, i));
    }
    writer->has_chunk &= store->chunks[writer->chunk].width == successors->width;
    size_t added = 0;
    size_t i = 0;
    for (; i < count; i++) {
        if (i % GROUP == 0) {
            prefetch(store, hashes, i, count);
        }
        pz_key key = successor_key(successors, i);
        size_t at = home_of(store, hashes[i]);
        writer->ids[i] = NO_KEY;
        if (probe(store, key, hashes[i], &at)) {
            continue;
        }
        if (!writer->has_chunk && !open_chunk(writer, key.width)) {
            break;
        }
        pz_origin origin = successors->origins[i];
        key_link link = {.parent = parents[origin.parent], .move = origin.move};
        writer->ids[i] = publish(writer, key, link, hashes[i], at);
        added += writer->ids[i] != NO_KEY;
    }
    store->count += added;
    pz_count_steps(writer->arena->budget, count * (STEPS_PER_KEY + successors->width / 2));
    return i == count;
}

void pz_keys_offer_path(const key_store *store, uint32_t id, uint8_t move, pz_incumbent *best) {
    size_t length = 1;
    for (uint32_t at = id; at != START_ID; at = link_of(store, at)->parent) {
        length++;
    }
    uint8_t *moves = PZ_NEW(best->arena, uint8_t, length);
    if (moves) {
        moves[length - 1] = move;
        for (size_t i = length - 1; i-- > 0; id = link_of(store, id)->parent) {
            moves[i] = link_of(store, id)->move;
        }
        pz_offer_solution(best, moves, length, (int)length);
        pz_release(best->arena, moves);
    }
}

const pz_successors *pz_keys_expand(key_writer *writer, const pz_batched_search *search,
                                    const uint32_t *ids, size_t count, pz_detail detail) {
    key_store *store = writer->store;
    pz_key keys[MAX_BATCH];
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of(store, ids[i]);
    }
    const pz_successors *next =
        count > 0 ? search->expander.expand(search->state, keys, count, detail) : NULL;
    writer->arena->budget->progress.expanded += count;
    if (next && next->wins) {
        pz_keys_offer_path(store, ids[next->winner.parent], next->winner.move, search->best);
        return NULL;
    }
    return next && pz_keys_make_room(store, count, NULL) && pz_keys_add(writer, next, ids) ? next
                                                                                           : NULL;
}
