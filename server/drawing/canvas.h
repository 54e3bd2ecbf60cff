/* Describes a picture of a board once, for SVG and for PNG: shapes, text and images, in groups that
 * may move or fade as a solution is played. SVG plays that; PNG shows how it ends.
 *
 * A cell is 10 units square, x goes right and y down. All work and memory count against the
 * canvas's budget. After a failure nothing more is drawn, and end_canvas returns false. */
#ifndef DRAWING_CANVAS_H
#define DRAWING_CANVAS_H

#include "base/buffer.h"

enum { CELL_UNITS = 10 };

/* 0xRRGGBBAA. So 0 draws nothing. */
typedef uint32_t colour;

#define BACKGROUND 0x171C28FFU
#define BLACK 0x000000FFU

/* A pastel colour. The hue is in degrees, and the lightness from 0.5 to 1. */
colour colour_of_hue(int hue, double lightness);

typedef struct {
    double x, y;
} point;

typedef struct back_end back_end;
extern const back_end SVG_BACK_END, PNG_BACK_END;

typedef struct {
    /* Set these before begin_canvas. */
    const back_end *back_end;
    pz_budget *budget;
    buffer *out;
    pz_pos size;      /* in cells */
    size_t steps;     /* of the animation */
    pz_text title;    /* UTF-8 without control characters, shown above the board; may be empty */
    const char *name; /* for the file's own title, where there is no other */
    bool has_sprites; /* a cell's side is then a multiple of SPRITE_SIDE pixels, if it can be */

    /* begin_canvas sets these. */
    bool plays;        /* false if only the end of the animation is shown */
    double scale;      /* pixels to a unit */
    int left, top;     /* the board's corner, in pixels */
    int width, height; /* of the whole picture, in pixels */
    void *state;       /* the back end's */
    bool failed;
} canvas;

void begin_canvas(canvas *c);
bool end_canvas(canvas *c);

/* Counts work against the budget. False if the drawing has failed or must stop. */
bool canvas_spend(canvas *c, size_t steps);

/* Uninitialised memory that lasts as long as the budget. If it is refused, the drawing fails. */
void *canvas_allocate(canvas *c, size_t size);

/* ---- Shapes and text ---- */

typedef struct {
    colour fill, stroke;
    double width;     /* of the stroke */
    bool is_round;    /* at the stroke's ends and corners */
    double dash;      /* the length of a straight line's dashes, and of their gaps; or 0 */
    const char *name; /* optional: the shape's class in SVG */
} shape_style;

/* `data` is as in SVG, with the commands M, L, H, V, Q, C and Z in either case. Each subpath is
 * filled by itself, and may then have up to MOST_FILLED_POINTS, control points included. */
void draw_path(canvas *c, const char *data, shape_style style);
enum { MOST_FILLED_POINTS = 32 };

/* The same for data that was written to a buffer, which it clears. */
void draw_written_path(canvas *c, buffer *data, shape_style style);

void draw_ellipse(canvas *c, point centre, point radii, shape_style style);
void draw_circle(canvas *c, point centre, double radius, shape_style style);

/* A square round the origin, with rounded corners. */
void draw_square(canvas *c, double side, double corner_radius, shape_style style);

typedef struct {
    colour fill;
    double size;
    bool is_bold;
} text_style;

/* `at` is the middle of the baseline. The text is as a title must be. */
void draw_text(canvas *c, point at, pz_text text, text_style style);

/* ---- Images ---- */

enum { MOST_IMAGE_COLOURS = 16 };

typedef struct {
    int width, height;
    const uint8_t *pixels; /* row after row, each an index into `palette` */
    const colour *palette; /* opaque */
    int colours;
} indexed_image;

/* Stretches an image of up to MOST_IMAGE_COLOURS over a rectangle, without smoothing. */
void draw_image(canvas *c, const indexed_image *image, point corner, point size);

enum { SPRITE_SIDE = 5, SPRITE_PIXELS = SPRITE_SIDE * SPRITE_SIDE };

typedef struct {
    colour pixels[SPRITE_PIXELS]; /* opaque */
} sprite;

/* Gives the sprites that draw_sprite chooses from, once. They must last until end_canvas. */
void define_sprites(canvas *c, const sprite *sprites, size_t count);
void draw_sprite(canvas *c, pz_pos cell, int index);

/* ---- Groups ---- */

/* Where a group is after so many steps. It moves smoothly from one keyframe to the next. */
typedef struct {
    double step;
    point at;
} keyframe;

typedef enum { ALWAYS_SHOWN, FADES_IN, FADES_OUT } fading;

typedef struct {
    point at;               /* the origin of what is drawn in it, at the start */
    const keyframe *frames; /* optional */
    size_t frame_count;
    double scale; /* of a group that does not move; 0 means 1 */
    fading fades;
    size_t fading_step;
} group;

enum { MOST_NESTED_GROUPS = 4 };

void begin_group(canvas *c, group g);
void end_group(canvas *c);

/* ---- For the back ends ---- */

/* What a format supplies. No function is called once the canvas has failed. */
struct back_end {
    bool plays;

    /* The side of a cell in pixels, given the one that would suit the board. */
    double (*cell_pixels)(const canvas *c, double wanted);

    void (*begin)(canvas *c); /* and draws the background */
    void (*end)(canvas *c);

    void (*path)(canvas *c, const char *data, const shape_style *style);
    void (*ellipse)(canvas *c, point centre, point radii, const shape_style *style);
    void (*square)(canvas *c, double side, double corner_radius, const shape_style *style);
    void (*text)(canvas *c, point at, pz_text text, const text_style *style);
    void (*image)(canvas *c, const indexed_image *image, point corner, point size);
    void (*define_sprites)(canvas *c, const sprite *sprites, size_t count);
    void (*sprite)(canvas *c, pz_pos cell, int index);
    void (*begin_group)(canvas *c, const group *g);
    void (*end_group)(canvas *c);
};

static inline int longer_side(const canvas *c) {
    return c->size.row > c->size.col ? c->size.row : c->size.col;
}

/* What the file calls itself. */
static inline pz_text file_title(const canvas *c) {
    return c->title.size > 0 ? c->title : (pz_text){c->name, strlen(c->name)};
}

#endif
