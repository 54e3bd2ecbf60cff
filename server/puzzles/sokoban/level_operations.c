/* The operations that give Sokoban levels: converting, generating, and the numbered maps. */
#include <sys/random.h>

#include "api/fields.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

/* Larger whole numbers would not survive JavaScript. */
#define MAX_SEED ((INT64_C(1) << 53) - 1)

static bool write_rows(buffer *out, call *c, const pz_sokoban_level *level, pz_notation notation) {
    const char *text = pz_sokoban_write(c->budget, level, notation);
    json_add_raw(out, "level", "[");
    for (const char *row = text; row && *row; row += strcspn(row, "\n") + 1) {
        json_add_text(out, NULL, (pz_text){row, strcspn(row, "\n")});
    }
    put_char(out, ']');
    return text != NULL;
}

static bool answer_convert(call *c, bool opened, api_reply *reply) {
    static const char *const targets[] = {"rle", "xsb", "pbf", "hbdw",
                                          NULL}; /* as pz_notation, but the first */
    const sokoban_puzzle *puzzle =
        opened && call_apply_options(c, c->request->received_ns, INT64_MAX) ? SOKOBAN.read(c)
                                                                            : NULL;
    int to = 0;
    if (!puzzle || !require(c, "to", "xsb, pbf, hbdw or rle") ||
        !get_choice(c, "to", targets, &to)) {
        return false;
    }
    if (to && !pz_sokoban_fits(puzzle->level, (pz_notation)to)) {
        return refuse(
            c, INVALID_REQUEST, "to", "The notation %s can't show this level: it has %s. Use xsb.",
            targets[to],
            to == PZ_NOTATION_PBF
                ? "room for one box only, and no character for a box or the player on a goal"
                : "no character for the player on a goal");
    }
    buffer *out = &reply->body;
    put_char(out, '{');
    json_add_string(out, "notation", targets[to]);
    const char *runs = to ? NULL : pz_sokoban_write_runs(c->budget, puzzle->level);
    if (runs) {
        json_add_string(out, "level", runs);
    } else if (!to || !write_rows(out, c, puzzle->level, (pz_notation)to)) {
        return false;
    }
    put(out, "}\n");
    return true;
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

static bool answer_generate(call *c, bool opened, api_reply *reply) {
    pz_sokoban_order order;
    if (!opened || !call_apply_options(c, c->request->received_ns, INT64_MAX) ||
        !read_order(c, &order)) {
        return false;
    }
    pz_sokoban_generated made = pz_sokoban_generate(c->budget, &order);
    pz_stop stop = pz_budget_stopped_by(c->budget);
    if (!made.level) {
        return (stop == PZ_NOT_STOPPED || stop == PZ_STOPPED_BY_TIME) &&
               refuse(c, LIMIT_EXCEEDED, NULL,
                      "No good level with %d boxes on %d by %d cells was found%s", order.boxes,
                      order.rows, order.cols,
                      stop ? " in time. Raise time_limit_ms, or ask for fewer boxes."
                           : ". Ask for more cells, or fewer boxes.");
    }
    buffer *out = &reply->body;
    put_char(out, '{');
    bool written = write_rows(out, c, made.level, PZ_NOTATION_XSB);
    json_add_int(out, "seed", (int64_t)order.seed);
    json_add_string(out, "difficulty", DIFFICULTIES[order.difficulty]);
    json_add_int(out, "moves", (int64_t)made.moves);
    json_add_int(out, "pushes", (int64_t)made.pushes);
    json_add_int(out, "score", made.score);
    put(out, "}\n");
    return written;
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

static bool answer_map(call *c, bool opened, api_reply *reply) {
    const pz_sokoban_level *level = opened ? read_map(c, c->request->route.number) : NULL;
    if (!level) {
        return false;
    }
    put_char(&reply->body, '{');
    json_add_int(&reply->body, "number", c->request->route.number);
    SOKOBAN.describe(&reply->body, &(sokoban_puzzle){.level = level});
    bool written = write_rows(&reply->body, c, level, PZ_NOTATION_HBDW);
    put(&reply->body, "}\n");
    return written;
}

static bool answer_maps(call *c, bool opened, api_reply *reply) {
    buffer *out = &reply->body;
    put(out, "{\"levels\":[");
    for (int number = 0; opened && number <= PZ_SOKOBAN_LAST_MAP; number++) {
        const pz_sokoban_level *level = read_map(c, number);
        json_add_raw(out, NULL, "{");
        json_add_int(out, "number", number);
        level ? SOKOBAN.describe(out, &(sokoban_puzzle){.level = level})
              : write_problem(out, "error", problem_of(c));
        put_char(out, '}');
        c->problem = (problem){0};
    }
    put(out, "]}\n");
    return opened;
}

const operation CONVERT = {.method = "POST",
                           .name = "convert",
                           .fields = (const char *const[]){"to", NULL},
                           .time_field = "time_limit_ms",
                           .default_time_ms = DEFAULT_TIME_MS,
                           .answer = answer_convert};

const operation GENERATE = {.method = "POST",
                            .name = "generate",
                            .fields =
                                (const char *const[]){"rows", "cols", "boxes", "difficulty", "seed",
                                                      "time_limit_ms", "memory_limit_mb", NULL},
                            .has_only_own_fields = true,
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .answer = answer_generate};

const operation LIST_MAPS = {.method = "GET", .name = "levels", .answer = answer_maps};
const operation GET_MAP = {.method = "GET", .name = "levels/{n}", .answer = answer_map};
