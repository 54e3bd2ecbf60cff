/* A key is the whole position, XORed with the start. */
#include "search/batched/game_expander.h"

#include <string.h>

enum { BATCH_BYTES = 1 << 16, LARGEST_BATCH = 32 };

typedef struct {
    const pz_game_start *from;
    pz_budget *budget;
    pz_successors successors;
} game_expansion;

static size_t batch_of(const pz_game *game) {
    size_t fitting = BATCH_BYTES / game->position_size;
    return fitting < LARGEST_BATCH ? fitting + 1 : LARGEST_BATCH;
}

static void *open_expansion(void *puzzle, pz_arena *arena) {
    const pz_game_start *from = puzzle;
    size_t most = batch_of(from->game) * strlen(from->game->rules->letters);
    size_t width = from->game->position_size / sizeof(uint64_t);
    pz_successors room = {.width = width,
                          .keys = PZ_NEW(arena, uint64_t, most * width),
                          .origins = PZ_NEW(arena, pz_origin, most),
                          .estimates = PZ_NEW_ZEROED(arena, pz_estimate, most)};
    game_expansion *e = PZ_NEW(arena, game_expansion, 1);
    if (!e || !room.keys || !room.origins || !room.estimates) {
        return NULL;
    }
    *e = (game_expansion){from, arena->budget, room};
    return e;
}

/* False if the budget stops it. */
static bool add_successor(game_expansion *e, pz_key parent, pz_origin origin) {
    const pz_game *game = e->from->game;
    pz_successors *next = &e->successors;
    uint64_t *position = next->keys + next->count * next->width;
    for (size_t i = 0; i < next->width; i++) {
        position[i] = e->from->start[i] ^ (i < parent.width ? parent.words[i] : 0);
    }
    pz_move move = {.letter = game->rules->letters[origin.move]};
    pz_step step = game->rules->make_move(e->budget, game, position, move);
    if (step.legal && game->rules->is_solved(game, position)) {
        next->wins = true;
        next->winner = origin;
    }
    for (size_t i = 0; i < next->width; i++) {
        position[i] ^= e->from->start[i];
    }
    next->origins[next->count] = origin;
    next->count += step.legal;
    return (step.legal || step.code) && pz_spend(e->budget, next->width);
}

static const pz_successors *expand(void *self, const pz_key *batch, size_t count,
                                   pz_detail detail) {
    game_expansion *e = self;
    const char *letters = e->from->game->rules->letters;
    e->successors.count = 0;
    e->successors.wins = false;
    for (size_t parent = 0; parent < count; parent++) {
        for (uint8_t move = 0; letters[move] && !e->successors.wins; move++) {
            if (!add_successor(e, batch[parent], (pz_origin){(uint16_t)parent, move})) {
                return NULL;
            }
        }
    }
    e->successors.count = detail == ONLY_WINS ? 0 : e->successors.count;
    return &e->successors;
}

pz_expander pz_game_expander(pz_game_start *from) {
    return (pz_expander){from, batch_of(from->game), strlen(from->game->rules->letters),
                         open_expansion, expand};
}
