/* A position, and its key in a state table: a bit for each live square, and the player's cell in
 * the top bits of the last word. */
#ifndef PZ_SOKOBAN_POSITION_H
#define PZ_SOKOBAN_POSITION_H

#include "core/state_table.h"
#include "sokoban/way.h"

typedef struct {
    uint64_t *boxes;
    uint64_t *open;   /* the floor without them */
    uint64_t *region; /* what the player can walk to, where that has been worked out */
    int player;
} position;

/* A position on the stack. */
#define POSITION(name, b)                                                                          \
    CELL_SET(name##_boxes, b);                                                                     \
    CELL_SET(name##_open, b);                                                                      \
    CELL_SET(name##_region, b);                                                                    \
    position name = {name##_boxes, name##_open, name##_region, NO_CELL}

static inline void place_boxes(const board *b, position *p, const uint64_t *boxes) {
    SET_EACH(b, p->boxes, boxes[tile])
    SET_EACH(b, p->open, b->floor[tile] & ~boxes[tile])
}

static inline void flip_box(position *p, int cell) {
    set_flip(p->boxes, cell);
    set_flip(p->open, cell);
}

static inline void move_box(position *p, int from, int to) {
    flip_box(p, from);
    flip_box(p, to);
}

/* Where only pushes count, the player is as well off anywhere in his region, so its first cell
 * stands for them all. Keeps the least pushes, but not the least moves. */
static inline void settle_player(const board *b, position *p, int player) {
    pz_flood(b, p->open, player, p->region);
    p->player = first_cell(b, p->region);
}

static inline bool is_finished(const way *w, const position *p) {
    return set_within(w->board, p->boxes, w->targets) &&
           (!w->pulls || has(p->region, w->board->player));
}

static inline void key_flip(const way *w, uint64_t *key, int box) {
    set_flip(key, w->square_of[box]);
}

static inline int key_player(const way *w, const uint64_t *key) {
    return (int)(key[w->key_words - 1] >> w->player_shift);
}

/* Makes `key` the parent's, with one box moved and the player elsewhere. */
static inline void copy_key_moving(const way *w, uint64_t *key, const uint64_t *parent, int from,
                                   int to, int player) {
    size_t last = w->key_words - 1;
    for (size_t word = 0; word <= last; word++) {
        key[word] =
            parent[word] ^
            (word < last ? 0 : (uint64_t)(key_player(w, parent) ^ player) << w->player_shift);
    }
    key_flip(w, key, from);
    key_flip(w, key, to);
}

static inline void pack_key(const way *w, const uint64_t *boxes, int player, uint64_t *key) {
    for (size_t word = 0, words = w->key_words; word < words; word++) {
        key[word] = word + 1 < words ? 0 : (uint64_t)player << w->player_shift;
    }
    FOR_EACH_CELL (box, w->board, boxes[tile]) {
        key_flip(w, key, box);
    }
}

/* Sets all but the region. */
static inline void unpack_key(const way *w, const uint64_t *key, position *p) {
    const board *b = w->board;
    SET_EACH(b, p->boxes, 0)
    p->player = key_player(w, key);
    for (size_t word = 0, words = w->key_words; word < words; word++) {
        uint64_t squares =
            key[word] ^ (word + 1 < words ? 0 : (uint64_t)p->player << w->player_shift);
        for (; squares; squares &= squares - 1) {
            set_add(p->boxes, w->cell_of[word * 64 + (size_t)__builtin_ctzll(squares)]);
        }
    }
    SET_EACH(b, p->open, b->floor[tile] & ~p->boxes[tile])
}

/* Calls `visit` with each position that a way can start from, until it returns false. Pulls can
 * start with the player in any region. */
typedef bool start_visitor(void *context, position *start);
bool pz_each_start(const way *w, start_visitor *visit, void *context);

#endif
