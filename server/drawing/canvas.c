/* Lays a picture out, and passes each part of it to the back end while the budget lasts. */
#include "drawing/canvas.h"

#include <math.h>

/* In pixels. */
enum { WANTED_SIDE = 960, LARGEST_CELL = 40, TITLE_HEIGHT = 32, LARGEST_TITLE = 17 };

enum { MARGIN_UNITS = 3, STEPS_PER_PART = 256 };

colour colour_of_hue(int hue, double lightness) {
    static const double SATURATION = 0.65;
    static const int PEAKS[] = {0, 120, 240}; /* of red, green and blue */
    colour result = 0;
    for (int i = 0; i < 3; i++) {
        double from_peak = fabs(remainder(hue - PEAKS[i], 360));
        double strength = fmax(-1, fmin(1, (90 - from_peak) / 30));
        result =
            (result | (colour)lround(255 * (lightness + SATURATION * (1 - lightness) * strength)))
            << 8;
    }
    return result | 0xFF;
}

bool canvas_spend(canvas *c, size_t steps) {
    c->failed = c->failed || c->out->failed || !pz_budget_spend(c->budget, steps);
    return !c->failed;
}

void *canvas_allocate(canvas *c, size_t size) {
    void *memory = c->failed ? NULL : pz_budget_resize(c->budget, NULL, size);
    c->failed = !memory;
    return memory;
}

static void draw_title(canvas *c) {
    static const double LETTERS_PER_EM = 1.7;
    double pixels = fmin(LARGEST_TITLE, LETTERS_PER_EM * c->width / (double)c->title.size);
    point at = {CELL_UNITS * c->size.col / 2.0, -TITLE_HEIGHT / c->scale / 2};
    draw_text(c, at, c->title, (text_style){.fill = 0xE8ECF4FF, .size = pixels / c->scale});
}

void begin_canvas(canvas *c) {
    double cell =
        c->back_end->cell_pixels(c, fmin(LARGEST_CELL, (double)WANTED_SIDE / longer_side(c)));
    c->plays = c->back_end->plays;
    c->scale = cell / CELL_UNITS;
    c->left = (int)ceil(MARGIN_UNITS * c->scale);
    c->top = c->left + (c->title.size > 0 ? TITLE_HEIGHT : 0);
    c->width = c->left + (int)ceil(c->size.col * cell) + c->left;
    c->height = c->top + (int)ceil(c->size.row * cell) + c->left;
    c->back_end->begin(c);
    if (c->title.size > 0) {
        draw_title(c);
    }
}

bool end_canvas(canvas *c) {
    if (canvas_spend(c, 1)) {
        c->back_end->end(c);
    }
    return !c->failed;
}

void draw_path(canvas *c, const char *data, shape_style style) {
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->path(c, data, &style);
    }
}

void draw_written_path(canvas *c, buffer *data, shape_style style) {
    const char *string = buffer_string(data);
    c->failed = c->failed || !string;
    if (string && *string) {
        draw_path(c, string, style);
    }
    buffer_clear(data);
}

void draw_ellipse(canvas *c, point centre, point radii, shape_style style) {
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->ellipse(c, centre, radii, &style);
    }
}

void draw_circle(canvas *c, point centre, double radius, shape_style style) {
    draw_ellipse(c, centre, (point){radius, radius}, style);
}

void draw_square(canvas *c, double side, double corner_radius, shape_style style) {
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->square(c, side, corner_radius, &style);
    }
}

void draw_text(canvas *c, point at, pz_text text, text_style style) {
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->text(c, at, text, &style);
    }
}

void draw_image(canvas *c, const indexed_image *image, point corner, point size) {
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->image(c, image, corner, size);
    }
}

void define_sprites(canvas *c, const sprite *sprites, size_t count) {
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->define_sprites(c, sprites, count);
    }
}

void draw_sprite(canvas *c, pz_pos cell, int index) {
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->sprite(c, cell, index);
    }
}

void begin_group(canvas *c, group g) {
    g.scale = g.scale > 0 ? g.scale : 1;
    if (canvas_spend(c, STEPS_PER_PART)) {
        c->back_end->begin_group(c, &g);
    }
}

void end_group(canvas *c) {
    if (canvas_spend(c, 1)) {
        c->back_end->end_group(c);
    }
}
