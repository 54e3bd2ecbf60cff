/* Remembers compiled games, by their text and by the client that sent it, so that no client can
 * tell from a reply's speed what another has sent. All threads share one cache. When it is full,
 * the game that was used least recently is dropped, and freed once no call uses it. */
#ifndef PUZZLES_GAME_CACHE_H
#define PUZZLES_GAME_CACHE_H

#include "api/call.h"
#include "puzzled/puzzlescript.h"

typedef struct {
    digest key; /* of the client and the text */
    const pz_puzzlescript *game;
    pz_faults warnings;
} compiled_game;

/* The descriptor's `create_state` and `free_state`. */
void *game_cache_new(const api_service *service);
void game_cache_free(void *state);

/* Finds the game, or compiles it within the call's time. The caller holds it until
 * release_compiled_game. On failure it returns NULL, and the game's errors are in the call. */
const compiled_game *hold_compiled_game(call *c, pz_text text);
void release_compiled_game(const compiled_game *game);

#endif
