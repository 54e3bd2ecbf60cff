/* Makes a level from a template: lifts its movable things off the board, and puts them down in
 * random cells. It works on the cells' characters, so that the result can be written as rows. */
#include <string.h>

#include "core/budget_internal.h"
#include "core/random.h"
#include "puzzled/puzzlescript_design.h"
#include "puzzlescript/design/legend_rows.h"

enum { SET_WORDS = PZ_PUZZLESCRIPT_MAX_OBJECTS / 64, PLACES_TO_TRY = 64 };
enum { VERSION = 1, MOST_CANDIDATES = 2000 };

/* ---- Which objects move ---- */

static bool gives_direction(const pz_puzzlescript *game, const ps_cell *cell, int layer) {
    ps_fact first = ps_movement_fact(game, layer, 0);
    for (size_t i = 0; i < cell->added.count; i++) {
        if (cell->added.items[i] >= first && cell->added.items[i] < first + DIRECTIONS) {
            return true;
        }
    }
    return false;
}

static void mark_if_moved(const pz_puzzlescript *game, const ps_cell *cell, ps_facts facts,
                          bool *is_movable) {
    for (size_t i = 0; i < facts.count && facts.items[i] < game->summary.object_count; i++) {
        ps_fact object = facts.items[i];
        is_movable[object] =
            is_movable[object] || gives_direction(game, cell, game->summary.objects[object].layer);
    }
}

static void mark_moved_by(const pz_puzzlescript *game, const ps_rule *rule, bool *is_movable) {
    for (int p = 0; p < rule->pattern_count; p++) {
        for (int i = 0; i < rule->patterns[p].cell_count; i++) {
            const ps_cell *cell = rule->patterns[p].cells[i];
            mark_if_moved(game, cell, cell->required, is_movable);
            mark_if_moved(game, cell, cell->added, is_movable);
            for (size_t choice = 0; choice < cell->any_of_count; choice++) {
                mark_if_moved(game, cell, cell->any_of[choice], is_movable);
            }
        }
    }
}

void pz_puzzlescript_find_movable(const pz_puzzlescript *game, bool *is_movable) {
    for (size_t object = 0; object < game->summary.object_count; object++) {
        is_movable[object] = pz_puzzlescript_is_player(game, object);
    }
    for (size_t g = 0; g < game->early.group_count; g++) {
        for (size_t r = 0; r < game->early.groups[g].rule_count; r++) {
            mark_moved_by(game, &game->early.groups[g].rules[r], is_movable);
        }
    }
}

/* ---- Shuffling ---- */

/* Without the level's background, which a glyph need not name. */
typedef struct {
    uint64_t words[SET_WORDS];
} object_set;

/* The movable objects of one of the template's cells, and where they are now. */
typedef struct {
    object_set objects;
    int cell;
} thing;

typedef struct {
    pz_arena scratch;
    const pz_puzzlescript_level *level;
    const pz_puzzlescript *game;
    int cell_count;
    size_t background;
    object_set *glyph_sets; /* for each of the game's glyphs */
    const ps_glyph **cells; /* the board without its things, in reading order */
    bool *is_open;          /* for each cell: nothing fixed keeps the player out */
    bool *is_reached;       /* for each cell: it is, or has been, in `places` */
    thing **occupants;      /* for each cell; NULL where there is none */
    PZ_ARRAY(thing) things; /* those that were lifted */
    PZ_ARRAY(int) places;   /* the cells in which to put them */
} shuffler;

static void add_object(object_set *set, size_t object) {
    set->words[object / 64] |= UINT64_C(1) << object % 64;
}

static bool is_empty(const object_set *set) {
    return memcmp(set, &(object_set){{0}}, sizeof *set) == 0;
}

/* The glyph for exactly the objects of two sets; NULL if there is none, or they share an object. */
static const ps_glyph *glyph_for(const shuffler *s, object_set set, const object_set *more) {
    for (int i = 0; more && i < SET_WORDS; i++) {
        if (set.words[i] & more->words[i]) {
            return NULL;
        }
        set.words[i] |= more->words[i];
    }
    for (size_t i = 0; i < s->game->glyph_count && pz_spend(s->scratch.budget, 2); i++) {
        if (memcmp(&s->glyph_sets[i], &set, sizeof set) == 0) {
            return &s->game->glyphs[i];
        }
    }
    return NULL;
}

/* A level's empty cells take the first background that it shows, so its first cell has that. */
static size_t background_of(const pz_puzzlescript_level *level) {
    const pz_puzzlescript *game = level->game;
    ps_facts layer = game->layers[game->summary.objects[game->background].layer];
    for (size_t i = 0; i < layer.count; i++) {
        if (pz_puzzlescript_has_object(level, level->drawn, (pz_pos){0, 0}, layer.items[i])) {
            return layer.items[i];
        }
    }
    return (size_t)game->background;
}

static bool open_shuffler(shuffler *s) {
    size_t cells = (size_t)s->cell_count;
    s->glyph_sets = PZ_NEW_ZEROED(&s->scratch, object_set, s->game->glyph_count);
    s->cells = PZ_NEW(&s->scratch, const ps_glyph *, cells);
    s->occupants = PZ_NEW_ZEROED(&s->scratch, thing *, cells);
    s->is_open = PZ_NEW(&s->scratch, bool, cells);
    s->is_reached = PZ_NEW_ZEROED(&s->scratch, bool, cells);
    for (size_t i = 0; s->glyph_sets && i < s->game->glyph_count; i++) {
        ps_facts objects = s->game->glyphs[i].objects;
        for (size_t k = 0; k < objects.count; k++) {
            if (objects.items[k] != s->background) {
                add_object(&s->glyph_sets[i], objects.items[k]);
            }
        }
    }
    return s->glyph_sets && s->cells && s->occupants && s->is_open && s->is_reached &&
           PZ_RESERVE(&s->scratch, &s->places, cells);
}

static void reach(shuffler *s, int cell) {
    if (!s->is_reached[cell]) {
        s->is_reached[cell] = true;
        s->places.items[s->places.count++] = cell;
    }
}

/* Flags the objects that fence things in: those of the player's layers that never move. */
static void find_fences(const pz_puzzlescript *game, const bool *is_movable, bool *is_fence) {
    bool has_player[PZ_PUZZLESCRIPT_MAX_LAYERS] = {0};
    const pz_puzzlescript_object *objects = game->summary.objects;
    pz_puzzlescript_find_movable(game, is_fence);
    for (size_t i = 0; i < game->summary.object_count; i++) {
        has_player[objects[i].layer] |= pz_puzzlescript_is_player(game, i);
    }
    for (size_t i = 0; i < game->summary.object_count; i++) {
        is_fence[i] = !is_fence[i] && !is_movable[i] && has_player[objects[i].layer];
    }
}

/* A thing stays where it is if the legend has no character for its cell without it. */
static bool lift_thing(shuffler *s, int cell, const bool *is_movable, const bool *is_fence) {
    pz_pos at = {cell / s->level->cols, cell % s->level->cols};
    object_set fixed = {{0}};
    thing lifted = {.cell = cell};
    s->is_open[cell] = true;
    for (size_t i = 0; i < s->game->summary.object_count; i++) {
        if (i != s->background && pz_puzzlescript_has_object(s->level, s->level->drawn, at, i)) {
            add_object(is_movable[i] ? &lifted.objects : &fixed, i);
            s->is_open[cell] = s->is_open[cell] && !is_fence[i];
        }
    }
    s->cells[cell] = glyph_for(s, fixed, NULL);
    if (!s->cells[cell]) {
        s->cells[cell] = glyph_for(s, fixed, &lifted.objects);
    } else if (!is_empty(&lifted.objects)) {
        reach(s, cell);
        return PZ_APPEND(&s->scratch, &s->things, lifted);
    }
    return pz_spend(s->scratch.budget, s->game->summary.object_count);
}

/* Adds the open cells that are connected to the things' own. */
static void find_places(shuffler *s) {
    int cols = s->level->cols;
    for (size_t i = 0; i < s->places.count; i++) {
        int cell = s->places.items[i];
        int neighbours[] = {cell - cols, cell + cols, cell % cols > 0 ? cell - 1 : -1,
                            cell % cols < cols - 1 ? cell + 1 : -1};
        for (int k = 0; k < DIRECTIONS; k++) {
            if (neighbours[k] >= 0 && neighbours[k] < s->cell_count && s->is_open[neighbours[k]]) {
                reach(s, neighbours[k]);
            }
        }
    }
}

static const ps_glyph *glyph_with(const shuffler *s, int cell, const thing *added) {
    const ps_glyph *there = s->cells[cell];
    return there ? glyph_for(s, s->glyph_sets[there - s->game->glyphs], &added->objects) : NULL;
}

/* Swaps a thing with whatever a random cell holds, if the legend can show both in their new cells.
 * So a thing that fits in few cells, or in none but its own, is never left without one. */
static void move_thing(shuffler *s, thing *moved, pz_random *random) {
    for (int tries = 0; tries < PLACES_TO_TRY; tries++) {
        int cell = s->places.items[random_between(random, 0, (int)s->places.count - 1)];
        thing *other = s->occupants[cell];
        if (glyph_with(s, cell, moved) && (!other || glyph_with(s, moved->cell, other))) {
            s->occupants[moved->cell] = other;
            if (other) {
                other->cell = moved->cell;
            }
            s->occupants[cell] = moved;
            moved->cell = cell;
            return;
        }
    }
}

static bool shuffle(shuffler *s, const bool *is_movable, pz_random *random) {
    bool is_fence[PZ_PUZZLESCRIPT_MAX_OBJECTS] = {0};
    find_fences(s->game, is_movable, is_fence);
    for (int cell = 0; cell < s->cell_count; cell++) {
        if (!lift_thing(s, cell, is_movable, is_fence)) {
            return false;
        }
    }
    find_places(s);
    for (size_t i = 0; i < s->things.count; i++) {
        s->occupants[s->things.items[i].cell] = &s->things.items[i];
    }
    for (size_t i = 0; i < s->things.count; i++) {
        move_thing(s, &s->things.items[i], random);
    }
    for (size_t i = 0; i < s->things.count; i++) {
        const thing *moved = &s->things.items[i];
        s->cells[moved->cell] = glyph_with(s, moved->cell, moved);
    }
    return !pz_budget_expired(s->scratch.budget);
}

/* NULL if the budget stops it. */
static const char *shuffled_rows(pz_budget *budget, const pz_puzzlescript_level *original,
                                 const bool *is_movable, pz_random *random) {
    shuffler s = {.scratch = pz_arena_open(budget),
                  .level = original,
                  .game = original->game,
                  .cell_count = original->rows * original->cols,
                  .background = background_of(original)};
    bool is_shuffled = open_shuffler(&s) && shuffle(&s, is_movable, random);
    const char *rows = is_shuffled ? pz_ps_rows_of_glyphs(budget, original, s.cells) : NULL;
    pz_arena_close(&s.scratch);
    return rows;
}

static pz_draw_outcome draw_level(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                                  pz_candidate *candidate) {
    const pz_puzzlescript_template *original = generator->context;
    pz_random random = {draw->random};
    candidate->text = shuffled_rows(budget, original->level, original->is_movable, &random);
    draw->random = random.state;
    pz_puzzlescript_level *level = PZ_NEW(&budget->kept, pz_puzzlescript_level, 1);
    if (!candidate->text || !level) {
        return PZ_DRAW_NO_MORE;
    }
    if (!pz_puzzlescript_read_level(budget, original->level->game, pz_text_of(candidate->text),
                                    level, &(pz_report){0}) ||
        memcmp(level->drawn, original->level->drawn, level->position_size) == 0) {
        return PZ_DRAW_AGAIN;
    }
    candidate->game = pz_puzzlescript_as_game(level, NULL);
    return PZ_DRAWN;
}

pz_generator pz_puzzlescript_generator(const pz_puzzlescript_template *original) {
    return (pz_generator){draw_level, VERSION, MOST_CANDIDATES,
                          .size = {original->level->rows, original->level->cols},
                          .context = (void *)original};
}
