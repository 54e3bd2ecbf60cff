/* The characters of a game's text, in which letter case does not count. */
#ifndef PZ_PUZZLESCRIPT_CHARACTERS_H
#define PZ_PUZZLESCRIPT_CHARACTERS_H

#include "puzzlescript/program.h"

/* The code point of one UTF-8 character, in lower case. Unicode's blanks all give a space. */
uint32_t pz_ps_fold_character(pz_text character);

/* Copies UTF-8 text in lower case, with spaces for Unicode's blanks. No byte changes its place. */
void pz_ps_fold_text(pz_text text, char *folded);

/* The size in bytes of the name that starts a text: its letters, digits and underscores. */
size_t pz_ps_name_size(pz_text text);

/* The glyph that a character stands for in a level; NULL if there is none. */
const ps_glyph *pz_ps_find_glyph(const pz_puzzlescript *game, pz_text character);

#endif
