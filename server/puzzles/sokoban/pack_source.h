/* Divides the bytes that a pack came with among its levels, so that it can be written back as it
 * was. Levels are found in a copy that has been decoded and tidied, and perhaps put through a
 * legend. Each of those steps keeps the lines, so the two are matched line by line.
 *
 * The pieces are in the pack's own charset; those of a pack in UTF-16 or UTF-32 are in UTF-8. */
#ifndef PUZZLES_SOKOBAN_PACK_SOURCE_H
#define PUZZLES_SOKOBAN_PACK_SOURCE_H

#include "api/call.h"
#include "puzzled/sokoban_pack.h"

/* Whole lines, in this order. Only the pack's last may lack its line end. */
typedef struct {
    pz_text above, rows, notes;
    pz_text gap; /* the blank lines before the next level */
} level_source_text;

typedef struct {
    pz_text mark, preamble;
    const level_source_text *levels; /* one for each board */
    pz_text line_end;                /* the pack's first */
    bool is_from_xml;                /* the pieces are then made anew, as those of a .sok file */
} pack_source;

/* `pack` is what was found in the call's level text. Returns false if the budget stops it. */
bool find_pack_source(call *c, const pz_sokoban_pack *pack, bool is_from_xml, pack_source *source);

/* All of a call's text body, but for its byte order mark, which goes to `mark`. */
pz_text body_as_sent(const call *c, pz_text *mark);

/* The first line end of a text, or `otherwise` if it has none. */
pz_text line_end_in(pz_text text, pz_text otherwise);

#endif
