/* Lifts a template's movable things off the board, and puts them down elsewhere. It works on the
 * cells' characters, so that the result can be written as rows. */
#include "puzzlescript/design/shuffle.h"

#include <stdlib.h>
#include <string.h>

#include "core/budget_internal.h"
#include "puzzlescript/design/legend_rows.h"

enum { SET_WORDS = PZ_PUZZLESCRIPT_MAX_OBJECTS / 64, PLACES_TO_TRY = 64 };

typedef struct {
    uint64_t words[SET_WORDS];
} object_set;

static void add_object(object_set *set, size_t object) {
    set->words[object / 64] |= UINT64_C(1) << object % 64;
}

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

static int compare_facts(const void *a, const void *b) {
    return *(const ps_fact *)a - *(const ps_fact *)b;
}

static bool lists(ps_facts facts, ps_fact fact) {
    return bsearch(&fact, facts.items, facts.count, sizeof fact, compare_facts) != NULL;
}

/* Marks the objects that a pattern takes out of one cell, and puts in another. */
static void mark_carried(const pz_puzzlescript *game, const ps_pattern *pattern, bool *is_movable) {
    size_t objects = game->summary.object_count;
    object_set taken = {{0}};
    for (int at = 0; at < pattern->cell_count; at++) {
        const ps_cell *cell = pattern->cells[at];
        for (size_t i = 0; i < cell->required.count && cell->required.items[i] < objects; i++) {
            if (lists(cell->removed, cell->required.items[i])) {
                add_object(&taken, cell->required.items[i]);
            }
        }
    }
    for (int at = 0; at < pattern->cell_count; at++) {
        const ps_cell *cell = pattern->cells[at];
        for (size_t i = 0; i < cell->added.count && cell->added.items[i] < objects; i++) {
            ps_fact object = cell->added.items[i];
            is_movable[object] |=
                taken.words[object / 64] >> object % 64 & 1 && !lists(cell->required, object);
        }
    }
}

static void mark_moved_by(const pz_puzzlescript *game, const ps_rule *rule, bool *is_movable) {
    for (int p = 0; p < rule->pattern_count; p++) {
        mark_carried(game, &rule->patterns[p], is_movable);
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

/* ---- Lifting the things ---- */

/* The sets here leave out the level's background, which a glyph need not name. */
typedef struct {
    object_set objects;
    int cell; /* in the template */
} thing;

struct ps_shuffler {
    pz_arena *arena;
    const pz_puzzlescript_level *level;
    const pz_puzzlescript *game;
    int cell_count;
    size_t background;
    object_set *glyph_sets;    /* for each of the game's glyphs */
    const ps_glyph **cells;    /* the board without its things, in reading order */
    const ps_glyph **arranged; /* room for that board with them */
    bool *is_open;             /* for each cell: nothing fixed keeps the player out */
    bool *is_reached;          /* for each cell: it is, or has been, in `places` */
    thing **occupants;         /* for each cell of the template; NULL where there is none */
    PZ_ARRAY(thing) things;    /* those that were lifted */
    PZ_ARRAY(int) places;      /* the cells in which to put them */
};

static bool is_empty(const object_set *set) {
    return memcmp(set, &(object_set){{0}}, sizeof *set) == 0;
}

/* The glyph for exactly the objects of two sets; NULL if there is none, or they share an object. */
static const ps_glyph *glyph_for(const ps_shuffler *s, object_set set, const object_set *more) {
    for (int i = 0; more && i < SET_WORDS; i++) {
        if (set.words[i] & more->words[i]) {
            return NULL;
        }
        set.words[i] |= more->words[i];
    }
    for (size_t i = 0; i < s->game->glyph_count && pz_spend(s->arena->budget, 2); i++) {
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

static bool open_shuffler(ps_shuffler *s) {
    size_t cells = (size_t)s->cell_count;
    s->glyph_sets = PZ_NEW_ZEROED(s->arena, object_set, s->game->glyph_count);
    s->cells = PZ_NEW(s->arena, const ps_glyph *, cells);
    s->arranged = PZ_NEW(s->arena, const ps_glyph *, cells);
    s->occupants = PZ_NEW_ZEROED(s->arena, thing *, cells);
    s->is_open = PZ_NEW(s->arena, bool, cells);
    s->is_reached = PZ_NEW_ZEROED(s->arena, bool, cells);
    for (size_t i = 0; s->glyph_sets && i < s->game->glyph_count; i++) {
        ps_facts objects = s->game->glyphs[i].objects;
        for (size_t k = 0; k < objects.count; k++) {
            if (objects.items[k] != s->background) {
                add_object(&s->glyph_sets[i], objects.items[k]);
            }
        }
    }
    return s->glyph_sets && s->cells && s->arranged && s->occupants && s->is_open &&
           s->is_reached && PZ_RESERVE(s->arena, &s->places, cells);
}

static void reach(ps_shuffler *s, int cell) {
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
static bool lift_thing(ps_shuffler *s, int cell, const bool *is_movable, const bool *is_fence) {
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
        return PZ_APPEND(s->arena, &s->things, lifted);
    }
    return pz_spend(s->arena->budget, s->game->summary.object_count);
}

/* Adds the open cells that are connected to the things' own. */
static void find_places(ps_shuffler *s) {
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

ps_shuffler *pz_ps_new_shuffler(pz_arena *arena, const pz_puzzlescript_template *original) {
    const pz_puzzlescript_level *level = original->level;
    ps_shuffler *s = PZ_NEW(arena, ps_shuffler, 1);
    if (!s) {
        return NULL;
    }
    *s = (ps_shuffler){arena, level, level->game, level->rows * level->cols,
                       .background = background_of(level)};
    bool is_fence[PZ_PUZZLESCRIPT_MAX_OBJECTS] = {0};
    find_fences(s->game, original->is_movable, is_fence);
    bool goes_on = open_shuffler(s);
    for (int cell = 0; goes_on && cell < s->cell_count; cell++) {
        goes_on = lift_thing(s, cell, original->is_movable, is_fence);
    }
    if (!goes_on) {
        return NULL;
    }
    find_places(s);
    for (size_t i = 0; i < s->things.count; i++) {
        s->occupants[s->things.items[i].cell] = &s->things.items[i];
    }
    return s;
}

/* ---- Arrangements ---- */

size_t pz_ps_count_things(const ps_shuffler *s) {
    return s->things.count;
}

void pz_ps_first_arrangement(const ps_shuffler *s, int *cells) {
    for (size_t i = 0; i < s->things.count; i++) {
        cells[i] = s->things.items[i].cell;
    }
}

static const ps_glyph *glyph_with(const ps_shuffler *s, int cell, size_t added) {
    const ps_glyph *there = s->cells[cell];
    const object_set *objects = &s->things.items[added].objects;
    return there ? glyph_for(s, s->glyph_sets[there - s->game->glyphs], objects) : NULL;
}

void pz_ps_move_thing(const ps_shuffler *s, int *cells, size_t moved, pz_random *random) {
    for (int tries = 0; tries < PLACES_TO_TRY; tries++) {
        int cell = s->places.items[random_between(random, 0, (int)s->places.count - 1)];
        if (!glyph_with(s, cell, moved)) {
            continue;
        }
        size_t other = 0;
        while (other < s->things.count && cells[other] != cell) {
            other++;
        }
        if (other == s->things.count) {
            cells[moved] = cell;
            return;
        }
        if (glyph_with(s, cells[moved], other)) {
            cells[other] = cells[moved];
            cells[moved] = cell;
            return;
        }
    }
}

size_t pz_ps_count_unmoved(const ps_shuffler *s, const int *cells) {
    size_t count = 0;
    for (size_t i = 0; i < s->things.count; i++) {
        const thing *first = s->occupants[cells[i]];
        count +=
            first && memcmp(&first->objects, &s->things.items[i].objects, sizeof(object_set)) == 0;
    }
    return count;
}

const char *pz_ps_arranged_rows(const ps_shuffler *s, const int *cells) {
    memcpy(s->arranged, s->cells, (size_t)s->cell_count * sizeof(const ps_glyph *));
    for (size_t i = 0; i < s->things.count; i++) {
        s->arranged[cells[i]] = glyph_with(s, cells[i], i);
    }
    pz_budget *budget = s->arena->budget;
    return pz_budget_expired(budget) ? NULL : pz_ps_rows_of_glyphs(budget, s->level, s->arranged);
}
