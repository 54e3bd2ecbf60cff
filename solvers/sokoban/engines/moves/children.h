/* Lists the children of a state of move_optimal.c, with their keys. Children are listed first and
 * looked up afterwards, so that their cache misses overlap. */
#ifndef PZ_SOKOBAN_CHILDREN_H
#define PZ_SOKOBAN_CHILDREN_H

#include "sokoban/board/symmetry.h"
#include "sokoban/board/walk_distances.h"
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/solve_context.h"

enum { CACHED_STATES = 1 << 15 };

typedef struct {
    int box, direction; /* of the push or pull */
    int player;
    int moves;       /* from the parent */
    symmetry stored; /* its key is that of its image under this */
    uint32_t hash;
} child;

typedef struct {
    const solve_context *ctx;
    const pz_state_table *states;
    symmetry_group symmetries;
    uint64_t *parent_images; /* the parent's key under each member of that group */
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
                         .parent_images = PZ_NEW(arena, uint64_t, SYMMETRIES * sd->key_words),
                         .visits = PZ_NEW(arena, visit, most),
                         .items = PZ_NEW(arena, child, most),
                         .keys = PZ_NEW(arena, uint64_t, most * sd->key_words)};
    return list->parent_images && list->visits && list->items && list->keys &&
           (!(ctx->parts & USE_SYMMETRY) || pz_find_symmetries(&list->symmetries, arena, sd));
}

static inline uint64_t *child_key(const child_list *list, int index) {
    return list->keys + (size_t)index * list->states->key_words;
}

/* Call this before listing the children of the state with this key. */
static inline void set_parent(child_list *list, const search_direction *sd, const uint64_t *key) {
    for (int i = 0; i < list->symmetries.count; i++) {
        pz_image_of_key(&list->symmetries, sd, list->symmetries.members[i], key,
                        list->parent_images + (size_t)i * sd->key_words);
    }
}

/* pz_make_least_image for a child's key, which is quicker since it starts from the parent's images.
 */
static symmetry make_least_child(const child_list *list, const search_direction *sd, const child *c,
                                 int to, uint64_t *key) {
    uint64_t image[sd->key_words];
    symmetry least = IDENTITY;
    for (int i = 0; i < list->symmetries.count; i++) {
        symmetry member = list->symmetries.members[i];
        const int *image_of = list->symmetries.image_of[member];
        copy_key_moving(sd, image, list->parent_images + (size_t)i * sd->key_words,
                        image_of[c->box], image_of[to], image_of[c->player]);
        least = keep_lesser_key(sd, key, image) ? member : least;
    }
    return least;
}

static inline void add_child(child_list *list, const search_direction *sd,
                             const uint64_t *parent_key, child c) {
    uint64_t *key = child_key(list, list->count);
    int to = sd->board->next[c.box][c.direction];
    copy_key_moving(sd, key, parent_key, c.box, to, c.player);
    child *added = &list->items[list->count++];
    *added = c;
    if (list->symmetries.count > 0) {
        added->stored = make_least_child(list, sd, added, to, key);
    }
    added->hash = state_hash(list->states, key);
    state_prefetch(list->states, added->hash);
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

/* Finds the cells from which a box could be moved, whether or not the player can reach them. */
static inline void find_push_cells(const search_direction *sd, const position *p,
                                   uint64_t *push_cells) {
    const board *b = sd->board;
    DECLARE_CELL_SET(movable, b);
    set_clear(b, push_cells);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int tile = 0; tile < b->tiles; tile++) {
            movable[tile] = boxes_with_room(sd, p->boxes, tile, direction);
        }
        for (int tile = 0; tile < b->tiles; tile++) {
            push_cells[tile] |=
                steps_into(b, movable, tile, sd->pulls ? opposite(direction) : direction, 1);
        }
    }
}

/* Lists the forward children: each is a walk and a push. */
static inline void list_pushes(child_list *list, const uint64_t *parent_key, position *p) {
    const search_direction *sd = &list->ctx->prepared->forward;
    const board *b = sd->board;
    DECLARE_CELL_SET(push_cells, b);
    find_push_cells(sd, p, push_cells);
    int count = walk_distances_to(b, list->ctx->budget, p, push_cells, list->visits);
    list->count = 0;
    for (const visit *v = list->visits; v < list->visits + count; v++) {
        for (unsigned beside = sides_in(b, p->boxes, v->cell); beside; beside &= beside - 1) {
            int direction = __builtin_ctz(beside);
            int box = b->next[v->cell][direction];
            int to = b->next[box][direction];
            if (has(sd->movable[direction], box) && has(p->open, to) &&
                !freezes(list->ctx, sd, p, box, to)) {
                child c = {
                    .box = box, .direction = direction, .player = box, .moves = v->steps + 1};
                add_child(list, sd, parent_key, c);
            }
        }
    }
    prefetch_children(list);
}

/* Lists the backward children that begin with one pull, after which the position is `p`. They
 * differ only in where the player then walks to: a cell that a push could have left him on, or his
 * start. */
static inline void list_walks(child_list *list, const uint64_t *parent_key, const position *p,
                              int box, int direction) {
    const search_direction *sd = &list->ctx->prepared->backward;
    const board *b = sd->board;
    DECLARE_CELL_SET(ends, b);
    find_push_cells(sd, p, ends);
    if (is_subset(b, p->boxes, sd->targets)) {
        set_add(ends, b->player);
        for (int i = 0; i < list->symmetries.count; i++) {
            set_add(ends, list->symmetries.image_of[list->symmetries.members[i]][b->player]);
        }
    }
    int count = walk_distances_to(b, list->ctx->budget, p, ends, list->visits);
    list->count = 0;
    for (const visit *v = list->visits; v < list->visits + count; v++) {
        child c = {.box = box, .direction = direction, .player = v->cell, .moves = 1 + v->steps};
        add_child(list, sd, parent_key, c);
    }
    prefetch_children(list);
}

#endif
