/* The back end for PNG. It paints each group where the animation leaves it. */
#include <math.h>
#include <stdio.h>

#include "drawing/painter.h"

/* In pixels. A board that needs more is scaled down, which bounds the time and the memory. */
enum { LONGEST_BOARD = 2048 };

/* How far along the tangents, in radii, a cubic curve's controls are for a quarter of a circle. */
#define QUARTER_TURN 0.5523

typedef struct {
    placement place;
    bool is_hidden;
} open_group;

typedef struct {
    rgb_image image;
    painter *painter;
    const sprite *sprites;
    open_group groups[1 + MOST_NESTED_GROUPS];
    open_group *top;
} png_state;

/* Cells of whole pixels have sharp edges, and no seams between them. */
static double cell_pixels(const canvas *c, double wanted) {
    int grain = c->has_sprites ? SPRITE_SIDE : 1;
    return fmin(grain * ceil(wanted / grain), (double)LONGEST_BOARD / longer_side(c));
}

/* ---- Images ---- */

/* The pixels along one axis whose middles an image covers, and at least one. */
typedef struct {
    int first, end;
    double start, step; /* where the image begins; and how many of its pixels go to one of ours */
} stretch;

static stretch stretch_of(double start, double length, int image_pixels, int limit) {
    double first = fmax(0, ceil(start - 0.5));
    double end = fmin(limit, fmax(first + 1, ceil(start + length - 0.5)));
    return (stretch){(int)first, (int)end, start, image_pixels / length};
}

static int source_of(const stretch *s, int pixel, int image_pixels) {
    double source = (pixel + 0.5 - s->start) * s->step;
    return source < image_pixels ? (int)source : image_pixels - 1;
}

static void copy_image(canvas *c, const indexed_image *image, point corner, point size) {
    const png_state *s = c->state;
    placement place = s->top->place;
    corner = in_pixels(place, corner);
    stretch across = stretch_of(corner.x, place.scale * size.x, image->width, c->width);
    stretch down = stretch_of(corner.y, place.scale * size.y, image->height, c->height);
    for (int y = down.first;
         y < down.end && !s->top->is_hidden && canvas_spend(c, (size_t)(across.end - across.first));
         y++) {
        const uint8_t *row =
            image->pixels + (ptrdiff_t)source_of(&down, y, image->height) * image->width;
        uint8_t *pixel = s->image.pixels + (ptrdiff_t)RGB_BYTES * (y * c->width + across.first);
        for (int x = across.first; x < across.end; x++) {
            colour value = image->palette[row[source_of(&across, x, image->width)]];
            *pixel++ = (uint8_t)(value >> 24);
            *pixel++ = (uint8_t)(value >> 16);
            *pixel++ = (uint8_t)(value >> 8);
        }
    }
}

static void keep_sprites(canvas *c, const sprite *sprites, size_t count) {
    (void)count;
    ((png_state *)c->state)->sprites = sprites;
}

static void copy_sprite(canvas *c, pz_pos cell, int index) {
    const png_state *s = c->state;
    uint8_t in_order[SPRITE_PIXELS];
    for (int i = 0; i < SPRITE_PIXELS; i++) {
        in_order[i] = (uint8_t)i;
    }
    indexed_image image = {SPRITE_SIDE, SPRITE_SIDE, in_order, s->sprites[index].pixels,
                           SPRITE_PIXELS};
    copy_image(c, &image, (point){CELL_UNITS * cell.col, CELL_UNITS * cell.row},
               (point){CELL_UNITS, CELL_UNITS});
}

/* ---- The whole picture ---- */

static void begin(canvas *c) {
    png_state *s = c->state = canvas_allocate(c, sizeof *s);
    uint8_t *pixels = canvas_allocate(c, RGB_BYTES * (size_t)c->width * (size_t)c->height);
    if (!s || !pixels) {
        return;
    }
    *s = (png_state){.image = {c->width, c->height, pixels}, .top = s->groups};
    s->top->place.scale = 1;
    indexed_image background = {1, 1, (uint8_t[]){0}, (colour[]){BACKGROUND}, 1};
    copy_image(c, &background, (point){0}, (point){c->width, c->height});
    s->top->place = (placement){{c->left, c->top}, c->scale};
    s->painter = new_painter(c, s->image);
}

static void end(canvas *c) {
    const png_state *s = c->state;
    c->failed = !write_rgb_png(c->out, &s->image, file_title(c));
}

/* ---- Shapes and text ---- */

static void add_path(canvas *c, const char *data, const shape_style *style) {
    const png_state *s = c->state;
    if (!s->top->is_hidden) {
        paint_path(s->painter, s->top->place, data, style);
    }
}

/* A rectangle whose corners are quarters of an ellipse. `straight` is the length of its sides. */
static void add_rounded(canvas *c, point centre, point r, double straight,
                        const shape_style *style) {
    point near = {QUARTER_TURN * r.x, QUARTER_TURN * r.y};
    point far = {r.x - near.x, r.y - near.y};
    char data[512];
    (void)snprintf(data, sizeof data,
                   "M%.9g %.9g"
                   "c%g 0 %g %g %g %gv%g"
                   "c0 %g %g %g %g %gh%g"
                   "c%g 0 %g %g %g %gv%g"
                   "c0 %g %g %g %g %gz",
                   centre.x + straight / 2,
                   centre.y - straight / 2 - r.y,          /* the top, to the right */
                   near.x, r.x, far.y, r.x, r.y, straight, /* and clockwise */
                   near.y, -far.x, r.y, -r.x, r.y, -straight, -near.x, -r.x, -far.y, -r.x, -r.y,
                   -straight, -near.y, far.x, -r.y, r.x, -r.y);
    add_path(c, data, style);
}

static void add_ellipse(canvas *c, point centre, point radii, const shape_style *style) {
    add_rounded(c, centre, radii, 0, style);
}

static void add_square(canvas *c, double side, double corner_radius, const shape_style *style) {
    add_rounded(c, (point){0}, (point){corner_radius, corner_radius}, side - 2 * corner_radius,
                style);
}

static void add_text(canvas *c, point at, pz_text text, const text_style *style) {
    const png_state *s = c->state;
    if (!s->top->is_hidden) {
        paint_text(s->painter, s->top->place, at, text, style);
    }
}

/* ---- Groups ---- */

static void push_group(canvas *c, const group *g) {
    png_state *s = c->state;
    const open_group *outer = s->top++;
    point at = g->frame_count > 0 ? g->frames[g->frame_count - 1].at : g->at;
    *s->top = (open_group){{in_pixels(outer->place, at), outer->place.scale * g->scale},
                           outer->is_hidden || g->fades == FADES_OUT};
}

static void pop_group(canvas *c) {
    ((png_state *)c->state)->top--;
}

const back_end PNG_BACK_END = {.cell_pixels = cell_pixels,
                               .begin = begin,
                               .end = end,
                               .path = add_path,
                               .ellipse = add_ellipse,
                               .square = add_square,
                               .text = add_text,
                               .image = copy_image,
                               .define_sprites = keep_sprites,
                               .sprite = copy_sprite,
                               .begin_group = push_group,
                               .end_group = pop_group};
