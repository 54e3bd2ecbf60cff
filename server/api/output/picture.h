/* A picture for the operation `render`, as each puzzle's `draw` hook gets it: a canvas for SVG and
 * PNG, or text for a terminal. */
#ifndef API_PICTURE_H
#define API_PICTURE_H

#include "api/puzzle.h"
#include "drawing/cell_drawing.h"

typedef enum { AS_SVG, AS_PNG, AS_ANSI, AS_TEXT } picture_format;

struct picture {
    call *call;
    buffer *out;
    picture_format format;
    pz_text title;
    const char *style; /* in ANSI: the SGR parameters that are in force */
    canvas canvas;     /* in SVG and PNG */
};

static inline bool is_on_canvas(const picture *p) {
    return p->format == AS_SVG || p->format == AS_PNG;
}

enum { MAX_DRAWN_CELLS = 1 << 20, MAX_DRAWN_STEPS = 100000 };

/* Writes the title, or begins the canvas. Refuses a picture that is past the limits. */
bool begin_picture(picture *p, pz_pos size, size_t steps);

/* False if the picture was cut short. */
bool end_picture(picture *p);

/* Counts work against the budget, in every long loop. False if the drawing must stop; a picture
 * that was cut short is never sent. The constants are the steps of one cell and of one printf. */
bool picture_spend(picture *p, size_t steps);
enum { CELL_STEPS = 8, FORMAT_STEPS = 96 };

/* Write a cell, and end a row, of a picture in text. `style` is the parameters of an SGR code, or
 * NULL. */
void put_cell(picture *p, const char *text, const char *style);
void end_line(picture *p);

/* The cells that LURD letters visit, `start` included. NULL when the budget refuses. */
const pz_pos *walk_of(picture *p, pz_pos start, const char *letters, size_t count);

#endif
