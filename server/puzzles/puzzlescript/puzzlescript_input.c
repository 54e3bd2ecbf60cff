/* Reads the fields that PuzzleScript's operations have in common. */
#include "puzzles/puzzlescript/puzzlescript_input.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/operation.h"

const char *const AIM_NAMES[] = {[PZ_BEST_SOLUTION] = "moves", [PZ_ANY_SOLUTION] = "any", NULL};

/* A call's `resource`, and a batch's `shared`. */
typedef struct {
    const compiled_game *compiled;
    pz_board_text *levels; /* set by find_levels */
} held_game;

static void release_game(call *c) {
    release_compiled_game(((held_game *)c->resource)->compiled);
}

static const held_game *held_by(const call *c) {
    return c->resource ? c->resource : item_has(c, "game") ? NULL : c->shared;
}

const compiled_game *game_of(const call *c) {
    return held_by(c) ? held_by(c)->compiled : NULL;
}

static void add_chance_fault(call *c, pz_faults *faults, const pz_puzzlescript_summary *summary) {
    bool is_time = strcmp(summary->chance_word, "realtime_interval") == 0;
    pz_fault *fault = pz_faults_add(
        c->budget, faults, "depends_on_chance", PZ_NO_CELL,
        "Line %zu: \"%s\" makes the game depend on %s, so a level has no fewest moves. The game "
        "can be validated and drawn, but not played or solved.",
        summary->chance_line, summary->chance_word, is_time ? "real time" : "chance");
    if (fault) {
        fault->line = summary->chance_line;
    }
}

static void add_game_warnings(call *c, const compiled_game *compiled) {
    const pz_puzzlescript_summary *summary = pz_puzzlescript_describe(compiled->game);
    copy_faults(c, &c->problem.report.warnings, &compiled->warnings);
    if (summary->chance_line) {
        add_chance_fault(c, &c->problem.report.warnings, summary);
    }
}

/* A rule that is ignored may be why a level can't be solved, so every operation says so. */
static void add_ignored_rules(call *c, const compiled_game *compiled) {
    for (size_t i = 0; i < compiled->warnings.count; i++) {
        pz_fault *warning = &compiled->warnings.items[i];
        if (strcmp(warning->code, "ignored_rule") == 0) {
            copy_faults(c, &c->problem.report.warnings, &(pz_faults){.items = warning, .count = 1});
        }
    }
}

static held_game *hold_game(call *c, pz_text text) {
    held_game *held = call_allocate(c, sizeof *held);
    if (!held || !(held->compiled = hold_compiled_game(c, text))) {
        check_line_breaks(c, 0);
        return NULL;
    }
    c->shared = c->resource = held;
    c->release_resource = release_game;
    if (c->operation == &VALIDATE) {
        add_game_warnings(c, held->compiled);
    }
    return held;
}

static const held_game *read_game(call *c) {
    pz_text text = {0};
    if (held_by(c)) {
        return held_by(c);
    }
    if (json_is_array(field_in_json(c, "game"))) {
        refuse(c, INVALID_REQUEST, "game", "The field game must be one string: the game's text.");
        return NULL;
    }
    bool is_there = has_text_body(c) || require(c, "game", "the game's text, as one string");
    return is_there && get_board(c, &text) ? hold_game(c, text) : NULL;
}

bool read_shared_game(call *c) {
    return !is_given(c, "game") || read_game(c);
}

/* It finds none where the items, or the field `level`, say which levels are meant. */
bool find_levels(call *c, pz_text text, pz_collection *collection) {
    if (is_given(c, "level") || (!c->item && is_given(c, "items"))) {
        return true;
    }
    held_game *held = held_by(c) ? call_keep(c, held_by(c), sizeof *held) : hold_game(c, text);
    if (!held) {
        return false;
    }
    const pz_puzzlescript_summary *summary = pz_puzzlescript_describe(held->compiled->game);
    held->levels = call_allocate(c, (summary->level_count + 1) * sizeof *held->levels);
    for (size_t i = 0; held->levels && i < summary->level_count; i++) {
        const char *title = summary->levels[i].title;
        held->levels[i] = (pz_board_text){.rows = summary->levels[i].text,
                                          .title = pz_text_of(title ? title : ""),
                                          .line = summary->levels[i].line};
    }
    c->shared = held;
    *collection = (pz_collection){held->levels, summary->level_count};
    return held->levels != NULL;
}

static bool join_level_rows(call *c, const json_t *rows, pz_text *text) {
    buffer joined = {.budget = c->budget};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (!json_is_string(row)) {
            return refuse(c, INVALID_REQUEST, "level", "Row %zu of level must be a string.", i);
        }
        size_t size = json_string_length(row);
        put_bytes(&joined, json_string_value(row), size);
        put(&joined, size > 0 && json_string_value(row)[size - 1] == '\n' ? "" : "\n");
    }
    *text = buffer_text(&joined);
    return !joined.failed;
}

static bool get_level_text(call *c, pz_text *text) {
    const json_t *json = field_in_json(c, "level");
    if (json_is_array(json)) {
        return join_level_rows(c, json, text);
    }
    if (!json_is_number(json) && !get_text(c, "level", text)) {
        return false;
    }
    bool is_number =
        json_is_number(json) || (text->size > 0 && strspn(text->bytes, "0123456789") == text->size);
    return !is_number ||
           refuse(c, INVALID_REQUEST, "level",
                  "The field level holds rows of your own. To pick a level by number, use index.");
}

/* An item's own `index` or `level` overrules the batch's. */
static bool read_level(call *c, const held_game *held, pz_puzzlescript_level *level) {
    bool gives_rows = item_has(c, "level") || (is_given(c, "level") && !item_has(c, "index"));
    if (gives_rows && is_given(c, "index") && item_has(c, "index") == item_has(c, "level")) {
        return refuse(c, INVALID_REQUEST, "level", "Give either index or level, not both.");
    }
    pz_text rows = {0};
    get_index(c);
    if ((gives_rows && !get_level_text(c, &rows)) || has_problem(c)) {
        return false;
    }
    const pz_puzzlescript *game = held->compiled->game;
    size_t index = c->board ? (size_t)(c->board - ((const held_game *)c->shared)->levels) + 1
                            : c->reading.index;
    pz_report *report = &c->problem.report;
    size_t known = report->errors.count;
    bool is_read = gives_rows ? pz_puzzlescript_read_level(c->budget, game, rows, level, report)
                              : pz_puzzlescript_pick_level(c->budget, game, index, level, report);
    refuse_board(c, gives_rows ? "level" : c->reading.index ? "index" : "game", known);
    return is_read;
}

bool read_game_and_level(call *c, puzzlescript_puzzle *puzzle) {
    const held_game *held = read_game(c);
    if (!held) {
        return false;
    }
    puzzle->compiled = held->compiled;
    if (c->operation != &VALIDATE) {
        add_ignored_rules(c, held->compiled);
    }
    const pz_puzzlescript_summary *summary = pz_puzzlescript_describe(held->compiled->game);
    if (summary->chance_line && !c->board_is_enough) {
        size_t known = c->problem.report.errors.count;
        add_chance_fault(c, &c->problem.report.errors, summary);
        refuse_board(c, "game", known);
        return false;
    }
    return read_level(c, held, &puzzle->level);
}

const void *read_puzzlescript(call *c) {
    int aim = PZ_BEST_SOLUTION;
    get_choice(c, "objective", AIM_NAMES, &aim);
    apply_threads_field(c);
    puzzlescript_puzzle puzzle = {.options = {.aim = (pz_aim)aim}};
    bool is_read = read_game_and_level(c, &puzzle) && !has_problem(c);
    return is_read ? call_keep(c, &puzzle, sizeof puzzle) : NULL;
}
