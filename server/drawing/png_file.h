/* Writes PNG files with libpng, under the budget of the buffer that gets them. Each function
 * returns false if that budget stops it. */
#ifndef DRAWING_PNG_FILE_H
#define DRAWING_PNG_FILE_H

#include "drawing/canvas.h"

enum { RGB_BYTES = 3 };

typedef struct {
    int width, height;
    uint8_t *pixels; /* row after row, each as red, green and blue */
} rgb_image;

/* The title, in UTF-8, is stored in the file as text. */
bool write_rgb_png(buffer *out, const rgb_image *image, pz_text title);

bool write_indexed_png(buffer *out, const indexed_image *image);

#endif
