/* Reads a board that pz_sokoban_find or pz_pacman_find has found, together with the text around
 * it. A program that walks through a collection should prefer these to the *_read_board functions,
 * which see only the rows: these also warn of a line that touches the board and may be a mistyped
 * row of it.
 *
 * `text` is the one that was searched, and must have been through pz_text_tidy before the search,
 * so that the boards point into it. If the board lies elsewhere, only its rows are read. */
#ifndef PUZZLED_FOUND_BOARDS_H
#define PUZZLED_FOUND_BOARDS_H

#include "puzzled/pacman.h"
#include "puzzled/sokoban.h"

PZ_BEGIN_DECLS

/* Each returns NULL on failure. */
const pz_sokoban_level *pz_sokoban_read_found(pz_budget *budget, pz_text text,
                                              const pz_board_text *board, pz_notation notation,
                                              const pz_read_options *options, pz_report *report);
const pz_pacman_map *pz_pacman_read_found(pz_budget *budget, pz_text text,
                                          const pz_board_text *board,
                                          const pz_read_options *options, pz_report *report);

PZ_END_DECLS

#endif
