/* Runs rules on a board: finds their matches, and replaces the cells. See ps_rule and ps_phase. */
#include "puzzlescript/engine/plain_board.h"

/* Of the cells in one word of a plane, those that match. */
static uint64_t matching_cells(const ps_board *board, const ps_cell *cell, size_t word) {
    uint64_t cells = cells_with_all(board, word, cell->required);
    for (size_t i = 0; cells && i < cell->any_of_count; i++) {
        cells &= cells_with_any(board, word, cell->any_of[i]);
    }
    return cells ? cells & ~cells_with_any(board, word, cell->forbidden) : 0;
}

/* At most how many cells of the board match. */
static size_t most_matches(const ps_board *board, const ps_cell *cell) {
    size_t most = SIZE_MAX;
    for (size_t i = 0; i < cell->required.count; i++) {
        size_t count = board->counts[cell->required.items[i]];
        most = count < most ? count : most;
    }
    for (size_t i = 0; most > 0 && i < cell->any_of_count; i++) {
        size_t count = 0;
        for (size_t j = 0; j < cell->any_of[i].count; j++) {
            count += board->counts[cell->any_of[i].items[j]];
        }
        most = count < most ? count : most;
    }
    return most;
}

static size_t steps_for_cell(const ps_cell *cell) {
    size_t steps = 2 + cell->required.count + cell->forbidden.count;
    for (size_t i = 0; i < cell->any_of_count; i++) {
        steps += cell->any_of[i].count;
    }
    return steps;
}

/* The board's cell under one of the cells of a match. */
static size_t place_of(const ps_board *board, int direction, const ps_pattern *pattern,
                       const ps_match *match, int index) {
    int distance = index;
    for (int i = 0; i < pattern->gap_count && pattern->gap_before[i] <= index; i++) {
        distance += match->gaps[i];
    }
    pz_pos step = neighbour((pz_pos){0, 0}, direction);
    int place = (match->col + distance * step.col) * board->rows + match->row + distance * step.row;
    return (size_t)place;
}

/* Whether the pattern's cells from `first` to before `end` match. */
static bool cells_match(ps_board *board, int direction, const ps_pattern *pattern,
                        const ps_match *match, int first, int end) {
    for (int i = first; i < end; i++) {
        size_t place = place_of(board, direction, pattern, match, i);
        pz_count_steps(board->arena.budget, steps_for_cell(pattern->cells[i]));
        if (!(matching_cells(board, pattern->cells[i], place / 64) >> place % 64 & 1)) {
            return false;
        }
    }
    return true;
}

/* ---- Finding matches ---- */

/* A pattern's ellipses cut it into parts. This is where one ends. */
static int end_of_part(const ps_pattern *pattern, int part) {
    return part < 2 && part < pattern->gap_count ? pattern->gap_before[part] : pattern->cell_count;
}

/* Whether a part matches, given the gaps before it. */
static bool part_matches(ps_board *board, int direction, const ps_pattern *pattern,
                         const ps_match *match, int part) {
    return board_spend(board, 1) &&
           cells_match(board, direction, pattern, match,
                       part > 0 ? pattern->gap_before[part - 1] : 0, end_of_part(pattern, part));
}

/* How many cells the gaps of a match can skip in all; negative if the pattern does not fit. */
static int room_for_gaps(const ps_board *board, int direction, const ps_pattern *pattern,
                         const ps_match *match) {
    if (match->row < 0 || match->row >= board->rows || match->col < 0 ||
        match->col >= board->cols) {
        return -1;
    }
    const int to_edge[DIRECTIONS] = {[LEFT] = match->col + 1,
                                     [UP] = match->row + 1,
                                     [RIGHT] = board->cols - match->col,
                                     [DOWN] = board->rows - match->row};
    return to_edge[direction] - pattern->cell_count;
}

/* Lists the matches that start at one cell. */
static void list_matches_at(ps_board *board, int direction, const ps_pattern *pattern,
                            ps_match match) {
    int room = room_for_gaps(board, direction, pattern, &match);
    if (room < 0 || !part_matches(board, direction, pattern, &match, 0)) {
        return;
    }
    for (int first = 0; first <= (pattern->gap_count > 0 ? room : 0); first++) {
        match.gaps[0] = first;
        match.gaps[1] = 0;
        if (pattern->gap_count > 0 && !part_matches(board, direction, pattern, &match, 1)) {
            continue;
        }
        for (; match.gaps[1] <= (pattern->gap_count > 1 ? room - first : 0) && !board->stopped;
             match.gaps[1]++) {
            if (pattern->gap_count < 2 || part_matches(board, direction, pattern, &match, 2)) {
                board->stopped |= !PZ_APPEND(&board->arena, &board->matches, match);
            }
        }
    }
}

/* The cell of the pattern's first part that the fewest cells of the board can match. */
static int rarest_cell(const ps_board *board, const ps_pattern *pattern) {
    int rarest = 0;
    size_t least = SIZE_MAX;
    for (int i = 0; i < end_of_part(pattern, 0); i++) {
        size_t most = most_matches(board, pattern->cells[i]);
        rarest = most < least ? i : rarest;
        least = most < least ? most : least;
    }
    return rarest;
}

/* Puts the matches from `first` on, which are in column order, in row order. */
static void sort_by_row(ps_board *board, size_t first) {
    size_t count = board->matches.count - first;
    size_t *row_starts = PZ_NEW_ZEROED(&board->arena, size_t, (size_t)board->rows + 1);
    if (!row_starts || !PZ_RESERVE(&board->arena, &board->matches, count) ||
        !board_spend(board, 2 * count + (size_t)board->rows)) {
        board->stopped = true;
        return;
    }
    ps_match *sorted = board->matches.items + first;
    const ps_match *unsorted = memcpy(sorted + count, sorted, count * sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        row_starts[unsorted[i].row + 1]++;
    }
    for (int row = 0; row < board->rows; row++) {
        row_starts[row + 1] += row_starts[row];
    }
    for (size_t i = 0; i < count; i++) {
        sorted[row_starts[unsorted[i].row]++] = unsorted[i];
    }
    pz_release(&board->arena, row_starts);
}

static void list_matches(ps_board *board, int direction, const ps_pattern *pattern) {
    size_t first = board->matches.count;
    int anchor = rarest_cell(board, pattern);
    pz_pos step = neighbour((pz_pos){0, 0}, direction);
    size_t steps = steps_for_cell(pattern->cells[anchor]);
    for (size_t word = 0; word < board->plane_words && board_spend(board, steps); word++) {
        uint64_t cells = matching_cells(board, pattern->cells[anchor], word);
        for (; cells; cells &= cells - 1) {
            int place = (int)first_cell_of(word, cells);
            ps_match match = {.row = place % board->rows - anchor * step.row,
                              .col = place / board->rows - anchor * step.col};
            list_matches_at(board, direction, pattern, match);
        }
    }
    if (step.col != 0 && board->matches.count > first + 1 && !board->stopped) {
        sort_by_row(board, first);
    }
}

/* A quick test that most rules fail: whether the board has the facts that the rule needs. */
static bool may_match(ps_board *board, const ps_rule *rule) {
    for (int i = 0; i < rule->pattern_count; i++) {
        for (int j = 0; j < rule->patterns[i].cell_count; j++) {
            pz_count_steps(board->arena.budget, 2);
            if (most_matches(board, rule->patterns[i].cells[j]) == 0) {
                return false;
            }
        }
    }
    return true;
}

/* Fills the board's `ranges`. False if a pattern has no match. */
static bool match_rule(ps_board *board, const ps_rule *rule) {
    board->matches.count = board->ranges.count = 0;
    for (int i = 0; i < rule->pattern_count; i++) {
        size_t first = board->matches.count;
        list_matches(board, rule->direction, &rule->patterns[i]);
        if (board->matches.count == first || board->stopped) {
            return false;
        }
        ps_match_range range = {first, board->matches.count, first};
        board->stopped = !PZ_APPEND(&board->arena, &board->ranges, range);
    }
    return !board->stopped;
}

/* ---- Replacing ---- */

static bool tag_layers(ps_board *board, size_t place, ps_facts layers, int tag) {
    uint8_t *tags = board->rigid_tags + place * board->game->summary.layer_count;
    bool lacks_tag = false;
    for (size_t i = 0; i < layers.count; i++) {
        lacks_tag |= tags[layers.items[i]] == 0;
    }
    for (size_t i = 0; lacks_tag && i < layers.count; i++) {
        tags[layers.items[i]] |= (uint8_t)tag;
    }
    return lacks_tag;
}

static bool replace_cell(ps_board *board, const ps_cell *cell, size_t place, int tag) {
    bool changed =
        cell->tagged_layers.count > 0 && tag_layers(board, place, cell->tagged_layers, tag);
    for (size_t i = 0; i < cell->removed.count; i++) {
        changed |= set_fact(board, place, cell->removed.items[i], false);
    }
    for (size_t i = 0; i < cell->added.count; i++) {
        changed |= set_fact(board, place, cell->added.items[i], true);
    }
    pz_count_steps(board->arena.budget, 1 + cell->removed.count + cell->added.count);
    return changed;
}

static const ps_match *current_match(const ps_board *board, int pattern) {
    return &board->matches.items[board->ranges.items[pattern].current];
}

/* Replaces the current combination of matches, if they all still hold. */
static bool replace_combination(ps_board *board, const ps_rule *rule, int tag) {
    for (int i = 0; i < rule->pattern_count; i++) {
        const ps_pattern *pattern = &rule->patterns[i];
        if (!cells_match(board, rule->direction, pattern, current_match(board, i), 0,
                         pattern->cell_count)) {
            return false;
        }
    }
    bool changed = false;
    for (int i = 0; i < rule->pattern_count; i++) {
        const ps_pattern *pattern = &rule->patterns[i];
        for (int j = 0; j < pattern->cell_count; j++) {
            size_t place = place_of(board, rule->direction, pattern, current_match(board, i), j);
            changed |= replace_cell(board, pattern->cells[j], place, tag);
        }
    }
    return changed;
}

static bool next_combination(ps_board *board) {
    for (size_t i = 0; i < board->ranges.count; i++) {
        ps_match_range *range = &board->ranges.items[i];
        if (++range->current < range->end) {
            return true;
        }
        range->current = range->first;
    }
    return false;
}

static void give_commands(ps_board *board, unsigned commands) {
    if ((board->commands & PS_CANCEL) ||
        ((board->commands & PS_RESTART) && !(commands & PS_CANCEL))) {
        return;
    }
    board->commands = commands & (PS_CANCEL | PS_RESTART) ? commands : board->commands | commands;
}

static int compare_lines(const void *a, const void *b) {
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

static void note_fired(ps_board *board, const ps_rule *rule) {
    pz_puzzlescript_lines lines = board->game->rule_lines;
    const size_t *line =
        bsearch(&rule->line, lines.items, lines.count, sizeof *line, compare_lines);
    board->fired_lines[line - lines.items] = true;
}

/* Runs a rule that matches. Returns whether it changed something. */
static bool run_matched_rule(ps_board *board, const ps_group *group, const ps_rule *rule) {
    give_commands(board, rule->commands);
    bool changed = false;
    do {
        changed |= replace_combination(board, rule, group->rigid_tag);
    } while (!group->is_random && board_spend(board, 1) && next_combination(board));
    if (board->fired_lines && (changed || rule->commands)) {
        note_fired(board, rule);
    }
    return changed;
}

/* ---- Groups and loops ---- */

static bool run_pass(ps_board *board, const ps_group *group) {
    bool changed = false;
    for (size_t i = 0; i < group->rule_count && board_spend(board, 1); i++) {
        const ps_rule *rule = &group->rules[i];
        if (may_match(board, rule) && match_rule(board, rule)) {
            changed |= run_matched_rule(board, group, rule);
            if (group->is_random) {
                break;
            }
        }
    }
    return changed;
}

static bool run_group(ps_board *board, const ps_group *group) {
    int passes = 0;
    while (passes < (group->is_random ? 1 : PS_MAX_PASSES) && run_pass(board, group)) {
        passes++;
    }
    return passes > 0;
}

void pz_ps_run_phase(ps_board *board, const ps_phase *phase, uint32_t banned_tags) {
    bool changed = false;
    int jumps = 0;
    for (size_t i = 0; i < phase->group_count && jumps <= PS_MAX_JUMPS && !board->stopped;) {
        const ps_group *group = &phase->groups[i++];
        if (!(banned_tags >> group->rigid_tag & 1)) {
            changed |= run_group(board, group);
        }
        if (changed && group->loop_to >= 0) {
            i = (size_t)group->loop_to;
            changed = false;
            jumps++;
        }
    }
}
