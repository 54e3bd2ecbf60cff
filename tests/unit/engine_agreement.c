#include "engine_agreement.h"

#include <string.h>

#include "puzzlescript/fast/fast_engine.h"

/* A position in both engines. */
typedef struct {
    uint64_t *plain;
    pz_key key;
} twin;

typedef PZ_ARRAY(twin) twin_list;

typedef struct {
    pz_arena *arena; /* of this press */
    const pz_puzzlescript_level *level;
    pz_game game;
    pz_expander expander;
    void *state;
    ps_fast_engine *engine;
    uint64_t *places;
    agreement result;
} comparison;

static void *copy_of(pz_arena *arena, const void *bytes, size_t size) {
    void *copy = PZ_NEW(arena, char, size);
    if (!copy) {
        abort();
    }
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

static void add_plane(const comparison *c, const uint64_t *position, size_t object, size_t plane) {
    size_t words = ps_plane_words(c->level);
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = position[PS_FIRST_PLANE_WORD + object * words + word];
        for (; bits; bits &= bits - 1) {
            add_bit(c->places, plane + word * 64 + lowest_bit(bits));
        }
    }
}

/* Whether a key says the same as a position, of all that the plan keeps. */
static bool agree(const comparison *c, const uint64_t *position, pz_key key) {
    const ps_plan *plan = &c->engine->plan;
    size_t objects = plan->game->summary.object_count;
    memset(c->places, 0, place_set_words(plan) * sizeof *c->places);
    for (size_t object = 0; object < objects; object++) {
        ps_place plane = plan->plane_of_object[object];
        if (plane) {
            add_plane(c, position, object, plane);
        }
        if (plane && plan->to_checkpoint) {
            bool is_kept = plan->game->keeps_checkpoint;
            add_plane(c, is_kept ? position : c->level->drawn, object + (is_kept ? objects : 0),
                      plane + plan->to_checkpoint);
        }
    }
    for (size_t word = 0; word < key.width; word++) {
        for (uint64_t bits = key.words[word]; bits; bits &= bits - 1) {
            ps_place place = c->engine->place_of_bit[word * 64 + lowest_bit(bits)];
            c->places[place / 64] ^= UINT64_C(1) << place % 64;
        }
    }
    return memcmp(c->places, plan->start, place_set_words(plan) * sizeof *c->places) == 0;
}

/* NULL if the press is illegal. */
static uint64_t *press(comparison *c, const uint64_t *from, size_t key) {
    uint64_t *position = copy_of(c->arena, from, c->game.position_size);
    pz_move move = {.letter = "lurdx"[key]};
    c->result.compared++;
    return c->game.rules->make_move(c->arena->budget, &c->game, position, move).legal ? position
                                                                                      : NULL;
}

static const pz_successors *expand(comparison *c, const pz_key *keys, size_t count) {
    const pz_successors *next = c->expander.expand(c->state, keys, count, WITH_ESTIMATES);
    c->result.gave_up = !next;
    if (!next && !c->engine->has_given_up) {
        c->result.fault = "the fast engine stopped";
    }
    return next;
}

/* A press that never ends in the plain engine may end in one that leaves objects out. */
static bool is_excused(const comparison *c, const uint64_t *plain) {
    return !plain && c->engine->plan.may_omit_objects;
}

/* Presses each key in the plain engine. If one may win, the position is compared on its own, and
 * the result is false. */
static bool press_all(comparison *c, twin from, uint64_t **results) {
    bool wins = false;
    bool may_win = false;
    for (size_t key = 0; key < c->expander.moves; key++) {
        results[key] = press(c, from.plain, key);
        wins |= results[key] && results[key][PS_WON_WORD];
        may_win |= wins || is_excused(c, results[key]);
    }
    const pz_successors *next = may_win ? expand(c, &from.key, 1) : NULL;
    if (next && next->wins) {
        const uint64_t *winner = results[next->winner.move];
        if (!is_excused(c, winner) && !(winner && winner[PS_WON_WORD])) {
            c->result.fault = "the engines win by different keys";
        }
    } else if (next && wins) {
        c->result.fault = "only the plain engine wins";
    }
    return !may_win;
}

static void compare_successors(comparison *c, const pz_key *keys, size_t count, uint64_t **plain,
                               twin_list *twins) {
    const pz_successors *next = count > 0 ? expand(c, keys, count) : NULL;
    if (next && next->wins) {
        c->result.fault = "only the fast engine wins";
    }
    for (size_t i = 0, listed = 0; next && !c->result.fault && i < count * c->expander.moves; i++) {
        pz_key key = keys[i / c->expander.moves];
        bool is_listed =
            listed < next->count &&
            i == next->origins[listed].move + next->origins[listed].parent * c->expander.moves;
        if (is_listed) {
            const uint64_t *words = next->keys + listed++ * next->width;
            key = (pz_key){copy_of(c->arena, words, next->width * sizeof *words), next->width};
        }
        if (plain[i] ? !agree(c, plain[i], key) : is_listed) {
            c->result.fault = plain[i] ? "the boards differ" : "only the fast engine's press ends";
        } else if (is_listed && !PZ_APPEND(c->arena, twins, ((twin){plain[i], key}))) {
            abort();
        }
    }
}

static twin_list compare_presses(comparison *c, twin_list twins, size_t most, pz_random *random) {
    static uint64_t *plain[MAX_BATCH * PS_MOVEMENTS];
    pz_key keys[MAX_BATCH];
    size_t count = 0;
    for (size_t i = 0; i < twins.count && count < most && !c->result.gave_up; i++) {
        size_t chosen = (size_t)random_between(random, (int)i, (int)twins.count - 1);
        twin from = twins.items[chosen];
        twins.items[chosen] = twins.items[i];
        keys[count] = from.key;
        count += press_all(c, from, plain + count * c->expander.moves);
    }
    twin_list next = {0};
    compare_successors(c, keys, count, plain, &next);
    return next;
}

agreement compare_engines(pz_budget *budget, const pz_puzzlescript_level *level, const void *start,
                          agreement_trial trial, pz_random *random) {
    pz_arena arenas[3] = {pz_arena_open(budget), pz_arena_open(budget), pz_arena_open(budget)};
    pz_arena *lasting = &arenas[2];
    comparison c = {.level = level, .game = pz_puzzlescript_as_game(level, NULL)};
    if (!pz_ps_fast_expander(&c.expander, lasting, level, start, trial.reduces, trial.lanes)) {
        pz_arena_close(lasting);
        return (agreement){.gave_up = !pz_budget_expired(budget)};
    }
    c.engine = c.expander.puzzle;
    c.state = c.expander.open(c.engine, lasting);
    c.places = PZ_NEW(lasting, uint64_t, place_set_words(&c.engine->plan));
    twin first = {.plain = copy_of(lasting, start, level->position_size)};
    twin_list twins = {&first, !first.plain[PS_WON_WORD], 1};
    size_t most = trial.positions < c.expander.batch ? trial.positions : c.expander.batch;
    for (int i = 0; i < trial.presses && !c.result.fault && !c.result.gave_up; i++) {
        c.arena = &arenas[i % 2];
        pz_arena_close(c.arena);
        twins = compare_presses(&c, twins, most, random);
    }
    for (size_t i = 0; i < 3; i++) {
        pz_arena_close(&arenas[i]);
    }
    return pz_budget_expired(budget) ? (agreement){.compared = c.result.compared} : c.result;
}
