/* Declares Sokoban's descriptor and its own operations. */
#ifndef PUZZLES_SOKOBAN_SOKOBAN_DESCRIPTOR_H
#define PUZZLES_SOKOBAN_SOKOBAN_DESCRIPTOR_H

#include "api/puzzle.h"
#include "puzzles/sokoban/sokoban_puzzle.h"

extern const puzzle_descriptor SOKOBAN;

extern const operation OPTIMIZE, ANALYZE_LEVEL, CONVERT, LIST_MAPS, GET_MAP;

#endif
