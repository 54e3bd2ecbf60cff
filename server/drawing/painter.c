/* Turns each subpath, stroke and character into an outline for FreeType, and blends the spans of
 * pixels that come back. */
#include "drawing/painter.h"

#include <math.h>
#include <unistr.h>

#include <ft2build.h>
#include FT_MODULE_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include "drawing/path_data.h"

/* The one file of the font, which the build finds. */
extern const pz_named_text PICTURE_FONT[];

enum { SUBPIXELS = 64, FIXED_ONE = 1 << 16, MITRE_LIMIT = 4, STEPS_PER_OUTLINE = 1000 };

struct painter {
    canvas *canvas;
    rgb_image image;
    struct FT_MemoryRec_ memory;
    FT_Library library;
    FT_Stroker stroker;
    FT_Face face; /* NULL until there is text */
    FT_Outline subpath;
    colour ink;

    /* A translucent stroke is gathered here first, so that it is no darker where it crosses itself.
     * It has a byte for each pixel, which is 0 outside `masked`. NULL until it is needed. */
    uint8_t *mask;
    FT_BBox masked;
};

static const FT_BBox NOWHERE = {INT_MAX, INT_MAX, 0, 0};

/* ---- FreeType's memory ---- */

/* FreeType goes on after some refusals, and might then draw something else. */
static void *resize(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    canvas *c = memory->user;
    void *resized = pz_budget_resize(c->budget, block, (size_t)size);
    c->failed = c->failed || !resized;
    return resized;
}

static void *allocate(FT_Memory memory, long size) {
    return resize(memory, 0, size, NULL);
}

static void release(FT_Memory memory, void *block) {
    pz_budget_release(((canvas *)memory->user)->budget, block);
}

static bool succeeds(painter *p, FT_Error error) {
    p->canvas->failed = p->canvas->failed || error != 0;
    return !p->canvas->failed;
}

painter *new_painter(canvas *c, rgb_image image) {
    painter *p = canvas_allocate(c, sizeof *p);
    if (!p) {
        return NULL;
    }
    *p = (painter){
        .canvas = c, .image = image, .memory = {c, allocate, release, resize}, .masked = NOWHERE};
    if (!succeeds(p, FT_New_Library(&p->memory, &p->library))) {
        return NULL;
    }
    FT_Add_Default_Modules(p->library);
    bool is_ready = succeeds(p, FT_Stroker_New(p->library, &p->stroker)) &&
                    succeeds(p, FT_Outline_New(p->library, MOST_FILLED_POINTS, 1, &p->subpath));
    return is_ready ? p : NULL;
}

/* ---- Pixels ---- */

static size_t pixel_at(const painter *p, long x, long y) {
    return (size_t)(y * p->image.width + x);
}

static void blend(painter *p, size_t first, size_t count, unsigned coverage) {
    colour ink = p->ink;
    unsigned alpha = coverage * (ink & 0xFF) / 0xFF;
    uint8_t *pixel = p->image.pixels + RGB_BYTES * first;
    for (size_t i = 0; i < count; i++) {
        for (int shift = 24; shift > 0; shift -= 8, pixel++) {
            *pixel = (uint8_t)(((ink >> shift & 0xFF) * alpha + *pixel * (0xFF - alpha)) / 0xFF);
        }
    }
}

static void blend_spans(int y, int count, const FT_Span *spans, void *self) {
    painter *p = self;
    for (const FT_Span *span = spans; span < spans + count && canvas_spend(p->canvas, span->len);
         span++) {
        blend(p, pixel_at(p, span->x, y), span->len, span->coverage);
    }
}

static void mask_spans(int y, int count, const FT_Span *spans, void *self) {
    painter *p = self;
    FT_BBox *box = &p->masked;
    for (const FT_Span *span = spans; span < spans + count && canvas_spend(p->canvas, span->len);
         span++) {
        uint8_t *mask = p->mask + pixel_at(p, span->x, y);
        for (size_t i = 0; i < span->len; i++) {
            mask[i] = mask[i] > span->coverage ? mask[i] : span->coverage;
        }
        long end = span->x + span->len;
        *box = (FT_BBox){box->xMin < span->x ? box->xMin : span->x, box->yMin < y ? box->yMin : y,
                         box->xMax > end ? box->xMax : end, box->yMax > y ? box->yMax : y + 1};
    }
}

static bool has_mask(painter *p) {
    size_t size = pixel_at(p, 0, p->image.height);
    if (!p->mask && (p->mask = canvas_allocate(p->canvas, size))) {
        memset(p->mask, 0, size);
    }
    return p->mask != NULL;
}

static void blend_mask(painter *p) {
    FT_BBox box = p->masked;
    for (long y = box.yMin; y < box.yMax && canvas_spend(p->canvas, (size_t)(box.xMax - box.xMin));
         y++) {
        for (size_t i = pixel_at(p, box.xMin, y); i < pixel_at(p, box.xMax, y); i++) {
            if (p->mask[i]) {
                blend(p, i, 1, p->mask[i]);
                p->mask[i] = 0;
            }
        }
    }
    p->masked = NOWHERE;
}

static void render(painter *p, FT_Outline *outline, FT_SpanFunc take_spans) {
    FT_Raster_Params how = {.flags =
                                FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                            .gray_spans = take_spans,
                            .user = p,
                            .clip_box = {0, 0, p->image.width, p->image.height}};
    if (canvas_spend(p->canvas, STEPS_PER_OUTLINE)) {
        succeeds(p, FT_Outline_Render(p->library, outline, &how));
    }
}

/* ---- Paths ---- */

/* One pass over a path, to fill it or to stroke it. */
typedef struct {
    painter *painter;
    placement place;
    bool strokes;
    double dash; /* in units */
    FT_SpanFunc take_spans;
} path_pass;

static void stroke_subpath(const path_pass *pass, bool is_closed) {
    painter *p = pass->painter;
    FT_UInt points = 0;
    FT_UInt contours = 0;
    FT_Outline stroke;
    if (succeeds(p, FT_Stroker_ParseOutline(p->stroker, &p->subpath, !is_closed)) &&
        succeeds(p, FT_Stroker_GetCounts(p->stroker, &points, &contours)) &&
        succeeds(p, FT_Outline_New(p->library, points, (FT_Int)contours, &stroke))) {
        stroke.n_points = 0;
        stroke.n_contours = 0;
        FT_Stroker_Export(p->stroker, &stroke);
        render(p, &stroke, pass->take_spans);
        FT_Outline_Done(p->library, &stroke);
    }
}

static void add_point(const path_pass *pass, point at, char tag) {
    FT_Outline *subpath = &pass->painter->subpath;
    point pixel = in_pixels(pass->place, at);
    subpath->points[subpath->n_points] =
        (FT_Vector){lround(SUBPIXELS * pixel.x), lround(SUBPIXELS * pixel.y)};
    subpath->tags[subpath->n_points] = tag;
    subpath->contours[0] = subpath->n_points++;
}

/* Paints the subpath so far, and begins another. */
static void next_subpath(const path_pass *pass, bool is_closed, point start) {
    FT_Outline *subpath = &pass->painter->subpath;
    if (subpath->n_points > 1 && pass->strokes) {
        stroke_subpath(pass, is_closed);
    } else if (subpath->n_points > 2) {
        render(pass->painter, subpath, pass->take_spans);
    }
    subpath->n_points = 0;
    add_point(pass, start, FT_CURVE_TAG_ON);
}

static point between(point from, point to, double share) {
    return (point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

static void add_dashes(const path_pass *pass, point from, point to) {
    double dashes = hypot(to.x - from.x, to.y - from.y) / pass->dash;
    for (int i = 0; i < dashes && !pass->painter->canvas->failed; i += 2) {
        next_subpath(pass, false, between(from, to, i / dashes));
        add_point(pass, between(from, to, fmin(1, (i + 1) / dashes)), FT_CURVE_TAG_ON);
    }
    next_subpath(pass, false, to);
}

/* A long stroke is painted in pieces. */
static void add_segment(const path_pass *pass, point from, const segment *s) {
    if (pass->painter->subpath.n_points + s->count > MOST_FILLED_POINTS) {
        next_subpath(pass, false, from);
    }
    for (int i = 0; i < s->count - 1; i++) {
        add_point(pass, s->points[i], s->kind == CUBIC ? FT_CURVE_TAG_CUBIC : FT_CURVE_TAG_CONIC);
    }
    add_point(pass, s->points[s->count - 1], FT_CURVE_TAG_ON);
}

static void trace(const path_pass *pass, const char *data) {
    enum { STEPS_PER_SEGMENT = 64 };
    path_reader reader = {.rest = data};
    point from = {0};
    pass->painter->subpath.n_points = 0;
    for (segment s;
         canvas_spend(pass->painter->canvas, STEPS_PER_SEGMENT) && next_segment(&reader, &s);
         from = reader.at) {
        if (s.kind == MOVE || s.kind == CLOSE) {
            next_subpath(pass, s.kind == CLOSE, reader.at);
        } else if (s.kind == LINE && pass->dash > 0) {
            add_dashes(pass, from, reader.at);
        } else {
            add_segment(pass, from, &s);
        }
    }
    next_subpath(pass, false, from);
}

static void stroke_path(painter *p, placement place, const char *data, const shape_style *style) {
    enum { SHORTEST_DASH = 2 }; /* in pixels; a line with shorter ones is drawn whole */
    bool is_opaque = (style->stroke & 0xFF) == 0xFF;
    if (!is_opaque && !has_mask(p)) {
        return;
    }
    p->ink = style->stroke;
    FT_Stroker_Set(p->stroker, lround(SUBPIXELS * place.scale * style->width / 2),
                   style->is_round ? FT_STROKER_LINECAP_ROUND : FT_STROKER_LINECAP_BUTT,
                   style->is_round ? FT_STROKER_LINEJOIN_ROUND : FT_STROKER_LINEJOIN_MITER_FIXED,
                   (FT_Fixed)MITRE_LIMIT * FIXED_ONE);
    double dash = place.scale * style->dash < SHORTEST_DASH ? 0 : style->dash;
    trace(&(path_pass){p, place, true, dash, is_opaque ? blend_spans : mask_spans}, data);
    blend_mask(p);
}

void paint_path(painter *p, placement place, const char *data, const shape_style *style) {
    if (style->fill) {
        p->ink = style->fill;
        trace(&(path_pass){p, place, false, 0, blend_spans}, data);
    }
    if (style->stroke) {
        stroke_path(p, place, data, style);
    }
}

/* ---- Text ---- */

static bool has_font(painter *p) {
    pz_text file = PICTURE_FONT[0].content;
    return p->face || succeeds(p, FT_New_Memory_Face(p->library, (const FT_Byte *)file.bytes,
                                                     (FT_Long)file.size, 0, &p->face));
}

/* Takes a character off the text, and loads its glyph in the font's own units. False at the end. */
static bool next_glyph(painter *p, pz_text *text) {
    if (text->size == 0) {
        return false;
    }
    ucs4_t character = 0;
    int size = u8_mbtouc(&character, (const uint8_t *)text->bytes, text->size);
    *text = (pz_text){text->bytes + size, text->size - (size_t)size};
    return succeeds(p, FT_Load_Char(p->face, character, FT_LOAD_NO_SCALE));
}

void paint_text(painter *p, placement place, point at, pz_text text, const text_style *style) {
    enum { BOLD_PARTS = 24 }; /* a bold stem is wider by one in so many parts of the font's size */
    if (!has_font(p)) {
        return;
    }
    double width = 0;
    for (pz_text rest = text; next_glyph(p, &rest);) {
        width += (double)p->face->glyph->advance.x;
    }
    double scale =
        fmin(place.scale * style->size / p->face->units_per_EM, p->image.width / fmax(width, 1));
    FT_Fixed factor = lround(scale * SUBPIXELS * FIXED_ONE);
    point pen = in_pixels(place, at);
    pen.x -= scale * width / 2;
    p->ink = style->fill;
    for (pz_text rest = text; next_glyph(p, &rest);) {
        FT_Outline *outline = &p->face->glyph->outline;
        if (style->is_bold) {
            FT_Outline_Embolden(outline, p->face->units_per_EM / BOLD_PARTS);
        }
        FT_Outline_Transform(outline, &(FT_Matrix){.xx = factor, .yy = -factor});
        FT_Outline_Translate(outline, lround(SUBPIXELS * pen.x), lround(SUBPIXELS * pen.y));
        render(p, outline, blend_spans);
        pen.x += scale * (double)p->face->glyph->advance.x;
    }
}
