/* The operation `generate` for PuzzleScript: its template, and the objects to shuffle. */
#ifndef PUZZLES_PUZZLESCRIPT_GENERATOR_H
#define PUZZLES_PUZZLESCRIPT_GENERATOR_H

#include "api/generator.h"
#include "api/puzzle.h"

extern const generator_descriptor PUZZLESCRIPT_GENERATOR;

#endif
