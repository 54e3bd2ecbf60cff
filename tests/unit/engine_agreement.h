/* Holds the fast PuzzleScript engine against the plain one, on random play. */
#ifndef ENGINE_AGREEMENT_H
#define ENGINE_AGREEMENT_H

#include "core/random.h"
#include "puzzled/puzzlescript.h"

typedef struct {
    bool reduces;
    size_t lanes;
    size_t positions; /* the most that are played at once */
    int presses;      /* in a row */
} agreement_trial;

typedef struct {
    const char *fault; /* NULL if the engines agree */
    size_t compared;   /* key presses */
    bool gave_up;
} agreement;

/* Presses every key in both engines, from `start` and then from a random choice of the results. */
agreement compare_engines(pz_budget *budget, const pz_puzzlescript_level *level, const void *start,
                          agreement_trial trial, pz_random *random);

#endif
