/* Paints paths and text into an image, with smooth edges. FreeType finds how much of each pixel a
 * shape covers; it needs few other libraries, and takes its memory from the canvas's budget. A
 * failure is noted in the canvas. */
#ifndef DRAWING_PAINTER_H
#define DRAWING_PAINTER_H

#include "drawing/png_file.h"

/* From units to pixels. */
typedef struct {
    point origin;
    double scale;
} placement;

static inline point in_pixels(placement place, point at) {
    return (point){place.origin.x + place.scale * at.x, place.origin.y + place.scale * at.y};
}

typedef struct painter painter;

/* It lasts as long as the budget. NULL on failure. */
painter *new_painter(canvas *c, rgb_image image);

void paint_path(painter *p, placement place, const char *data, const shape_style *style);

/* Sets the characters from left to right, in the built-in font. One that it lacks is a box. */
void paint_text(painter *p, placement place, point at, pz_text text, const text_style *style);

#endif
