/* Sokoban in the API. */
#include "puzzles/sokoban/sokoban_descriptor.h"

#include "api/board_input.h"
#include "api/fields.h"
#include "api/picture.h"
#include "puzzles/sokoban/slc.h"
#include "json/writer.h"

/* In the order of pz_objective, and of pz_notation. */
static const char *const OBJECTIVES[] = {"moves", "pushes", "any", NULL};
static const char *const NOTATIONS[] = {"auto", "xsb", "pbf", "hbdw", NULL};

static bool holds(pz_text text, const char *part) {
    return memmem(text.bytes, text.size, part, strlen(part)) != NULL;
}

static bool was_flattened(const call *c) {
    return may_be_flattened(c) && !holds(c->text, "|") && !is_xml(c->text) &&
           (holds(c->text, "###") || holds(c->text, "HHH") || holds(c->text, "hhh"));
}

static const pz_sokoban_level *read_level(call *c, pz_notation notation) {
    pz_report *report = &c->problem.report;
    pz_text text = {0};
    if (was_flattened(c)) {
        refuse(c, INVALID_PUZZLE, "level",
               "The level came as one line, because curl -d drops line breaks. Send it with "
               "--data-binary.");
        return NULL;
    }
    if (!pick_board(c, &text)) {
        return NULL;
    }
    size_t known = report->errors.count;
    const pz_sokoban_level *level =
        c->board ? pz_sokoban_read_board(c->budget, c->board, notation, &c->reading, report)
                 : pz_sokoban_read(c->budget, text, notation, &c->reading, report);
    refuse_board(c, "level", known);
    if (!level || pz_sokoban_size(level).row == 1) {
        warn_if_flattened(c);
    }
    return level;
}

static const void *read_puzzle(call *c) {
    int objective = PZ_OBJECTIVE_MOVES;
    int notation = PZ_NOTATION_DETECT;
    get_choice(c, "objective", OBJECTIVES, &objective);
    get_choice(c, "notation", NOTATIONS, &notation);
    sokoban_puzzle puzzle = {read_level(c, (pz_notation)notation),
                             {.objective = (pz_objective)objective}};
    return puzzle.level && !has_problem(c) ? call_keep(c, &puzzle, sizeof puzzle) : NULL;
}

static pz_result solve(pz_budget *budget, const void *self) {
    const sokoban_puzzle *puzzle = self;
    return pz_sokoban_solve(budget, puzzle->level, &puzzle->options);
}

static void write_fields(buffer *out, const void *self, const pz_result *result) {
    const sokoban_puzzle *puzzle = self;
    json_add_string(out, "objective", OBJECTIVES[puzzle->options.objective]);
    json_add_string(out, "notation", NOTATIONS[pz_sokoban_notation(puzzle->level)]);
    if (result->status == PZ_SOLVED) {
        json_add_int(out, "moves", (int64_t)result->moves);
        json_add_int(out, "pushes", (int64_t)result->pushes);
    }
}

static bool find(call *c, pz_text text, pz_collection *collection) {
    return is_xml(text) ? find_in_slc(c, text, collection)
                        : pz_sokoban_find(c->budget, text, collection);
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
    json_add_string(out, "notation", NOTATIONS[pz_sokoban_notation(level)]);
    json_add_int(out, "rows", size.row);
    json_add_int(out, "cols", size.col);
    json_add_int(out, "boxes", boxes);
    json_add_int(out, "goals", boxes);
    json_add_int(out, "boxes_on_goals", on_goals);
}

static bool replay(call *c, const void *self, user_solution *a) {
    const sokoban_puzzle *puzzle = self;
    if (!get_moves(c, "solution", &a->letters)) {
        return false;
    }
    pz_sokoban_game game =
        pz_sokoban_play(c->budget, puzzle->level, a->letters, strlen(a->letters));
    *a = (user_solution){
        .letters = game.moves, .count = (size_t)game.replay.cost, .replay = game.replay};
    a->replay.cost = puzzle->options.objective == PZ_OBJECTIVE_PUSHES ? (double)game.replay.pushes
                                                                      : game.replay.cost;
    return game.level != NULL;
}

const puzzle_descriptor SOKOBAN = {
    .name = "sokoban",
    .summary = "Push every box onto a goal, in the fewest moves or pushes.",
    .fields = (const char *const[]){"level", "objective", "notation", "index", NULL},
    .board_field = "level",
    .board_holds_many = true,
    .solution_field = "solution",
    .limits = "{\"rows\":256,\"cols\":256,\"boxes\":1024}",
    .example = "{\"level\":[\"######\",\"# $. #\",\"#@* ##\",\"# $. #\",\"######\"]}",
    .own_operations = (const operation *const[]){&HINT, &OPTIMIZE, &CONVERT, &GENERATE, &LIST_MAPS,
                                                 &GET_MAP, NULL},
    .read = read_puzzle,
    .find = find,
    .solve = solve,
    .write = write_fields,
    .describe = describe,
    .replay = replay,
    .draw = draw_sokoban,
};
