/* Runs rules, groups and phases, as program.h lays down. Each function takes the lanes to work in,
 * and most return those that they have changed. */
#ifndef PZ_PUZZLESCRIPT_LANE_RULES_H
#define PZ_PUZZLESCRIPT_LANE_RULES_H

#include "puzzlescript/fast/matching.h"

/* `layers` is the length of a list, and then its places. */
static inline lanes tag_cell(board *b, const ps_place *layers, uint32_t cell, int tag,
                             lanes where) {
    lanes has_all = ALL_LANES;
    for (size_t i = 1; i <= layers[0]; i++) {
        has_all &= b->at[layers[i] + cell];
    }
    where &= ~has_all;
    for (size_t i = 1; i <= layers[0] && any(where); i++) {
        for (uint64_t planes = (uint64_t)tag << 1 | 1; planes; planes &= planes - 1) {
            add_at(b, layers[i] + cell + (ps_place)(lowest_bit(planes) * b->plan->stride), where);
        }
    }
    return where;
}

static inline lanes replace_at(board *b, const plan_segment *segment, uint32_t cell, int tag,
                               lanes where) {
    lanes changed = NO_LANES;
    for (size_t i = 0; i < segment->removed.count; i++) {
        changed |= remove_at(b, segment->removed.items[i] + cell, where);
    }
    for (size_t i = 0; i < segment->added.count; i++) {
        changed |= add_at(b, segment->added.items[i] + cell, where);
    }
    for (size_t i = 0; i < segment->tags.count; i += segment->tags.items[i] + 1) {
        changed |= tag_cell(b, &segment->tags.items[i], cell, tag, where);
    }
    b->steps += 1 + segment->removed.count + segment->added.count;
    return changed;
}

/* Replaces the combination of the matches that the ranges are at, where they all still match. */
static inline lanes replace_combination(board *b, const plan_rule *rule, int tag, lanes where) {
    for (int p = rule->first_writer; p < rule->pattern_count; p++) {
        const plan_pattern *pattern = &rule->patterns[p];
        const match_site *site = &b->sites.items[b->ranges[p].next];
        for (int s = 0; s < pattern->segment_count && !pattern->is_condition; s++) {
            where = match_at(b, &pattern->segments[s], site->cells[s], where);
        }
    }
    b->steps += 2;
    lanes changed = NO_LANES;
    for (int p = rule->first_writer; p < rule->pattern_count && any(where); p++) {
        const plan_pattern *pattern = &rule->patterns[p];
        const match_site *site = &b->sites.items[b->ranges[p].next];
        for (int s = 0; s < pattern->segment_count && !pattern->is_condition; s++) {
            changed |= replace_at(b, &pattern->segments[s], site->cells[s], tag, where);
        }
    }
    return changed;
}

/* Goes through the combinations of the listed matches like an odometer, and passes over all those
 * whose later patterns have no lane in common. */
static inline lanes replace_combinations(board *b, const plan_rule *rule, const ps_group *group,
                                         lanes where) {
    lanes changed = NO_LANES;
    int p = rule->pattern_count - 1;
    b->combined[p + 1] = where;
    while (p < rule->pattern_count && poll_budget(b)) {
        match_range *range = &b->ranges[p];
        if (range->next == range->end) {
            b->steps += range->end - range->first;
            range->next = range->first;
            b->ranges[++p].next++;
            continue;
        }
        lanes common = b->combined[p + 1] & b->matches.items[range->next] & where;
        if (any(common) && p > rule->first_writer) {
            b->combined[p--] = common;
            continue;
        }
        if (any(common)) {
            changed |= replace_combination(b, rule, group->rigid_tag, common);
            where &= group->is_random ? ~common : ALL_LANES;
        }
        range->next++;
    }
    return changed;
}

/* The same, but faster, for most rules: those with one segment to replace. */
static inline lanes replace_matches(board *b, const plan_segment *segment, int tag) {
    const plan_segment own = *segment;
    lanes changed = NO_LANES;
    for (size_t i = 0; i < b->match_count; i++) {
        uint32_t cell = b->sites.items[i].cells[0];
        lanes where = match_at(b, &own, cell, b->matches.items[i]);
        if (any(where)) {
            changed |= replace_at(b, &own, cell, tag, where);
        }
    }
    b->steps += b->match_count;
    return changed;
}

static inline void give_commands(commands *given, unsigned which, lanes where) {
    given->again |= which & PS_AGAIN ? where : NO_LANES;
    given->cancel |= which & PS_CANCEL ? where : NO_LANES;
    given->checkpoint |= which & PS_CHECKPOINT ? where : NO_LANES;
    given->restart |= which & PS_RESTART ? where : NO_LANES;
    given->win |= which & PS_WIN ? where : NO_LANES;
}

/* The rule's candidates must have been found. `where` is narrowed to the lanes that match. */
static lanes run_rule(board *b, const plan_rule *rule, const ps_group *group, lanes *where) {
    *where = match_rule(b, rule, *where);
    if (!any(*where)) {
        return NO_LANES;
    }
    if (rule->commands) {
        give_commands(&b->given, rule->commands, *where);
    }
    if (rule->first_writer == rule->pattern_count) {
        return NO_LANES;
    }
    const plan_pattern *writer = &rule->patterns[rule->first_writer];
    if (rule->first_writer + 1 == rule->pattern_count && writer->segment_count == 1 &&
        !group->is_random) {
        return replace_matches(b, writer->segments, group->rigid_tag);
    }
    return replace_combinations(b, rule, group, *where);
}

static inline lanes run_random_group(board *b, const plan_group *group, lanes where) {
    lanes changed = NO_LANES;
    for (size_t r = 0; r < group->rule_count; r++) {
        lanes matching = where;
        if (find_all_candidates(b, &group->rules[r])) {
            changed |= run_rule(b, &group->rules[r], group->source, &matching);
            where &= ~matching;
        }
    }
    return changed;
}

/* It stops once every rule has run without a change, since the rest of the pass would make none. */
static inline lanes run_group(board *b, const plan_group *group, lanes where) {
    lanes changed = NO_LANES;
    size_t idle = 0;
    for (int pass = 0; pass < PS_MAX_PASSES && idle < group->rule_count; pass++) {
        lanes changed_in_pass = NO_LANES;
        for (size_t r = 0; r < group->rule_count && idle < group->rule_count; r++) {
            idle++;
            if (find_all_candidates(b, &group->rules[r])) {
                lanes matching = where;
                lanes by_rule = run_rule(b, &group->rules[r], group->source, &matching);
                idle = any(by_rule) ? 0 : idle;
                changed_in_pass |= by_rule;
            }
        }
        changed |= where = changed_in_pass;
    }
    return changed;
}

/* Each lane's count of jumps, sliced. */
typedef struct {
    lanes bits[8];
} jump_counts;

static inline lanes counts_equal_to(const jump_counts *counts, int number) {
    lanes equal = ALL_LANES;
    for (int bit = 0; bit < 8; bit++) {
        equal &= number >> bit & 1 ? counts->bits[bit] : ~counts->bits[bit];
    }
    return equal;
}

/* Counts a jump in the lanes `where`, and returns those that have none left instead. */
static inline lanes count_jump(board *b, const plan_phase *phase, jump_counts *counts,
                               lanes where) {
    lanes spent = where & counts_equal_to(counts, PS_MAX_JUMPS);
    int doubtful = max_int(PS_MAX_JUMPS - phase->loop_count, 0);
    if (b->plan->may_omit_movements && any(where & counts_equal_to(counts, doubtful))) {
        give_up(b);
    }
    lanes carry = where & ~spent;
    for (int bit = 0; bit < 8; bit++) {
        counts->bits[bit] ^= carry;
        carry &= ~counts->bits[bit];
    }
    return spent;
}

/* Lanes that leave a loop early wait after it for the others.  */
static void run_phase(board *b, const plan_phase *phase, lanes where) {
    jump_counts counts = {0};
    lanes changed = NO_LANES;
    for (size_t g = 0; g < phase->group_count && poll_budget(b); g++) {
        const plan_group *group = &phase->groups[g];
        if (group->rule_count > 0) {
            lanes allowed = where & ~b->banned[group->source->rigid_tag];
            changed |= group->source->is_random ? run_random_group(b, group, allowed)
                                                : run_group(b, group, allowed);
        }
        if (group->source->loop_to < 0) {
            continue;
        }
        lanes spent = count_jump(b, phase, &counts, changed);
        lanes jumping = changed & ~spent;
        b->waiting[g] |= where & ~changed;
        changed = NO_LANES;
        if (any(jumping)) {
            where = jumping;
            g = (size_t)group->source->loop_to - 1;
            b->steps += phase->group_count;
        } else {
            where = b->waiting[g];
            b->waiting[g] = NO_LANES;
        }
    }
}

#endif
