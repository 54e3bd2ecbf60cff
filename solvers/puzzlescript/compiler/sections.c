/* Compiles a game: hands each line to its section. The three short sections are here too: the
 * prelude, the win conditions and the levels. */
#include "puzzlescript/characters.h"
#include "puzzlescript/colours.h"
#include "puzzlescript/compiler/compiler.h"

/* ---- The prelude ---- */

static const char *const IGNORED_SETTINGS[] = {
    "again_interval",    "debug",           "flickscreen", "homepage",   "key_repeat_interval",
    "norepeat_action",   "norestart",       "noundo",      "scanline",   "text_color",
    "throttle_movement", "verbose_logging", "youtube",     "zoomscreen", NULL};

static bool read_setting_with_value(ps_compiler *compiler, pz_text key, pz_text value) {
    pz_puzzlescript_summary *summary = &compiler->game->summary;
    if (value.size == 0) {
        return pz_ps_bad_word(compiler, key, "needs a value after it.");
    }
    if (is_text(key, "title") || is_text(key, "author")) {
        const char **kept = is_text(key, "title") ? &summary->title : &summary->author;
        *kept = pz_ps_keep_string(compiler, as_written(compiler, value));
        return *kept != NULL;
    }
    if (is_text(key, "color_palette")) {
        compiler->palette = pz_ps_find_palette(value);
        return compiler->palette >= 0 || pz_ps_bad_word(compiler, value, "is not a palette.");
    }
    if (is_text(key, "background_color")) {
        compiler->background_colour = value;
        return true;
    }
    double seconds = 0;
    bool never_ticks = pz_text_number(value, '.', &seconds) == value.size && seconds == 0;
    summary->chance_line = never_ticks ? 0 : compiler->line;
    summary->chance_word = never_ticks ? NULL : "realtime_interval";
    return true;
}

static bool read_prelude_line(ps_compiler *compiler, ps_line line) {
    static const char *const WITH_VALUES[] = {
        "title", "author", "color_palette", "background_color", "realtime_interval", NULL};
    pz_text key = {line.leading.bytes, pz_ps_name_size(line.leading)};
    if (is_any_word(key, WITH_VALUES)) {
        return read_setting_with_value(compiler, key, trim(text_after(line.leading, key.size)));
    }
    if (is_text(key, "noaction")) {
        compiler->game->summary.has_action = false;
    } else if (is_text(key, "require_player_movement")) {
        compiler->game->requires_player_movement = true;
    } else if (is_text(key, "run_rules_on_level_start")) {
        compiler->game->runs_rules_on_level_start = true;
    } else if (!is_any_word(key, IGNORED_SETTINGS)) {
        return pz_ps_bad_word(compiler, key.size > 0 ? key : line.leading,
                              "is neither a setting of the prelude nor the heading OBJECTS.");
    }
    return true;
}

static bool end_prelude(ps_compiler *compiler) {
    enum { BLACK = 0xFF };
    uint32_t *colour = &compiler->game->summary.background_colour;
    if (!pz_ps_take_colour(&compiler->background_colour, compiler->palette, colour)) {
        *colour = BLACK;
    }
    return true;
}

/* ---- Win conditions ---- */

static bool read_test(ps_compiler *compiler, pz_text word, ps_test *test) {
    const ps_name *name = pz_ps_known_name(compiler, word);
    test->needs_all = name && name->kind == AGGREGATE;
    return name && pz_ps_keep_objects_of(compiler, name, &test->objects);
}

static bool read_win_condition(ps_compiler *compiler, ps_line line) {
    pz_text words[5] = {0};
    size_t count = 0;
    while (count < 5 && pz_next_word(&line.leading, &words[count])) {
        count++;
    }
    ps_win_condition condition = {.quantifier = PS_SOME, .on.needs_all = true};
    if (is_text(words[0], "no") || is_text(words[0], "all")) {
        condition.quantifier = is_text(words[0], "no") ? PS_NO : PS_ALL;
    } else if (!is_text(words[0], "some") && !is_text(words[0], "any")) {
        return pz_ps_bad_word(compiler, words[0], "starts no win condition: use no, some or all.");
    }
    if (count == 1) {
        return pz_ps_bad_word(compiler, words[0], "needs a name after it.");
    }
    if (count > 2 && !is_text(words[2], "on")) {
        return pz_ps_bad_word(compiler, words[2], "is where \"on\" should be.");
    }
    if (count == 5) {
        return pz_ps_bad_word(compiler, words[4], "comes after the end of the win condition.");
    }
    /* The reference engine takes a stray bracket for a fifth word, and then reads only two. */
    bool has_on = count == 4 && !line.has_stray_bracket;
    return read_test(compiler, words[1], &condition.subject) &&
           (!has_on || read_test(compiler, words[3], &condition.on)) &&
           PZ_APPEND(&compiler->scratch, &compiler->win_conditions, condition);
}

static bool end_win_conditions(ps_compiler *compiler) {
    compiler->game->win_conditions = PS_KEEP_ARRAY(compiler, compiler->win_conditions);
    compiler->game->win_condition_count = compiler->win_conditions.count;
    return compiler->game->win_conditions != NULL;
}

/* ---- Levels ---- */

static bool close_level(ps_compiler *compiler) {
    if (compiler->level_rows.count == 0) {
        return true;
    }
    pz_text rows = {compiler->level_rows.items, compiler->level_rows.count};
    rows.bytes = pz_ps_keep_string(compiler, rows);
    compiler->levels.items[compiler->levels.count - 1].text = rows;
    compiler->level_rows.count = 0;
    return rows.bytes != NULL;
}

static bool open_level(ps_compiler *compiler, pz_text first_row) {
    compiler->level_width = pz_count_characters(first_row);
    pz_puzzlescript_level_heading heading = {.line = compiler->line,
                                             .title = compiler->last_message};
    compiler->last_message = NULL;
    return compiler->levels.count == PZ_MAX_BOARDS
               ? pz_ps_over_limit(compiler, "levels", PZ_MAX_BOARDS)
               : PZ_APPEND(&compiler->scratch, &compiler->levels, heading);
}

/* What lies beyond the first row's width is never used. */
static bool check_row(ps_compiler *compiler, pz_text row) {
    size_t width = pz_count_characters(row);
    for (size_t col = 0; col < compiler->level_width && row.size > 0; col++) {
        pz_text character = first_character(row);
        if (!pz_ps_find_glyph(compiler->game, character)) {
            return pz_ps_error(compiler, "unknown_character", "%s is in a level, but %s.",
                               pz_quote(as_written(compiler, character)).string,
                               pz_ps_find_name(compiler, character)
                                   ? "is defined with \"or\", so it names no one object"
                                   : "not in the legend");
        }
        row = text_after(row, character.size);
    }
    return width == compiler->level_width ||
           pz_ps_warn(compiler, "ragged_rows",
                      "the row has %zu cells, but the first has %zu, so %s.", width,
                      compiler->level_width,
                      width < compiler->level_width ? "its last is repeated" : "it is cut short");
}

static bool read_levels_line(ps_compiler *compiler, ps_line line) {
    pz_text row = line.leading;
    if (line.is_blank && line.has_comment && compiler->level_rows.count > 0 &&
        !pz_ps_warn(compiler, "blank_after_comment",
                    "the blank after the comment makes this a blank line, which ends the level.")) {
        return false;
    }
    if (line.is_blank) {
        return close_level(compiler);
    }
    if (skip_prefix(&row, "message")) {
        compiler->last_message = pz_ps_keep_string(compiler, as_written(compiler, trim(row)));
        return compiler->last_message && close_level(compiler);
    }
    if ((compiler->level_rows.count == 0 && !open_level(compiler, row)) ||
        !check_row(compiler, row) ||
        !PZ_RESERVE(&compiler->scratch, &compiler->level_rows, row.size + 1)) {
        return false;
    }
    char *end = compiler->level_rows.items + compiler->level_rows.count;
    *(char *)mempcpy(end, as_written(compiler, row).bytes, row.size) = '\n';
    compiler->level_rows.count += row.size + 1;
    return true;
}

static bool end_levels(ps_compiler *compiler) {
    if (!close_level(compiler)) {
        return false;
    }
    compiler->game->summary.levels = PS_KEEP_ARRAY(compiler, compiler->levels);
    compiler->game->summary.level_count = compiler->levels.count;
    return compiler->game->summary.levels != NULL;
}

/* ---- The whole text ---- */

/* A section that lacks `read_line` is skipped. `end` runs even if the game leaves the section out.
 */
static const struct {
    const char *heading;
    bool (*read_line)(ps_compiler *compiler, ps_line line);
    bool (*end)(ps_compiler *compiler);
    bool reads_blank_lines;
} SECTIONS[SECTION_COUNT] = {
    [PRELUDE] = {"", read_prelude_line, end_prelude, false},
    [OBJECTS] = {"objects", pz_ps_read_objects_line, pz_ps_end_objects, true},
    [LEGEND] = {"legend", pz_ps_read_legend_line, NULL, false},
    [SOUNDS] = {"sounds", NULL, NULL, false},
    [COLLISION_LAYERS] = {"collisionlayers", pz_ps_read_layers_line, pz_ps_end_layers, false},
    [RULES] = {"rules", pz_ps_read_rules_line, pz_ps_end_rules, false},
    [WIN_CONDITIONS] = {"winconditions", read_win_condition, end_win_conditions, false},
    [LEVELS] = {"levels", read_levels_line, end_levels, true}};

static bool end_sections_before(ps_compiler *compiler, ps_section next) {
    for (; compiler->section < next; compiler->section++) {
        if (SECTIONS[compiler->section].end && !SECTIONS[compiler->section].end(compiler)) {
            return false;
        }
    }
    return true;
}

static bool is_equals_sign(char c) {
    return c == '=';
}

static bool read_line(ps_compiler *compiler, ps_line line) {
    if (line.has_stray_bracket &&
        !pz_ps_warn(compiler, "stray_bracket",
                    "\")\" closes no comment, and may change what its line means.")) {
        return false;
    }
    bool is_empty = span_at_start(line.code, is_equals_sign) == line.code.size;
    bool may_be_heading = !is_empty && compiler->section != LEVELS;
    for (ps_section section = OBJECTS; may_be_heading && section < SECTION_COUNT; section++) {
        if (is_text(line.code, SECTIONS[section].heading)) {
            return section > compiler->section
                       ? end_sections_before(compiler, section)
                       : pz_ps_bad_word(
                             compiler, line.code,
                             "is out of order. The sections are OBJECTS, LEGEND, SOUNDS, "
                             "COLLISIONLAYERS, RULES, WINCONDITIONS and LEVELS.");
        }
    }
    if (!SECTIONS[compiler->section].read_line ||
        (is_empty && !(line.is_blank && SECTIONS[compiler->section].reads_blank_lines))) {
        return true;
    }
    return SECTIONS[compiler->section].read_line(compiler, line);
}

/* Whether to look for more errors after a line has failed. Before the rules, one error would only
 * cause others. `known_errors` is how many there were before the line. */
static bool can_go_on(const ps_compiler *compiler, size_t known_errors) {
    const pz_report *report = compiler->report;
    return compiler->section >= RULES && report->errors.count > known_errors &&
           !report->over_limit && !pz_report_is_full(report);
}

static bool read_text(ps_compiler *compiler) {
    bool has_failed = false;
    size_t comment_line = 0;
    for (ps_line line; pz_ps_next_line(compiler, &line);) {
        size_t known_errors = compiler->report->errors.count;
        size_t number = compiler->line;
        if (!pz_spend(compiler->budget, 8 + line.code.size) || !read_line(compiler, line)) {
            has_failed = true;
            /* An error that lies on an earlier line is in a section that could not be ended. */
            if (compiler->line != number || !can_go_on(compiler, known_errors)) {
                return false;
            }
        }
        comment_line = compiler->comment_depth > 0 ? comment_line : compiler->line;
    }
    if (compiler->comment_depth > 0 && compiler->section < LEVELS) {
        compiler->line = comment_line + 1;
        return pz_ps_error(compiler, "syntax_error", "\"(\" opens a comment that is never closed.");
    }
    compiler->line += compiler->line == 0;
    return !has_failed && end_sections_before(compiler, SECTION_COUNT);
}

const pz_puzzlescript *pz_puzzlescript_compile(pz_budget *budget, pz_text text, pz_report *report) {
    ps_compiler compiler = {.budget = budget,
                            .report = report,
                            .scratch = pz_arena_open(budget),
                            .game = PZ_NEW_ZEROED(&budget->kept, pz_puzzlescript, 1),
                            .palette = PS_DEFAULT_PALETTE};
    if (!compiler.game) {
        return NULL;
    }
    compiler.game->summary.has_action = true;
    bool compiled = pz_ps_open_source(&compiler, text) && read_text(&compiler) &&
                    pz_ps_dismiss_harmless_chance(&compiler);
    pz_arena_close(&compiler.scratch);
    return compiled ? compiler.game : NULL;
}

const pz_puzzlescript_summary *pz_puzzlescript_describe(const pz_puzzlescript *game) {
    return &game->summary;
}
