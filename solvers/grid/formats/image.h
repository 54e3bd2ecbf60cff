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

/* An image whose values have got their meanings from the default threshold. */
typedef struct {
    const pz_grid_image *image;
    const double *meaning_of;   /* by value; 0 for a wall */
    const size_t *open_of_grey; /* by grey: how many pixels are open, transparent ones included */
} thresholded_image;

/* Reports an error if some of its open pixels may be meant as walls. In pale_walls.c. */
void pz_check_pale_walls(pz_reader *reader, const thresholded_image *m);

/* ---- Pixels, by their index in reading order ---- */

static inline size_t value_at(const pz_grid_image *image, size_t i) {
    return image->largest > UINT8_MAX ? (size_t)image->pixels[2 * i] << 8 | image->pixels[2 * i + 1]
                                      : image->pixels[i];
}

static inline pz_pos cell_at(const pz_grid_image *image, size_t i) {
    return (pz_pos){(int)(i / image->cols), (int)(i % image->cols)};
}

static inline int grey_of(const pz_grid_image *image, size_t value) {
    return image->palette ? image->palette[value]
                          : (int)((value * UINT8_MAX + image->largest / 2) / image->largest);
}

#endif
