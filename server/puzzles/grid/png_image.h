/* Decodes a PNG image with libpng, for the library to read. It is here and not in the library so
 * that programs which link the library need no libpng. */
#ifndef PUZZLES_GRID_PNG_IMAGE_H
#define PUZZLES_GRID_PNG_IMAGE_H

#include "puzzled/grid_formats.h"

bool is_png(pz_text file);

/* How colours become greys. */
typedef enum {
    AS_PEOPLE_SEE, /* by their luma; a pixel is transparent if mostly so, or a wall's faint edge */
    AS_ROS_READS   /* by the mean of red, green and blue; a pixel is transparent unless it is opaque
                    */
} png_greys;

/* The pixels keep the file's own values: indices into a palette, or greys of any depth. A colour
 * becomes a grey, and a pixel with an alpha channel is laid on white. One that is then darker than
 * `threshold`, which is as in pz_grid_file_options, counts as opaque. An image past the limit on
 * cells gets only its size, for the library to refuse. Returns false on failure, with an error in
 * the report unless the budget stopped it. */
bool decode_png(pz_budget *budget, pz_text file, png_greys greys, int64_t threshold,
                pz_grid_image *image, pz_report *report);

#endif
