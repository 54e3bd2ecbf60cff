/* Turns the rules that matter into lists of places. What they ask of fixed objects is settled here,
 * once, and a rule that those allow nowhere is dropped. */
#include "puzzlescript/plan/planner.h"

/* Some cells of a rule, which lie one after another. */
typedef struct {
    const live_rule *rule;
    const live_cell *cells;
    int length;
    uint64_t *starts;
} cell_run;

typedef void cell_reader(planner *p, const cell_run *run, const live_cell *cell, ps_place offset);

/* Keeps the starts at which the cell has one of some fixed objects, or else those where it has
 * none. */
static void keep_starts(const planner *p, const cell_run *run, ps_facts objects, ps_place offset,
                        bool has_one) {
    for (size_t word = 0; word < p->plan->words; word++) {
        uint64_t found = 0;
        for (size_t i = 0; i < objects.count; i++) {
            ps_place plane = plane_of(p, objects.items[i]);
            found |= plane ? bits_at(p->plan->start, word * 64 + (ps_place)(plane + offset)) : 0;
        }
        run->starts[word] &= has_one ? found : ~found;
    }
}

/* The one plane that all the facts have, or else 0. */
static ps_place only_plane(const planner *p, ps_facts facts) {
    ps_place only = 0;
    for (size_t i = 0; i < facts.count; i++) {
        ps_place plane = plane_of(p, facts.items[i]);
        if (plane && only && plane != only) {
            return 0;
        }
        only = plane ? plane : only;
    }
    return only;
}

static void require_one_of(planner *p, const cell_run *run, ps_facts facts, ps_place offset) {
    if (are_fixed(p, facts)) {
        keep_starts(p, run, facts, offset, true);
    } else if (only_plane(p, facts)) {
        append_place(p, only_plane(p, facts) + offset);
    }
}

static void read_required(planner *p, const cell_run *run, const live_cell *live, ps_place offset) {
    const ps_cell *cell = live->cell;
    for (size_t i = 0; i < cell->required.count; i++) {
        require_one_of(p, run, (ps_facts){&cell->required.items[i], 1}, offset);
    }
    for (size_t i = 0; i < cell->any_of_count; i++) {
        require_one_of(p, run, cell->any_of[i], offset);
    }
}

static void read_forbidden(planner *p, const cell_run *run, const live_cell *live,
                           ps_place offset) {
    ps_facts facts = live->cell->forbidden;
    size_t first = p->list.count;
    for (size_t i = 0; i < facts.count; i++) {
        if (is_fixed(p, facts.items[i])) {
            keep_starts(p, run, (ps_facts){&facts.items[i], 1}, offset, false);
        } else if (plane_of(p, facts.items[i])) {
            append_new_place(p, first, plane_of(p, facts.items[i]) + offset);
        }
    }
}

/* Writes the length of the inner list that starts at `head`. */
static void end_inner_list(planner *p, size_t head) {
    if (!p->has_failed) {
        p->list.items[head] = (ps_place)(p->list.count - head - 1);
    }
}

static void read_any_of(planner *p, const cell_run *run, const live_cell *live, ps_place offset) {
    (void)run;
    for (size_t i = 0; i < live->cell->any_of_count; i++) {
        ps_facts facts = live->cell->any_of[i];
        if (are_fixed(p, facts) || only_plane(p, facts)) {
            continue;
        }
        size_t head = p->list.count;
        append_place(p, 0);
        for (size_t j = 0; j < facts.count; j++) {
            if (plane_of(p, facts.items[j])) {
                append_new_place(p, head + 1, plane_of(p, facts.items[j]) + offset);
            }
        }
        end_inner_list(p, head);
    }
}

static void read_removed(planner *p, const cell_run *run, const live_cell *live, ps_place offset) {
    (void)run;
    size_t first = p->list.count;
    for (size_t i = 0; i < live->removed.count; i++) {
        if (pz_ps_removal_matters(&p->relevance, live, live->removed.items[i])) {
            append_new_place(p, first, plane_of(p, live->removed.items[i]) + offset);
        }
    }
}

static void read_added(planner *p, const cell_run *run, const live_cell *live, ps_place offset) {
    for (size_t i = 0; i < live->added.count; i++) {
        if (pz_ps_addition_matters(&p->relevance, run->rule, live, live->added.items[i])) {
            append_place(p, plane_of(p, live->added.items[i]) + offset);
        }
    }
}

static void read_tags(planner *p, const cell_run *run, const live_cell *live, ps_place offset) {
    (void)run;
    ps_facts layers = live->cell->tagged_layers;
    if (layers.count > 0) {
        append_place(p, (ps_place)layers.count);
    }
    for (size_t i = 0; i < layers.count; i++) {
        append_place(p, p->tags_of_layer[layers.items[i]] + offset);
    }
}

static void read_cells(planner *p, const cell_run *run, cell_reader *read) {
    for (int c = 0; c < run->length; c++) {
        read(p, run, &run->cells[c], (ps_place)(c * p->plan->steps[run->rule->rule->direction]));
    }
}

static ps_places list_of(planner *p, const cell_run *run, cell_reader *read) {
    read_cells(p, run, read);
    return take_list(p);
}

/* Movements are rarer than objects, so they are tested first. */
static ps_places list_required(planner *p, const cell_run *run) {
    read_cells(p, run, read_required);
    ps_place *places = p->list.items;
    for (size_t i = 0, movements = 0; i < p->list.count; i++) {
        if (places[i] >= p->plan->kept_end) {
            ps_place movement = places[i];
            places[i] = places[movements];
            places[movements++] = movement;
        }
    }
    return take_list(p);
}

/* False if it can match nowhere. */
static bool plan_one_segment(planner *p, cell_run run, plan_segment *segment) {
    run.starts = plan_memory(p, p->plan->words, sizeof *run.starts);
    if (!run.starts) {
        return false;
    }
    set_cells_with_room(p->plan, run.rule->rule->direction, run.length - 1, run.starts);
    *segment = (plan_segment){run.starts, list_required(p, &run), .length = run.length};
    segment->forbidden = list_of(p, &run, read_forbidden);
    uint64_t some = 0;
    for (size_t word = 0; word < p->plan->words; word++) {
        some |= run.starts[word];
    }
    if (some) {
        segment->any_of = list_of(p, &run, read_any_of);
        segment->removed = list_of(p, &run, read_removed);
        segment->added = list_of(p, &run, read_added);
        segment->tags = list_of(p, &run, read_tags);
    }
    return some != 0;
}

static bool share_a_kind(const planner *p, ps_facts one, ps_facts other) {
    for (size_t i = 0; i < one.count; i++) {
        for (size_t j = 0; j < other.count; j++) {
            if (plane_of(p, one.items[i]) == plane_of(p, other.items[j]) &&
                plane_of(p, one.items[i])) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the rule's writes can stop a cell matching. */
static bool may_be_undone(const planner *p, const live_rule *rule, const ps_cell *cell) {
    bool may = false;
    for (const live_cell *w = rule->cells; !may && w < rule->cells + rule->cell_count; w++) {
        may = share_a_kind(p, w->removed, cell->required) ||
              share_a_kind(p, w->added, cell->forbidden);
        for (size_t i = 0; !may && i < cell->any_of_count; i++) {
            may = share_a_kind(p, w->removed, cell->any_of[i]);
        }
    }

    return may;
}

static bool plan_one_pattern(planner *p, const live_rule *rule, const ps_pattern *source,
                             const live_cell *cells, plan_pattern *pattern) {
    plan_segment *segments = plan_memory(p, (size_t)source->gap_count + 1, sizeof *segments);
    *pattern = (plan_pattern){segments, source->gap_count + 1, true};
    for (int s = 0, first = 0; s <= source->gap_count; s++) {
        int end = s < source->gap_count ? source->gap_before[s] : source->cell_count;
        if (!segments || !plan_one_segment(p, (cell_run){rule, cells + first, end - first, NULL},
                                           &segments[s])) {
            return false;
        }
        pattern->is_condition &=
            segments[s].removed.count + segments[s].added.count + segments[s].tags.count == 0;
        first = end;
    }
    for (int c = 0; pattern->is_condition && c < source->cell_count; c++) {
        pattern->is_condition = !may_be_undone(p, rule, cells[c].cell);
    }
    return true;
}

static bool plan_one_rule(planner *p, const live_rule *live, plan_rule *rule) {
    const ps_rule *source = live->rule;
    size_t count = (size_t)source->pattern_count;
    plan_pattern *patterns = plan_memory(p, count, sizeof *patterns);
    *rule = (plan_rule){patterns, source->pattern_count, source->direction,
                        .first_writer = source->pattern_count, .commands = source->commands};
    const live_cell *cells = live->cells;
    int writers = 0;
    for (int i = 0; i < source->pattern_count; cells += source->patterns[i++].cell_count) {
        if (!patterns || !plan_one_pattern(p, live, &source->patterns[i], cells, &patterns[i])) {
            return false;
        }
        if (!patterns[i].is_condition && writers++ == 0) {
            rule->first_writer = i;
        }
    }
    /* One pattern's matches in different rows have no cell in common. */
    bool is_horizontal = source->direction == LEFT || source->direction == RIGHT;
    rule->needs_row_order = is_horizontal && (writers > 1 || live->group->is_random);
    p->plan->most_patterns = count > p->plan->most_patterns ? count : p->plan->most_patterns;
    return true;
}

/* Plans the live rules from `next` on that are in the phase, and returns the one after them. */
static size_t plan_one_phase(planner *p, const ps_phase *source, plan_phase *phase,
                             plan_rule *rules, size_t next) {
    const live_rule *live = p->effects.rules.items;
    *phase = (plan_phase){plan_memory(p, source->group_count, sizeof(plan_group)),
                          source->group_count, 0};
    for (size_t g = 0; g < source->group_count && !p->has_failed; g++) {
        plan_rule *own = rules + next;
        size_t count = 0;
        for (; next < p->effects.rules.count && live[next].group == &source->groups[g]; next++) {
            count += p->relevance.rule_matters[next] && plan_one_rule(p, &live[next], &own[count]);
            p->has_failed |= !pz_spend(p->arena->budget, steps_to_examine(&live[next]) +
                                                             p->plan->words * live[next].size / 4);
        }
        phase->groups[g] = (plan_group){own, count, &source->groups[g]};
        phase->loop_count += source->groups[g].loop_to >= 0;
    }
    return next;
}

void pz_ps_plan_rules(planner *p) {
    ps_plan *plan = p->plan;
    plan_rule *rules = plan_memory(p, p->effects.rules.count, sizeof *rules);
    size_t next = plan_one_phase(p, &plan->game->early, &plan->early, rules, 0);
    plan_one_phase(p, &plan->game->late, &plan->late, rules, next);
}
