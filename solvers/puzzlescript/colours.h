/* The colours of sprites: hexadecimal codes, and names in one of the language's palettes. */
#ifndef PZ_PUZZLESCRIPT_COLOURS_H
#define PZ_PUZZLESCRIPT_COLOURS_H

#include "puzzled/common.h"

enum { PS_DEFAULT_PALETTE = 3 };

/* The palette with this name or number, in lower case; -1 if there is none. */
int pz_ps_find_palette(pz_text name);

/* Takes a colour in lower case off the start of `rest`, as 0xRRGGBBAA or 0 for "transparent". */
bool pz_ps_take_colour(pz_text *rest, int palette, uint32_t *colour);

#endif
