/* A position in the game of Sokoban. */
#ifndef PZ_SOKOBAN_GAME_POSITION_H
#define PZ_SOKOBAN_GAME_POSITION_H

#include <stdint.h>

typedef struct {
    int player;
    uint8_t cells[]; /* as in a level */
} sokoban_position;

#endif
