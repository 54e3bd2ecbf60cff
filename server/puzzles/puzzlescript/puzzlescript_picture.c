/* Draws a level in its game's own sprites. On a canvas each move's changed cells fade in.
 * For a terminal it is the board before and after the solution: in ANSI as sprites, and as text in
 * the game's legend. Of the game's text, only colours as numbers ever reach a canvas or ANSI. */
#include "puzzles/puzzlescript/puzzlescript_picture.h"

#include "puzzled/puzzlescript_design.h"
#include "puzzles/puzzlescript/puzzlescript_input.h"
#include "puzzles/puzzlescript/recording.h"

_Static_assert(PZ_SPRITE_SIZE == SPRITE_SIDE, "a game's sprites are those of a canvas");

/* Lays a colour over an opaque one. */
static colour blend(colour over, colour under) {
    uint32_t alpha = over & 0xFF;
    colour result = 0xFF;
    for (int shift = 8; shift < 32; shift += 8) {
        uint32_t sum = (over >> shift & 0xFF) * alpha + (under >> shift & 0xFF) * (255 - alpha);
        result |= sum / 255 << shift;
    }
    return result;
}

/* A tile is how a kind of cell looks. */
static void paint_tile(sprite *tile, const recording *r, int kind) {
    for (int i = 0; i < SPRITE_PIXELS; i++) {
        tile->pixels[i] = blend(r->summary->background_colour, BLACK);
    }
    for (size_t object = 0; object < r->summary->object_count; object++) {
        for (int i = 0; i < SPRITE_PIXELS && kind_has_object(r, kind, object); i++) {
            tile->pixels[i] =
                blend(r->summary->objects[object].sprite[i / SPRITE_SIDE][i % SPRITE_SIDE],
                      tile->pixels[i]);
        }
    }
}

static const sprite *paint_tiles(picture *p, const recording *r) {
    sprite *tiles = call_allocate(p->call, r->kind_count * sizeof *tiles);
    for (size_t kind = 0; tiles && kind < r->kind_count; kind++) {
        paint_tile(&tiles[kind], r, (int)kind);
        if (!picture_spend(p, 256 + r->summary->object_count)) {
            return NULL;
        }
    }
    return tiles;
}

static void draw_tile(canvas *c, int cell, int kind) {
    draw_sprite(c, (pz_pos){cell / c->size.col, cell % c->size.col}, kind);
}

static void draw_scene(canvas *c, const recording *r, const sprite *tiles) {
    define_sprites(c, tiles, r->kind_count);
    for (int cell = 0; cell < r->level->rows * r->level->cols; cell++) {
        draw_tile(c, cell, c->plays ? r->first[cell] : r->last[cell]);
    }
    for (size_t i = 0; c->plays && i < r->change_count && !c->failed;) {
        int move = r->changes[i].move;
        begin_group(c, (group){.fades = FADES_IN, .fading_step = (size_t)move});
        for (; i < r->change_count && r->changes[i].move == move; i++) {
            draw_tile(c, r->changes[i].cell, r->changes[i].kind);
        }
        end_group(c);
    }
}

static void put_colour(picture *p, int ground, colour value) {
    put_format(p->out, "\033[%d;2;%u;%u;%um", ground, value >> 24, value >> 16 & 0xFF,
               value >> 8 & 0xFF);
}

/* A character is two pixels high: the upper is its ink, and the lower its background. */
static void draw_ansi(picture *p, const recording *r, const sprite *tiles, const int *cells) {
    enum { INK = 38, PAPER = 48, SIDE = SPRITE_SIDE };
    int height = SIDE * r->level->rows;
    for (int y = 0; y < height; y += 2) {
        colour in_force[2] = {0};
        for (int x = 0; x < SIDE * r->level->cols && picture_spend(p, FORMAT_STEPS); x++) {
            for (int half = 0; half < 2 && y + half < height; half++) {
                const sprite *t = &tiles[cells[(y + half) / SIDE * r->level->cols + x / SIDE]];
                colour value = t->pixels[(y + half) % SIDE * SIDE + x % SIDE];
                if (value != in_force[half]) {
                    put_colour(p, half ? PAPER : INK, in_force[half] = value);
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

static bool draw_characters(picture *p, const pz_puzzlescript_level *level,
                            const user_solution *solution) {
    if (!draw_rows(p, level, level->start)) {
        return false;
    }
    put(p->out, solution->count > 0 ? "\n" : "");
    return solution->count == 0 || draw_rows(p, level, p->call->game->played.position);
}

bool draw_puzzlescript(picture *p, const void *puzzle, const user_solution *solution) {
    const pz_puzzlescript_level *level = &((const puzzlescript_puzzle *)puzzle)->level;
    p->canvas.has_sprites = true;
    if (!begin_picture(p, (pz_pos){level->rows, level->cols}, solution->count)) {
        return false;
    }
    if (p->format == AS_TEXT) {
        return draw_characters(p, level, solution);
    }
    recording r;
    pz_moves moves = {.letters = solution->letters, .count = solution->count};
    const sprite *tiles =
        record_moves(p->call, level, level->start, moves, &r) ? paint_tiles(p, &r) : NULL;
    if (tiles && is_on_canvas(p)) {
        draw_scene(&p->canvas, &r, tiles);
    } else if (tiles) {
        draw_ansi(p, &r, tiles, r.first);
        if (solution->count > 0) {
            end_line(p);
            draw_ansi(p, &r, tiles, r.last);
        }
    }
    return tiles != NULL;
}
