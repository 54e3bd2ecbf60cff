/* The descriptor of Sokoban: the hooks through which the generic operations read, solve, replay and
 * describe a level. */
#include "puzzles/sokoban/sokoban_descriptor.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/output/csv.h"
#include "puzzles/sokoban/level_input.h"
#include "puzzles/sokoban/pack_writer.h"
#include "puzzles/sokoban/shared_pack.h"
#include "puzzles/sokoban/sokoban_picture.h"
#include "json/writer.h"

static const void *read_puzzle(call *c) {
    return read_sokoban_puzzle(c);
}

static const void *read_faulty(call *c) {
    int notation = PZ_NOTATION_DETECT;
    get_choice(c, "notation", NOTATION_NAMES, &notation);
    return read_draft(c, (pz_notation)notation);
}

static pz_result solve(pz_budget *budget, const void *self) {
    const sokoban_puzzle *puzzle = self;
    return pz_sokoban_solve(budget, puzzle->level, &puzzle->options);
}

static bool wants_any_solution(const void *self) {
    return ((const sokoban_puzzle *)self)->options.objective == PZ_OBJECTIVE_ANY;
}

static void write_cache_key(buffer *key, const void *self) {
    const sokoban_puzzle *puzzle = self;
    pz_pos size = pz_sokoban_size(puzzle->level);
    put_format(key, "%d %d %d ", (int)puzzle->options.objective, size.row, size.col);
    for (int i = 0; i < size.row * size.col; i++) {
        put_char(key, (char)pz_sokoban_cell(puzzle->level, (pz_pos){i / size.col, i % size.col}));
    }
}

static bool holds_better(const void *self, const pz_result *cached) {
    const sokoban_puzzle *puzzle = self;
    return stores_better(&puzzle->stored, puzzle->options.objective, cached);
}

static void write_counts_csv(buffer *out, const void *puzzle, const pz_result *result) {
    (void)puzzle;
    if (result->status == PZ_SOLVED) {
        csv_add_int(out, (int64_t)strlen(result->solution));
        csv_add_int(out, (int64_t)pz_sokoban_count_pushes(result->solution));
    } else {
        put(out, ",,");
    }
}

static void write_tie_break(buffer *out, const pz_result *result) {
    json_add_raw(out, "tie_break", "{");
    if (result->status == PZ_SOLVED) {
        json_add_int(out, "cost", (int64_t)result->tie_break.cost);
    } else {
        json_add_raw(out, "cost", "null");
    }
    json_add_bool(out, "optimal", result->tie_break.optimal);
    json_add_int(out, "lower_bound", (int64_t)result->tie_break.lower_bound);
    put_char(out, '}');
}

static void write_fields(buffer *out, const void *self, const pz_result *result) {
    const sokoban_puzzle *puzzle = self;
    json_add_string(out, "objective", OBJECTIVE_NAMES[puzzle->options.objective]);
    json_add_string(out, "notation", NOTATION_NAMES[pz_sokoban_notation(puzzle->level)]);
    if (result->status == PZ_SOLVED) {
        json_add_int(out, "moves", (int64_t)strlen(result->solution));
        json_add_int(out, "pushes", (int64_t)pz_sokoban_count_pushes(result->solution));
    }
    if (result->tie_break.present && result->status != PZ_UNSOLVABLE) {
        write_tie_break(out, result);
    }
    write_stored_solution(out, &puzzle->stored);
}

static bool write_board(buffer *out, call *c, const void *self) {
    const stored_solution *best = self ? ((const sokoban_puzzle *)self)->stored.best : NULL;
    if (best && best->is_solved) {
        json_add_string(out, "solution", best->moves);
    }
    return write_level_as_read(out, c, self);
}

static void describe(buffer *out, const void *self) {
    const pz_sokoban_level *level = ((const sokoban_puzzle *)self)->level;
    pz_pos size = pz_sokoban_size(level);
    int64_t boxes = 0;
    int64_t on_goals = 0;
    for (int i = 0; i < size.row * size.col; i++) {
        unsigned flags = pz_sokoban_cell(level, (pz_pos){i / size.col, i % size.col});
        boxes += (flags & PZ_SOKOBAN_BOX) != 0;
        on_goals += flags == (PZ_SOKOBAN_BOX | PZ_SOKOBAN_GOAL);
    }
    json_add_string(out, "notation", NOTATION_NAMES[pz_sokoban_notation(level)]);
    json_add_int(out, "rows", size.row);
    json_add_int(out, "cols", size.col);
    json_add_int(out, "boxes", boxes);
    json_add_int(out, "goals", boxes);
    json_add_int(out, "boxes_on_goals", on_goals);
}

/* A grade needs the least cost, and the objective "any" counts moves. It needs no tie-break. */
static pz_game as_game(call *c, const void *self) {
    static const pz_sokoban_options FEWEST[] = {{PZ_OBJECTIVE_MOVES}, {PZ_OBJECTIVE_PUSHES}};
    const sokoban_puzzle *puzzle = self;
    return pz_sokoban_as_game(puzzle->level,
                              c->operation == &GRADE
                                  ? &FEWEST[pz_objective_counts_pushes(puzzle->options.objective)]
                                  : &puzzle->options);
}

static void write_replay(buffer *out, const void *puzzle, const user_game *game) {
    (void)puzzle;
    json_add_int(out, "moves", (int64_t)game->played.moves.count);
    json_add_int(out, "pushes", (int64_t)pz_sokoban_count_pushes(game->played.moves.letters));
}

static void write_position(buffer *out, const void *puzzle, const user_game *game,
                           const char *text) {
    (void)puzzle;
    (void)game;
    write_level_rows(out, text);
}

extern const generator_descriptor SOKOBAN_GENERATOR;

const puzzle_descriptor SOKOBAN = {
    .name = "sokoban",
    .summary = "Push every box onto a goal, in the fewest moves or pushes.",
    .fields = (const char *const[]){"level", "objective", "notation", "legend", "legend_default",
                                    "index", "threads", NULL},
    .board_field = "level",
    .board_holds_many = true,
    .limits = "{\"rows\":256,\"cols\":256,\"boxes\":1024}",
    .most_lines = 5000000,
    .example = "{\"level\":[\"######\",\"# $. #\",\"#@* ##\",\"# $. #\",\"######\"]}",
    .own_operations = (const operation *const[]){&OPTIMIZE, &CONVERT, &LIST_MAPS, &GET_MAP, NULL},
    .move_errors =
        (const move_error[]){{"box_blocked", "It pushes a box against a wall or another box."},
                             {0}},
    .read = read_puzzle,
    .prepare_text = prepare_level_text,
    .find_boards = find_and_keep_pack,
    .solve = solve,
    .improve = improve_sokoban,
    .wants_any_solution = wants_any_solution,
    .write_cache_key = write_cache_key,
    .holds_better = holds_better,
    .write_result = write_fields,
    .writes_any_result = true,
    .csv_columns = ",moves,pushes",
    .write_csv = write_counts_csv,
    .pack_format = &SOK_FORMAT,
    .generator = &SOKOBAN_GENERATOR,
    .describe = describe,
    .write_board = write_board,
    .game = as_game,
    .write_position = write_position,
    .own_analyze = &ANALYZE_LEVEL,
    .write_replay = write_replay,
    .draw = draw_sokoban,
    .read_faulty = read_faulty,
    .draw_faulty = draw_faulty_sokoban,
};
