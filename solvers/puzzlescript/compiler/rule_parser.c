/* Reads the words of a rule: its prefixes, the patterns on each side of the arrow, and its
 * commands. As in the reference engine, a name, a modifier or a bar outside the brackets is
 * ignored, and so is a rule whose brackets don't pair up. Each gets a warning. */
#include "puzzlescript/compiler/written_rule.h"

enum { MOST_WORDS = 4000, MOST_GAPS = 2 };

static const char *const MODIFIERS[MODIFIER_COUNT] = {[LEFT] = "left",
                                                      [UP] = "up",
                                                      [RIGHT] = "right",
                                                      [DOWN] = "down",
                                                      [PS_ACTION] = "action",
                                                      [NO_MODIFIER] = "",
                                                      [STATIONARY] = "stationary",
                                                      [ABSENT] = "no",
                                                      [RANDOM_OBJECT] = "random",
                                                      [RANDOM_DIRECTION] = "randomdir",
                                                      [FORWARD] = ">",
                                                      [TURNED_RIGHT] = "v",
                                                      [BACKWARD] = "<",
                                                      [TURNED_LEFT] = "^",
                                                      [MOVING] = "moving",
                                                      [ORTHOGONAL] = "orthogonal",
                                                      [HORIZONTAL] = "horizontal",
                                                      [VERTICAL] = "vertical",
                                                      [PARALLEL] = "parallel",
                                                      [PERPENDICULAR] = "perpendicular"};

const char *pz_ps_modifier_word(int modifier) {
    return MODIFIERS[modifier];
}

static int modifier_of(pz_text word) {
    for (int i = 0; i < MODIFIER_COUNT; i++) {
        if (word.bytes[0] == MODIFIERS[i][0] && is_text(word, MODIFIERS[i])) {
            return i;
        }
    }
    return NO_MODIFIER;
}

static unsigned command_of(pz_text word) {
    static const struct {
        const char *word;
        unsigned command;
    } COMMANDS[] = {{"again", PS_AGAIN},     {"cancel", PS_CANCEL}, {"checkpoint", PS_CHECKPOINT},
                    {"restart", PS_RESTART}, {"win", PS_WIN},       {"message", PS_OUTPUT},
                    {"sfx10", PS_OUTPUT}};
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (is_text(word, COMMANDS[i].word)) {
            return COMMANDS[i].command;
        }
    }
    return skip_prefix(&word, "sfx") && word.size == 1 && is_digit(word.bytes[0]) ? PS_OUTPUT : 0;
}

/* The size of the bracket, bar or arrow that starts a text; 0 if none does. */
static size_t punctuation_size(pz_text text) {
    char c = text.bytes[0];
    if (c == '-') {
        return text.size > 1 && text.bytes[1] == '>' ? 2 : 0;
    }
    return c == '[' || c == ']' || c == '|';
}

static bool next_rule_word(pz_text *rest, pz_text *word) {
    *rest = trim_start(*rest);
    size_t size = rest->size > 0 ? punctuation_size(*rest) : 0;
    if (size == 0) {
        while (size < rest->size && !is_blank(rest->bytes[size]) &&
               !punctuation_size(text_after(*rest, size))) {
            size++;
        }
    }
    *word = (pz_text){rest->bytes, size};
    *rest = text_after(*rest, size);
    return size > 0;
}

/* ---- Prefixes ---- */

static void add_direction(ps_written_rule *rule, int direction) {
    int kept = 0;
    for (int i = 0; i < rule->direction_count; i++) {
        if (rule->directions[i] != direction) {
            rule->directions[kept++] = rule->directions[i];
        }
    }
    rule->directions[kept] = direction;
    rule->direction_count = kept + 1;
}

static bool add_directions(ps_written_rule *rule, int modifier) {
    if (modifier < DIRECTIONS) {
        add_direction(rule, modifier);
    }
    if (modifier == VERTICAL || modifier == ORTHOGONAL) {
        add_direction(rule, UP);
        add_direction(rule, DOWN);
    }
    if (modifier == HORIZONTAL || modifier == ORTHOGONAL) {
        add_direction(rule, LEFT);
        add_direction(rule, RIGHT);
    }
    return modifier < DIRECTIONS || (modifier >= ORTHOGONAL && modifier <= VERTICAL);
}

/* Takes the words before the first bracket off `rest`. */
static bool read_prefixes(ps_compiler *compiler, ps_written_rule *rule, pz_text *rest) {
    rule->joins_group = skip_prefix(rest, "+");
    pz_text word;
    for (pz_text after = *rest; next_rule_word(&after, &word) && !is_text(word, "[");
         *rest = after) {
        if (is_text(word, "late")) {
            rule->is_late = true;
        } else if (is_text(word, "rigid")) {
            rule->is_rigid = true;
        } else if (is_text(word, "random") && !rule->joins_group) {
            rule->is_random = true;
            rule->chance_word = "random";
        } else if (!add_directions(rule, modifier_of(word))) {
            return pz_ps_bad_word(compiler, word,
                                  "can't come before a rule's first bracket. A direction can, and "
                                  "late, rigid, and either random or a leading +.");
        }
        if (rule->is_late && rule->is_rigid) {
            return pz_ps_bad_word(compiler, word, "makes the rule both late and rigid.");
        }
    }
    if (rule->direction_count == 0) {
        add_directions(rule, ORTHOGONAL);
    }
    return true;
}

/* ---- Patterns ---- */

typedef struct {
    ps_compiler *compiler;
    ps_written_rule *rule;
    int side;
    bool in_brackets, has_arrow;
    size_t pattern_count[SIDES];
    size_t cells_after;  /* how many cells have been read after the arrow */
    const char *problem; /* with the cells; an error unless the rule turns out to be ignored */

    /* The open cell, and the modifier that waits for its name. */
    size_t first_term;
    bool is_gap;
    int modifier;
    pz_text modifier_word;
} rule_parser;

static bool close_cell(rule_parser *parser, bool ends_pattern) {
    ps_written_rule *rule = parser->rule;
    size_t first = parser->first_term;
    size_t count = rule->terms.count - first;
    bool is_gap = parser->is_gap;
    parser->first_term = rule->terms.count;
    parser->is_gap = false;
    if (parser->modifier != NO_MODIFIER) {
        return pz_ps_bad_word(parser->compiler, parser->modifier_word, "needs a name after it.");
    }
    if (is_gap && count > 0) {
        parser->problem = "\"...\" must be alone in its cell.";
    }
    if (parser->side == BEFORE) {
        ps_written_cell cell = {{first, 0}, {count, 0}, is_gap, ends_pattern};
        return PZ_APPEND(&parser->compiler->scratch, &rule->cells, cell);
    }
    if (parser->cells_after < rule->cells.count && !parser->problem) {
        ps_written_cell *cell = &rule->cells.items[parser->cells_after++];
        cell->first[AFTER] = first;
        cell->count[AFTER] = count;
        if (cell->ends_pattern != ends_pattern) {
            parser->problem = "each pattern after \"->\" needs as many cells as the one before it.";
        } else if (cell->is_gap != is_gap) {
            parser->problem = "\"...\" must be in the same place on both sides of the arrow.";
        }
    }
    return true;
}

static bool add_terms(rule_parser *parser, pz_text word, const ps_name *name) {
    ps_compiler *compiler = parser->compiler;
    ps_term term = {.modifier = (uint16_t)parser->modifier};
    parser->modifier = NO_MODIFIER;
    if (name->kind == PROPERTY) {
        term.subject = (uint16_t)(compiler->game->summary.object_count +
                                  (size_t)(name - compiler->names.items));
        return PZ_APPEND(&compiler->scratch, &parser->rule->terms, term);
    }
    if (name->kind == AGGREGATE && term.modifier == ABSENT) {
        return pz_ps_bad_word(compiler, word,
                              "is defined with \"and\", so it can't follow \"no\".");
    }
    for (size_t i = 0; i < name->object_count; i++) {
        term.subject = name->objects[i];
        if (!PZ_APPEND(&compiler->scratch, &parser->rule->terms, term)) {
            return false;
        }
    }
    return true;
}

static bool read_modifier(rule_parser *parser, pz_text word, int modifier) {
    bool is_chance = modifier == RANDOM_OBJECT || modifier == RANDOM_DIRECTION;
    if (parser->modifier != NO_MODIFIER) {
        return pz_ps_bad_word(parser->compiler, word, "is a second modifier for one name.");
    }
    if (parser->rule->is_late && modifier != ABSENT && !is_chance) {
        return pz_ps_bad_word(parser->compiler, word,
                              "is about movement, which is over when late rules run.");
    }
    if (modifier == RANDOM_OBJECT && parser->side == BEFORE) {
        return pz_ps_bad_word(parser->compiler, word, "can be in a cell only after the arrow.");
    }
    if (is_chance && parser->side == AFTER && !parser->rule->chance_word) {
        parser->rule->chance_word = MODIFIERS[modifier];
    }
    parser->modifier = modifier;
    parser->modifier_word = word;
    return true;
}

static bool ignore_word(rule_parser *parser, pz_text word) {
    return pz_ps_warn(parser->compiler, "ignored_word",
                      "%s is outside the brackets, and is ignored.",
                      pz_quote(as_written(parser->compiler, word)).string);
}

static bool read_punctuation(rule_parser *parser, pz_text word) {
    switch (word.bytes[0]) {
    case '[':
        if (parser->in_brackets && parser->first_term < parser->rule->terms.count) {
            return pz_ps_bad_word(parser->compiler, word, "opens a pattern inside another.");
        }
        parser->in_brackets = true;
        return true;
    case ']':
        parser->rule->is_ignored |= !parser->in_brackets;
        parser->in_brackets = false;
        parser->pattern_count[parser->side]++;
        return close_cell(parser, true);
    case '|':
        return parser->in_brackets ? close_cell(parser, false) : ignore_word(parser, word);
    default:
        parser->has_arrow = true;
        if (parser->in_brackets) {
            return true;
        }
        if (parser->side == AFTER) {
            return pz_ps_bad_word(parser->compiler, word, "is in the rule twice.");
        }
        parser->side = AFTER;
        return true;
    }
}

/* Reads one word. A message takes the rest of the line with it. */
static bool read_word(rule_parser *parser, pz_text word, pz_text *rest) {
    if (punctuation_size(word)) {
        return read_punctuation(parser, word);
    }
    int modifier = modifier_of(word);
    if (modifier != NO_MODIFIER) {
        return parser->in_brackets ? read_modifier(parser, word, modifier)
                                   : ignore_word(parser, word);
    }
    const ps_name *name = pz_ps_find_name(parser->compiler, word);
    if (name) {
        return parser->in_brackets ? add_terms(parser, word, name) : ignore_word(parser, word);
    }
    if (is_text(word, "...")) {
        parser->is_gap = parser->in_brackets;
        return parser->in_brackets || ignore_word(parser, word);
    }
    unsigned command = command_of(word);
    if (!command) {
        return pz_ps_known_name(parser->compiler, word) != NULL;
    }
    parser->rule->commands |= command;
    rest->size = is_text(word, "message") ? 0 : rest->size;
    return parser->side == AFTER ||
           pz_ps_bad_word(parser->compiler, word, "is a command, so it belongs after the arrow.");
}

static bool check_gaps(ps_compiler *compiler, ps_written_rule *rule) {
    int gaps = 0;
    for (size_t i = 0; i < rule->cells.count; i++) {
        const ps_written_cell *cell = &rule->cells.items[i];
        bool is_first = i == 0 || cell[-1].ends_pattern;
        gaps = (is_first ? 0 : gaps) + cell->is_gap;
        rule->has_gap |= cell->is_gap;
        if (cell->is_gap && (is_first || cell->ends_pattern)) {
            return pz_ps_error(compiler, "syntax_error", "\"...\" can't start or end a pattern.");
        }
        if (gaps > MOST_GAPS) {
            return pz_ps_error(compiler, "syntax_error",
                               "\"...\" is in a pattern more than twice.");
        }
    }
    return true;
}

static bool finish_rule(rule_parser *parser, pz_text line) {
    ps_written_rule *rule = parser->rule;
    if (!parser->has_arrow) {
        return pz_ps_bad_word(parser->compiler, line, "is not a rule: it has no arrow, ->.");
    }
    rule->pattern_count = parser->pattern_count[BEFORE];
    rule->replaces = parser->pattern_count[AFTER] > 0;
    rule->is_ignored |= rule->replaces
                            ? parser->pattern_count[AFTER] != parser->pattern_count[BEFORE]
                            : !rule->commands;
    if (!rule->replaces) {
        for (size_t i = 0; i < rule->cells.count; i++) {
            rule->cells.items[i].count[AFTER] = 0;
        }
    }
    if (parser->problem && !rule->is_ignored) {
        return pz_ps_error(parser->compiler, "syntax_error", "%s", parser->problem);
    }
    if (rule->is_ignored) {
        return pz_ps_warn(
            parser->compiler, "ignored_rule",
            "the rule is ignored. Each pattern before \"->\" needs both its brackets, "
            "and a pattern of its own after the arrow, unless only commands follow.");
    }
    return check_gaps(parser->compiler, rule);
}

bool pz_ps_parse_rule(ps_compiler *compiler, pz_text line) {
    ps_written_rule *rule = &compiler->rules->written;
    *rule = (ps_written_rule){.terms = rule->terms, .cells = rule->cells};
    rule->terms.count = rule->cells.count = 0;
    pz_text rest = line;
    if (!read_prefixes(compiler, rule, &rest)) {
        return false;
    }
    rule_parser parser = {.compiler = compiler, .rule = rule, .modifier = NO_MODIFIER};
    for (pz_text word; next_rule_word(&rest, &word);) {
        if (!read_word(&parser, word, &rest)) {
            return false;
        }
        if (rule->terms.count + rule->cells.count > MOST_WORDS) {
            return pz_ps_over_limit(compiler, "names and cells in one rule", MOST_WORDS);
        }
    }
    return pz_ps_grow_program(compiler, rule->terms.count) && finish_rule(&parser, line);
}
