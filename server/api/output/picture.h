/* Drawing tools for the operation `render`: titles, cells, pieces and their animation, in SVG or as
 * text for a terminal. Each puzzle's `draw` hook calls them. In SVG a cell is 10 units square. */
#ifndef API_PICTURE_H
#define API_PICTURE_H

#include "api/puzzle.h"

typedef enum { AS_SVG, AS_ANSI, AS_TEXT } picture_format;

struct picture {
    call *call;
    buffer *out;
    picture_format format;
    pz_text title;
    const char *style; /* in ANSI: the SGR parameters that are in force */
    size_t steps;      /* of the animation */
};

enum { MAX_DRAWN_CELLS = 1 << 20, MAX_DRAWN_STEPS = 100000 };

/* Writes the title, and opens the SVG. Refuses a picture that is past the limits. */
bool begin_picture(picture *p, pz_pos size, size_t steps);

/* Counts work against the budget, in every long loop. False if the drawing must stop; a picture
 * that was cut short is never sent. The constants are the steps of one cell and of one printf. */
bool picture_spend(picture *p, size_t steps);
enum { CELL_STEPS = 8, FORMAT_STEPS = 96 };

/* Write a cell, and end a row, of a picture in text. `style` is the parameters of an SGR code, or
 * NULL. */
void put_cell(picture *p, const char *text, const char *style);
void end_line(picture *p);

/* Writes one SVG path that covers all the cells for which `test` is true. */
typedef bool cell_test(const void *context, pz_pos cell);
void fill_cells(picture *p, pz_pos size, cell_test *test, const void *context,
                const char *attributes);

/* Opens the SVG group of a piece, such as a box. Its origin is the middle of the cell. Close it
 * with "</g>". */
void begin_piece(picture *p, pz_pos cell);

/* Animates the piece whose group is open. A keyframe says where it is after so many steps, and it
 * moves smoothly from one keyframe to the next. */
typedef struct {
    double step, row, col;
} keyframe;
void animate_piece(picture *p, const keyframe *frames, size_t count);

/* The same for a piece that is on `cells[i]` after i steps. */
bool animate_walk(picture *p, const pz_pos *cells, size_t count);

/* Changes an attribute of the open element from one value to another, during the given step. */
void animate_change(picture *p, const char *attribute, const char *before, const char *after,
                    size_t step);

/* The cells that LURD letters visit, `start` included. NULL when the budget refuses. */
const pz_pos *walk_of(picture *p, pz_pos start, const char *letters, size_t count);

#endif
