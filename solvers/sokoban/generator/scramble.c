/* Finds a start by pulling the boxes off their goals, so it can always be solved. The search is
 * breadth first, and so goes to positions that are truly far; where a depth has too many, it keeps
 * those whose boxes are furthest out. */
#include "core/budget_internal.h"
#include "core/heap.h"
#include "sokoban/generator/generator.h"
#include "sokoban/position.h"
#include "sokoban/push_distances.h"

typedef struct {
    pz_arena *arena;
    pz_random *random;
    board board;
    int *worth;            /* of a box, by cell */
    pz_state_table states; /* a key is the boxes, and then the player */
    pz_heap next;          /* the least worth first */
    size_t width;
    uint32_t best;
    int best_worth;
} scrambler;

static bool is_in_line_with_goal(const board *b, int cell) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        bool can_push = has(b->floor, b->next[cell][opposite(direction)]);
        for (int at = cell; can_push && has(b->floor, at); at = b->next[at][direction]) {
            if (has(b->goals, at)) {
                return true;
            }
        }
    }
    return false;
}

static bool value_cells(scrambler *s) {
    const board *b = &s->board;
    s->worth = pz_steps_from(s->arena, b, b->goals);
    FOR_EACH_CELL_WHERE (cell, tile, b, s->worth ? b->floor[tile] & ~b->goals[tile] : 0) {
        s->worth[cell] = min_int(s->worth[cell], 6) + (is_in_line_with_goal(b, cell) ? 8 : 14);
    }
    return s->worth != NULL;
}

static bool visit(scrambler *s, const position *p, int depth) {
    const board *b = &s->board;
    uint64_t key[set_words(b)];
    set_copy(b, key, p->boxes);
    key[b->tiles] = (uint64_t)p->player;
    uint32_t known = s->states.count;
    uint32_t id = pz_state_table_enter(&s->states, key);
    if (id == NO_STATE || id < known) {
        return id != NO_STATE;
    }
    int worth = random_between(s->random, 0, 3);
    FOR_EACH_CELL (box, b, p->boxes) {
        worth += s->worth[box];
    }
    if (!sets_intersect(b, p->boxes, b->goals) && !is_subset(b, p->region, b->goals) &&
        worth + 2 * depth > s->best_worth) {
        s->best_worth = worth + 2 * depth;
        s->best = id;
    }
    if (!heap_push(s->arena, &s->next, (heap_entry){(uint64_t)worth, id})) {
        return false;
    }
    if (s->next.count > s->width) {
        heap_pop(&s->next);
    }
    return true;
}

static bool visit_start(void *self, position *start) {
    return visit(self, start, 0);
}

static void load(const scrambler *s, uint32_t id, position *p) {
    const uint64_t *key = state_key(&s->states, id);
    place_boxes(&s->board, p, key);
    normalise_player(&s->board, p, (int)key[s->board.tiles]);
}

static bool visit_pulls(scrambler *s, uint32_t id, int depth) {
    const board *b = &s->board;
    uint64_t from_words[position_words(b)];
    position from = position_in(b, from_words);
    uint64_t p_words[position_words(b)];
    position p = position_in(b, p_words);
    load(s, id, &from);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (box, tile, b,
                             from.boxes[tile] & steps_into(b, from.region, tile, direction, 1) &
                                 steps_into(b, from.region, tile, direction, 2)) {
            int to = b->next[box][direction];
            place_boxes(b, &p, from.boxes);
            move_box(&p, box, to);
            normalise_player(b, &p, b->next[to][direction]);
            if (!visit(s, &p, depth) || !pz_spend(s->arena->budget, 48)) {
                return false;
            }
        }
    }
    return true;
}

static bool search(scrambler *s, int pulls) {
    const board *b = &s->board;
    const search_direction from_goals = {.board = b, .pulls = true, .sources = b->goals};
    pz_heap layer = {0};
    bool went_well = pz_visit_starts(&from_goals, visit_start, s);
    for (int depth = 1; went_well && depth <= pulls && s->next.count > 0; depth++) {
        pz_heap spare = layer;
        layer = s->next;
        s->next = (pz_heap){spare.items, 0, spare.capacity};
        for (size_t i = 0; went_well && i < layer.count; i++) {
            went_well = visit_pulls(s, (uint32_t)layer.items[i].value, depth);
        }
    }
    return went_well && s->best != NO_STATE;
}

/* The player never starts on a goal, as not every notation can show that. */
static void draw_best(scrambler *s, sketch *drawn) {
    const board *b = &s->board;
    uint64_t p_words[position_words(b)];
    position p = position_in(b, p_words);
    load(s, s->best, &p);
    set_difference(b, p.region, p.region, b->goals);
    int skipped = random_between(s->random, 0, set_size(b, p.region) - 1);
    FOR_EACH_CELL (cell, b, b->floor) {
        bool is_player = has(p.region, cell) && skipped-- == 0;
        *sketch_cell(drawn, pz_board_pos(b, cell)) = (char)(is_player             ? '@'
                                                            : has(p.boxes, cell)  ? '$'
                                                            : has(b->goals, cell) ? '.'
                                                                                  : '-');
    }
}

bool pz_scramble(pz_budget *budget, pz_random *d, int pulls, size_t width, sketch *drawn) {
    pz_arena scratch = pz_arena_open(budget);
    scrambler s = {.arena = &scratch, .random = d, .width = width, .best = NO_STATE};
    const pz_sokoban_level *level = pz_level_of_sketch(budget, drawn);
    bool found = level && pz_board_open(&s.board, &scratch, level) &&
                 s.board.box_count == level->box_count && value_cells(&s) &&
                 pz_state_table_init(&s.states, &scratch, set_words(&s.board), 0) &&
                 search(&s, pulls);
    if (found) {
        draw_best(&s, drawn);
    }
    pz_budget_release(budget, (void *)level);
    pz_arena_close(&scratch);
    return found;
}
