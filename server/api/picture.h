/* What the four puzzles' pictures share. In SVG a cell is 10 units square. */
#ifndef API_PICTURE_H
#define API_PICTURE_H

#include "api/puzzle.h"

typedef enum { AS_SVG, AS_ANSI, AS_TEXT } picture_format;

struct picture {
    call *call;
    buffer *out;
    picture_format format;
    pz_text title;
    const char *style; /* in ANSI: the one that is on */
    size_t steps;      /* of the animation */
};

enum { MAX_DRAWN_CELLS = 1 << 20, MAX_DRAWN_STEPS = 100000 };

/* Writes the title, and opens the SVG. Refuses a picture that is past the limits. */
bool begin_picture(picture *p, pz_pos size, size_t steps);

/* Every long loop asks this. A picture that was cut short is never sent. */
bool picture_spend(picture *p, size_t steps);
enum { CELL_STEPS = 8, FORMAT_STEPS = 96 };

/* Text and ANSI. `style` is the parameters of an SGR code, or NULL. */
void put_cell(picture *p, const char *text, const char *style);
void end_line(picture *p);

/* One path of all the cells that `test` is true of. */
typedef bool cell_test(const void *context, pz_pos cell);
void fill_cells(picture *p, pz_pos size, cell_test *test, const void *context,
                const char *attributes);

/* Opens a group whose origin is the middle of a cell. Close it with "</g>". */
void begin_piece(picture *p, pz_pos cell);

/* Moves the open piece. A keyframe says where it is after so many steps; between two it glides. */
typedef struct {
    double step, row, col;
} keyframe;
void animate_piece(picture *p, const keyframe *frames, size_t count);

/* The same for a piece that takes every step. */
bool animate_walk(picture *p, const pz_pos *cells, size_t count);

/* Changes an attribute of the open element from one value to another, during the given step. */
void animate_change(picture *p, const char *attribute, const char *before, const char *after,
                    size_t step);

/* The cells that LURD letters visit, `start` included. NULL when the budget refuses. */
const pz_pos *walk_of(picture *p, pz_pos start, const char *letters, size_t count);

bool draw_sokoban(picture *p, const void *puzzle, const user_solution *a);
bool draw_grid(picture *p, const void *puzzle, const user_solution *a);
bool draw_pacman(picture *p, const void *puzzle, const user_solution *a);
bool draw_frogs(picture *p, const void *puzzle, const user_solution *a);

#endif
