/* Writes a Sokoban batch as a .sok file: the pack that was sent, with the new solutions added. The
 * descriptor offers it as its `pack_format`. */
#ifndef PUZZLES_SOKOBAN_PACK_WRITER_H
#define PUZZLES_SOKOBAN_PACK_WRITER_H

#include "api/operation.h"

extern const batch_format SOK_FORMAT;

#endif
