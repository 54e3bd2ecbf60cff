/* Decodes a PNG image with libpng, for grid_input.c. The result is a PGM image, which the library
 * reads, so that `threshold` and `legend` work alike on both. It is here and not in the library so
 * that programs which link the library need no libpng. */
#ifndef PUZZLES_GRID_PNG_IMAGE_H
#define PUZZLES_GRID_PNG_IMAGE_H

#include "puzzled/text.h"

bool is_png(pz_text file);

/* Replaces `file` by the same image in 8-bit grey PGM. A colour becomes its luma, and transparent
 * pixels are laid on white. An image past the limit on cells becomes just a header, for the library
 * to refuse. Returns false on failure, with an error in the report unless the budget stopped it. */
bool convert_png(pz_budget *budget, pz_text *file, bool strict, pz_report *report);

#endif
