/* The steps of the searches that count moves. A state is the boxes and the player's exact cell just
 * after a push. Forward, a step is a walk and a push; backward it is a pull and a walk. Only dead
 * positions are pruned, since the order of the pushes decides the walking. */
#ifndef PZ_SOKOBAN_WALKS_H
#define PZ_SOKOBAN_WALKS_H

#include "sokoban/board/find_walks.h"
#include "sokoban/engines/two_sided/two_sided.h"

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

/* A `find_starts` hook: the player's start, or the cells where the last push may leave him. */
static inline void find_exact_starts(const search_direction *sd, position *p, uint64_t *cells) {
    if (sd->pulls) {
        find_push_cells(sd, p, cells);
    } else {
        set_clear(sd->board, cells);
        set_add(cells, sd->board->player);
    }
}

/* A `make_keys` hook, for the player's exact cell. */
static inline void make_exact_keys(child_list *list, position *parent) {
    (void)parent;
    const search_direction *sd = &list->ctx->prepared->forward;
    const symmetry_group *group = &list->symmetries;
    uint64_t image[sd->key_words];
    for (int i = 0; i < list->count; i++) {
        child *c = &list->items[i];
        key_of_image(list, c, 0, c->player, child_key(list, i));
        for (int number = 1; number <= group->count; number++) {
            key_of_image(list, c, number, image_number(group, number, c->player), image);
            if (keep_lesser_key(sd, child_key(list, i), image)) {
                c->stored = group->members[number - 1];
            }
        }
        hash_child(list, i);
    }
    prefetch_children(list);
}

/* Lists the forward children. */
static inline void list_pushes(child_list *list, position *p) {
    const search_direction *sd = &list->ctx->prepared->forward;
    const board *b = sd->board;
    DECLARE_CELL_SET(push_cells, b);
    find_push_cells(sd, p, push_cells);
    int count = find_walks(b, list->ctx->budget, p, push_cells, list->visits);
    list->count = 0;
    for (const visit *v = list->visits; v < list->visits + count; v++) {
        for (unsigned beside = sides_in(b, p->boxes, v->cell); beside; beside &= beside - 1) {
            int direction = __builtin_ctz(beside);
            int box = b->next[v->cell][direction];
            int to = b->next[box][direction];
            if (has(sd->movable[direction], box) && has(p->open, to) &&
                !freezes(list->ctx, sd, p, box, to)) {
                list->items[list->count++] =
                    (child){box, to, direction, .player = box, .moves = v->steps + 1};
            }
        }
    }
}

/* Lists the backward children that begin with one pull, after which the position is `p`. They
 * differ only in where the player then walks to: a cell that a push could have left him on, or his
 * start. */
static inline void list_walks(child_list *list, const position *p, int box, int direction) {
    const search_direction *sd = &list->ctx->prepared->backward;
    const board *b = sd->board;
    DECLARE_CELL_SET(ends, b);
    find_push_cells(sd, p, ends);
    for (int i = 0; i <= list->symmetries.count && is_subset(b, p->boxes, sd->targets); i++) {
        set_add(ends, image_number(&list->symmetries, i, b->player));
    }
    list->count = find_walks(b, list->ctx->budget, p, ends, list->visits);
    for (int i = 0; i < list->count; i++) {
        visit v = list->visits[i];
        list->items[i] = (child){box, b->next[box][direction], direction, .player = v.cell,
                                 .moves = 1 + v.steps};
    }
}

/* Lists the backward children a pull at a time, and calls `reach` for each list with the position
 * after that pull. False as soon as that is. */
static inline bool for_each_pull(two_sided *s, position *p,
                                 bool (*reach)(two_sided *s, position *pulled)) {
    const search_direction *sd = &s->ctx->prepared->backward;
    const board *b = sd->board;
    int push_cell = p->player;
    for (unsigned beside = sides_in(b, p->boxes, push_cell); beside; beside &= beside - 1) {
        int direction = opposite(__builtin_ctz(beside));
        int box = b->next[push_cell][opposite(direction)];
        p->player = b->next[push_cell][direction];
        if (!has(sd->movable[direction], box) || !has(p->open, p->player) ||
            freezes(s->ctx, sd, p, box, push_cell)) {
            continue;
        }
        move_box(p, box, push_cell);
        list_walks(&s->children, p, box, direction);
        if (!reach(s, p)) {
            return false;
        }
        move_box(p, push_cell, box);
    }
    return true;
}

#endif
