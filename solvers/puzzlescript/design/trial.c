#include "puzzlescript/design/trial.h"

#include "puzzlescript/level_search.h"
#include "search/batched/key_store.h"

/* False if the search can't go on. */
static bool expand_chunk(const pz_batched_search *search, key_writer *writer, size_t chunk,
                         bool wants_nearest, ps_trial *trial) {
    size_t count = writer->store->chunks[chunk].count;
    uint32_t ids[MAX_BATCH];
    pz_key keys[MAX_BATCH];
    for (size_t i = 0; i < count; i++) {
        ids[i] = (uint32_t)(chunk << BATCH_BITS | i);
        keys[i] = key_of(writer->store, ids[i]);
    }
    const pz_successors *next = search->expander.expand(search->state, keys, count,
                                                        wants_nearest ? WITH_ESTIMATES : WITH_KEYS);
    trial->is_won = next && next->wins;
    if (!next || next->wins) {
        return false;
    }
    for (size_t i = 0; wants_nearest && i < next->count; i++) {
        size_t estimate = priority_of(next->estimates[i]);
        trial->nearest = estimate < trial->nearest ? estimate : trial->nearest;
    }
    return pz_keys_make_room(writer->store, count, NULL) && pz_keys_add(writer, next, ids) &&
           pz_spend(writer->arena->budget, 1);
}

/* A layer is a range of the store's chunks. */
static void search_layers(const pz_batched_search *search, pz_arena *arena, ps_trial_limits limits,
                          ps_trial *trial) {
    key_store store;
    key_writer writer;
    bool goes_on = pz_keys_open(&store, arena, &search->expander) &&
                   pz_keys_open_writer(&writer, &store, arena);
    for (size_t chunk = 0, layer_end = 0; goes_on && chunk < store.chunk_count; chunk++) {
        if (chunk == layer_end) {
            layer_end = store.chunk_count;
            writer.has_chunk = false;
            trial->presses++;
        }
        goes_on =
            trial->presses <= limits.most_presses && store.count <= limits.most_positions &&
            expand_chunk(search, &writer, chunk, store.count < limits.estimated_positions, trial);
        trial->positions = store.count;
    }
}

/* False if the engine gives up. The narrowest vectors are the same on every processor. */
static bool try_on_engine(pz_budget *budget, const pz_puzzlescript_level *level,
                          ps_trial_limits limits, bool reduces, ps_trial *trial) {
    pz_arena arena = pz_arena_open(budget);
    ps_level_search search;
    *trial = (ps_trial){.nearest = MAX_PRIORITY};
    if (pz_ps_open_search(&search, &arena, level, level->start, reduces, FEWEST_LANES)) {
        search_layers(&search.batched, &arena, limits, trial);
    }
    bool has_given_up = search.fast && search.fast->has_given_up;
    pz_arena_close(&arena);
    return !has_given_up;
}

bool pz_ps_try_level(pz_budget *budget, const pz_puzzlescript_level *level, ps_trial_limits limits,
                     ps_trial *trial) {
    if (((const uint64_t *)level->start)[PS_WON_WORD]) {
        *trial = (ps_trial){.is_won = true};
    } else if (!try_on_engine(budget, level, limits, true, trial)) {
        try_on_engine(budget, level, limits, false, trial);
    }
    return pz_budget_stopped_by(budget) == PZ_NOT_STOPPED;
}
