/* The parts of beam.h that are the same for every puzzle: ranking a layer's candidates, dropping
 * positions seen lately, and the links from which a solution is traced back. */
#ifndef PZ_SEARCH_BEAM_SELECTION_H
#define PZ_SEARCH_BEAM_SELECTION_H

#include "search/incumbent.h"

enum { BEAM_MAX_INDEX = (1 << 24) - 1 };

/* How a position was reached: by a move from a member of the layer before. */
typedef struct {
    unsigned parent : 24;
    unsigned move : 8;
} beam_link;

typedef struct {
    beam_link link;
    int score;
} beam_candidate;

typedef PZ_ARRAY(beam_candidate) beam_candidates;

typedef struct {
    pz_arena *arena;
    beam_candidates candidates;
    PZ_ARRAY(beam_link) ranked;   /* the candidates' links, lowest score first */
    beam_link *new_links;         /* of the layer that is being filled */
    PZ_ARRAY(beam_link *) layers; /* the links of each finished layer */
    uint32_t *recent;             /* hashes of positions; a new one overwrites an old one */
    size_t recent_mask;
} beam_selection;

/* Each of these four returns false when the budget stops it. */

/* Allocates for a beam of this width. */
bool pz_beam_selection_init(beam_selection *selection, pz_arena *arena, size_t width);

/* Fills `ranked` from `candidates`. */
bool pz_beam_rank(beam_selection *selection);

/* Finishes a layer, whose links are the first `count` of `new_links`. */
bool pz_beam_keep_links(beam_selection *selection, size_t count);

/* Offers the solution whose last move is `link`, from the last finished layer. */
bool pz_beam_offer_path(const beam_selection *selection, beam_link link, int cost,
                        pz_incumbent *best);

/* Notes a position's hash, and returns whether it has not been seen lately. */
static inline bool beam_is_new(beam_selection *selection, uint64_t hash) {
    uint32_t *slot = &selection->recent[hash & selection->recent_mask];
    uint32_t check = (uint32_t)(hash >> 32);
    bool is_new = *slot != check;
    *slot = check;
    return is_new;
}

#endif
