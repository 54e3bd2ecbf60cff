/* Pac-Man in the API. */
#include "puzzled/pacman.h"

#include "api/board_input.h"
#include "puzzles/pacman/pacman_picture.h"
#include "json/writer.h"

static const void *read_puzzle(call *c) {
    pz_report *report = &c->problem.report;
    pz_text text = {0};
    if (!pick_board(c, &text)) {
        return NULL;
    }
    warn_if_flattened(c);
    size_t known = report->errors.count;
    const pz_pacman_map *map = c->board
                                   ? pz_pacman_read_board(c->budget, c->board, &c->reading, report)
                                   : pz_pacman_read(c->budget, text, &c->reading, report);
    refuse_board(c, "map", known);
    return has_problem(c) ? NULL : map;
}

static pz_result solve(pz_budget *budget, const void *map) {
    return pz_pacman_solve(budget, map);
}

static bool find(call *c, pz_text text, pz_collection *collection) {
    return pz_pacman_find(c->budget, text, collection);
}

static void describe(buffer *out, const void *map) {
    pz_pacman_layout layout = pz_pacman_layout_of(map);
    json_add_int(out, "rows", layout.size.row);
    json_add_int(out, "cols", layout.size.col);
    json_add_int(out, "props", layout.prop.row >= 0);
}

static bool replay(call *c, const void *map, user_solution *a) {
    if (!get_moves(c, "solution", &a->letters)) {
        return false;
    }
    a->count = strlen(a->letters);
    a->replay = pz_pacman_replay(c->budget, map, a->letters);
    return true;
}

const puzzle_descriptor PACMAN = {
    .name = "pacman",
    .summary = "Eat the bean in the least time, by walking and with a shot of the tongue.",
    .fields = (const char *const[]){"map", "index", NULL},
    .board_field = "map",
    .board_holds_many = true,
    .solution_field = "solution",
    .limits = "{\"cells\":16777216}",
    .example = "{\"map\":[\"XP\",\".S\",\"B.\"]}",
    .cost_decimals = 1,
    .move_errors =
        (const move_error[]){{"tongue_missed", "The tongue does not reach the bean."},
                             {"after_the_end", "It comes after the bean has been eaten."},
                             {0}},
    .read = read_puzzle,
    .find_boards = find,
    .solve = solve,
    .describe = describe,
    .replay = replay,
    .draw = draw_pacman,
};
