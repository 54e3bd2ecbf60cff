/* A writer first writes a record where no other thread looks, and then publishes it by exchanging
 * an empty slot for its id. If another thread has just published the same key, the place is used
 * again. */
#include "search/batched/key_store.h"

#include <string.h>

enum {
    FIRST_SLOT_BITS = 10,
    QUADRUPLING_BITS = 20, /* a table with fewer slots grows fourfold */
    MAX_SLOT_BITS = 31,
    MAX_CHUNKS = (1 << (32 - BATCH_BITS)) - 1,
    FIRST_BLOCK_WORDS = 1 << 12,
    LARGEST_BLOCK_WORDS = 1 << 21,
    LOOKAHEAD = 12, /* how many keys ahead a record is prefetched; a slot, twice as many */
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
    *store =
        (key_store){arena, expander, .slot_bits = FIRST_SLOT_BITS, .count = 1, .chunk_count = 1};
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
    return store->count + parents * store->expander->moves <= slot_count(store) / 8 * 5;
}

static size_t chunks_needed(const key_store *store, size_t writers) {
    return store->chunk_count + writers * (store->expander->moves + 1);
}

bool pz_keys_have_room(const key_store *store, size_t writers, size_t parents) {
    size_t chunks = chunks_needed(store, writers);
    return has_slots(store, writers * parents) && chunks <= store->chunk_capacity &&
           chunks <= MAX_CHUNKS;
}

/* Pages from calloc would fault twice: when they are read, and again when they are written. */
static bool clear(pz_budget *budget, uint64_t *words, size_t count) {
    enum { STRIDE = 1 << FIRST_SLOT_BITS };
    for (size_t first = 0; first < count; first += STRIDE) {
        memset(words + first, 0, STRIDE * sizeof *words);
        if (!pz_spend(budget, STRIDE / 4)) {
            return false;
        }
    }
    return true;
}

/* The slots are nearly in order of hash, so this streams through memory and reads no record. */
static bool grow_slots(key_store *store) {
    enum { STRIDE = 256 };
    int bits = store->slot_bits + (store->slot_bits < QUADRUPLING_BITS ? 2 : 1);
    size_t mask = ((size_t)1 << bits) - 1;
    _Atomic uint64_t *slots = pz_resize(store->arena, NULL, mask + 1, sizeof(uint64_t));
    if (!slots || !clear(store->arena->budget, (void *)slots, mask + 1)) {
        return false;
    }
    for (size_t first = 0; first < slot_count(store); first += STRIDE) {
        uint64_t used[STRIDE];
        size_t count = 0;
        for (size_t i = 0; i < STRIDE; i++) {
            used[count] = slot_at(store, first + i);
            count += used[count] != 0;
        }
        for (size_t i = 0; i < count; i++) {
            size_t at = used[i] >> (64 - bits);
            while (atomic_load_explicit(&slots[at], memory_order_relaxed)) {
                at = (at + 1) & mask;
            }
            atomic_store_explicit(&slots[at], used[i], memory_order_relaxed);
        }
        if (!pz_spend(store->arena->budget, STRIDE)) {
            return false;
        }
    }
    pz_release(store->arena, (void *)store->slots);
    store->slots = slots;
    store->slot_bits = bits;
    return true;
}

bool pz_keys_make_room(key_store *store, size_t writers, size_t parents) {
    size_t chunks = chunks_needed(store, writers);
    while (!has_slots(store, writers * parents) && store->slot_bits < MAX_SLOT_BITS) {
        if (!grow_slots(store)) {
            return false;
        }
    }
    if (chunks > MAX_CHUNKS || !has_slots(store, writers * parents)) {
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

static void prefetch_record(const key_store *store, uint32_t hash) {
    uint64_t slot = slot_at(store, home_of(store, hash));
    if (slot && slot >> 32 == hash) {
        __builtin_prefetch(key_of(store, (uint32_t)slot - 1).words);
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
    while (!atomic_compare_exchange_strong(&store->slots[at], &(uint64_t){0}, slot)) {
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
        if (i + (size_t)2 * LOOKAHEAD < count) {
            __builtin_prefetch(&store->slots[home_of(store, hashes[i + (size_t)2 * LOOKAHEAD])]);
            prefetch_record(store, hashes[i + LOOKAHEAD]);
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
    return next && pz_keys_make_room(store, 1, count) && pz_keys_add(writer, next, ids) ? next
                                                                                        : NULL;
}
