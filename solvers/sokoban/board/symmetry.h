/* The rotations and reflections that leave a level as it is. Positions that are images of each
 * other under them are equally far from the start and from the end, so the two-sided searches store
 * only the image with the least key. That divides their work by up to 8. */
#ifndef PZ_SOKOBAN_SYMMETRY_H
#define PZ_SOKOBAN_SYMMETRY_H

#include "sokoban/board/position.h"

/* One of the 8 symmetries of a square. With the MIRRORED bit it first swaps up and down. Then it
 * turns clockwise by the number of quarters in its two low bits. */
typedef unsigned symmetry;
enum { IDENTITY = 0, MIRRORED = 4, SYMMETRIES = 8 };

/* The symmetry that does `first`, and then `second`. */
static inline symmetry composed(symmetry first, symmetry second) {
    unsigned quarters = (second & MIRRORED ? second - first : second + first) % DIRECTIONS;
    return ((first ^ second) & MIRRORED) | quarters;
}

static inline symmetry inverse_of(symmetry s) {
    return s & MIRRORED ? s : (DIRECTIONS - s) % DIRECTIONS;
}

/* The symmetries of one level. Zeroed, it has none. */
typedef struct {
    int count; /* of the members; the identity is not one of them */
    symmetry members[SYMMETRIES - 1];
    const int *image_of[SYMMETRIES]; /* by member, and then by floor cell */
} symmetry_group;

/* Finds the symmetries that keep the floor, the goals and the start's boxes. They may move the
 * player's start, but not to the other side of a box that cuts the floor in two, since the dead
 * squares depend on that side. False if there is no memory. */
bool pz_find_symmetries(symmetry_group *group, pz_arena *arena, const search_direction *sd);

/* The images of a floor cell, numbered from 0 to the group's `count`. The first is the cell. */
static inline int image_number(const symmetry_group *group, int number, int cell) {
    return number == 0 ? cell : group->image_of[group->members[number - 1]][cell];
}

/* Sets `image` to the image of a key under the identity or a member of the group. */
void pz_image_of_key(const symmetry_group *group, const search_direction *sd, symmetry s,
                     const uint64_t *key, uint64_t *image);

/* Sets `least` to `other` if that is less. True if it is. */
static inline bool keep_lesser_key(const search_direction *sd, uint64_t *least,
                                   const uint64_t *other) {
    size_t word = 0;
    while (word + 1 < sd->key_words && other[word] == least[word]) {
        word++;
    }
    if (other[word] >= least[word]) {
        return false;
    }
    for (; word < sd->key_words; word++) {
        least[word] = other[word];
    }
    return true;
}

#endif
