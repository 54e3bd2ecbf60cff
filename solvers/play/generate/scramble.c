/* Climbs from a solved position by random walks. */
#include "play/generate/scramble.h"

#include <math.h>
#include <string.h>

#include "core/direction.h"

enum {
    MAX_MOVES = 64,  /* to choose from, in one position */
    MAX_WALK = 1000, /* moves */
    MAX_DETOUR = 12, /* extra moves in a walk, to get off a peak */
    SHUFFLES = 2,    /* solved candidates that may be shuffles */
    STEP_DOWN_PERCENT = 10
};

typedef struct {
    uint8_t base[MAX_SCRAMBLED_BYTES], last[MAX_SCRAMBLED_BYTES];
    double base_cost;
    int solved_count;
    int failures; /* walks since the base last got costlier */
} climb;

_Static_assert(sizeof(climb) <= sizeof((pz_draw *)0)->notes, "a climb is kept in a draw's notes");

void pz_shuffle_bytes(pz_random *random, void *bytes, size_t count) {
    uint8_t *items = bytes;
    for (int i = (int)count - 1; i > 0; i--) {
        int other = random_between(random, 0, i);
        uint8_t swapped = items[i];
        items[i] = items[other];
        items[other] = swapped;
    }
}

/* Makes a random move, which leads back to `before` only if no other is legal. */
static void make_random_move(pz_budget *budget, const pz_game *game, pz_random *random,
                             uint8_t *position, uint8_t *before) {
    pz_move moves[MAX_MOVES];
    uint8_t after[MAX_SCRAMBLED_BYTES];
    size_t size = game->position_size;
    memcpy(after, position, size);
    for (int left = (int)pz_list_moves(game, position, moves); left > 0; left--) {
        int choice = random_between(random, 0, left - 1);
        if (game->rules->make_move(budget, game, after, moves[choice]).legal &&
            memcmp(after, before, size) != 0) {
            break;
        }
        memcpy(after, left > 1 ? position : before, size);
        moves[choice] = moves[left - 1];
    }
    memcpy(before, position, size);
    memcpy(position, after, size);
}

static void learn_from_last(climb *c, const pz_draw *draw, pz_random *random) {
    double cost = draw->last_cost;
    bool steps_down = cost >= c->base_cost - 2 && random_chance(random, STEP_DOWN_PERCENT);
    c->solved_count += cost >= 0;
    c->failures++;
    if (cost >= 0 && cost <= draw->options.max_cost && (cost >= c->base_cost || steps_down)) {
        c->failures = cost > c->base_cost ? 0 : c->failures;
        c->base_cost = cost;
        memcpy(c->base, c->last, sizeof c->base);
    }
}

static int walk_length(const pz_scrambler *s, const climb *c, const pz_draw *draw,
                       pz_random *random) {
    const pz_generate_options *range = &draw->options;
    double aim = fmin(fmax(s->usual_moves, range->min_cost + 2), range->max_cost);
    aim -= aim > range->min_cost ? random_between(random, 0, 1) : 0; /* odd costs and even */
    return (int)fmin(fmax(aim - c->base_cost, 1), MAX_WALK) +
           random_between(random, 0, min_int(c->failures / 2, MAX_DETOUR));
}

void pz_next_scramble(pz_budget *budget, const pz_scrambler *s, pz_draw *draw, void *position) {
    size_t size = s->game->position_size;
    pz_random random = {draw->random};
    climb c;
    memcpy(&c, draw->notes, sizeof c);
    if (draw->earlier == 0) {
        memcpy(c.base, s->solved, size);
    } else {
        learn_from_last(&c, draw, &random);
    }
    if (s->shuffle && c.solved_count < SHUFFLES) {
        memcpy(c.last, s->solved, size);
        s->shuffle(&random, s->game, c.last);
        c.failures = 0;
    } else {
        uint8_t before[MAX_SCRAMBLED_BYTES];
        memcpy(before, c.base, size);
        memcpy(c.last, c.base, size);
        for (int left = walk_length(s, &c, draw, &random); left > 0; left--) {
            make_random_move(budget, s->game, &random, c.last, before);
        }
    }
    memcpy(position, c.last, size);
    memcpy(draw->notes, &c, sizeof c);
    draw->random = random.state;
}
