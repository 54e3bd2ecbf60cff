/* Chooses a generated level's starting position by pulling the boxes off their goals. The pulls,
 * played backward, are a solution, so the level can always be solved.
 *
 * This is a beam search: breadth first, so that a deep position really is many pushes from the
 * goals, but keeping only a fixed number of positions at each depth. It keeps those with the
 * highest priority, which is the sum of a value for each box's cell, and a little noise. */
#include "core/budget_internal.h"
#include "sokoban/board/position.h"
#include "sokoban/bounds/push_distances.h"
#include "sokoban/generator/sketch.h"

enum { PRIORITIES = 256 };

/* A pull that has not been played yet. Those of one priority form a list. */
typedef struct {
    uint32_t parent;
    int box, direction;
    size_t next; /* an index plus one, or 0 */
} pull;

typedef struct {
    pz_arena *arena;
    pz_random *random;
    board board;
    int *cell_values;      /* by cell: what a box there adds to the priority */
    pz_state_table states; /* a key is the boxes, and then the player; the data is his region */
    PZ_ARRAY(pull) pulls;  /* those that lead to the next depth */
    size_t first_pull[PRIORITIES];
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

/* Adds a position if it is new. Returns false if the budget stops it. */
static bool visit(scrambler *s, const position *p, int priority) {
    const board *b = &s->board;
    uint64_t key[set_words(b)];
    set_copy(b, key, p->boxes);
    key[b->tiles] = (uint64_t)p->player;
    uint32_t known = s->states.count;
    uint32_t id = pz_state_table_enter(&s->states, key);
    if (id == NO_STATE || id < known) {
        return id != NO_STATE;
    }
    set_copy(b, state_data(&s->states, id), p->region);
    if (priority > s->best_priority && !sets_intersect(b, p->boxes, b->goals) &&
        !is_subset(b, p->region, b->goals)) {
        s->best_priority = priority;
        s->best = id;
    }
    return true;
}

static bool visit_start(void *self, position *start) {
    return visit(self, start, 0);
}

static bool list_pulls(scrambler *s, uint32_t id) {
    const board *b = &s->board;
    const uint64_t *boxes = state_key(&s->states, id);
    const uint64_t *region = state_data(&s->states, id);
    if (!PZ_RESERVE(s->arena, &s->pulls, (size_t)(DIRECTIONS * b->box_count))) {
        return false;
    }
    int value = 0;
    FOR_EACH_CELL (box, b, boxes) {
        value += s->cell_values[box];
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (box, tile, b,
                             boxes[tile] & steps_into(b, region, tile, direction, 1) &
                                 steps_into(b, region, tile, direction, 2)) {
            int priority = value - s->cell_values[box] + s->cell_values[b->next[box][direction]] +
                           random_between(s->random, 0, 3);
            s->pulls.items[s->pulls.count++] = (pull){id, box, direction, s->first_pull[priority]};
            s->first_pull[priority] = s->pulls.count;
        }
    }
    return pz_spend(s->arena->budget, 200);
}

/* Plays the listed pulls, best first, until they have given `beam_width` new positions. */
static bool play_pulls(scrambler *s, size_t beam_width, int depth) {
    const board *b = &s->board;
    DECLARE_POSITION(p, b);
    size_t full = s->states.count + beam_width;
    for (int priority = PRIORITIES - 1; priority >= 0; priority--) {
        for (size_t at = s->first_pull[priority]; at && s->states.count < full;) {
            const pull *next = &s->pulls.items[at - 1];
            int to = b->next[next->box][next->direction];
            place_boxes(b, &p, state_key(&s->states, next->parent));
            move_box(&p, next->box, to);
            normalise_player(b, &p, b->next[to][next->direction]);
            if (!visit(s, &p, priority + 2 * depth)) {
                return false;
            }
            at = next->next;
        }
        s->first_pull[priority] = 0;
    }
    s->pulls.count = 0;
    return true;
}

static bool search(scrambler *s, int pulls, size_t beam_width) {
    const board *b = &s->board;
    const search_direction from_goals = {.board = b, .pulls = true, .sources = b->goals};
    bool went_well = pz_visit_starts(&from_goals, visit_start, s);
    uint32_t id = 0;
    for (int depth = 1; went_well && depth <= pulls && id < s->states.count; depth++) {
        while (went_well && id < s->states.count) {
            went_well = list_pulls(s, id++);
        }
        went_well = went_well && play_pulls(s, beam_width, depth);
    }
    return went_well && s->best != NO_STATE;
}

/* Draws the best position, with the player on a random cell of his region. That cell is never a
 * goal, since not every notation can show a player on one. */
static void draw_best(scrambler *s, sketch *drawn) {
    const board *b = &s->board;
    position p = {.boxes = state_key(&s->states, s->best),
                  .region = state_data(&s->states, s->best)};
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
    scrambler s = {.arena = &scratch, .random = random, .best = NO_STATE};
    const pz_sokoban_level *level = pz_level_of_sketch(budget, drawn);
    bool found = level && pz_board_open(&s.board, &scratch, level) &&
                 s.board.box_count == level->box_count && value_cells(&s) &&
                 pz_state_table_init(&s.states, &scratch, set_words(&s.board),
                                     set_words(&s.board) * sizeof(uint64_t)) &&
                 search(&s, pulls, beam_width);
    if (found) {
        draw_best(&s, drawn);
    }
    pz_budget_release(budget, (void *)level);
    pz_arena_close(&scratch);
    return found;
}
