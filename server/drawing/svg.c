/* The back end for SVG. Groups are animated with SMIL, which needs no script. */
#include <nettle/base64.h>

#include "base/digest.h"
#include "drawing/png_file.h"

/* An animation pauses for some steps before and after the solution. A long one is played faster. */
enum { STEPS_BEFORE = 3, STEPS_AFTER = 6 };
#define STEP_SECONDS 0.22
#define LONGEST_SECONDS 90.0

/* About as many as a screen shows in the longest animation. */
enum { MOST_MOMENTS = 5000 };

enum { STEPS_PER_FORMAT = 96 };

typedef struct {
    digest sprites; /* is in their ids, so that pictures in one page can't be mixed up */
} svg_state;

static void put_escaped(buffer *out, pz_text text) {
    static const char *const entities[] = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;"};
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte <= '>' && entities[byte]) {
            put(out, entities[byte]);
        } else {
            put_char(out, text.bytes[i]);
        }
    }
}

static void put_colour(buffer *out, const char *attribute, colour value) {
    put_format(out, value ? " %s=\"#%06x\"" : " %s=\"none\"", attribute, value >> 8);
    if (value && (value & 0xFF) < 0xFF) {
        put_format(out, " %s-opacity=\"%.2f\"", attribute, (value & 0xFF) / 255.0);
    }
}

/* Writes the start of an element, up to the attributes of its geometry. */
static void open_shape(buffer *out, const char *element, const shape_style *style) {
    put_format(out, style->name ? "<%s class=\"%s\"" : "<%s", element, style->name);
    put_colour(out, "fill", style->fill);
    if (style->stroke) {
        put_colour(out, "stroke", style->stroke);
        put_format(out, " stroke-width=\"%g\"", style->width);
    }
    put(out, style->is_round ? " stroke-linecap=\"round\" stroke-linejoin=\"round\"" : "");
    if (style->dash > 0) {
        put_format(out, " stroke-dasharray=\"%g\"", style->dash);
    }
}

static double cell_pixels(const canvas *c, double wanted) {
    (void)c;
    return wanted;
}

static void begin(canvas *c) {
    c->state = canvas_allocate(c, sizeof(svg_state));
    point corner = {-c->left / c->scale, -c->top / c->scale};
    point size = {c->width / c->scale, c->height / c->scale};
    put_format(c->out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%d\" height=\"%d\" "
               "viewBox=\"%g %g %g %g\" font-family=\"system-ui,sans-serif\" "
               "text-anchor=\"middle\">\n<title>",
               c->width, c->height, corner.x, corner.y, size.x, size.y);
    put_escaped(c->out, file_title(c));
    put(c->out, "</title>\n");
    open_shape(c->out, "rect", &(shape_style){.fill = BACKGROUND});
    put_format(c->out, " x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"3\"/>\n", corner.x,
               corner.y, size.x, size.y);
}

static void end(canvas *c) {
    put(c->out, "</svg>\n");
}

/* ---- Shapes and text ---- */

static void write_path(canvas *c, const char *data, const shape_style *style) {
    open_shape(c->out, "path", style);
    put(c->out, " d=\"");
    put(c->out, data);
    put(c->out, "\"/>\n");
}

static void write_ellipse(canvas *c, point centre, point radii, const shape_style *style) {
    bool is_circle = radii.x == radii.y;
    open_shape(c->out, is_circle ? "circle" : "ellipse", style);
    put_format(c->out, " cx=\"%.9g\" cy=\"%.9g\"", centre.x, centre.y);
    put_format(c->out, is_circle ? " r=\"%g\"/>\n" : " rx=\"%g\" ry=\"%g\"/>\n", radii.x, radii.y);
}

static void write_square(canvas *c, double side, double corner_radius, const shape_style *style) {
    open_shape(c->out, "rect", style);
    put_format(c->out, " x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"%g\"/>\n", -side / 2,
               -side / 2, side, side, corner_radius);
}

static void write_text(canvas *c, point at, pz_text text, const text_style *style) {
    open_shape(c->out, "text", &(shape_style){.fill = style->fill});
    put_format(c->out, " x=\"%g\" y=\"%g\" font-size=\"%.3g\"%s>", at.x, at.y, style->size,
               style->is_bold ? " font-weight=\"600\"" : "");
    put_escaped(c->out, text);
    put(c->out, "</text>\n");
}

/* ---- Images ---- */

static void write_image(canvas *c, const indexed_image *image, point corner, point size) {
    buffer file = {.budget = c->budget};
    c->failed = !write_indexed_png(&file, image);
    put_format(
        c->out,
        "<image x=\"%g\" y=\"%g\" width=\"%.9g\" height=\"%.9g\" preserveAspectRatio=\"none\" "
        "image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" "
        "href=\"data:image/png;base64,",
        corner.x, corner.y, size.x, size.y);
    size_t length = BASE64_ENCODE_RAW_LENGTH(file.size);
    char *room = c->failed ? NULL : buffer_room(c->out, length);
    if (room) {
        base64_encode_raw(room, file.size, (const uint8_t *)file.bytes);
        c->out->size += length;
    }
    put(c->out, "\"/>\n");
    buffer_clear(&file);
}

static bool is_first_of_its_colour(const sprite *s, int pixel) {
    int earlier = 0;
    while (s->pixels[earlier] != s->pixels[pixel]) {
        earlier++;
    }
    return earlier == pixel;
}

/* The first pixel's colour fills the cell, and each other colour is one path. */
static void write_sprites_paths(buffer *out, const sprite *s) {
    enum { PIXEL_UNITS = CELL_UNITS / SPRITE_SIDE };
    put_format(out, "<path fill=\"#%06x\" d=\"M0 0h10v10H0z", s->pixels[0] >> 8);
    for (int first = 1; first < SPRITE_PIXELS; first++) {
        if (!is_first_of_its_colour(s, first)) {
            continue;
        }
        put_format(out, "\"/><path fill=\"#%06x\" d=\"", s->pixels[first] >> 8);
        for (int i = first; i < SPRITE_PIXELS; i++) {
            if (s->pixels[i] == s->pixels[first]) {
                put_format(out, "M%d %dh2v2h-2z", i % SPRITE_SIDE * PIXEL_UNITS,
                           i / SPRITE_SIDE * PIXEL_UNITS);
            }
        }
    }
    put(out, "\"/>");
}

static void write_sprites(canvas *c, const sprite *sprites, size_t count) {
    svg_state *state = c->state;
    state->sprites =
        digest_under(c->budget, &(pz_text){(const char *)sprites, count * sizeof *sprites}, 1);
    put(c->out, "<defs>\n");
    for (size_t i = 0; i < count && canvas_spend(c, (size_t)SPRITE_PIXELS * STEPS_PER_FORMAT);
         i++) {
        put_format(c->out, "<g id=\"k%zu-%.8s\" shape-rendering=\"crispEdges\">", i,
                   state->sprites.text);
        write_sprites_paths(c->out, &sprites[i]);
        put(c->out, "</g>\n");
    }
    put(c->out, "</defs>\n");
}

static void use_sprite(canvas *c, pz_pos cell, int index) {
    const svg_state *state = c->state;
    put_format(c->out, "<use href=\"#k%d-%.8s\" x=\"%d\" y=\"%d\"/>", index, state->sprites.text,
               CELL_UNITS * cell.col, CELL_UNITS * cell.row);
}

/* ---- Groups ---- */

static double time_of(const canvas *c, double step) {
    return (STEPS_BEFORE + step) / (double)(STEPS_BEFORE + c->steps + STEPS_AFTER);
}

static void put_timing(canvas *c) {
    double seconds = (double)(STEPS_BEFORE + c->steps + STEPS_AFTER) * STEP_SECONDS;
    put_format(c->out, " dur=\"%gs\" repeatCount=\"indefinite\"/>",
               seconds < LONGEST_SECONDS ? seconds : LONGEST_SECONDS);
}

/* The keyframe to write after `frame`. It passes over those that would be gone within a moment. */
static size_t next_frame(const canvas *c, const group *g, size_t frame) {
    double moment_ends = g->frames[frame].step + (double)c->steps / MOST_MOMENTS;
    size_t next = frame + 1;
    while (next + 1 < g->frame_count && g->frames[next + 1].step < moment_ends) {
        next++;
    }
    return next;
}

static void put_place(canvas *c, const char *before, point at) {
    put_format(c->out, "%s%.9g %.9g", before, at.x, at.y);
}

static void animate_moves(canvas *c, const group *g) {
    put_place(c, "<animateTransform attributeName=\"transform\" type=\"translate\" values=\"",
              g->frames[0].at);
    for (size_t i = 0; i < g->frame_count && canvas_spend(c, STEPS_PER_FORMAT);
         i = next_frame(c, g, i)) {
        put_place(c, ";", g->frames[i].at);
    }
    put_place(c, ";", g->frames[g->frame_count - 1].at);
    put(c->out, "\" keyTimes=\"0");
    for (size_t i = 0; i < g->frame_count && canvas_spend(c, STEPS_PER_FORMAT);
         i = next_frame(c, g, i)) {
        put_format(c->out, ";%.*f", c->steps > 1000 ? 7 : 4, time_of(c, g->frames[i].step));
    }
    put(c->out, ";1\"");
    put_timing(c);
}

static void animate_fading(canvas *c, const group *g) {
    double step = (double)g->fading_step;
    put_format(
        c->out, "<animate attributeName=\"opacity\" values=\"%s\" keyTimes=\"0;%.7f;%.7f;1\"",
        g->fades == FADES_IN ? "0;0;1;1" : "1;1;0;0", time_of(c, step), time_of(c, step + 1));
    put_timing(c);
}

static void open_group(canvas *c, const group *g) {
    put(c->out, g->fades == FADES_IN ? "<g opacity=\"0\"" : "<g");
    if (g->at.x != 0 || g->at.y != 0 || g->scale != 1) {
        put_place(c, " transform=\"translate(", g->at);
        put_format(c->out, g->scale == 1 ? ")\"" : ") scale(%g)\"", g->scale);
    }
    put_char(c->out, '>');
    if (g->frame_count > 1) {
        animate_moves(c, g);
    }
    if (g->fades != ALWAYS_SHOWN) {
        animate_fading(c, g);
    }
}

static void close_group(canvas *c) {
    put(c->out, "</g>\n");
}

const back_end SVG_BACK_END = {.plays = true,
                               .cell_pixels = cell_pixels,
                               .begin = begin,
                               .end = end,
                               .path = write_path,
                               .ellipse = write_ellipse,
                               .square = write_square,
                               .text = write_text,
                               .image = write_image,
                               .define_sprites = write_sprites,
                               .sprite = use_sprite,
                               .begin_group = open_group,
                               .end_group = close_group};
