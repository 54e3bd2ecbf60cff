/* The lock-free set of positions. */
#include "sokoban/board/position_set.h"

#include "core/budget_internal.h"
#include "core/direction.h"
#include "core/state_table.h"

enum {
    FIRST_CHAIN_BITS = 8,
    MAX_CHAIN_BITS = 23,
    MAX_BLOCK_RECORDS = 1 << 16,
    MAX_BYTES = 1 << 30
};

static uint32_t hash_of(const position_set *set, const uint64_t *key) {
    return state_hash(&(pz_state_table){.key_words = set->key_words}, key);
}

static position_chain *chain_of(const position_set *set, uint32_t hash) {
    return &set->chains[hash >> (32 - set->chain_bits)];
}

const position_record *pz_position_find(const position_set *set, const uint64_t *key) {
    if (!set->chains) {
        return NULL;
    }
    uint32_t hash = hash_of(set, key);
    const position_record *record = atomic_load(chain_of(set, hash));
    while (record &&
           (record->hash != hash || memcmp(record->key, key, set->key_words * sizeof *key) != 0)) {
        record = record->next;
    }
    return record;
}

void pz_position_prefetch(const position_set *set, const uint64_t *key) {
    if (set->chains) {
        __builtin_prefetch(chain_of(set, hash_of(set, key)));
    }
}

static void link_record(position_set *set, position_record *record) {
    position_chain *chain = chain_of(set, record->hash);
    const position_record *head = atomic_load(chain);
    record->next = head;
    if (!set->is_shared) {
        atomic_store_explicit(chain, record, memory_order_relaxed);
        return;
    }
    while (!atomic_compare_exchange_weak(chain, &head, record)) {
        record->next = head;
    }
}

static bool resize_chains(position_writer *writer, int chain_bits) {
    position_set *set = writer->set;
    position_chain *chains = PZ_NEW_ZEROED(writer->arena, position_chain, (size_t)1 << chain_bits);
    if (!chains) {
        return false;
    }
    position_chain *old = set->chains;
    size_t old_count = old ? (size_t)1 << set->chain_bits : 0;
    set->chains = chains;
    set->chain_bits = chain_bits;
    for (size_t i = 0; i < old_count; i++) {
        for (const position_record *record = atomic_load(&old[i]); record;) {
            const position_record *next = record->next;
            link_record(set, (position_record *)record);
            record = next;
        }
        /* The work can't stop halfway, but the progress callback is still due. */
        (void)pz_spend(writer->arena->budget, 4);
    }
    pz_release(writer->arena, (void *)old);
    return true;
}

static size_t byte_allowance(const position_writer *writer) {
    size_t quarter = writer->arena->budget->root->byte_limit / 4;
    return quarter < MAX_BYTES ? quarter : MAX_BYTES;
}

/* Starts a block of records, and lets the chains grow to match. */
static bool add_block(position_writer *writer, size_t record_size) {
    position_set *set = writer->set;
    size_t records = writer->count < MAX_BLOCK_RECORDS ? writer->count + 128 : MAX_BLOCK_RECORDS;
    size_t bytes = records * record_size;
    if (set->bytes + bytes > byte_allowance(writer)) {
        return false;
    }
    bool is_crowded =
        set->chain_bits < MAX_CHAIN_BITS && (writer->count + records) >> set->chain_bits > 0;
    if (!set->is_shared && is_crowded) {
        int bits = set->chains ? min_int(set->chain_bits + 3, MAX_CHAIN_BITS) : FIRST_CHAIN_BITS;
        if (!resize_chains(writer, bits)) {
            return false;
        }
    }
    writer->unused = PZ_NEW(writer->arena, char, bytes);
    writer->unused_bytes = writer->unused ? bytes : 0;
    set->bytes += writer->unused_bytes;
    return writer->unused != NULL;
}

void pz_position_add(position_writer *writer, const uint64_t *key, const position_record *parent,
                     bool pulls) {
    position_set *set = writer->set;
    size_t size = sizeof(position_record) + set->key_words * sizeof *key;
    if (writer->unused_bytes < size && !add_block(writer, size)) {
        return;
    }
    position_record *record = (position_record *)writer->unused;
    writer->unused += size;
    writer->unused_bytes -= size;
    writer->count++;
    *record = (position_record){.parent = parent,
                                .hash = hash_of(set, key),
                                .depth = parent ? (parent->depth + 1U) & INT32_MAX : 0,
                                .pulls = pulls};
    memcpy(record->key, key, set->key_words * sizeof *key);
    link_record(set, record);
}

bool pz_position_set_share(position_writer *writer, int chain_bits) {
    position_set *set = writer->set;
    while (chain_bits > FIRST_CHAIN_BITS &&
           sizeof(position_chain) << chain_bits > byte_allowance(writer) / 8) {
        chain_bits--;
    }
    set->is_shared = set->chain_bits >= chain_bits || resize_chains(writer, chain_bits);
    return set->is_shared;
}
