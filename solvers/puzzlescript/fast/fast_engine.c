/* Chooses the width of vector, and hands out the bits of the keys. */
#include "puzzlescript/fast/fast_engine.h"

#include <string.h>

/* In bytes of board. A larger one gets narrower vectors, or none. */
enum { LARGEST_WIDE_BOARD = 16 << 20, LARGEST_BOARD = 128 << 20 };

size_t pz_ps_key_bit(ps_fast_engine *engine, ps_place place) {
    pthread_mutex_lock(&engine->lock);
    size_t bit_plus_one = engine->bit_of_place[place];
    if (bit_plus_one == 0) {
        engine->place_of_bit[engine->bit_count] = place;
        bit_plus_one = ++engine->bit_count;
        engine->bit_of_place[place] = (uint32_t)bit_plus_one;
    }
    pthread_mutex_unlock(&engine->lock);
    return bit_plus_one - 1;
}

/* Adds the cells of a board's planes to a set of places, `offset` on from the objects' own. */
static void add_board(const ps_plan *plan, const uint64_t *planes, size_t offset,
                      uint64_t *places) {
    for (size_t object = 0; is_object(plan->game, object); object++) {
        ps_place plane = plan->plane_of_object[object];
        for (size_t word = 0; plane && word < plan->words; word++) {
            add_bits_at(places, offset + plane + word * 64, planes[object * plan->words + word]);
        }
    }
}

pz_key pz_ps_key_of(ps_fast_engine *engine, const uint64_t *position, uint64_t *room) {
    const ps_plan *plan = &engine->plan;
    uint64_t *places = room + place_set_words(plan);
    memset(room, 0, 2 * place_set_words(plan) * sizeof *room);
    const uint64_t *planes = position + PS_FIRST_PLANE_WORD;
    add_board(plan, planes, 0, places);
    size_t end = plan->objects_end; /* of the places that can differ */
    if (plan->to_checkpoint && plan->game->keeps_checkpoint) {
        add_board(plan, planes + plan->game->summary.object_count * plan->words,
                  plan->to_checkpoint, places);
        end = plan->kept_end;
    }
    for (size_t word = 0; word * 64 < end; word++) {
        for (uint64_t bits = places[word] ^ plan->start[word];
             bits && word * 64 + lowest_bit(bits) < end; bits &= bits - 1) {
            add_bit(room, pz_ps_key_bit(engine, (ps_place)(word * 64 + lowest_bit(bits))));
        }
    }
    return (pz_key){room, (engine->bit_count + 63) / 64};
}

static pz_expander widest_expander(ps_fast_engine *engine, size_t most_lanes) {
#ifdef __x86_64__
    size_t fitting = (size_t)LARGEST_WIDE_BOARD * 8 / engine->plan.end;
    size_t lanes = fitting < most_lanes ? fitting : most_lanes;
    if (lanes >= 512 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("bmi2")) {
        return pz_ps_expander_512(engine);
    }
    if (lanes >= 256 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return pz_ps_expander_256(engine);
    }
#endif
    (void)most_lanes;
    return pz_ps_expander_128(engine);
}

bool pz_ps_fast_expander(pz_expander *expander, pz_arena *arena, const pz_puzzlescript_level *level,
                         const uint64_t *position, bool reduces, size_t most_lanes) {
    ps_fast_engine *engine = PZ_NEW(arena, ps_fast_engine, 1);
    if (!engine) {
        return false;
    }
    *engine = (ps_fast_engine){.lock = PTHREAD_MUTEX_INITIALIZER};
    if (!pz_ps_make_plan(&engine->plan, arena, level, position, reduces) ||
        engine->plan.end > LARGEST_BOARD / (FEWEST_LANES / 8)) {
        return false;
    }
    engine->bit_of_place = pz_alloc_zeroed(arena, engine->plan.kept_end, sizeof(uint32_t));
    engine->place_of_bit = PZ_NEW(arena, ps_place, engine->plan.kept_end);
    *expander = widest_expander(engine, most_lanes);
    return engine->bit_of_place && engine->place_of_bit;
}
