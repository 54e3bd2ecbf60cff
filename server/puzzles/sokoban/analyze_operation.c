/* Sokoban's `analyze`, which adds a position's rows, dead squares and difficulty. Its best moves
 * are those of the fewest moves, whatever the objective. */
#include "api/input/moves_input.h"
#include "api/operations/analyze.h"
#include "api/output/csv.h"
#include "puzzled/sokoban_analysis.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

/* A member is NULL or false if a limit came before it was known. */
typedef struct {
    analysis common;
    const char *rows; /* of the position, in xsb */
    pz_cells dead_squares;
    bool has_dead_squares;
    const char *difficulty;
    int score;
} level_analysis;

static bool run_analyze(call *c, answer *a) {
    sokoban_puzzle position = *(const sokoban_puzzle *)a->input;
    const pz_game fewest_moves = pz_sokoban_as_game(position.level, NULL);
    pz_moves played = c->game->played.moves;
    position.level = pz_sokoban_play(c->budget, position.level, played.letters, played.count).level;
    level_analysis *found = a->output = call_allocate(c, sizeof *found);
    if (!found || !position.level) {
        return false;
    }
    found->rows = pz_sokoban_write(c->budget, position.level, PZ_NOTATION_XSB);
    found->common.canonical_id = identify_position(c, a->input);
    found->has_dead_squares =
        pz_sokoban_dead_squares(c->budget, position.level, &found->dead_squares);
    pz_stop stop = pz_budget_stopped_by(c->budget);
    a->result = c->best_solution ? improve_sokoban(c->budget, &position, c->best_solution)
                                 : pz_sokoban_solve(c->budget, position.level, &position.options);
    if (a->result.status == PZ_SOLVED) {
        found->score = pz_sokoban_score(c->budget, position.level, a->result.solution);
        found->difficulty = DIFFICULTY_NAMES[pz_sokoban_difficulty(position.level, found->score)];
        stop = stop != PZ_NOT_STOPPED || a->result.stopped_by != PZ_NOT_STOPPED
                   ? stop
                   : pz_budget_stopped_by(c->budget);
    }
    bool counts_moves = !pz_objective_counts_pushes(position.options.objective);
    add_best_moves(c, &fewest_moves, counts_moves ? &a->result : NULL, &a->result, &found->common);
    a->result.stopped_by = stop != PZ_NOT_STOPPED ? stop : a->result.stopped_by;
    return true;
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const level_analysis *found = a->output;
    if (found->rows) {
        write_level_rows(out, found->rows);
    }
    if (found->has_dead_squares) {
        json_add_cells(out, "dead_squares", found->dead_squares.items, found->dead_squares.count);
    }
    if (found->difficulty) {
        json_add_string(out, "difficulty", found->difficulty);
        json_add_int(out, "score", found->score);
    }
    return write_analysis(out, c, a);
}

/* Goes on with the line that has the cost. */
static void write_console(console_text *text, call *c, const answer *a) {
    const level_analysis *found = a->output;
    text->out.size -= text->out.size > 0;
    put_format(&text->out, " %s\n", found->difficulty ? found->difficulty : "-");
    write_analysis_console(text, c, a);
}

static void write_csv(buffer *out, call *c, const answer *a) {
    const level_analysis *found = a->output;
    csv_add_string(out, found->difficulty);
    if (found->difficulty) {
        csv_add_int(out, found->score);
    } else {
        csv_add_string(out, NULL);
    }
    add_best_moves_cell(out, c, a);
    put(out, ",\"");
    for (size_t i = 0; i < found->dead_squares.count; i++) {
        pz_pos cell = found->dead_squares.items[i];
        put_format(out, "%s[%d,%d]", i > 0 ? " " : "", cell.row, cell.col);
    }
    put_char(out, '"');
    csv_add_string(out, found->common.canonical_id.text);
}

const operation ANALYZE_LEVEL = {ANALYZE_MEMBERS,
                                 .run = run_analyze,
                                 .write_json = write_json,
                                 .write_console = write_console,
                                 .csv_columns =
                                     ",difficulty,score,best_moves,dead_squares,canonical_id",
                                 .write_csv = write_csv};
