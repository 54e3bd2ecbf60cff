/* The children of a state of a two-sided search, with their keys. They are all listed first and
 * looked up afterwards, so that their cache misses overlap. */
#ifndef PZ_SOKOBAN_CHILDREN_H
#define PZ_SOKOBAN_CHILDREN_H

#include "sokoban/board/symmetry.h"
#include "sokoban/board/walk_distances.h"
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/solve_context.h"

enum { CACHED_STATES = 1 << 15 };

typedef struct {
    int box, to, direction; /* of the push or pull */
    int player;
    int moves; /* from the parent; 0 where walks don't count */
    int rank;
    symmetry stored; /* its key is that of its image under this */
    uint32_t hash;
} child;

typedef struct {
    const solve_context *ctx;
    const pz_state_table *states;
    symmetry_group symmetries;
    uint64_t
        *parent_keys; /* the parent's key, and then its image under each member of that group */
    visit *visits;
    child *items;
    uint64_t *keys;
    int count;
} child_list;

/* False if there is no memory. */
static inline bool child_list_open(child_list *list, const solve_context *ctx, pz_arena *arena,
                                   const pz_state_table *states) {
    const search_direction *sd = &ctx->prepared->forward;
    size_t most = DIRECTIONS * (size_t)sd->board->box_count + SYMMETRIES;
    *list = (child_list){.ctx = ctx,
                         .states = states,
                         .parent_keys = PZ_NEW(arena, uint64_t, SYMMETRIES * sd->key_words),
                         .visits = PZ_NEW(arena, visit, most),
                         .items = PZ_NEW(arena, child, most),
                         .keys = PZ_NEW(arena, uint64_t, most * sd->key_words)};
    return list->parent_keys && list->visits && list->items && list->keys &&
           (!(ctx->parts & USE_SYMMETRY) || pz_find_symmetries(&list->symmetries, arena, sd));
}

static inline uint64_t *child_key(const child_list *list, int index) {
    return list->keys + (size_t)index * list->states->key_words;
}

/* Call this before making the keys of the children of the state with this key. */
static inline void set_parent(child_list *list, const uint64_t *key) {
    const search_direction *sd = &list->ctx->prepared->forward;
    for (size_t word = 0; word < sd->key_words; word++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.*): it loses the size of a key on the stack */
        list->parent_keys[word] = key[word];
    }
    for (int i = 0; i < list->symmetries.count; i++) {
        pz_image_of_key(&list->symmetries, sd, list->symmetries.members[i], key,
                        list->parent_keys + (size_t)(i + 1) * sd->key_words);
    }
}

/* The key of a child's image with this number (see image_number), but with the player on `player`.
 * It is quick since it starts from the parent's image. */
static inline void key_of_image(const child_list *list, const child *c, int number, int player,
                                uint64_t *key) {
    const search_direction *sd = &list->ctx->prepared->forward;
    copy_key_moving(sd, key, list->parent_keys + (size_t)number * sd->key_words,
                    image_number(&list->symmetries, number, c->box),
                    image_number(&list->symmetries, number, c->to), player);
}

/* Call this once a child's key is complete. */
static inline void hash_child(child_list *list, int index) {
    list->items[index].hash = state_hash(list->states, child_key(list, index));
    state_prefetch(list->states, list->items[index].hash);
}

/* Starts loading the children's records. A small table is in the cache already. */
static inline void prefetch_children(const child_list *list) {
    for (int i = 0; list->states->count > CACHED_STATES && i < list->count; i++) {
        state_prefetch_record(list->states, list->items[i].hash);
    }
}

/* Whether moving the box freezes one off its target. */
static inline bool freezes(const solve_context *ctx, const search_direction *sd, position *p,
                           int box, int to) {
    move_box(p, box, to);
    bool dead = ctx->parts & USE_FREEZE && is_freeze_deadlock(sd, p->boxes, to);
    move_box(p, to, box);
    return dead;
}

#endif
