/* Reads the template of new levels from a request. */
#include "puzzles/puzzlescript/puzzlescript_generator.h"

#include <unicase.h>

#include "api/input/fields.h"
#include "api/output/csv.h"
#include "puzzled/puzzlescript_design.h"
#include "puzzles/puzzlescript/puzzlescript_input.h"

typedef struct {
    puzzlescript_puzzle puzzle;
    bool is_movable[PZ_PUZZLESCRIPT_MAX_OBJECTS];
    pz_puzzlescript_template original;
} template_input;

static bool is_same_name(pz_text given, const char *name) {
    int order = 1;
    u8_casecmp((const uint8_t *)given.bytes, given.size, (const uint8_t *)name, strlen(name), NULL,
               NULL, &order);
    return order == 0;
}

static bool refuse_name(call *c, const pz_puzzlescript_summary *summary, pz_text name) {
    enum { MOST_LISTED = 30 };
    buffer names = {.budget = c->budget};
    for (size_t i = 0; i < summary->object_count && i < MOST_LISTED; i++) {
        put_format(&names, "%s%s", i > 0 ? ", " : "", summary->objects[i].name);
    }
    put(&names, summary->object_count > MOST_LISTED ? " and others" : "");
    return buffer_string(&names) &&
           refuse(c, INVALID_REQUEST, "movable",
                  "The game has no object \"%.*s\". Give player, or names from its section "
                  "OBJECTS: %s.",
                  name.size < MAX_QUOTED ? (int)name.size : MAX_QUOTED, name.bytes, names.bytes);
}

/* Of the legend's names, a compiled game knows only the player's. */
static bool mark_object(call *c, template_input *input, pz_text name) {
    const pz_puzzlescript *game = input->puzzle.level.game;
    const pz_puzzlescript_summary *summary = pz_puzzlescript_describe(game);
    bool is_player = is_same_name(name, "player");
    for (size_t i = 0; i < summary->object_count; i++) {
        if (!pz_budget_spend(c->budget, 64 + name.size)) {
            return false;
        }
        input->is_movable[i] |= is_player && pz_puzzlescript_is_player(game, i);
        if (is_same_name(name, summary->objects[i].name)) {
            return input->is_movable[i] = true;
        }
    }
    return is_player || refuse_name(c, summary, name);
}

/* Commas or blanks are between the names. */
static bool mark_objects(call *c, template_input *input, const char *names) {
    while (*(names += strspn(names, ", "))) {
        pz_text name = {names, strcspn(names, ", ")};
        if (!mark_object(c, input, name)) {
            return false;
        }
        names += name.size;
    }
    return true;
}

static bool read_movable(call *c, template_input *input) {
    if (!is_given(c, "movable")) {
        pz_puzzlescript_find_movable(input->puzzle.level.game, input->is_movable);
        return true;
    }
    const json_t *list = field_in_json(c, "movable");
    pz_text names = {0};
    if (!json_is_array(list)) {
        return get_text(c, "movable", &names) && mark_objects(c, input, names.bytes);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (!name) {
            return refuse(c, INVALID_REQUEST, "movable", "The field movable must list names.");
        }
        if (!mark_objects(c, input, name)) {
            return false;
        }
    }
    return true;
}

static pz_generator read_template(call *c) {
    template_input *input = call_allocate(c, sizeof *input);
    if (!input || !read_game_and_level(c, &input->puzzle) || !read_movable(c, input)) {
        return (pz_generator){0};
    }
    input->original = (pz_puzzlescript_template){&input->puzzle.level, input->is_movable};
    return pz_puzzlescript_generator(&input->original);
}

static void write_level(buffer *out, const pz_generator *generator, const pz_generated *made) {
    (void)generator;
    json_add_lines(out, "level", made->text);
}

static void write_level_csv(buffer *out, const pz_generator *generator, const pz_generated *made) {
    (void)generator;
    csv_add_string(out, made->text);
}

const generator_descriptor PUZZLESCRIPT_GENERATOR = {
    .fields = (const char *const[]){"game", "index", "level", "movable", NULL},
    .advice = "a roomier level, or more objects in movable",
    .takes_board = true,
    .has_bracketed_comments = true,
    .read = read_template,
    .write_json = write_level,
    .csv_columns = ",level",
    .write_csv = write_level_csv};
