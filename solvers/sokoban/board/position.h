/* A position (the boxes and the player) as the engines work on it, and the packed key under
 * which their state tables store it. A key has one bit for each live square, and the player's
 * cell in the top bits of its last word. */
#ifndef PZ_SOKOBAN_POSITION_H
#define PZ_SOKOBAN_POSITION_H

#include "core/state_table.h"
#include "sokoban/board/search_direction.h"

typedef struct {
    uint64_t *boxes;
    uint64_t *open;   /* the floor without the boxes */
    uint64_t *region; /* the cells that the player can walk to; set only by a flood fill */
    int player;
} position;

/* The number of words that the three sets of a position need. */
static inline size_t position_words(const board *b) {
    return 3 * set_words(b);
}

/* A position whose sets are stored in `words`, usually an array on the stack. Its cells are not
 * initialised. */
static inline position position_in(const board *b, uint64_t *words) {
    size_t size = set_words(b);
    words[size - 1] = words[2 * size - 1] = words[3 * size - 1] = 0;
    return (position){words, words + size, words + 2 * size, NO_CELL};
}

/* Declares such a position on the stack. */
#define DECLARE_POSITION(name, b)                                                                  \
    uint64_t name##_words[position_words(b)];                                                      \
    position name = position_in(b, name##_words)

/* Sets the position's boxes, and its open cells to match. */
static inline void place_boxes(const board *b, position *p, const uint64_t *boxes) {
    set_copy(b, p->boxes, boxes);
    set_difference(b, p->open, b->floor, boxes);
}

/* Adds a box on an empty cell, or removes the box that is there. */
static inline void flip_box(position *p, int cell) {
    set_flip(p->boxes, cell);
    set_flip(p->open, cell);
}

static inline void move_box(position *p, int from, int to) {
    flip_box(p, from);
    flip_box(p, to);
}

/* Finds the region of a player on the cell `player`, and moves him to its lowest-numbered cell.
 * Positions that differ only by a walk then have one key. This preserves the fewest pushes, but
 * not the fewest moves. */
static inline void normalise_player(const board *b, position *p, int player) {
    pz_flood(b, p->open, player, p->region);
    p->player = first_cell(b, p->region);
}

/* Whether a search in this direction has reached its end. `p` needs its region. */
static inline bool is_finished(const search_direction *sd, const position *p) {
    int end = sd->pulls ? sd->board->player : sd->board->finish;
    return is_subset(sd->board, p->boxes, sd->targets) && (end == NO_CELL || has(p->region, end));
}

/* Flips the key's bit for the cell `box`, which must be live. */
static inline void key_flip(const search_direction *sd, uint64_t *key, int box) {
    set_flip(key, sd->square_of[box]);
}

static inline int key_player(const search_direction *sd, const uint64_t *key) {
    return (int)(key[sd->key_words - 1] >> sd->player_shift);
}

/* Makes `key` the parent's, with one box moved and the player elsewhere. */
static inline void copy_key_moving(const search_direction *sd, uint64_t *key,
                                   const uint64_t *parent, int from, int to, int player) {
    size_t last = sd->key_words - 1;
    for (size_t word = 0; word <= last; word++) {
        key[word] =
            parent[word] ^
            (word < last ? 0 : (uint64_t)(key_player(sd, parent) ^ player) << sd->player_shift);
    }
    key_flip(sd, key, from);
    key_flip(sd, key, to);
}

/* Writes the key of a position. */
static inline void pack_key(const search_direction *sd, const uint64_t *boxes, int player,
                            uint64_t *key) {
    for (size_t word = 0, words = sd->key_words; word < words; word++) {
        key[word] = word + 1 < words ? 0 : (uint64_t)player << sd->player_shift;
    }
    FOR_EACH_CELL (box, sd->board, boxes) {
        key_flip(sd, key, box);
    }
}

/* Sets `p` from a key, except for its region. */
static inline void unpack_key(const search_direction *sd, const uint64_t *key, position *p) {
    const board *b = sd->board;
    set_clear(b, p->boxes);
    p->player = key_player(sd, key);
    for (size_t word = 0, words = sd->key_words; word < words; word++) {
        uint64_t squares =
            key[word] ^ (word + 1 < words ? 0 : (uint64_t)p->player << sd->player_shift);
        for (; squares; squares &= squares - 1) {
            set_add(p->boxes, sd->cell_of[word * 64 + (size_t)__builtin_ctzll(squares)]);
        }
    }
    set_difference(b, p->open, b->floor, p->boxes);
}

/* Sets all of `p` from a key. */
static inline void unpack_with_region(const search_direction *sd, const uint64_t *key,
                                      position *p) {
    unpack_key(sd, key, p);
    pz_flood(sd->board, p->open, p->player, p->region);
}

/* Calls `visit` with each position from which a search in this direction starts: the level's
 * start when pushing, and the solved level with the player in each of its regions when pulling.
 * Stops and returns false as soon as `visit` does. */
typedef bool start_visitor(void *context, position *start);
bool pz_visit_starts(const search_direction *sd, start_visitor *visit, void *context);

#endif
