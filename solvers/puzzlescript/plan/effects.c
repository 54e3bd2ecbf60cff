/* Finds the possible facts and the live rules together, as a fixed point; then the families; and
 * with those, the writes that count and the objects that nothing touches. */
#include "puzzlescript/plan/effects.h"

#include <string.h>

enum { LARGEST_RULE = 8192 }; /* so that examining one takes at most some milliseconds */

typedef struct {
    ps_effects *effects;
    const pz_puzzlescript *game;
    fact_effects *facts;
    pz_arena *arena;
    size_t words;

    /* For each fact, the number of the last rule in which an earlier pattern writes it. */
    size_t *written_in;
} analysis;

bool pz_ps_layer_can_move(const ps_effects *effects, int layer) {
    bool can_move = false;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        can_move |= effects->facts[ps_movement_fact(effects->game, layer, direction)].is_possible;
    }
    return can_move;
}

static size_t size_of(const ps_cell *cell) {
    size_t size =
        1 + cell->required.count + cell->forbidden.count + cell->removed.count + cell->added.count;
    for (size_t i = 0; i < cell->any_of_count; i++) {
        size += cell->any_of[i].count;
    }
    return size;
}

/* ---- Possible facts and live rules ---- */

static bool list_rule(analysis *a, const ps_group *group, const ps_rule *rule, bool is_in_loop) {
    live_rule listed = {rule, group, is_in_loop, NULL, 0, 0};
    return PZ_APPEND(a->arena, &a->effects->rules, listed);
}

static bool list_phase(analysis *a, const ps_phase *phase) {
    size_t first = a->effects->rules.count;
    size_t loop_start = SIZE_MAX;
    for (size_t g = phase->group_count; g-- > 0;) {
        const ps_group *group = &phase->groups[g];
        if (group->loop_to >= 0 && (size_t)group->loop_to < loop_start) {
            loop_start = (size_t)group->loop_to;
        }
        for (size_t r = group->rule_count; r-- > 0;) {
            if (!list_rule(a, group, &group->rules[r], g >= loop_start)) {
                return false;
            }
        }
    }
    if (a->effects->rules.count > first) {
        pz_reverse(a->effects->rules.items + first, a->effects->rules.count - first,
                   sizeof(live_rule));
    }
    return true;
}

static size_t count_possible(const analysis *a, ps_facts facts) {
    size_t count = 0;
    for (size_t i = 0; i < facts.count; i++) {
        count += a->facts[facts.items[i]].is_possible;
    }
    return count;
}

static bool cell_may_match(const analysis *a, const ps_cell *cell) {
    bool may_match = count_possible(a, cell->required) == cell->required.count;
    for (size_t i = 0; may_match && i < cell->any_of_count; i++) {
        may_match = count_possible(a, cell->any_of[i]) > 0;
    }
    return may_match;
}

/* The number of a rule's cells, or 0 if it can't match with the facts that are possible so far. */
static size_t cells_if_live(const analysis *a, const ps_rule *rule) {
    const pz_puzzlescript_level *level = a->effects->level;
    bool is_vertical = neighbour((pz_pos){0, 0}, rule->direction).row != 0;
    size_t count = 0;
    for (int p = 0; p < rule->pattern_count; p++) {
        const ps_pattern *pattern = &rule->patterns[p];
        if (pattern->cell_count > (is_vertical ? level->rows : level->cols)) {
            return 0;
        }
        for (int c = 0; c < pattern->cell_count; c++, count++) {
            pz_count_steps(a->arena->budget, 2);
            if (!cell_may_match(a, pattern->cells[c])) {
                return 0;
            }
        }
    }
    return count;
}

static bool is_empty(const uint64_t *plane, size_t words) {
    return plane[0] == 0 && memcmp(plane, plane + 1, (words - 1) * sizeof *plane) == 0;
}

/* Lists a rule's cells, and makes what it adds possible. */
static bool bring_to_life(analysis *a, live_rule *live) {
    live_cell *cell = live->cells = PZ_NEW(a->arena, live_cell, live->cell_count);
    for (int p = 0; cell && p < live->rule->pattern_count; p++) {
        for (int c = 0; c < live->rule->patterns[p].cell_count; c++, cell++) {
            *cell = (live_cell){.cell = live->rule->patterns[p].cells[c], .pattern = p};
            live->size += size_of(cell->cell);
            for (size_t i = 0; i < cell->cell->added.count; i++) {
                a->facts[cell->cell->added.items[i]].is_possible = true;
            }
        }
    }
    if (live->rule->commands & ~a->effects->commands & PS_RESTART) {
        for (size_t object = 0; is_object(a->game, object); object++) {
            a->facts[object].is_possible |= !is_empty(restart_plane(a->effects, object), a->words);
        }
    }
    a->effects->commands |= live->rule->commands;
    return cell && live->size <= LARGEST_RULE && pz_spend(a->arena->budget, live->size);
}

static void allow_keys(analysis *a) {
    ps_facts players = a->game->player.objects;
    for (size_t i = 0; i < players.count; i++) {
        int layer = a->game->summary.objects[players.items[i]].layer;
        for (int key = 0; key < DIRECTIONS + a->game->summary.has_action; key++) {
            a->facts[ps_movement_fact(a->game, layer, key)].is_possible |=
                a->facts[players.items[i]].is_possible;
        }
    }
}

static bool find_live_rules(analysis *a) {
    live_rule *rules = a->effects->rules.items;
    for (size_t object = 0; is_object(a->game, object); object++) {
        a->facts[object].is_possible = !is_empty(current_plane(a->effects, object), a->words);
    }
    for (bool grew = true; grew;) {
        grew = false;
        allow_keys(a);
        for (size_t r = 0; r < a->effects->rules.count; r++) {
            if (!rules[r].cells && (rules[r].cell_count = cells_if_live(a, rules[r].rule)) > 0) {
                grew = true;
                if (!bring_to_life(a, &rules[r])) {
                    return false;
                }
            }
        }
        if (!pz_spend(a->arena->budget, a->effects->rules.count)) {
            return false;
        }
    }
    size_t kept = 0;
    for (size_t r = 0; r < a->effects->rules.count; r++) {
        rules[kept] = rules[r];
        kept += rules[r].cells != NULL;
    }
    a->effects->rules.count = kept;
    return true;
}

/* ---- Families ---- */

static int family_at_best(const pz_puzzlescript *game, size_t fact) {
    if (is_object(game, fact)) {
        return game->summary.objects[fact].layer;
    }
    return (int)(game->summary.layer_count + (fact - game->summary.object_count) / PS_MOVEMENTS);
}

/* Marks a layer as broken if it shares an object with another, or has two in one cell. */
static void check_layer(const analysis *a, int layer, bool *is_broken) {
    ps_facts objects = a->game->layers[layer];
    for (size_t i = 0; i < objects.count; i++) {
        int own = family_at_best(a->game, objects.items[i]);
        if (own != layer && a->facts[objects.items[i]].is_possible) {
            is_broken[layer] = is_broken[own] = true;
        }
    }
    for (size_t word = 0; word < a->words; word++) {
        uint64_t now = 0;
        uint64_t at_restart = 0;
        for (size_t i = 0; i < objects.count; i++) {
            uint64_t one = current_plane(a->effects, objects.items[i])[word];
            uint64_t other = restart_plane(a->effects, objects.items[i])[word];
            is_broken[layer] |= (now & one) || (at_restart & other);
            now |= one;
            at_restart |= other;
        }
    }
}

/* Marks a family as broken if the cell adds a member without removing all the others. */
static void check_cell(const analysis *a, const ps_cell *cell, const size_t *sizes,
                       bool *is_broken) {
    for (size_t i = 0; i < cell->added.count; i++) {
        int family = family_at_best(a->game, cell->added.items[i]);
        size_t removed = 0;
        for (size_t j = 0; j < cell->removed.count; j++) {
            ps_fact fact = cell->removed.items[j];
            removed += a->facts[fact].is_possible && a->facts[fact].family == family;
        }
        is_broken[family] |= removed + 1 < sizes[family];
    }
}

static bool find_families(analysis *a) {
    bool is_broken[2 * PZ_PUZZLESCRIPT_MAX_LAYERS] = {0};
    size_t sizes[2 * PZ_PUZZLESCRIPT_MAX_LAYERS] = {0};
    for (size_t fact = 0; fact < a->game->fact_count; fact++) {
        a->facts[fact].family = family_at_best(a->game, fact);
        sizes[a->facts[fact].family] += a->facts[fact].is_possible;
    }
    for (int layer = 0; layer < (int)a->game->summary.layer_count; layer++) {
        check_layer(a, layer, is_broken);
    }
    for (size_t r = 0; r < a->effects->rules.count; r++) {
        const live_rule *live = &a->effects->rules.items[r];
        for (size_t c = 0; c < live->cell_count; c++) {
            check_cell(a, live->cells[c].cell, sizes, is_broken);
        }
        if (!pz_spend(a->arena->budget, steps_to_examine(live))) {
            return false;
        }
    }
    for (size_t fact = 0; fact < a->game->fact_count; fact++) {
        a->facts[fact].family =
            is_broken[a->facts[fact].family] ? NO_FAMILY : a->facts[fact].family;
    }
    return true;
}

/* ---- Writes that count ---- */

/* Whether a cell that has one of these facts can't have `fact`. */
static bool excludes(const analysis *a, ps_facts one_of, ps_fact fact) {
    for (size_t i = 0; i < one_of.count; i++) {
        const fact_effects *other = &a->facts[one_of.items[i]];
        if (other->is_possible &&
            (other->family != a->facts[fact].family || one_of.items[i] == fact)) {
            return false;
        }
    }
    return a->facts[fact].family != NO_FAMILY;
}

/* Whether a cell may have a fact at the moment when it matches. */
static bool may_have(const analysis *a, const ps_cell *cell, ps_fact fact) {
    bool may = a->facts[fact].is_possible;
    for (size_t i = 0; may && i < cell->required.count; i++) {
        may = !excludes(a, (ps_facts){&cell->required.items[i], 1}, fact);
    }
    for (size_t i = 0; may && i < cell->any_of_count; i++) {
        may = !excludes(a, cell->any_of[i], fact);
    }
    return may && !has_fact(cell->forbidden, fact);
}

/* Two patterns may match the same cell, so what a pattern knows of a fact holds only if no earlier
 * one writes it. Returns the end of what it has put in `room`. */
static ps_fact *keep_real_writes(const analysis *a, size_t number, live_cell *live, ps_fact *room) {
    const ps_cell *cell = live->cell;
    live->removed.items = room;
    for (size_t i = 0; i < cell->removed.count; i++) {
        ps_fact fact = cell->removed.items[i];
        if (a->written_in[fact] == number || may_have(a, cell, fact)) {
            room[live->removed.count++] = fact;
        }
    }
    live->added.items = room += live->removed.count;
    for (size_t i = 0; i < cell->added.count; i++) {
        ps_fact fact = cell->added.items[i];
        if (a->written_in[fact] == number || !has_fact(cell->required, fact)) {
            room[live->added.count++] = fact;
        }
    }
    return room + live->added.count;
}

static void note_writes(analysis *a, size_t number, ps_facts facts) {
    for (size_t i = 0; i < facts.count; i++) {
        a->written_in[facts.items[i]] = number;
        a->facts[facts.items[i]].is_fixed = false;
    }
}

static void note_movements(analysis *a, const live_cell *live) {
    size_t first = a->game->summary.object_count;
    for (size_t i = 0; i < live->added.count; i++) {
        size_t fact = live->added.items[i];
        if (fact < first || (fact - first) % PS_MOVEMENTS == PS_ACTION) {
            continue;
        }
        ps_facts objects = a->game->layers[(fact - first) / PS_MOVEMENTS];
        for (size_t j = 0; j < objects.count; j++) {
            fact_effects *object = &a->facts[objects.items[j]];
            object->is_fixed = object->is_fixed && !may_have(a, live->cell, objects.items[j]);
        }
    }
}

static bool find_real_writes(analysis *a, size_t number, live_rule *live) {
    ps_fact *room = PZ_NEW(a->arena, ps_fact, live->size);
    for (size_t c = 0, noted = 0; room && c < live->cell_count; c++) {
        room = keep_real_writes(a, number, &live->cells[c], room);
        if (c + 1 < live->cell_count && live->cells[c + 1].pattern == live->cells[c].pattern) {
            continue;
        }
        for (; noted <= c; noted++) {
            note_writes(a, number, live->cells[noted].removed);
            note_writes(a, number, live->cells[noted].added);
            note_movements(a, &live->cells[noted]);
        }
    }
    return room && pz_spend(a->arena->budget, steps_to_examine(live));
}

/* The objects that are fixed unless a rule touches them. */
static void presume_fixed(analysis *a) {
    for (size_t object = 0; is_object(a->game, object); object++) {
        a->facts[object].is_fixed =
            !has_fact(a->game->player.objects, (ps_fact)object) &&
            (!(a->effects->commands & PS_RESTART) ||
             memcmp(current_plane(a->effects, object), restart_plane(a->effects, object),
                    a->words * sizeof(uint64_t)) == 0);
    }
    for (int layer = 0; layer < (int)a->game->summary.layer_count; layer++) {
        ps_facts objects = a->game->layers[layer];
        for (size_t i = 0; i < objects.count && pz_ps_layer_can_move(a->effects, layer); i++) {
            a->facts[objects.items[i]].is_fixed &= a->facts[objects.items[i]].family != NO_FAMILY;
        }
    }
}

bool pz_ps_find_effects(ps_effects *effects, pz_arena *arena, const pz_puzzlescript_level *level,
                        const uint64_t *position) {
    const pz_puzzlescript *game = level->game;
    *effects = (ps_effects){level, game, position,
                            .facts = PZ_NEW_ZEROED(arena, fact_effects, game->fact_count)};
    analysis a = {effects,
                  game,
                  effects->facts,
                  arena,
                  ps_plane_words(level),
                  PZ_NEW_ZEROED(arena, size_t, game->fact_count)};
    if (!a.facts || !a.written_in || !list_phase(&a, &game->early) ||
        !list_phase(&a, &game->late) || !find_live_rules(&a) || !find_families(&a)) {
        return false;
    }
    presume_fixed(&a);
    for (size_t r = 0; r < effects->rules.count; r++) {
        if (!find_real_writes(&a, r + 1, &effects->rules.items[r])) {
            return false;
        }
    }
    return true;
}
