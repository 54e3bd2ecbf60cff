/* The operations that give Sokoban levels: converting, generating, and the numbered maps. */
#include <sys/random.h>

#include "api/fields.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

/* Larger whole numbers would not survive JavaScript. */
#define MAX_SEED ((INT64_C(1) << 53) - 1)

/* Writes the lines of a level's text as the array "level". */
static void write_rows(buffer *out, const char *text) {
    json_add_raw(out, "level", "[");
    for (const char *row = text; *row; row += strcspn(row, "\n") + 1) {
        json_add_text(out, NULL, (pz_text){row, strcspn(row, "\n")});
    }
    put_char(out, ']');
}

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
        write_rows(out, made->text);
    }
    return true;
}

static void write_conversion_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const conversion *made = a->output;
    put(&text->out, made->text);
    put(&text->out, made->target == RUN_LENGTHS ? "\n" : "");
}

static int get_size(call *c, const char *name, int64_t value, int64_t least, int64_t limit) {
    if (get_int(c, name, least, INT32_MAX, &value) && value > limit) {
        refuse(c, LIMIT_EXCEEDED, name, "The field %s is %d; the limit is %d.", name, (int)value,
               (int)limit);
    }
    return (int)value;
}

static const char *const DIFFICULTIES[] = {"easy", "medium", "hard", NULL};

static bool read_order(call *c, pz_sokoban_order *order) {
    uint32_t chance = 0;
    int64_t seed =
        getrandom(&chance, sizeof chance, GRND_NONBLOCK) > 0 ? chance : (uint32_t)pz_now_ns();
    int difficulty = PZ_MEDIUM;
    order->rows =
        get_size(c, "rows", 8, PZ_SOKOBAN_MIN_GENERATED_SIDE, PZ_SOKOBAN_MAX_GENERATED_SIDE);
    order->cols =
        get_size(c, "cols", 8, PZ_SOKOBAN_MIN_GENERATED_SIDE, PZ_SOKOBAN_MAX_GENERATED_SIDE);
    order->boxes = get_size(c, "boxes", 3, 1, PZ_SOKOBAN_MAX_GENERATED_BOXES);
    get_choice(c, "difficulty", DIFFICULTIES, &difficulty);
    get_int(c, "seed", 0, MAX_SEED, &seed);
    order->difficulty = (pz_difficulty)difficulty;
    order->seed = (uint64_t)seed;
    if (!c->root && c->text.size > 0) {
        refuse(c, INVALID_REQUEST, NULL,
               "The body must be JSON, such as {\"rows\":8,\"cols\":8,\"boxes\":3}, or empty.");
    }
    return !has_problem(c);
}

static const void *read_generate(call *c) {
    pz_sokoban_order order;
    return read_order(c, &order) ? call_keep(c, &order, sizeof order) : NULL;
}

typedef struct {
    pz_sokoban_generated made;
    const char *text;
} generated_level;

static bool run_generate(call *c, answer *a) {
    const pz_sokoban_order *order = a->input;
    generated_level level = {.made = pz_sokoban_generate(c->budget, order)};
    pz_stop stop = pz_budget_stopped_by(c->budget);
    if (!level.made.level) {
        return (stop == PZ_NOT_STOPPED || stop == PZ_STOPPED_BY_TIME) &&
               refuse(c, LIMIT_EXCEEDED, NULL,
                      "No good level with %d boxes on %d by %d cells was found%s", order->boxes,
                      order->rows, order->cols,
                      stop ? " in time. Raise time_limit_ms, or ask for fewer boxes."
                           : ". Ask for more cells, or fewer boxes.");
    }
    level.text = pz_sokoban_write(c->budget, level.made.level, PZ_NOTATION_XSB);
    a->output = level.text ? call_keep(c, &level, sizeof level) : NULL;
    return a->output != NULL;
}

static bool write_generated(buffer *out, call *c, const answer *a) {
    (void)c;
    const pz_sokoban_order *order = a->input;
    const generated_level *level = a->output;
    write_rows(out, level->text);
    json_add_int(out, "seed", (int64_t)order->seed);
    json_add_string(out, "difficulty", DIFFICULTIES[order->difficulty]);
    json_add_int(out, "moves", (int64_t)level->made.moves);
    json_add_int(out, "pushes", (int64_t)level->made.pushes);
    json_add_int(out, "score", level->made.score);
    return true;
}

static void write_generated_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const pz_sokoban_order *order = a->input;
    const generated_level *level = a->output;
    put_format(&text->out, "; seed %lld, %s: %zu moves, %zu pushes\n", (long long)order->seed,
               DIFFICULTIES[order->difficulty], level->made.moves, level->made.pushes);
    put(&text->out, level->text);
}

static const pz_sokoban_level *read_map(call *c, int number) {
    pz_report *report = &c->problem.report;
    const pz_sokoban_level *level =
        pz_sokoban_read_map(c->budget, c->request->service->levels_dir, number, report);
    if (report->errors.count > 0) {
        c->problem.code = strcmp(report->errors.items[0].code, "no_such_map") == 0 ? NOT_FOUND
                          : report->over_limit                                     ? LIMIT_EXCEEDED
                                                                                   : INVALID_PUZZLE;
    }
    return level;
}

static const void *read_routed_map(call *c) {
    return read_map(c, c->request->route.number);
}

static bool write_map(buffer *out, call *c, const answer *a) {
    const char *text = pz_sokoban_write(c->budget, a->input, PZ_NOTATION_HBDW);
    if (!text) {
        return false;
    }
    json_add_int(out, "number", c->request->route.number);
    SOKOBAN.describe(out, &(sokoban_puzzle){.level = a->input});
    write_rows(out, text);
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

const operation GENERATE = {.method = "POST",
                            .name = "generate",
                            .fields =
                                (const char *const[]){"rows", "cols", "boxes", "difficulty", "seed",
                                                      "time_limit_ms", "memory_limit_mb", NULL},
                            .has_only_own_fields = true,
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .read = read_generate,
                            .run = run_generate,
                            .write_json = write_generated,
                            .write_console = write_generated_console};

const operation LIST_MAPS = {.method = "GET", .name = "levels", .write_json = write_maps};
const operation GET_MAP = {
    .method = "GET", .name = "levels/{n}", .read = read_routed_map, .write_json = write_map};
