/* Chooses a generated level's starting position by pulling the boxes off their goals. The pulls,
 * played backward, are a solution, so the level can always be solved.
 *
 * This is a beam search: breadth first, so that a deep position really is many pushes from the
 * goals, but keeping only a fixed number of positions at each depth. It keeps those with the
 * highest priority, which is the sum of a value for each box's cell, and a little noise. */
#include "core/budget_internal.h"
#include "core/heap.h"
#include "sokoban/board/position.h"
#include "sokoban/bounds/push_distances.h"
#include "sokoban/generator/sketch.h"

typedef struct {
    pz_arena *arena;
    pz_random *random;
    board board;
    int *cell_values;      /* by cell: what a box there adds to the priority */
    pz_state_table states; /* a key is the boxes, and then the player */
    pz_heap next;          /* the positions of the next depth, with the lowest priority on top */
    size_t beam_width;
    uint32_t best; /* of the positions with every box off the goals */
    int best_priority;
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

/* A box is valued more the further it is from a goal, and most if no straight push leads to one. */
static bool value_cells(scrambler *s) {
    const board *b = &s->board;
    s->cell_values = pz_steps_from(s->arena, b, b->goals);
    if (!s->cell_values) {
        return false;
    }
    FOR_EACH_CELL_WHERE (cell, tile, b, b->floor[tile] & ~b->goals[tile]) {
        s->cell_values[cell] =
            min_int(s->cell_values[cell], 6) + (is_in_line_with_goal(b, cell) ? 8 : 14);
    }
    return true;
}

/* Adds a position to the next depth if it is new. Returns false if the budget stops it. */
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
    int priority = random_between(s->random, 0, 3);
    FOR_EACH_CELL (box, b, p->boxes) {
        priority += s->cell_values[box];
    }
    if (!sets_intersect(b, p->boxes, b->goals) && !is_subset(b, p->region, b->goals) &&
        priority + 2 * depth > s->best_priority) {
        s->best_priority = priority + 2 * depth;
        s->best = id;
    }
    if (!heap_push(s->arena, &s->next, (heap_entry){(uint64_t)priority, id})) {
        return false;
    }
    if (s->next.count > s->beam_width) {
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

/* Draws the best position, with the player on a random cell of his region. That cell is never a
 * goal, since not every notation can show a player on one. */
static void draw_best(scrambler *s, sketch *drawn) {
    const board *b = &s->board;
    uint64_t p_words[position_words(b)];
    position p = position_in(b, p_words);
    load(s, s->best, &p);
    set_difference(b, p.region, p.region, b->goals);
    int skipped = random_between(s->random, 0, set_size(b, p.region) - 1);
    FOR_EACH_CELL (cell, b, b->floor) {
        char *symbol = sketch_cell(drawn, pz_board_pos(b, cell));
        if (has(p.region, cell)) {
            *symbol = skipped == 0 ? '@' : '-';
            skipped--;
        } else if (has(p.boxes, cell)) {
            *symbol = '$';
        } else {
            *symbol = has(b->goals, cell) ? '.' : '-';
        }
    }
}

bool pz_scramble(pz_budget *budget, pz_random *random, int pulls, size_t beam_width,
                 sketch *drawn) {
    pz_arena scratch = pz_arena_open(budget);
    scrambler s = {.arena = &scratch, .random = random, .beam_width = beam_width, .best = NO_STATE};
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
