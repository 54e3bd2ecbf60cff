/* Starts from the most hopeful view, in which nothing matters and each layer's changing objects are
 * one kind, and refines it until every rule that can change what matters reads only what matters.
 */
#include "puzzlescript/plan/relevance.h"

static bool fact_matters(const ps_relevance *r, size_t fact) {
    return r->kinds[r->kind_of[fact]].matters;
}

/* Divides the kinds, so that each is wholly among the facts or wholly outside them. */
static void split_by(ps_relevance *r, ps_facts facts) {
    for (size_t i = 0; i < facts.count; i++) {
        r->kinds[r->kind_of[facts.items[i]]].seen++;
    }
    for (size_t i = 0; i < facts.count; i++) {
        size_t old = r->kind_of[facts.items[i]];
        fact_kind *kind = &r->kinds[old];
        if (kind->seen > 0) {
            kind->split_to = old;
            if (old != 0 && kind->seen < kind->size) {
                kind->split_to = r->kind_count++;
                r->kinds[kind->split_to] = (fact_kind){kind->seen, kind->matters, 0, 0};
                kind->size -= kind->seen;
                r->has_grown = true;
            }
            kind->seen = 0;
        }
        r->kind_of[facts.items[i]] = kind->split_to;
    }
}

static void need(ps_relevance *r, size_t fact) {
    if (r->kind_of[fact] != 0 && !fact_matters(r, fact)) {
        r->kinds[r->kind_of[fact]].matters = r->has_grown = true;
    }
}

/* It matters whether a cell has any of these. */
static void need_any(ps_relevance *r, ps_facts facts) {
    split_by(r, facts);
    for (size_t i = 0; i < facts.count; i++) {
        need(r, facts.items[i]);
    }
}

/* It matters which of these a cell has. */
static void need_each(ps_relevance *r, ps_facts facts) {
    for (size_t i = 0; i < facts.count; i++) {
        need_any(r, (ps_facts){&facts.items[i], 1});
    }
}

static void need_test(ps_relevance *r, ps_test test) {
    (test.needs_all ? need_each : need_any)(r, test.objects);
}

/* ---- Writes ---- */

static size_t count_of_kind(const ps_relevance *r, ps_facts facts, size_t kind) {
    size_t count = 0;
    for (size_t i = 0; i < facts.count; i++) {
        count += r->kind_of[facts.items[i]] == kind;
    }
    return count;
}

static bool surely_has(const ps_relevance *r, const ps_cell *cell, size_t kind) {
    bool has = count_of_kind(r, cell->required, kind) > 0;
    for (size_t i = 0; !has && i < cell->any_of_count; i++) {
        ps_facts one_of = cell->any_of[i];
        has = count_of_kind(r, one_of, kind) + count_of_kind(r, one_of, 0) == one_of.count;
    }
    return has;
}

bool pz_ps_addition_matters(const ps_relevance *r, const live_rule *rule, const live_cell *cell,
                            ps_fact fact) {
    size_t kind = r->kind_of[fact];
    if (!r->kinds[kind].matters) {
        return false;
    }
    for (const live_cell *other = rule->cells; other->pattern < cell->pattern; other++) {
        if (count_of_kind(r, other->removed, kind) > 0) {
            return true;
        }
    }
    return !surely_has(r, cell->cell, kind);
}

bool pz_ps_removal_matters(const ps_relevance *r, const live_cell *cell, ps_fact fact) {
    return fact_matters(r, fact) && count_of_kind(r, cell->added, r->kind_of[fact]) == 0;
}

static bool has_removal_that_matters(const ps_relevance *r, const live_cell *cell) {
    for (size_t i = 0; i < cell->removed.count; i++) {
        if (pz_ps_removal_matters(r, cell, cell->removed.items[i])) {
            return true;
        }
    }
    return false;
}

static bool has_write_that_matters(const ps_relevance *r, const live_rule *rule) {
    for (const live_cell *cell = rule->cells; cell < rule->cells + rule->cell_count; cell++) {
        if (cell->cell->tagged_layers.count > 0 || has_removal_that_matters(r, cell)) {
            return true;
        }
        for (size_t i = 0; i < cell->added.count; i++) {
            if (pz_ps_addition_matters(r, rule, cell, cell->added.items[i])) {
                return true;
            }
        }
    }
    return false;
}

/* ---- Rules and layers ---- */

static void need_movement(ps_relevance *r, int layer) {
    const pz_puzzlescript *game = r->effects->game;
    r->layer_moves[layer] = true;
    need_any(r, game->layers[layer]);
    for (int movement = 0; movement < PS_MOVEMENTS; movement++) {
        need(r, ps_movement_fact(game, layer, movement));
    }
}

static void need_moving_layers(ps_relevance *r) {
    const pz_puzzlescript *game = r->effects->game;
    for (int layer = 0; layer < (int)game->summary.layer_count; layer++) {
        ps_facts objects = game->layers[layer];
        for (size_t i = 0; i < objects.count && !r->layer_moves[layer]; i++) {
            if (fact_matters(r, objects.items[i]) &&
                !r->effects->facts[objects.items[i]].is_fixed &&
                pz_ps_layer_can_move(r->effects, layer)) {
                need_movement(r, layer);
            }
        }
    }
}

static void need_reads(ps_relevance *r, const ps_cell *cell) {
    need_each(r, cell->required);
    need_any(r, cell->forbidden);
    for (size_t i = 0; i < cell->any_of_count; i++) {
        need_any(r, cell->any_of[i]);
    }
    for (size_t i = 0; i < cell->tagged_layers.count; i++) {
        need_movement(r, cell->tagged_layers.items[i]);
    }
}

/* Any change in a loop makes it go round again, and in a random group one rule's match stops the
 * others, so those rules matter more easily. */
static bool rule_matters(const ps_relevance *r, size_t index) {
    const ps_effects *effects = r->effects;
    const live_rule *rule = &effects->rules.items[index];
    unsigned idle = PS_OUTPUT | (effects->game->keeps_checkpoint ? 0 : PS_CHECKPOINT);
    bool stops_another = rule->group->is_random && index + 1 < effects->rules.count &&
                         rule[1].group == rule->group && r->rule_matters[index + 1];
    return rule->rule->commands & ~idle || rule->is_in_loop || stops_another ||
           has_write_that_matters(r, rule);
}

static void examine_rule(ps_relevance *r, size_t index) {
    const live_rule *rule = &r->effects->rules.items[index];
    bool is_new = !r->rule_matters[index] && rule_matters(r, index);
    r->rule_matters[index] |= is_new;
    for (size_t c = 0; r->rule_matters[index] && c < rule->cell_count; c++) {
        const live_cell *cell = &rule->cells[c];
        if (is_new) {
            need_reads(r, cell->cell);
        }
        if (is_new && rule->is_in_loop) {
            need_each(r, cell->removed);
            need_each(r, cell->added);
        }
        if (has_removal_that_matters(r, cell)) {
            split_by(r, cell->removed);
        }
    }
}

/* ---- The whole ---- */

static void make_first_kinds(ps_relevance *r, bool reduces) {
    const pz_puzzlescript *game = r->effects->game;
    size_t kind_of_layer[PZ_PUZZLESCRIPT_MAX_LAYERS] = {0};
    for (size_t fact = 0; fact < game->fact_count; fact++) {
        const fact_effects *known = &r->effects->facts[fact];
        if (!known->is_possible) {
            continue;
        }
        bool merges =
            reduces && is_object(game, fact) && !known->is_fixed && known->family != NO_FAMILY;
        size_t own = 0;
        size_t *kind = merges ? &kind_of_layer[known->family] : &own;
        *kind = *kind ? *kind : r->kind_count++;
        r->kind_of[fact] = *kind;
        r->kinds[*kind].size++;
        r->kinds[*kind].matters = !reduces;
    }
}

bool pz_ps_find_relevance(ps_relevance *r, pz_arena *arena, const ps_effects *effects,
                          bool reduces) {
    const pz_puzzlescript *game = effects->game;
    *r = (ps_relevance){effects,
                        PZ_NEW_ZEROED(arena, size_t, game->fact_count),
                        PZ_NEW_ZEROED(arena, fact_kind, game->fact_count + 1),
                        .kind_count = 1,
                        .rule_matters = PZ_NEW_ZEROED(arena, bool, effects->rules.count),
                        .layer_moves = PZ_NEW_ZEROED(arena, bool, game->summary.layer_count)};
    if (!r->kind_of || !r->kinds || !r->rule_matters || !r->layer_moves) {
        return false;
    }
    make_first_kinds(r, reduces);
    need_test(r, game->player);
    for (size_t i = 0; i < game->win_condition_count; i++) {
        need_test(r, game->win_conditions[i].subject);
        need_test(r, game->win_conditions[i].on);
    }
    do {
        r->has_grown = false;
        need_moving_layers(r);
        for (size_t index = effects->rules.count; index-- > 0;) {
            examine_rule(r, index);
            if (!pz_spend(arena->budget, steps_to_examine(&effects->rules.items[index]))) {
                return false;
            }
        }
    } while (r->has_grown);
    for (size_t object = 0; is_object(game, object); object++) {
        const fact_kind *kind = &r->kinds[r->kind_of[object]];
        r->is_reduced |= effects->facts[object].is_possible && !effects->facts[object].is_fixed &&
                         (!kind->matters || kind->size > 1);
    }
    return true;
}
