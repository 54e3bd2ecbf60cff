/* The operations that give a Sokoban level as text: `convert`, and those of the numbered maps. */
#include "api/input/fields.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

/* In the order of pz_notation, with run lengths in the place of PZ_NOTATION_DETECT. */
static const char *const TARGETS[] = {"rle", "xsb", "pbf", "hbdw", NULL};
enum { RUN_LENGTHS = 0 };

typedef struct {
    int target;
    const char *text;
} conversion;

static bool run_convert(call *c, answer *a) {
    const sokoban_puzzle *puzzle = a->input;
    int to = RUN_LENGTHS;
    if (!require(c, "to", "xsb, pbf, hbdw or rle") || !get_choice(c, "to", TARGETS, &to)) {
        return false;
    }
    if (to != RUN_LENGTHS && !pz_sokoban_fits(puzzle->level, (pz_notation)to)) {
        return refuse(
            c, INVALID_REQUEST, "to", "The notation %s can't show this level: it has %s. Use xsb.",
            TARGETS[to],
            to == PZ_NOTATION_PBF
                ? "room for one box only, and no character for a box or the player on a goal"
                : "no character for the player on a goal");
    }
    conversion made = {to, to == RUN_LENGTHS
                               ? pz_sokoban_write_runs(c->budget, puzzle->level)
                               : pz_sokoban_write(c->budget, puzzle->level, (pz_notation)to)};
    a->output = made.text ? call_keep(c, &made, sizeof made) : NULL;
    return a->output != NULL;
}

static bool write_conversion(buffer *out, call *c, const answer *a) {
    (void)c;
    const conversion *made = a->output;
    json_add_string(out, "notation", TARGETS[made->target]);
    if (made->target == RUN_LENGTHS) {
        json_add_string(out, "level", made->text);
    } else {
        write_level_rows(out, made->text);
    }
    return true;
}

static void write_conversion_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const conversion *made = a->output;
    put(&text->out, made->text);
    put(&text->out, made->target == RUN_LENGTHS ? "\n" : "");
}

static const pz_sokoban_level *read_map(call *c, int number) {
    pz_report *report = &c->problem.report;
    const pz_sokoban_level *level =
        pz_sokoban_read_map(c->budget, c->request->service->levels_dir, number, report);
    if (report->errors.count > 0 && strcmp(report->errors.items[0].code, "no_such_map") == 0) {
        c->problem.code = NOT_FOUND;
    } else if (report->errors.count > 0) {
        c->problem.code = report->over_limit ? LIMIT_EXCEEDED : INVALID_PUZZLE;
    }
    return level;
}

static bool write_faulty_map(buffer *out, call *c) {
    const pz_draft *draft = pz_sokoban_draft_map(c->budget, c->request->service->levels_dir,
                                                 c->request->route.number, &(pz_report){0});
    if (!draft) {
        return false;
    }
    json_add_raw(out, "level", "[");
    for (int row = 0; row < draft->rows; row++) {
        const char *symbols = draft->symbols + (ptrdiff_t)row * draft->cols;
        json_add_text(out, NULL, (pz_text){symbols, strnlen(symbols, (size_t)draft->cols)});
    }
    put_char(out, ']');
    write_problem(out, "error", &c->problem);
    c->problem = (problem){0};
    return true;
}

/* With `show_faults`, a map that breaks the rules is given as it was written, beside its error. */
static bool write_map(buffer *out, call *c, const answer *a) {
    (void)a;
    bool shows_faults = false;
    get_bool(c, "show_faults", &shows_faults);
    if (has_problem(c)) {
        return false;
    }
    json_add_int(out, "number", c->request->route.number);
    const pz_sokoban_level *level = read_map(c, c->request->route.number);
    if (!level) {
        return shows_faults && c->problem.code == INVALID_PUZZLE && write_faulty_map(out, c);
    }
    const char *text = pz_sokoban_write(c->budget, level, PZ_NOTATION_HBDW);
    if (!text) {
        return false;
    }
    SOKOBAN.describe(out, &(sokoban_puzzle){.level = level});
    write_level_rows(out, text);
    return true;
}

static bool write_maps(buffer *out, call *c, const answer *a) {
    (void)a;
    json_add_raw(out, "levels", "[");
    for (int number = 0; number <= PZ_SOKOBAN_LAST_MAP; number++) {
        const pz_sokoban_level *level = read_map(c, number);
        json_add_raw(out, NULL, "{");
        json_add_int(out, "number", number);
        if (level) {
            SOKOBAN.describe(out, &(sokoban_puzzle){.level = level});
        } else {
            write_problem(out, "error", problem_of(c));
        }
        put_char(out, '}');
        c->problem = (problem){0};
    }
    put_char(out, ']');
    return true;
}

const operation CONVERT = {.method = "POST",
                           .name = "convert",
                           .fields = (const char *const[]){"to", NULL},
                           .time_field = "time_limit_ms",
                           .default_time_ms = DEFAULT_TIME_MS,
                           .read = read_puzzle_input,
                           .run = run_convert,
                           .write_json = write_conversion,
                           .write_console = write_conversion_console};

const operation LIST_MAPS = {.method = "GET", .name = "levels", .write_json = write_maps};
const operation GET_MAP = {.method = "GET", .name = "levels/{n}", .write_json = write_map};
