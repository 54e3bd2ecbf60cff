/* The operation `analyze`: a solve of the position after any played moves, with that position's
 * dead squares, best first moves, difficulty and canonical id. */
#include "api/output/console_notes.h"
#include "api/output/csv.h"
#include "puzzled/sokoban_analysis.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

/* A member is NULL, empty or false if a limit came before it was known. */
typedef struct {
    const char *rows; /* of the position, in xsb */
    digest canonical_id;
    pz_cells dead_squares;
    bool has_dead_squares;
    const char *difficulty;
    int score;
    const char *best_moves;
} analysis;

static const void *read_input(call *c) {
    return read_sokoban_game(c);
}

/* The level after the played moves; NULL if there is no memory. */
static const pz_sokoban_level *position_of(call *c, const sokoban_puzzle *puzzle) {
    return pz_sokoban_play(c->budget, puzzle->level, puzzle->played, strlen(puzzle->played)).level;
}

static digest id_of_position(call *c, const pz_sokoban_level *position) {
    const char *form = position ? pz_sokoban_canonical_form(c->budget, position) : NULL;
    return form ? canonical_id_of(form) : (digest){0};
}

static digest identify(call *c, const void *input) {
    return id_of_position(c, position_of(c, input));
}

/* Adds what takes further searches. If a limit stops one, the result says so. */
static void analyze_solved(call *c, const sokoban_puzzle *position, pz_result *result,
                           analysis *found) {
    found->score = pz_sokoban_score(c->budget, position->level, result->solution);
    found->difficulty = DIFFICULTY_NAMES[pz_sokoban_difficulty(position->level, found->score)];
    pz_stop stop = pz_budget_stopped_by(c->budget);
    if (result->stopped_by != PZ_NOT_STOPPED) {
        return;
    }
    bool has_fewest = result->optimal && !pz_objective_counts_pushes(position->options.objective);
    found->best_moves =
        pz_sokoban_best_moves(c->budget, position->level, has_fewest ? result->solution : NULL);
    result->stopped_by = found->best_moves ? stop : pz_budget_stopped_by(c->budget);
}

static bool run_analyze(call *c, answer *a) {
    sokoban_puzzle position = *(const sokoban_puzzle *)a->input;
    position.level = position_of(c, &position);
    analysis *found = a->output = call_allocate(c, sizeof *found);
    if (!found || !position.level) {
        return false;
    }
    found->rows = pz_sokoban_write(c->budget, position.level, PZ_NOTATION_XSB);
    found->canonical_id = id_of_position(c, position.level);
    found->has_dead_squares =
        pz_sokoban_dead_squares(c->budget, position.level, &found->dead_squares);
    pz_stop stop = pz_budget_stopped_by(c->budget);
    a->result = c->best_solution ? improve_sokoban(c->budget, &position, c->best_solution)
                                 : pz_sokoban_solve(c->budget, position.level, &position.options);
    if (a->result.status == PZ_SOLVED) {
        analyze_solved(c, &position, &a->result, found);
    } else if (a->result.status == PZ_UNSOLVABLE) {
        found->best_moves = "";
    }
    if (stop != PZ_NOT_STOPPED) {
        a->result.stopped_by = stop;
    }
    return true;
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const analysis *found = a->output;
    c->puzzle->write_result(out, a->input, &a->result);
    if (found->rows) {
        write_level_rows(out, found->rows);
    }
    if (*found->canonical_id.text) {
        json_add_string(out, "canonical_id", found->canonical_id.text);
    }
    if (found->has_dead_squares) {
        json_add_cells(out, "dead_squares", found->dead_squares.items, found->dead_squares.count);
    }
    if (found->difficulty) {
        json_add_string(out, "difficulty", found->difficulty);
        json_add_int(out, "score", found->score);
    }
    if (found->best_moves) {
        json_add_raw(out, "best_moves", "[");
        for (const char *move = found->best_moves; *move; move++) {
            json_add_text(out, NULL, (pz_text){move, 1});
        }
        put_char(out, ']');
    }
    return true;
}

static const char *or_dash(const char *text) {
    return text && *text ? text : "-";
}

/* Goes on with the line that has the cost. */
static void write_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const analysis *found = a->output;
    text->out.size -= text->out.size > 0;
    put_format(&text->out, " %s %s %s\n", or_dash(found->difficulty), or_dash(found->best_moves),
               or_dash(found->canonical_id.text));
    if (a->is_duplicate) {
        add_note(text, "it is the same level as puzzle %zu", a->duplicate_of + 1);
    }
}

static void write_csv(buffer *out, call *c, const answer *a) {
    (void)c;
    const analysis *found = a->output;
    csv_add_string(out, found->difficulty);
    if (found->difficulty) {
        csv_add_int(out, found->score);
    } else {
        csv_add_string(out, NULL);
    }
    csv_add_string(out, found->best_moves);
    put(out, ",\"");
    for (size_t i = 0; i < found->dead_squares.count; i++) {
        pz_pos cell = found->dead_squares.items[i];
        put_format(out, "%s[%d,%d]", i > 0 ? " " : "", cell.row, cell.col);
    }
    put_char(out, '"');
    csv_add_string(out, found->canonical_id.text);
}

const operation ANALYZE = {.method = "POST",
                           .name = "analyze",
                           .fields = (const char *const[]){"played", NULL},
                           .time_field = "time_limit_ms",
                           .default_time_ms = DEFAULT_TIME_MS,
                           .may_be_batched = true,
                           .is_search = true,
                           .read = read_input,
                           .run = run_analyze,
                           .write_json = write_json,
                           .write_console = write_console,
                           .csv_columns = ",difficulty,score,best_moves,dead_squares,canonical_id",
                           .write_csv = write_csv,
                           .identify = identify};
