/* Legends, for puzzles that are written in another alphabet than ours: a mask in which 0 is free,
 * a level with X for its walls, or a matrix of integers. A legend is laid over the usual reading,
 * so a symbol that it does not name keeps its usual meaning, unless the legend has a default.
 * Programs apply one to the text of a Sokoban level or a Pac-Man map before they read it; for grids
 * it is one of the options in grid_formats.h.
 *
 * A legend that is itself wrong gives an error with the code "bad_legend". */
#ifndef PUZZLED_LEGEND_H
#define PUZZLED_LEGEND_H

#include "puzzled/sokoban.h"

PZ_BEGIN_DECLS

#define PZ_LEGEND_MAX_ENTRIES 256

typedef struct {
    /* One character, or a number, which matches however it is spelt. For grids, any word too.
     * For Sokoban and Pac-Man "" has no effect here: see `missing_cells` in pz_read_options.
     * NULL makes the entry the default: the meaning of every symbol that no other entry names. */
    const char *symbol;
    /* For grids, a cost, wall, start or goal. The last two cost 1.
     * For Sokoban: wall, floor, box, goal, box_on_goal, player or player_on_goal.
     * For Pac-Man: wall, floor, player, bean or prop. */
    const char *meaning;
} pz_legend_entry;

typedef struct {
    const pz_legend_entry *entries;
    size_t count;
} pz_legend;

/* Splits a legend that is written on one line, such as "0:1,1:wall". Returns false on failure. */
bool pz_legend_read(pz_budget *budget, pz_text text, pz_legend *legend, pz_report *report);

/* Each replaces `text` by a copy in which the rows of every board are in the puzzle's own
 * characters. Titles, comments and line numbers stay as they are. Rows may be characters, or
 * numbers between commas or blanks. Returns false on failure. */
bool pz_sokoban_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend,
                             pz_notation notation, const pz_read_options *options,
                             pz_report *report);
bool pz_pacman_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend,
                            const pz_read_options *options, pz_report *report);

/* The same for tiles, where a symbol may be a word and means a number or "blank"; and for frogs,
 * where it means a letter or "empty". */
bool pz_tiles_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend, pz_report *report);
bool pz_frogs_apply_legend(pz_budget *budget, pz_text *text, pz_legend legend, pz_report *report);

PZ_END_DECLS

#endif
