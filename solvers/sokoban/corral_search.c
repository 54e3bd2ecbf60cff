#include "sokoban/corral_search.h"

#include "core/budget_internal.h"
#include "sokoban/corral.h"
#include "sokoban/freeze.h"

enum { MOST_VISITED = 200, MOST_REMEMBERED = 1 << 21 };

/* A new entry is UNDECIDED. HOPEFUL is also what a search that was too long comes to. */
typedef enum { UNDECIDED, VISITED, HOPEFUL, DEAD } verdict;

typedef struct {
    uint32_t parent;
    verdict verdict;
} fence;

static fence *fence_of(const corral_search *s, uint32_t id) {
    return state_data(&s->fences, id);
}

/* Keeps the boxes that touch `closed`, and those that touch them. */
static void keep_fence(const board *b, position *p, const uint64_t *closed) {
    CELL_SET(inner, b);
    SET_EACH(b, inner, p->boxes[tile] & touching(b, closed, tile))
    uint64_t dropped = 0;
    for (int tile = 0; tile < b->tiles; tile++) {
        uint64_t far =
            p->boxes[tile] ? p->boxes[tile] & ~(inner[tile] | touching(b, inner, tile)) : 0;
        p->boxes[tile] ^= far;
        p->open[tile] ^= far;
        dropped |= far;
    }
    if (dropped) {
        settle_player(b, p, p->player);
    }
}

static verdict visit(corral_search *s, const position *p, uint32_t parent) {
    const way *w = s->way;
    if (set_within(w->board, p->boxes, w->targets)) {
        return HOPEFUL;
    }
    uint64_t key[w->key_words];
    pack_key(w, p->boxes, p->player, key);
    uint32_t id = pz_state_table_enter(&s->fences, key);
    if (id == NO_STATE || fence_of(s, id)->verdict != UNDECIDED) {
        return id == NO_STATE ? HOPEFUL : fence_of(s, id)->verdict;
    }
    bool listed = PZ_APPEND(s->arena, &s->visited, id);
    *fence_of(s, id) = (fence){parent, listed ? VISITED : UNDECIDED};
    return listed && heap_push(s->arena, &s->open,
                               (heap_entry){(uint64_t)set_size(w->board, p->boxes), id})
               ? VISITED
               : HOPEFUL;
}

static verdict try_push(corral_search *s, const position *from, uint32_t parent, int box,
                        int direction) {
    const board *b = s->way->board;
    POSITION(p, b);
    place_boxes(b, &p, from->boxes);
    move_box(&p, box, b->next[box][direction]);
    pz_count_steps(s->arena->budget, 16 + 10 * (size_t)b->tiles);
    if (freezes_dead(s->way, p.boxes, b->next[box][direction])) {
        return DEAD;
    }
    settle_player(b, &p, box);
    CELL_SET(closed, b);
    SET_EACH(b, closed, p.open[tile] & ~p.region[tile])
    keep_fence(b, &p, closed);
    return visit(s, &p, parent);
}

static bool leads_to_hope(corral_search *s, uint32_t id) {
    const way *w = s->way;
    POSITION(p, w->board);
    unpack_key(w, state_key(&s->fences, id), &p);
    pz_flood(w->board, p.open, p.player, p.region);
    CELL_SET(boxes, w->board);
    pz_boxes_to_try(w, &p, false, boxes);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL (
            box, w->board,
            boxes[tile] ? boxes[tile] & within_reach(w, p.boxes, p.region, tile, direction) : 0) {
            if (try_push(s, &p, id, box, direction) == HOPEFUL) {
                return true;
            }
        }
    }
    return !pz_spend(s->arena->budget, 16 * (size_t)w->board->tiles);
}

static bool is_dead(corral_search *s, const position *root) {
    s->open.count = s->visited.count = 0;
    verdict found = visit(s, root, NO_STATE);
    uint32_t last = NO_STATE;
    while (found == VISITED && s->open.count > 0) {
        last = (uint32_t)heap_pop(&s->open).value;
        if (s->visited.count > MOST_VISITED) {
            last = s->visited.items[0];
            found = HOPEFUL;
        } else if (leads_to_hope(s, last)) {
            found = HOPEFUL;
        }
    }
    for (size_t i = 0; i < s->visited.count; i++) {
        fence_of(s, s->visited.items[i])->verdict = found == HOPEFUL ? UNDECIDED : DEAD;
    }
    for (; found == HOPEFUL && last != NO_STATE; last = fence_of(s, last)->parent) {
        fence_of(s, last)->verdict = HOPEFUL;
    }
    return found != HOPEFUL;
}

static bool fence_is_dead(corral_search *s, const position *whole, const uint64_t *closed) {
    const board *b = s->way->board;
    POSITION(p, b);
    place_boxes(b, &p, whole->boxes);
    p.player = whole->player;
    keep_fence(b, &p, closed);
    pz_count_steps(s->arena->budget, 16 + 10 * (size_t)b->tiles);
    return is_dead(s, &p);
}

/* Adds the closed areas that share a box with `area`. False if there are none. */
static bool add_neighbours(const board *b, const position *p, uint64_t *area) {
    CELL_SET(fence_boxes, b);
    CELL_SET(other, b);
    SET_EACH(b, fence_boxes, p->boxes[tile] & touching(b, area, tile))
    bool added = false;
    FOR_EACH_CELL (cell, b, touching(b, fence_boxes, tile) & p->open[tile] & ~p->region[tile]) {
        if (!has(area, cell)) {
            pz_flood(b, p->open, cell, other);
            SET_EACH(b, area, area[tile] | other[tile])
            added = true;
        }
    }
    return added;
}

/* Each corral is tried alone first, as small ones are quick and come up again and again. */
bool pz_has_dead_corral(corral_search *s, const position *p, int moved) {
    const board *b = s->way->board;
    if (!s->fences.slots &&
        !pz_state_table_init(&s->fences, s->arena, s->way->key_words, sizeof(fence))) {
        return false;
    }
    if (s->fences.count > MOST_REMEMBERED) {
        pz_state_table_clear(&s->fences);
    }
    CELL_SET(area, b);
    CELL_SET(all, b);
    SET_EACH(b, all, 0)
    int count = 0;
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        int side = b->next[moved][i % DIRECTIONS];
        int cell = i < DIRECTIONS ? side : b->next[side][(i + 1) % DIRECTIONS];
        if (has(p->open, cell) && !has(p->region, cell) && !has(all, cell)) {
            pz_flood(b, p->open, cell, area);
            SET_EACH(b, all, all[tile] | area[tile])
            count++;
            if (fence_is_dead(s, p, area)) {
                return true;
            }
        }
    }
    return count > 0 && (add_neighbours(b, p, all) || count > 1) && fence_is_dead(s, p, all);
}
