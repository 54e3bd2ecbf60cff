/* Checks a query's rules of movement, indexes its links and one-way cells, and judges moves. */
#include "grid/terrain/move_rules.h"

#include <math.h>

static pz_reason meaningless(const char *detail) {
    return (pz_reason){.code = "invalid_movement", .detail = detail};
}

bool pz_grid_has_step(const pz_grid_query *query, pz_heading heading) {
    const terrain layout = {.diagonal = query->diagonal, .hex = query->hex};
    return heading > PZ_HEADING_NONE && heading <= PZ_HEADING_DOWN_LEFT &&
           has_heading(&layout, heading_of(heading));
}

static pz_reason check_passages(const pz_grid *grid, const pz_grid_query *query) {
    pz_reason fault = {0};
    for (size_t i = 0; !fault.code && i < query->link_count; i++) {
        const pz_grid_link *link = &query->links[i];
        fault = is_valid_cost(link->cost)
                    ? pz_check_grid(grid, (pz_pos[]){link->from, link->to}, 2)
                    : (pz_reason){.code = "cost_out_of_range",
                                  .detail = "A link's cost is not a number from 0 to 1e9."};
    }
    for (size_t i = 0; !fault.code && i < query->one_way_count; i++) {
        fault = pz_grid_has_step(query, query->one_way[i].direction)
                    ? pz_check_grid(grid, &query->one_way[i].at, 1)
                    : meaningless("A direction in one_way is not that of a step on this grid.");
    }
    return fault;
}

pz_reason pz_check_movement(const pz_grid *grid, const pz_grid_query *query) {
    if ((unsigned)query->hex > PZ_HEX_EVEN_Q) {
        return meaningless("The value of hex is not a pz_hex.");
    }
    if (query->hex && (query->diagonal || query->smooth || query->agent_size > 1)) {
        return meaningless("Only squares have diagonal, smooth and agent_size, and hex is set.");
    }
    if (!is_valid_cost(query->turn_cost) || !is_valid_cost(query->first_turn_limit)) {
        return (pz_reason){.code = "cost_out_of_range",
                           .detail = "A turn's cost is not a number from 0 to 1e9."};
    }
    if (query->heading && !pz_grid_has_step(query, query->heading)) {
        return meaningless("The heading is not that of a step on this grid.");
    }
    if (query->via_order == PZ_VIA_BEST && query->via_count > PZ_GRID_MAX_STOPS) {
        return (pz_reason){.code = "limit_exceeded",
                           .detail = "The best order is found for at most 200 via cells."};
    }
    return check_passages(grid, query);
}

static int compare_keys(uint64_t one, uint64_t other) {
    return (one > other) - (one < other);
}

static int by_ends(const void *a, const void *b) {
    const pz_grid_link *one = a;
    const pz_grid_link *other = b;
    int order = compare_keys(cell_key(one->from), cell_key(other->from));
    return order ? order : compare_keys(cell_key(one->to), cell_key(other->to));
}

static bool index_links(link_table *table, pz_arena *arena, const terrain *t, link_list given,
                        bool reversed) {
    pz_grid_link *links = PZ_NEW(arena, pz_grid_link, given.count + 1);
    if (!links || !cell_values_open(&table->first, arena, given.count + 1)) {
        return false;
    }
    size_t usable = 0;
    for (size_t i = 0; i < given.count; i++) {
        pz_grid_link link = given.items[i];
        if (cost_at(t, link.from) > 0 && cost_at(t, link.to) > 0) {
            links[usable++] = (pz_grid_link){reversed ? link.to : link.from,
                                             reversed ? link.from : link.to, link.cost + 0};
        }
    }
    qsort(links, usable, sizeof *links, by_ends);
    size_t count = 0;
    for (size_t i = 0; i < usable; i++) {
        if (count > 0 && by_ends(&links[count - 1], &links[i]) == 0) {
            links[count - 1].cost = min_double(links[count - 1].cost, links[i].cost);
            continue;
        }
        if (count == 0 || !same_cell(links[count - 1].from, links[i].from)) {
            cell_values_set(&table->first, links[i].from, (double)count);
        }
        links[count++] = links[i];
    }
    table->all = (link_list){links, count};
    return pz_spend(arena->budget, 64 * given.count);
}

static bool add_passages(terrain *t, pz_arena *arena, const pz_grid_query *query) {
    passages *p = PZ_NEW_ZEROED(arena, passages, 1);
    link_list links = {query->links, query->link_count};
    if (!p || !cell_values_open(&p->one_way, arena, query->one_way_count + 1) ||
        !index_links(&p->links, arena, t, links, false) ||
        !index_links(&p->reversed_links, arena, t, links, true)) {
        return false;
    }
    for (size_t i = 0; i < query->one_way_count; i++) {
        cell_values_set(&p->one_way, query->one_way[i].at, heading_of(query->one_way[i].direction));
        if (!pz_spend(arena->budget, 4)) {
            return false;
        }
    }
    t->passages = p;
    return true;
}

bool pz_apply_query(terrain *t, pz_arena *arena, const pz_grid_query *query) {
    t->diagonal = query->diagonal;
    t->hex = query->hex;
    t->turn_cost = query->turn_cost;
    t->facing = query->heading && query->turn_cost > 0
                    ? (facing){query->heading, query->first_turn_limit}
                    : (facing){0};
    return pz_change_terrain(t, arena, query->changes, query->change_count,
                             (pz_cells){query->blocked, query->blocked_count}) &&
           (query->agent_size <= 1 || pz_fit_terrain_to_agent(t, arena, query->agent_size)) &&
           (query->link_count + query->one_way_count == 0 || add_passages(t, arena, query));
}

link_list pz_links_at(const terrain *t, pz_pos cell, bool reversed) {
    if (!t->passages) {
        return (link_list){0};
    }
    const link_table *table = reversed ? &t->passages->reversed_links : &t->passages->links;
    const cell_value *first = cell_values_find(&table->first, cell);
    if (!first) {
        return (link_list){0};
    }
    bool is_last = first == &table->first.items[table->first.count - 1];
    size_t end = is_last ? table->all.count : (size_t)first[1].value;
    return (link_list){table->all.items + (size_t)first->value, end - (size_t)first->value};
}

int pz_heading_between(const terrain *t, pz_pos from, pz_pos to) {
    step_list steps = steps_of(t);
    for (int i = 0; i < steps.count; i++) {
        if (same_cell(step_on(t->hex, from, steps.headings[i]), to)) {
            return steps.headings[i];
        }
    }
    return NO_HEADING;
}

static int place_of(step_list steps, int heading) {
    int place = 0;
    while (place < steps.count - 1 && steps.headings[place] != heading) {
        place++;
    }
    return place;
}

double pz_cost_of_turn(const terrain *t, facing from, int heading) {
    if (!from.heading) {
        return 0;
    }
    step_list steps = steps_of(t);
    int apart = abs(place_of(steps, heading_of(from.heading)) - place_of(steps, heading));
    double cost = t->turn_cost * (4 * min_int(apart, steps.count - apart)) / steps.count;
    return from.turn_limit > 0 ? min_double(cost, from.turn_limit) : cost;
}

static move_outcome judge_step(const terrain *t, facing before, pz_pos from, pz_pos to) {
    int heading = pz_heading_between(t, from, to);
    if (heading == NO_HEADING) {
        return (move_outcome){.fault = "not_adjacent"};
    }
    double cost = cost_of_step(t, from, to, heading);
    if (cost == 0) {
        return (move_outcome){.fault = may_leave(t, from, heading) ? "cuts_corner" : "one_way"};
    }
    return (move_outcome){.cost = cost + pz_cost_of_turn(t, before, heading),
                          .facing = t->turn_cost > 0 ? facing_on(heading) : (facing){0}};
}

move_outcome pz_judge_move(const terrain *t, facing before, pz_pos from, pz_pos to) {
    if (!(cost_at(t, from) > 0 && cost_at(t, to) > 0)) {
        return (move_outcome){.fault = "blocked"};
    }
    move_outcome step = judge_step(t, before, from, to);
    link_list links = pz_links_at(t, from, false);
    const pz_grid_link *link = links.count > 0 ? bsearch(&(pz_grid_link){from, to, 0}, links.items,
                                                         links.count, sizeof *link, by_ends)
                                               : NULL;
    if (link && (step.fault || link->cost <= step.cost)) {
        return (move_outcome){.cost = link->cost, .may_be_link = true};
    }
    /* The dearer link would make the next turn free, so that turn can't cost more than the rest of
     * the link's price. */
    step.may_be_link = link != NULL;
    if (link && step.facing.heading) {
        step.facing.turn_limit = link->cost - step.cost;
    }
    return step;
}
