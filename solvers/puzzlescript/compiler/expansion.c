/* Expands a written rule into definite ones: for each of its directions, and each combination of
 * its choices. A choice is a term before the arrow that stands for one of several movements or
 * objects. Terms after the arrow follow the choice that they repeat.
 *
 * The order of the results can be seen in play. A rule that runs up or left is first turned round,
 * unless it has an ellipsis. Directions vary slowest; then movements, from the last cell to the
 * first; then properties, from the first cell to the last. Of rules that come out alike, the last
 * is kept. */
#include "puzzlescript/compiler/written_rule.h"

enum { UNBOUND = -1, MOST_COMBINATIONS = 4 * PZ_PUZZLESCRIPT_MAX_RULES };

typedef struct {
    size_t term, cell;
    bool is_movement;
    size_t option, option_count;
} choice;

/* The choices, if any, that give a term its movement and its object. */
typedef struct {
    int movement, object;
} binding;

typedef struct {
    ps_compiler *compiler;
    const ps_written_rule *rule;
    pz_arena arena;
    size_t *order; /* the cells in the current direction, as places in the written rule */
    PZ_ARRAY(choice) choices;
    binding *bindings;
    ps_term *definite; /* the terms under the current choices */

    /* A row for each result: its direction, and then for each cell a place in `known_cells`, or
     * GAP. */
    PZ_ARRAY(int) results;
    size_t row_size;

    /* Whether some combination avoids two objects of one layer in a cell; if not, one of those. */
    bool is_possible;
    int overlap;
} expander;

enum { GAP = -1 };

static bool is_horizontal(int direction) {
    return direction == LEFT || direction == RIGHT;
}

static size_t count_movements(int modifier) {
    if (modifier == MOVING) {
        return PS_MOVEMENTS;
    }
    return modifier == ORTHOGONAL ? DIRECTIONS : 2;
}

static uint16_t chosen_movement(int modifier, size_t option, int direction) {
    static const uint16_t IN_ORDER[] = {UP, DOWN, LEFT, RIGHT, PS_ACTION};
    bool is_sideways = modifier == HORIZONTAL ||
                       (modifier == PARALLEL && is_horizontal(direction)) ||
                       (modifier == PERPENDICULAR && !is_horizontal(direction));
    return IN_ORDER[(is_sideways ? 2 : 0) + option];
}

/* ---- Finding the choices ---- */

/* Whether a term stands for one object of a property, and not for none or a random one. */
static bool picks_from_property(const expander *self, ps_term term) {
    return property_of(self->compiler, term.subject) && term.modifier != ABSENT &&
           term.modifier != RANDOM_OBJECT;
}

static bool matches_subject(const expander *self, const ps_written_cell *cell, uint16_t subject) {
    const ps_term *terms = self->rule->terms.items + cell->first[BEFORE];
    for (size_t i = 0; i < cell->count[BEFORE]; i++) {
        if (terms[i].subject == subject && terms[i].modifier != ABSENT) {
            return true;
        }
    }
    return false;
}

/* Whether the rule puts a property in a cell where it did not match it. */
static bool is_carried(const expander *self, uint16_t subject) {
    for (size_t i = 0; i < self->rule->cells.count; i++) {
        const ps_written_cell *cell = &self->rule->cells.items[i];
        const ps_term *terms = self->rule->terms.items + cell->first[AFTER];
        for (size_t j = 0; j < cell->count[AFTER]; j++) {
            if (terms[j].subject == subject && picks_from_property(self, terms[j]) &&
                !matches_subject(self, cell, subject)) {
                return true;
            }
        }
    }
    return false;
}

/* How many options a term has as a choice of this kind; 0 if it is none. */
static size_t count_options(const expander *self, ps_term term, bool is_movement) {
    if (is_movement) {
        return term.modifier >= MOVING ? count_movements(term.modifier) : 0;
    }
    if (!picks_from_property(self, term)) {
        return 0;
    }
    const ps_name *property = property_of(self->compiler, term.subject);
    return property->layer < 0 || is_carried(self, term.subject) ? property->object_count : 0;
}

static bool add_choices(expander *self, size_t cell_index, bool is_movement) {
    const ps_written_cell *cell = &self->rule->cells.items[cell_index];
    for (size_t i = cell->first[BEFORE]; i < cell->first[BEFORE] + cell->count[BEFORE]; i++) {
        choice found = {i, cell_index, is_movement, 0,
                        count_options(self, self->rule->terms.items[i], is_movement)};
        if (found.option_count > 0) {
            binding *bound = &self->bindings[i];
            *(is_movement ? &bound->movement : &bound->object) = (int)self->choices.count;
            if (!PZ_APPEND(&self->arena, &self->choices, found)) {
                return false;
            }
        }
    }
    return true;
}

/* The choice that a term after the arrow repeats: the one like it in its own cell, or else the only
 * one like it in the rule. A movement may also follow the only one with its modifier. */
static int find_choice(const expander *self, ps_term term, size_t cell, bool is_movement) {
    int alike = UNBOUND;
    int same_modifier = UNBOUND;
    size_t alike_count = 0;
    size_t same_modifier_count = 0;
    for (size_t i = 0; i < self->choices.count; i++) {
        const choice *candidate = &self->choices.items[i];
        ps_term chosen = self->rule->terms.items[candidate->term];
        if (candidate->is_movement != is_movement ||
            (is_movement && chosen.modifier != term.modifier)) {
            continue;
        }
        same_modifier = (int)i;
        same_modifier_count++;
        if (chosen.subject == term.subject) {
            if (candidate->cell == cell) {
                return (int)i;
            }
            alike = (int)i;
            alike_count++;
        }
    }
    if (alike_count == 1) {
        return alike;
    }
    return is_movement && same_modifier_count == 1 ? same_modifier : UNBOUND;
}

static bool cannot_infer(const expander *self, pz_quotation word) {
    return pz_ps_error(
        self->compiler, "ambiguous_rule",
        "%s after the arrow could mean several things. Before the arrow it must be in "
        "the same cell, or else just once.",
        word.string);
}

static bool bind_terms_after(expander *self, size_t cell_index) {
    const ps_written_cell *cell = &self->rule->cells.items[cell_index];
    for (size_t i = cell->first[AFTER]; i < cell->first[AFTER] + cell->count[AFTER]; i++) {
        ps_term term = self->rule->terms.items[i];
        binding *bound = &self->bindings[i];
        if (term.modifier >= MOVING) {
            bound->movement = find_choice(self, term, cell_index, true);
            if (bound->movement == UNBOUND) {
                return cannot_infer(self, pz_quote(pz_text_of(pz_ps_modifier_word(term.modifier))));
            }
        }
        if (picks_from_property(self, term)) {
            bound->object = find_choice(self, term, cell_index, false);
            if (bound->object == UNBOUND && !matches_subject(self, cell, term.subject)) {
                return cannot_infer(self, quote_subject(self->compiler, term.subject));
            }
        }
    }
    return true;
}

static void order_cells(expander *self, bool is_turned) {
    for (size_t i = 0, first = 0; i < self->rule->cells.count; i++) {
        self->order[i] = i;
        if (is_turned && self->rule->cells.items[i].ends_pattern) {
            pz_reverse(self->order + first, i + 1 - first, sizeof *self->order);
            first = i + 1;
        }
    }
}

static bool find_choices(expander *self) {
    size_t cells = self->rule->cells.count;
    self->choices.count = 0;
    for (size_t i = 0; i < self->rule->terms.count; i++) {
        self->bindings[i] = (binding){UNBOUND, UNBOUND};
    }
    bool ok = true;
    for (size_t i = cells; ok && i-- > 0;) {
        ok = add_choices(self, self->order[i], true);
    }
    for (size_t i = 0; ok && i < cells; i++) {
        ok = add_choices(self, self->order[i], false);
    }
    for (size_t i = 0; ok && i < cells; i++) {
        ok = bind_terms_after(self, i);
    }
    return ok;
}

/* ---- Going through the combinations ---- */

/* A rule that comes to the same in every direction is expanded in its first only. */
static int count_directions(const ps_written_rule *rule) {
    for (size_t i = 0; i < rule->cells.count; i++) {
        const ps_written_cell *cell = &rule->cells.items[i];
        if (!cell->ends_pattern) {
            return rule->direction_count;
        }
        for (int side = BEFORE; side < SIDES; side++) {
            for (size_t j = 0; j < cell->count[side]; j++) {
                int modifier = rule->terms.items[cell->first[side] + j].modifier;
                if ((modifier >= FORWARD && modifier <= TURNED_LEFT) || modifier >= PARALLEL) {
                    return rule->direction_count;
                }
            }
        }
    }
    return 1;
}

static void make_terms_definite(expander *self, int direction) {
    for (size_t i = 0; i < self->rule->terms.count; i++) {
        ps_term term = self->rule->terms.items[i];
        binding bound = self->bindings[i];
        if (bound.movement != UNBOUND) {
            size_t option = self->choices.items[bound.movement].option;
            term.modifier = chosen_movement(term.modifier, option, direction);
        } else if (term.modifier >= FORWARD && term.modifier <= TURNED_LEFT) {
            term.modifier = (uint16_t)((direction + term.modifier - FORWARD) % DIRECTIONS);
        }
        if (bound.object != UNBOUND) {
            size_t option = self->choices.items[bound.object].option;
            term.subject = property_of(self->compiler, term.subject)->objects[option];
        }
        self->definite[i] = term;
    }
}

static bool is_turned(const ps_written_rule *rule, int direction) {
    return !rule->has_gap && (direction == LEFT || direction == UP);
}

/* Adds the current combination to the results, unless nothing could match it. */
static bool add_result(expander *self, int direction) {
    if (!PZ_RESERVE(&self->arena, &self->results, self->row_size)) {
        return false;
    }
    make_terms_definite(self, direction);
    int *row = self->results.items + self->results.count;
    row[0] = is_turned(self->rule, direction) ? opposite(direction) : direction;
    bool can_match = true;
    int overlap = -1;
    int clash = -1;
    for (size_t i = 0; i < self->rule->cells.count; i++) {
        const ps_written_cell *cell = &self->rule->cells.items[self->order[i]];
        row[1 + i] = cell->is_gap ? GAP : pz_ps_compile_cell(self->compiler, self->definite, cell);
        if (cell->is_gap) {
            continue;
        }
        if (row[1 + i] < 0) {
            return false;
        }
        const ps_known_cell *known = &self->compiler->rules->known_cells.items[row[1 + i]];
        can_match &= known->cell != NULL;
        self->is_possible |= known->is_contradictory;
        overlap = max_int(overlap, known->overlap[BEFORE]);
        clash = max_int(clash, known->overlap[AFTER]);
    }
    self->is_possible |= overlap < 0;
    self->overlap = overlap;
    if (can_match && clash >= 0) {
        return pz_ps_error(self->compiler, "impossible_rule",
                           "the rule puts %s in a cell with another object of its layer.",
                           quote_subject(self->compiler, (size_t)clash).string);
    }
    self->results.count += can_match ? self->row_size : 0;
    return true;
}

/* Moves to the next combination. After the last it returns to the first, and false. */
static bool next_combination(expander *self) {
    for (size_t i = self->choices.count; i-- > 0;) {
        choice *current = &self->choices.items[i];
        if (++current->option < current->option_count) {
            return true;
        }
        current->option = 0;
    }
    return false;
}

static bool list_results(expander *self, int direction) {
    size_t words = self->rule->terms.count + self->rule->cells.count;
    order_cells(self, is_turned(self->rule, direction));
    if (!pz_ps_grow_program(self->compiler, words * words / 8) || !find_choices(self)) {
        return false;
    }
    size_t count = 1;
    for (size_t i = 0; i < self->choices.count && count <= MOST_COMBINATIONS; i++) {
        count *= self->choices.items[i].option_count;
    }
    if (count > MOST_COMBINATIONS) {
        return pz_ps_over_limit(self->compiler, "rules once expanded", PZ_PUZZLESCRIPT_MAX_RULES);
    }
    if (!pz_ps_grow_program(self->compiler,
                            count * (2 * self->rule->terms.count + 12 * self->row_size))) {
        return false;
    }
    do {
        if (!add_result(self, direction) || !pz_spend(self->compiler->budget, 8 * self->row_size)) {
            return false;
        }
    } while (next_combination(self));
    return true;
}

/* ---- Keeping the results ---- */

static bool keep_rule(expander *self, const int *row, ps_open_phase *phase) {
    ps_compiler *compiler = self->compiler;
    const ps_written_rule *written = self->rule;
    if (compiler->game->summary.rule_count++ == PZ_PUZZLESCRIPT_MAX_RULES) {
        return pz_ps_over_limit(compiler, "rules once expanded", PZ_PUZZLESCRIPT_MAX_RULES);
    }
    const ps_cell **cells =
        pz_ps_allocate(compiler, written->cells.count * sizeof(const ps_cell *));
    ps_pattern *patterns = pz_ps_allocate(compiler, written->pattern_count * sizeof *patterns);
    if (!cells || !patterns) {
        return false;
    }
    ps_rule rule = {patterns,       0,
                    row[0],         written->commands,
                    compiler->line, written->chance_word || compiler->rules->group_is_random};
    ps_pattern pattern = {.cells = cells};
    for (size_t i = 0; i < written->cells.count; i++) {
        if (row[1 + i] == GAP) {
            pattern.gap_before[pattern.gap_count++] = pattern.cell_count;
        } else {
            *cells++ = compiler->rules->known_cells.items[row[1 + i]].cell;
            pattern.cell_count++;
        }
        if (written->cells.items[i].ends_pattern) {
            patterns[rule.pattern_count++] = pattern;
            pattern = (ps_pattern){.cells = cells};
        }
    }
    return PZ_APPEND(&compiler->scratch, &phase->rules, rule);
}

typedef struct {
    const expander *self;
    const int *row;
} row_query;

static bool is_same_row(const void *context, size_t start) {
    const row_query *query = context;
    return memcmp(query->self->results.items + start, query->row,
                  query->self->row_size * sizeof(int)) == 0;
}

/* Goes backwards, so as to meet the last of equal results first. */
static bool keep_results(expander *self, ps_open_phase *phase) {
    ps_index seen = {0};
    size_t first = phase->rules.count;
    for (size_t start = self->results.count; start > 0;) {
        start -= self->row_size;
        row_query query = {self, self->results.items + start};
        uint32_t hash = pz_ps_hash(query.row, self->row_size * sizeof(int));
        if (pz_ps_index_find(&seen, hash, is_same_row, &query) < 0 &&
            !(pz_ps_index_add(&self->arena, &seen, hash, start) &&
              keep_rule(self, query.row, phase) &&
              pz_spend(self->compiler->budget, 8 * self->row_size))) {
            return false;
        }
    }
    if (phase->rules.count > first) {
        pz_reverse(phase->rules.items + first, phase->rules.count - first, sizeof(ps_rule));
    }
    return true;
}

bool pz_ps_expand_rule(ps_compiler *compiler, ps_open_phase *phase) {
    const ps_written_rule *rule = &compiler->rules->written;
    expander self = {.compiler = compiler,
                     .rule = rule,
                     .arena = pz_arena_open(compiler->budget),
                     .row_size = 1 + rule->cells.count};
    self.bindings = PZ_NEW(&self.arena, binding, rule->terms.count + 1);
    self.definite = PZ_NEW(&self.arena, ps_term, rule->terms.count + 1);
    self.order = PZ_NEW(&self.arena, size_t, self.row_size);
    bool ok = self.bindings && self.definite && self.order;
    for (int i = 0, count = count_directions(rule); ok && i < count; i++) {
        ok = list_results(&self, rule->directions[i]);
    }
    ok = ok && keep_results(&self, phase);
    pz_arena_close(&self.arena);
    if (ok && !self.is_possible) {
        return pz_ps_error(compiler, "impossible_rule",
                           "the rule looks for %s in a cell with another object of its layer.",
                           quote_subject(compiler, (size_t)self.overlap).string);
    }
    return ok;
}
