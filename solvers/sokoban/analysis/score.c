/* The score of a level, and the difficulty that goes with a score. */
#include "sokoban/analysis/score.h"

#include "core/budget_internal.h"
#include "puzzled/sokoban_analysis.h"
#include "sokoban/board/position.h"
#include "sokoban/bounds/min_cost_matching.h"
#include "sokoban/deadlocks/freeze.h"

/* The search recurses for each push of a solution, and gives up when it has tried MAX_TRIES. */
enum { MAX_BOXES = 16, MAX_TILES = 16, MAX_PUSHES = 400, MAX_TRIES = 200000 };

/* The least score of a medium and of a hard level, by number of boxes. Each lies about halfway
 * between the median scores of two difficulties, in generated levels of 8 by 8 cells. */
static const struct {
    int medium, hard;
} LEAST_SCORES[PZ_SOKOBAN_MAX_GENERATED_BOXES + 1] = {
    {0, 0}, {6, 7}, {12, 16}, {19, 26}, {28, 36}, {35, 46}, {42, 50}, {45, 54}, {48, 56}};

/* An iterative-deepening search, which tries pushes in the order that score.h gives. */
typedef struct {
    pz_budget *budget;
    int tries;
    prepared_level level;
    distances distances;
    matching matching;
    pz_state_table states; /* the data is an int: the most pushes that are known to be too few */
    position position;
    int cells[MAX_BOXES], lines[MAX_BOXES]; /* by box */
    int score;
} scorer;

static bool may_go_on(const scorer *s) {
    return s->budget->stopped_by == PZ_NOT_STOPPED && s->tries < MAX_TRIES;
}

/* Finds the player's region. True if the position is yet to be searched with this many pushes. */
static bool enter(scorer *s, int player, int pushes) {
    const search_direction *sd = &s->level.forward;
    uint64_t key[sd->key_words];
    s->tries++;
    normalise_player(sd->board, &s->position, player);
    pack_key(sd, s->position.boxes, s->position.player, key);
    uint32_t known = s->states.count;
    uint32_t id = pz_state_table_enter(&s->states, key);
    if (id == NO_STATE || !pz_spend(s->budget, 48) || !may_go_on(s)) {
        return false;
    }
    int *too_few = state_data(&s->states, id);
    if (id >= known) {
        *too_few = pz_match(&s->matching, &s->distances, s->position.boxes, player) - 1;
    }
    bool is_new = pushes > *too_few;
    *too_few = max_int(*too_few, pushes);
    return is_new;
}

/* Whether `pushes` more solve the level, after a push of the box `last`. If so it scores them. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool solves(scorer *s, int pushes, int last, int last_direction) {
    const search_direction *sd = &s->level.forward;
    const board *b = sd->board;
    DECLARE_CELL_SET(region, b);
    set_copy(b, region, s->position.region);
    for (int i = last < 0 ? 0 : -DIRECTIONS - 1; pushes > 0 && i < DIRECTIONS * b->box_count; i++) {
        int box = i < 0 ? last : i / DIRECTIONS;
        int direction = i < -DIRECTIONS ? last_direction : (i + DIRECTIONS) % DIRECTIONS;
        int from = s->cells[box];
        int to = b->next[from][direction];
        bool was_tried = box == last && i >= -DIRECTIONS && (i >= 0 || direction == last_direction);
        if (was_tried || !has(sd->movable[direction], from) || !has(s->position.open, to) ||
            !has(region, player_before(sd, from, direction))) {
            continue;
        }
        move_box(&s->position, from, to);
        s->cells[box] = to;
        if (!is_freeze_deadlock(sd, s->position.boxes, to) && enter(s, from, pushes - 1) &&
            solves(s, pushes - 1, box, direction)) {
            bool starts_line = box != last || direction != last_direction;
            s->lines[box] += starts_line;
            s->score += starts_line + 2 * (box != last);
            return true;
        }
        move_box(&s->position, to, from);
        s->cells[box] = from;
    }
    return pushes == 0; /* `enter` has found that the matching costs nothing */
}

static level_score search(scorer *s) {
    const board *b = &s->level.board;
    uint64_t words[position_words(b)];
    s->position = position_in(b, words);
    place_boxes(b, &s->position, b->boxes);
    const pz_frame *frame = &b->level->frame;
    for (int i = 0, count = 0; i < frame->rows * frame->cols; i++) {
        int cell = pz_board_cell(b, (pz_pos){i / frame->cols, i % frame->cols});
        if (cell != NO_CELL && has(b->boxes, cell)) {
            s->cells[count++] = cell;
        }
    }
    /* Each push changes the colour of one box's square, so all solutions have one parity. */
    int pushes = pz_match(&s->matching, &s->distances, b->boxes, b->player);
    for (; pushes <= MAX_PUSHES && may_go_on(s); pushes += 2) {
        if (enter(s, b->player, pushes) && solves(s, pushes, -1, -1)) {
            level_score found = {pushes, s->score, pushes};
            for (int box = 0; box < b->box_count; box++) {
                found.fewest_lines = min_int(found.fewest_lines, s->lines[box]);
            }
            return found;
        }
    }
    return (level_score){0};
}

level_score pz_score_level(pz_budget *budget, const pz_sokoban_level *level) {
    pz_arena scratch = pz_arena_open(budget);
    scorer s = {.budget = budget};
    const search_direction *sd = &s.level.forward;
    level_score found = {0};
    if (level->box_count <= MAX_BOXES && pz_prepare_level(&s.level, &scratch, level) &&
        sd->board->tiles <= MAX_TILES && sd->board->box_count > 0 &&
        pz_distances_open(&s.distances, &scratch, sd, NULL, NULL) &&
        pz_matching_open(&s.matching, &scratch, sd) &&
        pz_state_table_init(&s.states, &scratch, sd->key_words, sizeof(int))) {
        found = search(&s);
    }
    pz_arena_close(&scratch);
    return found;
}

static int score_solution(const pz_sokoban_level *level, const char *solution) {
    int score = 0;
    int player = level->player;
    int last_box = -1; /* where the last push left its box */
    char last_push = '\0';
    for (const char *move = solution; *move; move++) {
        int direction = direction_of(*move);
        player += level->frame.step[direction];
        if (*move == capital_letter(direction)) {
            score += player != last_box ? 3 : *move != last_push;
            last_box = player + level->frame.step[direction];
            last_push = *move;
        }
    }
    return score;
}

int pz_sokoban_score(pz_budget *budget, const pz_sokoban_level *level, const char *solution) {
    int score = pz_begin_search(budget) ? pz_score_level(budget, level).score : 0;
    return score > 0 ? score : score_solution(level, solution);
}

pz_difficulty pz_sokoban_difficulty(const pz_sokoban_level *level, int score) {
    int boxes = min_int(level->box_count, PZ_SOKOBAN_MAX_GENERATED_BOXES);
    if (score >= LEAST_SCORES[boxes].hard) {
        return PZ_HARD;
    }
    return score >= LEAST_SCORES[boxes].medium ? PZ_MEDIUM : PZ_EASY;
}
