/* Steps 1, 3 and 4 of a turn: marking the player, moving what is marked, and banning the rigid
 * groups whose movements failed. */
#ifndef PZ_PUZZLESCRIPT_LANE_MOVEMENT_H
#define PZ_PUZZLESCRIPT_LANE_MOVEMENT_H

#include "puzzlescript/fast/lane_board.h"

/* The lanes in which each key is pressed. */
typedef struct {
    lanes of_key[PS_MOVEMENTS];
} key_lanes;

static inline void mark_player(board *b, const key_lanes *keys, lanes where) {
    const ps_plan *plan = b->plan;
    size_t count = list_cells_that_may_pass(b, plan->player);
    for (int key = 0; key < plan->key_count; key++) {
        lanes pressed = keys->of_key[key] & where;
        for (size_t p = 0; any(pressed) && p < plan->player.planes.count; p++) {
            ps_place movement = plan->player_movements[p * PS_MOVEMENTS + (size_t)key];
            for (size_t i = 0; movement && i < count; i++) {
                uint32_t cell = b->cell_list[i];
                lanes marked = pressed & b->at[plan->player.planes.items[p] + cell];
                marked &= plan->player.needs_all ? passing(b, plan->player, cell) : ALL_LANES;
                put(b, movement + cell, b->at[movement + cell] | marked);
            }
            b->steps += count;
        }
    }
}

/* Returns the lanes in which the movement succeeds. */
static inline lanes move_from(board *b, const plan_layer *layer, int direction, uint32_t cell) {
    uint32_t target = cell + (uint32_t)b->plan->steps[direction];
    ps_place movement = layer->movements[direction] + cell;
    lanes moving = b->at[movement];
    for (size_t i = 0; i < layer->objects.count; i++) {
        moving &= ~b->at[layer->objects.items[i] + target];
    }
    b->steps += 2 + layer->objects.count;
    if (!any(moving)) {
        return NO_LANES;
    }
    put(b, movement, b->at[movement] ^ moving);
    for (size_t i = 0; i < layer->objects.count; i++) {
        lanes moved = remove_at(b, layer->objects.items[i] + cell, moving);
        if (any(moved)) {
            add_at(b, layer->objects.items[i] + target, moved);
        }
    }
    return moving;
}

/* A layer and a direction, with the cells of one word that may move that way. */
typedef struct {
    const plan_layer *layer;
    int direction;
    uint64_t cells;
} mover;

/* One sweep of 64 cells. Returns whether anything moved. */
static inline bool sweep_word(board *b, size_t word) {
    mover movers[PZ_PUZZLESCRIPT_MAX_LAYERS * DIRECTIONS];
    size_t count = 0;
    uint64_t cells = 0;
    for (const plan_layer *l = b->plan->layers; l < b->plan->layers + b->plan->layer_count; l++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            uint64_t own = bits_at(b->occupied + word, l->movements[direction]);
            own &= l->open[direction][word];
            movers[count] = (mover){l, direction, own};
            count += own != 0;
            cells |= own;
        }
    }
    b->steps += 2 * b->plan->layer_count;
    lanes moved = NO_LANES;
    for (; cells; cells &= cells - 1) {
        size_t bit = lowest_bit(cells);
        for (const mover *m = movers; m < movers + count; m++) {
            if (m->cells >> bit & 1) {
                moved |= move_from(b, m->layer, m->direction, (uint32_t)(word * 64 + bit));
            }
        }
    }
    return any(moved);
}

static inline void move_objects(board *b) {
    for (bool moved = true; moved && poll_budget(b);) {
        moved = false;
        for (size_t word = 0; word < b->plan->words; word++) {
            moved |= sweep_word(b, word);
        }
    }
}

/* Bans the groups of the tags at a place. Returns the lanes in which one was not banned before. */
static inline lanes ban_tags(board *b, ps_place tags, lanes where) {
    const ps_plan *plan = b->plan;
    lanes newly_banned = NO_LANES;
    for (int tag = 1; tag <= plan->game->tag_count; tag++) {
        lanes has_tag = where;
        for (int bit = 0; bit < plan->tag_bits; bit++) {
            lanes has_bit = b->at[tags + (size_t)(bit + 1) * plan->stride];
            has_tag &= tag >> bit & 1 ? has_bit : ~has_bit;
        }
        lanes *banned = &b->banned[tag];
        newly_banned |= has_tag & ~*banned;
        *banned |= has_tag;
    }
    b->steps += (size_t)plan->game->tag_count;
    return newly_banned;
}

static inline lanes ban_in_cell(board *b, uint32_t cell) {
    lanes newly_banned = NO_LANES;
    lanes undecided = ALL_LANES;
    for (const plan_layer *l = b->plan->layers; l < b->plan->layers + b->plan->layer_count; l++) {
        lanes stuck = NO_LANES;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            stuck |= b->at[l->movements[direction] + cell];
        }
        stuck &= undecided & b->at[l->tags + cell];
        if (any(stuck)) {
            newly_banned |= ban_tags(b, l->tags + cell, stuck);
            undecided &= ~stuck;
        }
    }
    return newly_banned;
}

/* Returns the lanes in which a group is newly banned. */
static inline lanes ban_failed_groups(board *b) {
    const ps_plan *plan = b->plan;
    lanes newly_banned = NO_LANES;
    for (size_t word = 0; word < plan->words; word++) {
        uint64_t tagged = 0;
        for (size_t l = 0; l < plan->layer_count; l++) {
            tagged |= bits_at(b->occupied + word, plan->layers[l].tags) & plan->every_cell[word];
        }
        for (; tagged; tagged &= tagged - 1) {
            newly_banned |= ban_in_cell(b, (uint32_t)(word * 64 + lowest_bit(tagged)));
            b->steps += plan->layer_count;
        }
    }
    return newly_banned;
}

static inline void remove_movements(board *b) {
    uint64_t objects = (UINT64_C(1) << b->plan->kept_end % 64) - 1;
    for (size_t word = b->plan->kept_end / 64; word * 64 < b->plan->end; word++, objects = 0) {
        for (uint64_t bits = b->occupied[word] & ~objects; bits; bits &= bits - 1) {
            b->at[word * 64 + lowest_bit(bits)] = NO_LANES;
        }
        b->occupied[word] &= objects;
    }
    b->steps += (b->plan->end - b->plan->kept_end) / 128;
}

#endif
