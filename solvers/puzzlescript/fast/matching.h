/* Finds the matches of a rule's patterns, in all the lanes at once. */
#ifndef PZ_PUZZLESCRIPT_MATCHING_H
#define PZ_PUZZLESCRIPT_MATCHING_H

#include "puzzlescript/fast/lane_board.h"

/* Of the lanes `where`, those in which a segment matches at a cell. */
static inline lanes match_at(const board *b, const plan_segment *segment, uint32_t cell,
                             lanes where) {
    for (size_t i = 0; i < segment->required.count; i++) {
        where &= b->at[segment->required.items[i] + cell];
    }
    for (size_t i = 0; i < segment->forbidden.count; i++) {
        where &= ~b->at[segment->forbidden.items[i] + cell];
    }
    const ps_place *lists = segment->any_of.items;
    for (size_t i = 0; i < segment->any_of.count; i += lists[i] + 1) {
        lanes some = NO_LANES;
        for (size_t j = 1; j <= lists[i]; j++) {
            some |= b->at[lists[i + j] + cell];
        }
        where &= some;
    }
    return where;
}

/* Finds the cells at which all that a segment needs is there in some lane, though perhaps not in
 * the same one. False if there are none. */
static inline bool find_candidates(const board *b, const plan_segment *segment, uint64_t *cells) {
    uint64_t found = 0;
    const ps_place *lists = segment->any_of.items;
    for (size_t word = 0; word < b->plan->words; word++) {
        const uint64_t *occupied = b->occupied + word;
        uint64_t bits = segment->starts[word];
        for (size_t i = 0; bits && i < segment->required.count; i++) {
            bits &= bits_at(occupied, segment->required.items[i]);
        }
        for (size_t i = 0; bits && i < segment->any_of.count; i += lists[i] + 1) {
            uint64_t some = 0;
            for (size_t j = 1; j <= lists[i]; j++) {
                some |= bits_at(occupied, lists[i + j]);
            }
            bits &= some;
        }
        found |= cells[word] = bits;
    }
    return found != 0;
}

static inline uint64_t *candidates_of(const board *b, int pattern, int segment) {
    return b->candidates + (size_t)(pattern * MAX_SEGMENTS + segment) * b->plan->words;
}

static inline bool find_all_candidates(board *b, const plan_rule *rule) {
    for (int p = 0; p < rule->pattern_count; p++) {
        for (int s = 0; s < rule->patterns[p].segment_count; s++) {
            b->steps += b->plan->words;
            if (!poll_budget(b) ||
                !find_candidates(b, &rule->patterns[p].segments[s], candidates_of(b, p, s))) {
                return false;
            }
        }
    }
    return true;
}

static inline void sort_into_row_order(board *b, size_t count) {
    uint32_t rows = (uint32_t)b->plan->rows;
    uint32_t cols = (uint32_t)b->plan->cols;
    memset(b->in_row_order, 0, b->plan->words * sizeof *b->in_row_order);
    for (size_t i = 0; i < count; i++) {
        add_bit(b->in_row_order, b->cell_list[i] % rows * cols + b->cell_list[i] / rows);
    }
    list_cells(b, b->in_row_order);
    for (size_t i = 0; i < count; i++) {
        b->cell_list[i] = b->cell_list[i] % cols * rows + b->cell_list[i] / cols;
    }
}

static inline bool reserve_matches(board *b, size_t more) {
    b->sites.count = b->match_count;
    b->is_stopped = b->is_stopped || !PZ_RESERVE(b->arena, &b->sites, more) ||
                    !reserve_lanes(b->arena, &b->matches, b->match_count + more);
    return !b->is_stopped;
}

/* There must be room for it. One that is in no lane is dropped, without a branch. */
static inline void add_match(board *b, match_site site, lanes where) {
    b->matches.items[b->match_count] = where;
    b->sites.items[b->match_count] = site;
    b->match_count += any(where);
}

/* How many cells there are from one to the edge, itself included. */
static inline int cells_to_edge(const ps_plan *plan, uint32_t cell, int direction) {
    int row = (int)cell % plan->rows;
    int col = (int)cell / plan->rows;
    const int counts[DIRECTIONS] = {col + 1, row + 1, plan->cols - col, plan->rows - row};
    return counts[direction];
}

/* Adds the matches that go on from a site whose segments before `s` match in the lanes `where`. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each ellipsis */
static void match_after_gap(board *b, const plan_rule *rule, int p, int s, match_site site,
                            lanes where) {
    const plan_segment *segments = rule->patterns[p].segments;
    int room = cells_to_edge(b->plan, site.cells[s - 1], rule->direction);
    bool is_last = s + 1 == rule->patterns[p].segment_count;
    const uint64_t *candidates = candidates_of(b, p, s);
    b->steps += (size_t)room;
    if (!poll_budget(b) || !reserve_matches(b, (size_t)room)) {
        return;
    }
    for (int distance = segments[s - 1].length; distance < room; distance++) {
        site.cells[s] = site.cells[s - 1] + (uint32_t)(distance * b->plan->steps[rule->direction]);
        if (!has_bit(candidates, site.cells[s])) {
            continue;
        }
        lanes matching = match_at(b, &segments[s], site.cells[s], where);
        if (is_last) {
            add_match(b, site, matching);
        } else if (any(matching)) {
            match_after_gap(b, rule, p, s + 1, site, matching);
        }
    }
}

/* Of a condition's matches, only their number in each lane matters. This replaces them with the
 * lanes that have at least one, those that have at least two, and so on. */
static inline void stack_matches(board *b, size_t first) {
    lanes *matches = b->matches.items;
    size_t end = first;
    for (size_t i = first; i < b->match_count && poll_budget(b); i++) {
        lanes carried = matches[i];
        size_t level = first;
        for (; level < end && any(carried); level++) {
            lanes both = matches[level] & carried;
            matches[level] |= carried;
            carried = both;
        }
        b->steps += level - first;
        if (any(carried)) {
            matches[end++] = carried;
        }
    }
    b->match_count = end;
}

/* Lists a pattern's matches in the lanes `where`, and returns the lanes that have any. */
static inline lanes match_pattern(board *b, const plan_rule *rule, int p, lanes where) {
    const plan_pattern *pattern = &rule->patterns[p];
    const plan_segment segment = pattern->segments[0];
    size_t count = list_cells(b, candidates_of(b, p, 0));
    size_t first = b->match_count;
    b->steps += 4 + count;
    if (rule->needs_row_order && !pattern->is_condition) {
        sort_into_row_order(b, count);
    }
    if (!reserve_matches(b, count)) {
        return NO_LANES;
    }
    for (size_t i = 0; i < count; i++) {
        match_site site = {{b->cell_list[i]}};
        lanes matching = match_at(b, &segment, site.cells[0], where);
        if (pattern->segment_count == 1) {
            add_match(b, site, matching);
        } else if (any(matching)) {
            match_after_gap(b, rule, p, 1, site, matching);
        }
    }
    lanes found = NO_LANES;
    for (size_t i = first; i < b->match_count; i++) {
        found |= b->matches.items[i];
    }
    if (p < rule->first_writer) {
        b->match_count = first; /* it would only repeat each replacement at once, to no effect */
    } else if (pattern->is_condition) {
        stack_matches(b, first);
    }
    b->ranges[p] = (match_range){first, b->match_count, first};
    return found;
}

/* Lists the matches of all a rule's patterns, and returns the lanes in which each has one. */
static inline lanes match_rule(board *b, const plan_rule *rule, lanes where) {
    b->match_count = 0;
    for (int p = 0; p < rule->pattern_count && any(where) && poll_budget(b); p++) {
        where = match_pattern(b, rule, p, where);
    }
    return b->is_stopped ? NO_LANES : where;
}

#endif
