#include "puzzlescript/level_search.h"

#include <math.h>

#include "search/batched/position_graph.h"

static ps_fast_engine *open_fast_engine(ps_level_search *search, pz_arena *arena, bool reduces,
                                        size_t most_lanes) {
    pz_expander *expander = &search->batched.expander;
    for (size_t lanes = most_lanes; lanes >= FEWEST_LANES; lanes = expander->batch / 2) {
        if (!pz_ps_fast_expander(expander, arena, search->game.puzzle, search->from.start, reduces,
                                 lanes)) {
            break;
        }
        search->batched.state = expander->open(expander->puzzle, arena);
        if (search->batched.state) {
            return expander->puzzle;
        }
        pz_arena_close(arena);
    }
    pz_arena_close(arena);
    return NULL;
}

bool pz_ps_open_search(ps_level_search *search, pz_arena *arena, const pz_puzzlescript_level *level,
                       const uint64_t *position, bool reduces, size_t most_lanes) {
    *search = (ps_level_search){.game = pz_puzzlescript_as_game(level, NULL),
                                .from = {&search->game, position}};
    search->fast = open_fast_engine(search, arena, reduces, most_lanes);
    if (!search->fast && !pz_budget_expired(arena->budget)) {
        search->batched.expander = pz_game_expander(&search->from);
        search->batched.state = search->batched.expander.open(&search->from, arena);
    }
    return search->batched.state != NULL;
}

char *pz_ps_write_keys(pz_arena *arena, const void *puzzle, const pz_move_list *moves) {
    (void)puzzle;
    char *letters = PZ_NEW_ZEROED(arena, char, moves->count + 1);
    for (size_t i = 0; letters && i < moves->count; i++) {
        letters[i] = PS_KEY_LETTERS[moves->items[i]];
    }
    return letters;
}

/* ---- Many positions at once ---- */

typedef struct {
    pz_arena *arena;
    pz_proof_fn *on_proof;
    void *context;
} listener;

static bool pass_on_proof(void *context, size_t source, const pz_move_list *solution) {
    const listener *own = context;
    if (!solution) {
        return own->on_proof(own->context, source, INFINITY, (pz_moves){0});
    }
    char *letters = pz_ps_write_keys(own->arena, NULL, solution);
    bool goes_on = letters && own->on_proof(own->context, source, (double)solution->count,
                                            (pz_moves){letters, .count = solution->count});
    pz_release(own->arena, letters);
    return goes_on;
}

/* NULL if the budget stops it. */
static position_graph *graph_from(pz_arena *arena, const ps_level_search *search,
                                  const void *const *positions, size_t count) {
    position_graph *graph = pz_graph_new(arena, &search->batched);
    uint64_t *room = PZ_NEW(arena, uint64_t, 2 * place_set_words(&search->fast->plan));
    bool goes_on = graph && room;
    for (size_t i = 0; goes_on && i < count; i++) {
        goes_on = pz_graph_add_source(graph, pz_ps_key_of(search->fast, positions[i], room)) &&
                  pz_spend(arena->budget, search->game.position_size);
    }
    return goes_on ? graph : NULL;
}

void pz_ps_solve_together(pz_budget *budget, const pz_game *game, const void *root,
                          const void *const *positions, size_t count, pz_proof_fn *on_proof,
                          void *context) {
    pz_arena arena = pz_arena_open(budget);
    ps_level_search search;
    bool is_fast =
        pz_ps_open_search(&search, &arena, game->puzzle, root, true, MOST_LANES) && search.fast;
    position_graph *graph = is_fast ? graph_from(&arena, &search, positions, count) : NULL;
    if (graph) {
        pz_graph_solve(graph, pass_on_proof, &(listener){&arena, on_proof, context});
    }
    pz_arena_close(&arena);
}
