/* The descriptor of PuzzleScript: the hooks through which the generic operations solve, play and
 * describe a level of a game that the request brings. */
#include "api/generator.h"
#include "api/input/fields.h"
#include "api/puzzle.h"
#include "puzzles/puzzlescript/puzzlescript_generator.h"
#include "puzzles/puzzlescript/puzzlescript_input.h"
#include "puzzles/puzzlescript/puzzlescript_picture.h"
#include "puzzles/puzzlescript/recording.h"
#include "json/writer.h"

/* How long past its time limit `analyze` may take to trace the best solution that it found. */
#define TRACING_GRACE_NS (50 * NS_PER_MS)

/* ---- Solving ---- */

static pz_result improve(pz_budget *budget, const void *self, const char *solution) {
    const puzzlescript_puzzle *puzzle = self;
    pz_puzzlescript_options options = {.aim = puzzle->options.aim, .solution = solution};
    return pz_puzzlescript_solve(budget, &puzzle->level, NULL, &options);
}

static pz_result solve(pz_budget *budget, const void *self) {
    return improve(budget, self, NULL);
}

static bool wants_any_solution(const void *self) {
    return ((const puzzlescript_puzzle *)self)->options.aim == PZ_ANY_SOLUTION;
}

static void write_cache_key(buffer *key, const void *self) {
    const puzzlescript_puzzle *puzzle = self;
    put_format(key, "%s %d ", puzzle->compiled->key.text, (int)puzzle->options.aim);
    put_bytes(key, puzzle->level.text.bytes, puzzle->level.text.size);
}

static void write_result(buffer *out, const void *self, const pz_result *result) {
    (void)result;
    json_add_string(out, "objective", AIM_NAMES[((const puzzlescript_puzzle *)self)->options.aim]);
}

/* ---- Playing ---- */

/* A hint may come from any solution, but best moves and grades are about the fewest presses. */
static pz_game as_game(call *c, const void *self) {
    const puzzlescript_puzzle *puzzle = self;
    return pz_puzzlescript_as_game(&puzzle->level, c->operation == &HINT ? &puzzle->options : NULL);
}

static bool add_board(buffer *out, const char *key, call *c, const pz_puzzlescript_level *level,
                      const void *position) {
    recording board;
    if (!record_moves(c, level, position, (pz_moves){0}, &board)) {
        return false;
    }
    write_recording(out, key, &board, false);
    return true;
}

static bool show_replay(buffer *members, call *c, const void *self) {
    const pz_puzzlescript_level *level = &((const puzzlescript_puzzle *)self)->level;
    bool includes_board = false;
    bool includes_playback = false;
    get_bool(c, "include_board", &includes_board);
    get_bool(c, "include_playback", &includes_playback);
    if (has_problem(c) ||
        (includes_board && !add_board(members, "board", c, level, c->game->played.position))) {
        return false;
    }
    recording playback;
    if (includes_playback) {
        if (!record_moves(c, level, level->start, c->game->played.moves, &playback)) {
            return false;
        }
        write_recording(members, "playback", &playback, true);
    }
    return true;
}

static bool add_unused_rules(buffer *members, call *c, const void *self, const pz_result *result) {
    if (result->status != PZ_SOLVED) {
        return true;
    }
    buffer whole = {.budget = c->budget};
    put_bytes(&whole, c->game->played.moves.letters, c->game->played.moves.count);
    put(&whole, result->solution);
    pz_puzzlescript_lines fired;
    pz_puzzlescript_lines unused;
    call_move_deadline(c, TRACING_GRACE_NS);
    bool is_traced =
        buffer_string(&whole) &&
        pz_puzzlescript_trace_rules(c->budget, &((const puzzlescript_puzzle *)self)->level,
                                    pz_letter_moves(whole.bytes), &fired, &unused);
    call_move_deadline(c, -TRACING_GRACE_NS);
    json_add_raw(members, "unused_rules", "[");
    for (size_t i = 0; is_traced && i < unused.count; i++) {
        json_add_int(members, NULL, (int64_t)unused.items[i]);
    }
    put_char(members, ']');
    return is_traced;
}

/* ---- Validating ---- */

static void describe(buffer *out, const void *self) {
    const puzzlescript_puzzle *puzzle = self;
    json_add_int(out, "rows", puzzle->level.rows);
    json_add_int(out, "cols", puzzle->level.cols);
}

static bool write_board(buffer *out, call *c, const void *self) {
    if (!self) {
        return true;
    }
    const pz_puzzlescript_level *level = &((const puzzlescript_puzzle *)self)->level;
    buffer rows = {.budget = c->budget};
    put_bytes(&rows, level->text.bytes, level->text.size);
    if (!buffer_string(&rows)) {
        return false;
    }
    json_add_lines(out, "board", rows.bytes);
    return add_board(out, "position", c, level, level->start);
}

static void add_colour(buffer *out, const char *key, uint32_t colour) {
    json_add_key(out, key);
    put_format(out, "\"#%08x\"", colour);
}

static void write_object(buffer *out, const pz_puzzlescript_object *object) {
    json_add_raw(out, NULL, "{");
    json_add_string(out, "name", object->name);
    json_add_raw(out, "sprite", "[");
    for (int row = 0; row < PZ_SPRITE_SIZE; row++) {
        json_add_raw(out, NULL, "[");
        for (int col = 0; col < PZ_SPRITE_SIZE; col++) {
            if (object->sprite[row][col]) {
                add_colour(out, NULL, object->sprite[row][col]);
            } else {
                json_add_raw(out, NULL, "null");
            }
        }
        put_char(out, ']');
    }
    put(out, "]}");
}

static void write_game(buffer *out, const call *c) {
    if (!game_of(c)) {
        return;
    }
    const pz_puzzlescript_summary *summary = pz_puzzlescript_describe(game_of(c)->game);
    json_add_raw(out, "game", "{");
    if (summary->title) {
        json_add_string(out, "title", summary->title);
    }
    if (summary->author) {
        json_add_string(out, "author", summary->author);
    }
    add_colour(out, "background", summary->background_colour);
    json_add_bool(out, "has_action", summary->has_action);
    json_add_bool(out, "playable", summary->chance_line == 0);
    json_add_raw(out, "objects", "[");
    for (size_t i = 0; i < summary->object_count; i++) {
        write_object(out, &summary->objects[i]);
    }
    put(out, "]}");
}

/* ---- The descriptor ---- */

static const move_error MOVE_ERRORS[] = {
    {"no_action", "The game has no action key: its prelude says noaction."},
    {"already_won", "The level has already been won."},
    {"endless_turn", "Its turn never ends: the again turns repeat, or pass their limit."},
    {0}};

const puzzle_descriptor PUZZLESCRIPT = {
    .name = "puzzlescript",
    .summary = "Win a level of any PuzzleScript game, in the fewest key presses.",
    .fields = (const char *const[]){"game", "index", "level", "objective", "threads", NULL},
    .board_field = "game",
    .board_holds_many = true,
    .limits = "{\"bytes\":2097152,\"objects\":1024,\"layers\":256,\"rules\":100000,\"cells\":65536,"
              "\"again_turns\":10000}",
    .example =
        "{\"game\":\"objects\\n\\nBackground .\\nwhite\\n\\nPlayer P\\nblue\\n\\nBean B\\nred"
        "\\n\\nlegend\\n\\nsounds\\n\\ncollisionlayers\\n\\nBackground\\nBean\\nPlayer\\n\\n"
        "rules\\n\\nlate [ Player Bean ] -> [ Player ]\\n\\nwinconditions\\n\\nno Bean\\n\\n"
        "levels\\n\\nB.PB\\n\"}",
    .move_errors = MOVE_ERRORS,
    .read = read_puzzlescript,
    .find_boards = find_levels,
    .read_shared = read_shared_game,
    .solve = solve,
    .improve = improve,
    .wants_any_solution = wants_any_solution,
    .write_cache_key = write_cache_key,
    .companion_fields = (const char *const[]){"game", NULL},
    .write_result = write_result,
    .generator = &PUZZLESCRIPT_GENERATOR,
    .describe = describe,
    .write_board = write_board,
    .write_common_to_boards = write_game,
    .game = as_game,
    .replay_fields = (const char *const[]){"include_board", "include_playback", NULL},
    .show_replay = show_replay,
    .analyze = add_unused_rules,
    .draw = draw_puzzlescript,
    .create_state = game_cache_new,
    .free_state = game_cache_free,
};
