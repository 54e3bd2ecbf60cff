/* Applies a legend to a text whose rows can be translated one at a time. */
#ifndef PZ_TEXT_LEGEND_LINES_H
#define PZ_TEXT_LEGEND_LINES_H

#include "text/legends/legend_table.h"

/* Writes a line in the puzzle's own symbols, and returns its end; NULL if the line is no row. */
typedef char *row_translator(pz_budget *budget, const legend_table *legend, pz_text line,
                             char *out);

/* Replaces `text` by a copy with its rows translated, and its other lines as they are. A row grows
 * to at most `growth` times its size. Returns false on failure. */
bool pz_translate_lines(pz_reader *reader, pz_text *text, pz_legend legend,
                        const legend_vocabulary *vocabulary, size_t growth,
                        row_translator *translate);

#endif
