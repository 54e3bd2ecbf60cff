/* Draws a level in its game's own sprites. In SVG each move's changed cells fade in over the board.
 * For a terminal it is the board before and after the solution: in ANSI as sprites, and as text in
 * the game's legend. Of the game's text, only colours as numbers ever reach SVG or ANSI. */
#include "puzzles/puzzlescript/puzzlescript_picture.h"

#include "puzzled/puzzlescript_design.h"
#include "puzzles/puzzlescript/puzzlescript_input.h"
#include "puzzles/puzzlescript/recording.h"

enum { SIDE = PZ_SPRITE_SIZE, PIXELS = SIDE * SIDE, PIXEL_UNITS = 10 / SIDE };

/* A kind of cell as it looks. */
typedef struct {
    uint32_t pixels[PIXELS]; /* 0xRRGGBB */
    digest id;               /* of the pixels, so that pictures in one page can't be mixed up */
} tile;

/* Lays 0xRRGGBBAA over 0xRRGGBB. */
static uint32_t blend(uint32_t over, uint32_t under) {
    uint32_t alpha = over & 0xFF;
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum =
            (over >> (shift + 8) & 0xFF) * alpha + (under >> shift & 0xFF) * (255 - alpha);
        result |= sum / 255 << shift;
    }
    return result;
}

static void paint_tile(tile *t, const recording *r, int kind) {
    for (int i = 0; i < PIXELS; i++) {
        t->pixels[i] = blend(r->summary->background_colour, 0);
    }
    for (size_t object = 0; object < r->summary->object_count; object++) {
        for (int i = 0; i < PIXELS && kind_has_object(r, kind, object); i++) {
            t->pixels[i] =
                blend(r->summary->objects[object].sprite[i / SIDE][i % SIDE], t->pixels[i]);
        }
    }
    t->id = digest_of(&(pz_text){(const char *)t->pixels, sizeof t->pixels}, 1);
}

static const tile *paint_tiles(picture *p, const recording *r) {
    tile *tiles = call_allocate(p->call, r->kind_count * sizeof *tiles);
    for (size_t kind = 0; tiles && kind < r->kind_count; kind++) {
        paint_tile(&tiles[kind], r, (int)kind);
        if (!picture_spend(p, 256 + r->summary->object_count)) {
            return NULL;
        }
    }
    return tiles;
}

/* The first pixel's colour fills the cell, and each other colour is one path. */
static void define_tile(picture *p, const tile *t, size_t kind) {
    put_format(p->out, "<g id=\"k%zu-%.8s\"><path fill=\"#%06x\" d=\"M0 0h10v10H0z", kind,
               t->id.text, t->pixels[0]);
    for (int first = 1; first < PIXELS; first++) {
        int earlier = 0;
        while (t->pixels[earlier] != t->pixels[first]) {
            earlier++;
        }
        if (earlier < first) {
            continue;
        }
        put_format(p->out, "\"/><path fill=\"#%06x\" d=\"", t->pixels[first]);
        for (int i = first; i < PIXELS; i++) {
            if (t->pixels[i] == t->pixels[first]) {
                put_format(p->out, "M%d %dh2v2h-2z", i % SIDE * PIXEL_UNITS,
                           i / SIDE * PIXEL_UNITS);
            }
        }
    }
    put(p->out, "\"/></g>\n");
}

static bool use_tile(picture *p, const recording *r, const tile *tiles, int cell, int kind) {
    put_format(p->out, "<use href=\"#k%d-%.8s\" x=\"%d\" y=\"%d\"/>", kind, tiles[kind].id.text,
               cell % r->level->cols * 10, cell / r->level->cols * 10);
    return picture_spend(p, FORMAT_STEPS);
}

static void draw_svg(picture *p, const recording *r, const tile *tiles) {
    put(p->out, "<defs>\n");
    for (size_t i = 0; i < r->kind_count && picture_spend(p, (size_t)PIXELS * FORMAT_STEPS); i++) {
        define_tile(p, &tiles[i], i);
    }
    put(p->out, "</defs>\n<g shape-rendering=\"crispEdges\">");
    int cell = 0;
    while (cell < r->level->rows * r->level->cols && use_tile(p, r, tiles, cell, r->first[cell])) {
        cell++;
    }
    for (size_t i = 0; i < r->change_count; i++) {
        const cell_change *change = &r->changes[i];
        if (i == 0 || change->move != change[-1].move) {
            put(p->out, i > 0 ? "</g>\n<g opacity=\"0\">" : "\n<g opacity=\"0\">");
            animate_change(p, "opacity", "0", "1", (size_t)change->move);
        }
        if (!use_tile(p, r, tiles, change->cell, change->kind)) {
            return;
        }
    }
    put(p->out, r->change_count > 0 ? "</g></g>\n" : "</g>\n");
}

static void put_colour(picture *p, int ground, uint32_t colour) {
    put_format(p->out, "\033[%d;2;%u;%u;%um", ground, colour >> 16, colour >> 8 & 0xFF,
               colour & 0xFF);
}

/* A character is two pixels high: the upper is its ink, and the lower its background. */
static void draw_ansi(picture *p, const recording *r, const tile *tiles, const int *cells) {
    enum { INK = 38, BACKGROUND = 48 };
    int height = SIDE * r->level->rows;
    for (int y = 0; y < height; y += 2) {
        uint32_t in_force[2] = {UINT32_MAX, UINT32_MAX};
        for (int x = 0; x < SIDE * r->level->cols && picture_spend(p, FORMAT_STEPS); x++) {
            for (int half = 0; half < 2 && y + half < height; half++) {
                const tile *t = &tiles[cells[(y + half) / SIDE * r->level->cols + x / SIDE]];
                uint32_t colour = t->pixels[(y + half) % SIDE * SIDE + x % SIDE];
                if (colour != in_force[half]) {
                    put_colour(p, half ? BACKGROUND : INK, in_force[half] = colour);
                }
            }
            put(p->out, "▀");
        }
        put(p->out, "\033[0m\n");
    }
}

/* A legend may use any character, and a terminal must get no control code. */
static bool draw_rows(picture *p, const pz_puzzlescript_level *level, const void *position) {
    const char *rows = pz_puzzlescript_write_rows(p->call->budget, level, position);
    for (const uint8_t *at = (const uint8_t *)rows; rows && *at; at++) {
        bool is_wide_control = at[0] == 0xC2 && at[1] < 0xA0;
        bool is_control = is_wide_control || (*at < ' ' && *at != '\n') || *at == 0x7F;
        put_char(p->out, (char)(is_control ? '?' : *at));
        at += is_wide_control;
    }
    return rows != NULL;
}

static bool draw_text(picture *p, const pz_puzzlescript_level *level,
                      const user_solution *solution) {
    if (!draw_rows(p, level, level->start)) {
        return false;
    }
    put(p->out, solution->count > 0 ? "\n" : "");
    return solution->count == 0 || draw_rows(p, level, p->call->game->played.position);
}

bool draw_puzzlescript(picture *p, const void *puzzle, const user_solution *solution) {
    const pz_puzzlescript_level *level = &((const puzzlescript_puzzle *)puzzle)->level;
    if (!begin_picture(p, (pz_pos){level->rows, level->cols}, solution->count)) {
        return false;
    }
    if (p->format == AS_TEXT) {
        return draw_text(p, level, solution);
    }
    recording r;
    pz_moves moves = {.letters = solution->letters, .count = solution->count};
    const tile *tiles =
        record_moves(p->call, level, level->start, moves, &r) ? paint_tiles(p, &r) : NULL;
    if (tiles && p->format == AS_SVG) {
        draw_svg(p, &r, tiles);
    } else if (tiles) {
        draw_ansi(p, &r, tiles, r.first);
        if (solution->count > 0) {
            end_line(p);
            draw_ansi(p, &r, tiles, r.last);
        }
    }
    return tiles != NULL;
}
