/* Proves, where it can, that chance only decorates a game. A fact is tainted if chance may decide
 * whether a cell has it. Taint starts at the rules of chance, and spreads to all that a rule can
 * change once it tests a tainted fact, and through movement. If it reaches no command, player or
 * win condition, then every run of the game has the same untainted facts, and so the same wins. */
#include "puzzlescript/compiler/written_rule.h"

typedef struct {
    const ps_compiler *compiler;
    const pz_puzzlescript *game;
    ps_fact_set tainted;
    ps_fact_set moving_layers; /* those that can ever have a movement */
    bool has_spread, matters;
    size_t work;
} analysis;

static bool any_tainted(analysis *self, ps_facts facts) {
    self->work += 1 + facts.count;
    for (size_t i = 0; i < facts.count; i++) {
        if (has_fact(&self->tainted, facts.items[i])) {
            return true;
        }
    }
    return false;
}

static void taint(analysis *self, ps_fact fact) {
    self->has_spread |= !has_fact(&self->tainted, fact);
    add_fact(&self->tainted, fact);
}

static int layer_of_fact(const pz_puzzlescript *game, ps_fact fact) {
    size_t objects = game->summary.object_count;
    return fact < objects ? game->summary.objects[fact].layer
                          : (int)((fact - objects) / PS_MOVEMENTS);
}

/* A movement that no rule or key ever gives can't be tainted. */
static bool can_occur(const analysis *self, ps_fact fact) {
    return fact < self->game->summary.object_count ||
           has_fact(&self->moving_layers, (size_t)layer_of_fact(self->game, fact));
}

/* Taints what a cell can really change: not what it is known to have, or to lack, already. */
static void taint_changes(analysis *self, const ps_cell *cell) {
    ps_fact_set required = {0};
    ps_fact_set forbidden = {0};
    ps_fact_set filled_layers = {0};
    add_facts(&required, cell->required);
    add_facts(&forbidden, cell->forbidden);
    for (size_t i = 0; i < cell->required.count; i++) {
        add_fact(&filled_layers, (size_t)layer_of_fact(self->game, cell->required.items[i]));
    }
    for (size_t i = 0; i < cell->any_of_count; i++) {
        add_facts(&required, cell->any_of[i]);
    }
    for (size_t i = 0; i < cell->removed.count; i++) {
        ps_fact fact = cell->removed.items[i];
        bool is_displaced = fact < self->game->summary.object_count && !cell->any_of_count &&
                            !has_fact(&required, fact) &&
                            has_fact(&filled_layers, (size_t)layer_of_fact(self->game, fact));
        if (!is_displaced && !has_fact(&forbidden, fact) && can_occur(self, fact)) {
            taint(self, fact);
        }
    }
    for (size_t i = 0; i < cell->added.count; i++) {
        if (cell->any_of_count || !has_fact(&required, cell->added.items[i])) {
            taint(self, cell->added.items[i]);
        }
    }
    self->work += 32 + cell->removed.count + cell->forbidden.count;
}

static bool tests_taint(analysis *self, const ps_cell *cell) {
    bool found = any_tainted(self, cell->required) || any_tainted(self, cell->forbidden);
    for (size_t i = 0; i < cell->any_of_count; i++) {
        found |= any_tainted(self, cell->any_of[i]);
    }
    return found;
}

static void spread_through_rule(analysis *self, const ps_rule *rule) {
    bool is_tainted = rule->by_chance;
    for (int i = 0; i < rule->pattern_count; i++) {
        for (int j = 0; j < rule->patterns[i].cell_count; j++) {
            is_tainted |= tests_taint(self, rule->patterns[i].cells[j]);
        }
    }
    if (!is_tainted) {
        return;
    }
    self->matters |= (rule->commands & ~(unsigned)PS_OUTPUT) != 0;
    for (int i = 0; i < rule->pattern_count; i++) {
        for (int j = 0; j < rule->patterns[i].cell_count; j++) {
            taint_changes(self, rule->patterns[i].cells[j]);
        }
    }
}

static void spread_through_phase(analysis *self, const ps_phase *phase) {
    for (size_t i = 0; i < phase->group_count; i++) {
        const ps_group *group = &phase->groups[i];
        self->matters |= group->loop_to >= 0; /* chance could use up the jumps that loops share */
        for (size_t j = 0; j < group->rule_count; j++) {
            spread_through_rule(self, &group->rules[j]);
        }
    }
}

/* The objects of a layer that moves block each other, so one's taint is all the others'. */
static void spread_through_movement(analysis *self) {
    for (int layer = 0; layer < (int)self->game->summary.layer_count; layer++) {
        ps_facts objects = self->game->layers[layer];
        bool is_tainted = any_tainted(self, objects);
        for (int movement = 0; movement < PS_MOVEMENTS; movement++) {
            is_tainted |= has_fact(&self->tainted, ps_movement_fact(self->game, layer, movement));
        }
        if (is_tainted && has_fact(&self->moving_layers, (size_t)layer)) {
            for (size_t i = 0; i < objects.count; i++) {
                taint(self, objects.items[i]);
            }
        }
    }
}

static void find_moving_layers(analysis *self) {
    const pz_puzzlescript *game = self->game;
    const ps_rule_compiler *rules = self->compiler->rules;
    ps_fact_set given = self->compiler->set_by_chance;
    for (size_t i = 0; i < rules->known_cells.count; i++) {
        if (rules->known_cells.items[i].cell) {
            add_facts(&given, rules->known_cells.items[i].cell->added);
        }
    }
    for (size_t fact = game->summary.object_count; fact < game->fact_count; fact++) {
        if (has_fact(&given, fact)) {
            add_fact(&self->moving_layers, (size_t)layer_of_fact(game, (ps_fact)fact));
        }
    }
    for (size_t i = 0; i < game->player.objects.count; i++) {
        add_fact(&self->moving_layers, (size_t)layer_of_fact(game, game->player.objects.items[i]));
    }
}

static bool taints_a_win(analysis *self) {
    bool found = any_tainted(self, self->game->player.objects);
    for (size_t i = 0; i < self->game->win_condition_count; i++) {
        const ps_win_condition *condition = &self->game->win_conditions[i];
        found |= any_tainted(self, condition->subject.objects) ||
                 any_tainted(self, condition->on.objects);
    }
    return found;
}

/* `again` asks whether any object at all has changed, and a rigid move can undo any rule. */
static bool can_be_analysed(const ps_compiler *compiler) {
    return !(compiler->rules->commands & PS_AGAIN) && compiler->game->tag_count == 0;
}

bool pz_ps_dismiss_harmless_chance(ps_compiler *compiler) {
    enum { MOST_WORK = 20000000 };
    pz_puzzlescript_summary *summary = &compiler->game->summary;
    if (!summary->chance_line || strcmp(summary->chance_word, "realtime_interval") == 0 ||
        !can_be_analysed(compiler)) {
        return true;
    }
    analysis self = {.compiler = compiler,
                     .game = compiler->game,
                     .tainted = compiler->set_by_chance,
                     .has_spread = true};
    find_moving_layers(&self);
    while (self.has_spread && !self.matters && self.work < MOST_WORK) {
        size_t work_before = self.work;
        self.has_spread = false;
        spread_through_phase(&self, &self.game->early);
        spread_through_movement(&self);
        spread_through_phase(&self, &self.game->late);
        if (!pz_spend(compiler->budget, self.work - work_before)) {
            return false;
        }
    }
    if (!self.has_spread && !self.matters && !taints_a_win(&self)) {
        summary->chance_line = 0;
        summary->chance_word = NULL;
    }
    return true;
}
