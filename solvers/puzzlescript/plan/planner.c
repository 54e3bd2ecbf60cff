/* Numbers the planes, and plans all but the rules. */
#include "puzzlescript/plan/planner.h"

static ps_place add_planes(ps_plan *plan, size_t count) {
    ps_place first = plan->end;
    plan->end += (ps_place)(count * plan->stride);
    return first;
}

static void number_facts(planner *p, size_t first, size_t end) {
    for (size_t fact = first; fact < end; fact++) {
        size_t kind = p->relevance.kind_of[fact];
        if (p->relevance.kinds[kind].matters && !p->plane_of_kind[kind]) {
            p->plane_of_kind[kind] = add_planes(p->plan, 1);
        }
    }
}

static void number_tags(planner *p, ps_facts layers) {
    ps_plan *plan = p->plan;
    for (size_t i = 0; i < layers.count; i++) {
        plan->tag_bits = 32 - __builtin_clz((unsigned)plan->game->tag_count | 1);
        if (!p->tags_of_layer[layers.items[i]]) {
            p->tags_of_layer[layers.items[i]] = add_planes(plan, 1 + (size_t)plan->tag_bits);
        }
    }
}

static void number_planes(planner *p) {
    ps_plan *plan = p->plan;
    add_planes(plan, 1);
    number_facts(p, 0, plan->game->summary.object_count);
    plan->objects_end = plan->end;
    if (plan->commands & PS_RESTART) {
        plan->to_checkpoint = plan->objects_end - (ps_place)plan->stride;
        plan->end += plan->to_checkpoint;
    }
    plan->kept_end = plan->end;
    number_facts(p, plan->game->summary.object_count, plan->game->fact_count);
    for (size_t r = 0; r < p->effects.rules.count; r++) {
        const live_rule *rule = &p->effects.rules.items[r];
        for (size_t c = 0; c < rule->cell_count; c++) {
            number_tags(p, rule->cells[c].cell->tagged_layers);
        }
    }
}

static void add_cells(const ps_plan *plan, uint64_t *set, size_t first, const uint64_t *cells) {
    for (size_t word = 0; word < plan->words; word++) {
        add_bits_at(set, first + word * 64, cells[word]);
    }
}

static void plan_start(planner *p) {
    ps_plan *plan = p->plan;
    uint64_t *start = plan_memory(p, place_set_words(plan), sizeof *start);
    uint64_t *every_cell = plan_memory(p, plan->words, sizeof *every_cell);
    ps_place *planes = plan_memory(p, plan->game->summary.object_count, sizeof *planes);
    if (p->has_failed) {
        return;
    }
    set_cells_with_room(plan, DOWN, 0, every_cell);
    for (size_t object = 0; is_object(plan->game, object); object++) {
        ps_place plane = planes[object] = plane_of(p, object);
        if (plane) {
            add_cells(plan, start, plane, current_plane(&p->effects, object));
        }
        if (plane && plan->to_checkpoint) {
            add_cells(plan, start, plane + plan->to_checkpoint, restart_plane(&p->effects, object));
        }
    }
    plan->plane_of_object = planes;
    plan->start = start;
    plan->every_cell = every_cell;
}

static void plan_neighbours(planner *p) {
    ps_plan *plan = p->plan;
    plan->neighbours = plan_memory(p, plan->cells, sizeof *plan->neighbours);
    for (int cell = 0; plan->neighbours && cell < (int)plan->cells; cell++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            pz_pos next = neighbour((pz_pos){cell % plan->rows, cell / plan->rows}, direction);
            bool is_inside =
                next.row >= 0 && next.row < plan->rows && next.col >= 0 && next.col < plan->cols;
            plan->neighbours[cell][direction] =
                (uint32_t)(is_inside ? cell + plan->steps[direction] : cell);
        }
    }
}

/* The cells from which a step in the direction meets neither the edge nor a fixed object. */
static const uint64_t *open_cells(planner *p, ps_facts objects, int direction) {
    const ps_plan *plan = p->plan;
    uint64_t *open = plan_memory(p, plan->words, sizeof *open);
    if (open) {
        set_cells_with_room(plan, direction, 1, open);
    }
    for (size_t i = 0; open && i < objects.count; i++) {
        ps_place plane = is_fixed(p, objects.items[i]) ? plane_of(p, objects.items[i]) : 0;
        for (size_t word = 0; plane && word < plan->words; word++) {
            open[word] &=
                ~bits_at(plan->start, word * 64 + (plane + (ps_place)plan->steps[direction]));
        }
    }
    return open;
}

static plan_layer plan_one_layer(planner *p, int layer) {
    const pz_puzzlescript *game = p->plan->game;
    ps_facts objects = game->layers[layer];
    for (size_t i = 0; i < objects.count; i++) {
        if (!is_fixed(p, objects.items[i]) && plane_of(p, objects.items[i])) {
            append_new_place(p, 0, plane_of(p, objects.items[i]));
        }
    }
    plan_layer planned = {take_list(p), .tags = p->tags_of_layer[layer]};
    for (int movement = 0; movement < PS_MOVEMENTS; movement++) {
        planned.movements[movement] = plane_of(p, ps_movement_fact(game, layer, movement));
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        planned.open[direction] = open_cells(p, objects, direction);
    }
    return planned;
}

static void plan_layers(planner *p) {
    ps_plan *plan = p->plan;
    plan_layer *layers = plan_memory(p, plan->game->summary.layer_count, sizeof *layers);
    for (int layer = 0; layers && layer < (int)plan->game->summary.layer_count; layer++) {
        if (p->relevance.layer_moves[layer]) {
            layers[plan->layer_count++] = plan_one_layer(p, layer);
        }
    }
    plan->layers = layers;
}

static plan_test plan_one_test(planner *p, ps_test test) {
    for (size_t i = 0; i < test.objects.count; i++) {
        if (test.needs_all || plane_of(p, test.objects.items[i])) {
            append_new_place(p, 0, plane_of(p, test.objects.items[i]));
        }
    }
    return (plan_test){take_list(p), test.needs_all};
}

static void plan_conditions(planner *p) {
    const pz_puzzlescript *game = p->plan->game;
    plan_condition *conditions = plan_memory(p, game->win_condition_count, sizeof *conditions);
    for (size_t i = 0; conditions && i < game->win_condition_count; i++) {
        const ps_win_condition *source = &game->win_conditions[i];
        conditions[i] = (plan_condition){source->quantifier,
                                         .subject_is_fixed = are_fixed(p, source->subject.objects)};
        conditions[i].subject = plan_one_test(p, source->subject);
        conditions[i].on = plan_one_test(p, source->on);
        p->has_failed |= !pz_spend(p->arena->budget,
                                   64 * (source->subject.objects.count + source->on.objects.count));
    }
    p->plan->conditions = conditions;
    p->plan->condition_count = game->win_condition_count;
}

static void add_walls(const planner *p, int layer, uint64_t *walls) {
    ps_facts objects = p->plan->game->layers[layer];
    for (size_t i = 0; i < objects.count; i++) {
        for (size_t word = 0; is_fixed(p, objects.items[i]) && word < p->plan->words; word++) {
            walls[word] |= current_plane(&p->effects, objects.items[i])[word];
        }
    }
}

static void plan_player(planner *p) {
    ps_plan *plan = p->plan;
    const pz_puzzlescript *game = plan->game;
    plan->player = plan_one_test(p, game->player);
    ps_places planes = plan->player.planes;
    ps_place *movements = plan_memory(p, planes.count * PS_MOVEMENTS, sizeof *movements);
    uint64_t *walls = plan_memory(p, plan->words, sizeof *walls);
    for (size_t i = 0; !p->has_failed && i < game->player.objects.count; i++) {
        ps_fact object = game->player.objects.items[i];
        int layer = game->summary.objects[object].layer;
        for (size_t at = 0; at < planes.count * PS_MOVEMENTS; at++) {
            if (planes.items[at / PS_MOVEMENTS] == plane_of(p, object)) {
                movements[at] =
                    plane_of(p, ps_movement_fact(game, layer, (int)(at % PS_MOVEMENTS)));
            }
        }
        if (plane_of(p, object)) {
            add_walls(p, layer, walls);
        }
    }
    plan->player_movements = movements;
    plan->walls = walls;
}

static bool analyse(planner *p, const pz_puzzlescript_level *level, const uint64_t *position,
                    bool reduces) {
    if (!pz_ps_find_effects(&p->effects, &p->scratch, level, position)) {
        return false;
    }
    /* Whether an `again` turn is played, and so saves a checkpoint, depends on every object. */
    reduces = reduces && !level->game->keeps_checkpoint;
    if (!pz_ps_find_relevance(&p->relevance, &p->scratch, &p->effects, reduces)) {
        return false;
    }
    p->plan->commands = p->effects.commands;
    p->plan->may_omit_movements = reduces;
    p->plan->may_omit_objects = p->relevance.is_reduced;
    p->plane_of_kind = PZ_NEW_ZEROED(&p->scratch, ps_place, p->relevance.kind_count);
    return p->plane_of_kind != NULL;
}

bool pz_ps_make_plan(ps_plan *plan, pz_arena *arena, const pz_puzzlescript_level *level,
                     const uint64_t *position, bool reduces) {
    size_t cells = (size_t)level->rows * (size_t)level->cols;
    /* An odd stride keeps one cell's places in different sets of the processor's cache. */
    *plan =
        (ps_plan){level->game,
                  level->rows,
                  level->cols,
                  cells,
                  ps_plane_words(level),
                  .stride = cells | 1,
                  .steps = {[LEFT] = -level->rows, [UP] = -1, [RIGHT] = level->rows, [DOWN] = 1},
                  .key_count = DIRECTIONS + level->game->summary.has_action};
    planner p = {plan, arena, .scratch = pz_arena_open(arena->budget)};
    p.has_failed = !analyse(&p, level, position, reduces);
    void (*const steps[])(planner *) = {number_planes,   plan_start,  plan_neighbours,
                                        plan_layers,     plan_player, plan_conditions,
                                        pz_ps_plan_rules};
    for (size_t i = 0; i < sizeof steps / sizeof *steps && !p.has_failed; i++) {
        steps[i](&p);
    }
    pz_arena_close(&p.scratch);
    return !p.has_failed;
}
