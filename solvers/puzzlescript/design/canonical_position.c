/* Writes a compiled game and a position as bytes that are the same on every machine. Each list
 * comes after its length, so different games never give the same bytes. */
#include "puzzlescript/design/canonical_position.h"

#include "core/budget_internal.h"

typedef struct {
    pz_budget *budget;
    PZ_ARRAY(char) bytes;
    bool can_restart, failed;
} form_writer;

/* Seven bits a byte, with the eighth set in all but the last. */
static void put_number(form_writer *w, uint64_t number) {
    enum { MOST_BYTES = 10 };
    w->failed = w->failed || !PZ_RESERVE(&w->budget->kept, &w->bytes, MOST_BYTES) ||
                !pz_spend(w->budget, 1);
    for (bool has_more = !w->failed; has_more; number >>= 7) {
        has_more = number >= 0x80;
        w->bytes.items[w->bytes.count++] = (char)((number & 0x7F) | (has_more ? 0x80 : 0));
    }
}

static void put_facts(form_writer *w, ps_facts facts) {
    put_number(w, facts.count);
    for (size_t i = 0; i < facts.count && !w->failed; i++) {
        put_number(w, facts.items[i]);
    }
}

static void put_test(form_writer *w, ps_test test) {
    put_number(w, test.needs_all);
    put_facts(w, test.objects);
}

static void put_cell(form_writer *w, const ps_cell *cell) {
    put_facts(w, cell->required);
    put_facts(w, cell->forbidden);
    put_number(w, cell->any_of_count);
    for (size_t i = 0; i < cell->any_of_count; i++) {
        put_facts(w, cell->any_of[i]);
    }
    put_facts(w, cell->removed);
    put_facts(w, cell->added);
    put_facts(w, cell->tagged_layers);
}

static void put_rule(form_writer *w, const ps_rule *rule) {
    w->can_restart = w->can_restart || (rule->commands & PS_RESTART);
    put_number(w, (uint64_t)rule->direction);
    put_number(w, rule->commands & ~(unsigned)PS_OUTPUT);
    put_number(w, (uint64_t)rule->pattern_count);
    for (const ps_pattern *p = rule->patterns; p < rule->patterns + rule->pattern_count; p++) {
        put_number(w, (uint64_t)p->gap_count);
        for (int i = 0; i < p->gap_count; i++) {
            put_number(w, (uint64_t)p->gap_before[i]);
        }
        put_number(w, (uint64_t)p->cell_count);
        for (int i = 0; i < p->cell_count; i++) {
            put_cell(w, p->cells[i]);
        }
    }
}

static void put_phase(form_writer *w, ps_phase phase) {
    put_number(w, phase.group_count);
    for (size_t g = 0; g < phase.group_count; g++) {
        const ps_group *group = &phase.groups[g];
        put_number(w, (uint64_t)group->loop_to + 1);
        put_number(w, (uint64_t)group->rigid_tag);
        put_number(w, group->is_random);
        put_number(w, group->rule_count);
        for (size_t i = 0; i < group->rule_count && !w->failed; i++) {
            put_rule(w, &group->rules[i]);
        }
    }
}

static void put_game(form_writer *w, const pz_puzzlescript *game) {
    put_number(w, game->summary.has_action);
    put_number(w, game->requires_player_movement);
    put_number(w, game->runs_rules_on_level_start);
    put_number(w, game->summary.layer_count);
    for (size_t i = 0; i < game->summary.layer_count; i++) {
        put_facts(w, game->layers[i]);
    }
    put_test(w, game->player);
    put_phase(w, game->early);
    put_phase(w, game->late);
    put_number(w, game->win_condition_count);
    for (size_t i = 0; i < game->win_condition_count; i++) {
        put_number(w, game->win_conditions[i].quantifier);
        put_test(w, game->win_conditions[i].subject);
        put_test(w, game->win_conditions[i].on);
    }
}

static void put_position(form_writer *w, const pz_puzzlescript_level *level,
                         const uint64_t *position) {
    for (size_t i = 0; i < level->position_size / sizeof *position && !w->failed; i++) {
        put_number(w, position[i]);
    }
}

pz_text pz_ps_canonical_form(pz_budget *budget, const pz_puzzlescript_level *level,
                             const void *position) {
    form_writer w = {.budget = budget};
    put_game(&w, level->game);
    put_number(&w, (uint64_t)level->rows);
    put_number(&w, (uint64_t)level->cols);
    put_position(&w, level, position);
    if (w.can_restart && !level->game->keeps_checkpoint) {
        put_position(&w, level, level->drawn);
    }
    return w.failed ? (pz_text){0} : (pz_text){w.bytes.items, w.bytes.count};
}
