/* Pac-Man in the API: reads a map and a user's solution from a request, and hands them to the
 * library. */
#include "puzzled/pacman.h"

#include "api/input/board_input.h"
#include "api/input/legend_input.h"
#include "puzzled/draft.h"
#include "puzzles/pacman/pacman_picture.h"
#include "json/writer.h"

static bool prepare_text(call *c, pz_text *text) {
    pz_legend legend;
    if (!get_legend(c, &legend)) {
        return false;
    }
    size_t known = c->problem.report.errors.count;
    bool is_ready = legend.count ? pz_pacman_apply_legend(c->budget, text, legend, &c->reading,
                                                          &c->problem.report)
                                 : pz_text_tidy(c->budget, text);
    refuse_board_or_legend(c, "map", known);
    return is_ready;
}

static const void *read_puzzle(call *c) {
    pz_report *report = &c->problem.report;
    pz_text text = {0};
    if (!get_missing_cells(c) || !pick_board(c, &text)) {
        return NULL;
    }
    size_t known = report->errors.count;
    const pz_pacman_map *map = c->board
                                   ? pz_pacman_read_board(c->budget, c->board, &c->reading, report)
                                   : pz_pacman_read(c->budget, text, &c->reading, report);
    refuse_board(c, "map", known);
    pz_pos size = map ? pz_pacman_layout_of(map).size : (pz_pos){0};
    return check_line_breaks(c, size.row) && check_cell_count(c, size.col) && !has_problem(c)
               ? map
               : NULL;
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

static bool write_board(buffer *out, call *c, const void *map) {
    (void)map;
    pz_board_text whole_text = {.line = 1};
    const pz_draft *draft = NULL;
    if (pick_board(c, &whole_text.rows)) {
        draft = pz_pacman_draft(c->budget, c->board ? c->board : &whole_text, &c->reading,
                                &c->problem.report);
    }
    if (draft) {
        json_add_raw(out, "board", "[");
        for (int row = 0; row < draft->rows; row++) {
            const char *symbols = draft->symbols + (size_t)row * (size_t)draft->cols;
            json_add_text(out, NULL, (pz_text){symbols, strnlen(symbols, (size_t)draft->cols)});
        }
        put_char(out, ']');
    }
    return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}

static pz_game as_game(call *c, const void *map) {
    (void)c;
    return pz_pacman_as_game(map);
}

/* It follows his steps, since the rules forget the prop once he has eaten. */
static void write_position(buffer *out, const void *map, const user_game *game, const char *text) {
    pz_pacman_layout layout = pz_pacman_layout_of(map);
    pz_pos at = layout.pacman;
    bool has_prop = false;
    for (const char *move = game->played.moves.letters; *move; move++) {
        at.row += (*move == 'd') - (*move == 'u');
        at.col += (*move == 'r') - (*move == 'l');
        has_prop = has_prop || (at.row == layout.prop.row && at.col == layout.prop.col);
    }
    (void)text;
    json_add_key(out, "cell");
    put_format(out, "[%d,%d]", at.row, at.col);
    json_add_bool(out, "has_prop", has_prop);
    json_add_bool(out, "has_eaten", game->played.replay.solved);
}

extern const generator_descriptor PACMAN_GENERATOR;

const puzzle_descriptor PACMAN = {
    .name = "pacman",
    .summary = "Eat the bean in the least time, by walking and with a shot of the tongue.",
    .fields = (const char *const[]){"map", "index", "legend", "legend_default", NULL},
    .board_field = "map",
    .board_holds_many = true,
    .limits = "{\"cells\":16777216}",
    .example = "{\"map\":[\"XP\",\".S\",\"B.\"]}",
    .cost_decimals = 1,
    .move_errors =
        (const move_error[]){
            {"tongue_missed", "The tongue does not reach the bean. A capital letter shoots it; "
                              "steps are in lower case."},
            {"after_the_end", "It comes after the bean has been eaten. A capital letter shoots the "
                              "tongue; steps are in lower case."},
            {0}},
    .read = read_puzzle,
    .prepare_text = prepare_text,
    .find_boards = find,
    .solve = solve,
    .generator = &PACMAN_GENERATOR,
    .describe = describe,
    .write_board = write_board,
    .game = as_game,
    .write_position = write_position,
    .draw = draw_pacman,
};
