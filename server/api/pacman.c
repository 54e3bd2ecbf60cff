/* Pac-Man in the API. */
#include "puzzled/pacman.h"

#include "api/board.h"
#include "api/puzzle.h"

static const void *read_puzzle(call *c) {
    pz_report *report = &c->problem.report;
    pz_text text = {0};
    get_index(c);
    if (!c->board && !get_board(c, &text)) {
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

const puzzle_kind PACMAN = {
    .name = "pacman",
    .summary = "Eat the bean in the least time, by walking and with a shot of the tongue.",
    .fields = (const char *const[]){"map", "index", NULL},
    .board_field = "map",
    .board_holds_many = true,
    .limits = "{\"cells\":16777216}",
    .example = "{\"map\":[\"XP\",\".S\",\"B.\"]}",
    .cost_decimals = 1,
    .read = read_puzzle,
    .find = pz_pacman_find,
    .solve = solve,
};
