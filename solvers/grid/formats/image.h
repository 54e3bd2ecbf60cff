/* Turns the pixels of an image into costs, whatever its file's format was. A pixel has the meaning
 * that the legend gives its value; else it is a wall if it is darker than the threshold, and costs
 * 1 if not. */
#ifndef PZ_GRID_FORMATS_IMAGE_H
#define PZ_GRID_FORMATS_IMAGE_H

#include "grid/formats/formats.h"

/* `builder` has been begun with the image's size. Returns NULL on failure. */
const pz_grid *pz_read_pixels(grid_reader *r, const pz_grid_image *image, pz_grid_builder *builder);

/* Reports a pixel whose value is over the largest that the image may have. */
void pz_refuse_pixel(pz_reader *reader, pz_pos cell, size_t value, size_t largest);

#endif
