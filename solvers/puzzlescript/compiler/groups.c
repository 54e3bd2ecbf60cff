/* The section of rules: gathers them into groups and loops, in the early and the late phase. */
#include "puzzlescript/compiler/written_rule.h"

static bool open_rules(ps_compiler *compiler) {
    if (!compiler->rules) {
        compiler->rules = PZ_NEW_ZEROED(&compiler->scratch, ps_rule_compiler, 1);
    }
    return compiler->rules != NULL;
}

static bool start_loop(ps_compiler *compiler, pz_text word) {
    ps_rule_compiler *rules = compiler->rules;
    if (rules->loop_line) {
        return pz_ps_bad_word(compiler, word, "is inside another loop, and loops can't nest.");
    }
    rules->loop_line = compiler->line;
    rules->early.loop_start = rules->early.groups.count;
    rules->late.loop_start = rules->late.groups.count;
    return true;
}

static void close_loop(ps_open_phase *phase) {
    if (phase->groups.count > phase->loop_start) {
        phase->groups.items[phase->groups.count - 1].loop_to = (int)phase->loop_start;
    }
}

static bool end_loop(ps_compiler *compiler, pz_text word) {
    ps_rule_compiler *rules = compiler->rules;
    if (!rules->loop_line) {
        return pz_ps_bad_word(compiler, word, "has no startloop before it.");
    }
    rules->loop_line = 0;
    close_loop(&rules->early);
    close_loop(&rules->late);
    return true;
}

/* Puts a phase's rules from `first_rule` on in the current group, which it may not have yet. */
static bool join_group(ps_compiler *compiler, ps_open_phase *phase, size_t first_rule) {
    ps_rule_compiler *rules = compiler->rules;
    size_t count = phase->groups.count;
    if (count == 0 || phase->groups.items[count - 1].line != rules->group_line) {
        ps_open_group group = {first_rule, rules->group_line, -1, 0, rules->group_is_random};
        if (!PZ_APPEND(&compiler->scratch, &phase->groups, group)) {
            return false;
        }
    }
    int place = (int)phase->groups.count - 1;
    if (!rules->written.is_rigid || phase->groups.items[place].rigid_tag) {
        return true;
    }
    if (compiler->game->tag_count == PS_MAX_TAGS) {
        return pz_ps_over_limit(compiler, "groups with a rigid rule", PS_MAX_TAGS);
    }
    phase->groups.items[place].rigid_tag = ++compiler->game->tag_count;
    rules->group_of_tag[compiler->game->tag_count] = place;
    return true;
}

static bool add_rule(ps_compiler *compiler) {
    ps_rule_compiler *rules = compiler->rules;
    const ps_written_rule *rule = &rules->written;
    if (!rule->joins_group) {
        rules->group_line = compiler->line;
        rules->group_is_random = rule->is_random;
    } else if (!rules->group_line) {
        return pz_ps_error(compiler, "syntax_error", "\"+\" has no earlier rule to join.");
    }
    if (rule->chance_word && !compiler->game->summary.chance_line) {
        compiler->game->summary.chance_line = compiler->line;
        compiler->game->summary.chance_word = rule->chance_word;
    }
    rules->commands |= rule->commands;
    ps_open_phase *phase = rule->is_late ? &rules->late : &rules->early;
    size_t first_rule = phase->rules.count;
    if (!pz_ps_expand_rule(compiler, phase)) {
        return false;
    }
    return phase->rules.count > first_rule
               ? join_group(compiler, phase, first_rule)
               : pz_ps_warn(compiler, "ignored_rule",
                            "no cells can match the rule, so it is ignored.");
}

bool pz_ps_read_rules_line(ps_compiler *compiler, ps_line line) {
    if (!open_rules(compiler)) {
        return false;
    }
    if (is_text(line.leading, "startloop")) {
        return start_loop(compiler, line.leading);
    }
    if (is_text(line.leading, "endloop")) {
        return end_loop(compiler, line.leading);
    }
    if (!pz_ps_parse_rule(compiler, line.leading)) {
        /* So that a "+" after it is no second error. */
        compiler->rules->group_line = compiler->line;
        return false;
    }
    return PZ_APPEND(&compiler->scratch, &compiler->rules->lines, compiler->line) &&
           (compiler->rules->written.is_ignored || add_rule(compiler));
}

static bool keep_phase(ps_compiler *compiler, const ps_open_phase *open, ps_phase *phase) {
    const ps_rule *rules = PS_KEEP_ARRAY(compiler, open->rules);
    size_t count = open->groups.count;
    ps_group *groups = pz_ps_allocate(compiler, count * sizeof *groups);
    if (!rules || !groups) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const ps_open_group *group = &open->groups.items[i];
        size_t end = i + 1 < count ? group[1].first_rule : open->rules.count;
        groups[i] = (ps_group){rules + group->first_rule, end - group->first_rule, group->loop_to,
                               group->rigid_tag, group->is_random};
    }
    *phase = (ps_phase){groups, count};
    return true;
}

bool pz_ps_end_rules(ps_compiler *compiler) {
    if (!open_rules(compiler)) {
        return false;
    }
    const ps_rule_compiler *rules = compiler->rules;
    if (rules->loop_line) {
        compiler->line = rules->loop_line;
        return pz_ps_error(compiler, "syntax_error", "\"startloop\" has no endloop after it.");
    }
    pz_puzzlescript *game = compiler->game;
    game->keeps_checkpoint = (rules->commands & PS_CHECKPOINT) && (rules->commands & PS_RESTART);
    game->group_of_tag = pz_ps_keep(compiler, rules->group_of_tag, PS_MAX_TAGS + 1, sizeof(int));
    game->rule_lines =
        (pz_puzzlescript_lines){PS_KEEP_ARRAY(compiler, rules->lines), rules->lines.count};
    return game->group_of_tag && game->rule_lines.items &&
           keep_phase(compiler, &rules->early, &game->early) &&
           keep_phase(compiler, &rules->late, &game->late);
}
