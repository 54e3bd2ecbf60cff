/* The operation `generate`: makes one level, or with `count` a set of distinct levels. */
#include <sys/random.h>

#include "api/input/fields.h"
#include "api/output/search_result.h"
#include "puzzled/sokoban_analysis.h"
#include "puzzled/sokoban_level_set.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "json/writer.h"

/* Larger whole numbers would not survive JavaScript. */
#define MAX_SEED ((INT64_C(1) << 53) - 1)

enum { MAX_COUNT = 10000 };

typedef struct {
    pz_sokoban_generator_options options;
    size_t count; /* 0 if the field was not given */
} generate_request;

/* Reads a whole number from `least` up. One above `limit` is refused as past a limit. */
static int get_size(call *c, const char *name, int64_t by_default, int64_t least, int64_t limit) {
    int64_t value = by_default;
    if (!get_int(c, name, INT32_MIN, INT32_MAX, &value)) {
        return (int)by_default;
    }
    if (value < least) {
        refuse(c, INVALID_REQUEST, name, "The field %s must be from %d to %d, not %d.", name,
               (int)least, (int)limit, (int)value);
    } else if (value > limit) {
        refuse(c, LIMIT_EXCEEDED, name, "The field %s is %d; the limit is %d.", name, (int)value,
               (int)limit);
    }
    return (int)value;
}

static int get_side(call *c, const char *name) {
    return get_size(c, name, 8, PZ_SOKOBAN_MIN_GENERATED_SIDE, PZ_SOKOBAN_MAX_GENERATED_SIDE);
}

static uint64_t get_seed(call *c) {
    uint32_t random = 0;
    int64_t seed =
        getrandom(&random, sizeof random, GRND_NONBLOCK) > 0 ? random : (uint32_t)pz_now_ns();
    get_int(c, "seed", 0, MAX_SEED, &seed);
    return (uint64_t)seed;
}

/* A set has the default time of a batch, and in a job all the time that a job may have. */
static void extend_default_time(call *c) {
    int64_t time_ms = c->request->role == DIRECT ? DEFAULT_BATCH_TIME_MS : INT64_MAX;
    if (!get_time_limit(c, "time_limit_ms", &time_ms)) {
        int64_t started_ns = pz_budget_deadline(c->budget) - c->time_limit_ns;
        c->time_limit_ns = time_ms * NS_PER_MS;
        pz_budget_set_deadline(c->budget, started_ns + c->time_limit_ns);
    }
}

static const void *read_request(call *c) {
    generate_request request = {0};
    int difficulty = PZ_MEDIUM;
    request.options.rows = get_side(c, "rows");
    request.options.cols = get_side(c, "cols");
    request.options.boxes = get_size(c, "boxes", 3, 1, PZ_SOKOBAN_MAX_GENERATED_BOXES);
    get_choice(c, "difficulty", DIFFICULTY_NAMES, &difficulty);
    request.options.difficulty = (pz_difficulty)difficulty;
    request.options.seed = get_seed(c);
    request.count = (size_t)get_size(c, "count", 0, 1, MAX_COUNT);
    request.options.min_cost = (size_t)get_size(c, "min_cost", 0, 0, INT32_MAX);
    request.options.max_cost = (size_t)get_size(
        c, "max_cost", 0, request.options.min_cost > 0 ? (int64_t)request.options.min_cost : 1,
        INT32_MAX);
    if (!c->root && c->text.size > 0) {
        refuse(c, INVALID_REQUEST, NULL,
               "The body must be JSON, such as {\"rows\":8,\"cols\":8,\"boxes\":3}, or empty.");
    }
    if (has_problem(c)) {
        return NULL;
    }
    if (request.count > 0) {
        extend_default_time(c);
    }
    return call_keep(c, &request, sizeof request);
}

/* Returns false, after refusing the request unless it was cancelled, or lacked memory or a worker.
 */
static bool refuse_options(call *c, const pz_sokoban_generator_options *options, pz_stop stop) {
    if ((stop != PZ_NOT_STOPPED && stop != PZ_STOPPED_BY_TIME) || c->request->never_started) {
        return false;
    }
    return refuse(c, LIMIT_EXCEEDED, NULL,
                  "No good level with %d boxes on %d by %d cells was found%s%s", options->boxes,
                  options->rows, options->cols,
                  options->min_cost || options->max_cost ? " from min_cost to max_cost" : "",
                  stop ? " in time. Raise time_limit_ms, or ask for fewer boxes."
                       : ". Ask for more cells, or fewer boxes.");
}

/* Makes a set of the one level that the seed gives. */
static bool generate_one(call *c, const pz_sokoban_generator_options *options,
                         pz_sokoban_level_set *set) {
    pz_sokoban_generated made = pz_sokoban_generate(c->budget, options);
    if (!made.level) {
        return refuse_options(c, options, pz_budget_stopped_by(c->budget));
    }
    pz_budget_set_deadline(c->budget, INT64_MAX); /* what is left takes microseconds */
    pz_sokoban_set_member level = {.seed = options->seed,
                                   .text = pz_sokoban_write(c->budget, made.level, PZ_NOTATION_XSB),
                                   .canonical_form =
                                       pz_sokoban_canonical_form(c->budget, made.level),
                                   .moves = made.moves,
                                   .pushes = made.pushes,
                                   .score = made.score};
    *set = (pz_sokoban_level_set){.levels = call_keep(c, &level, sizeof level), .count = 1};
    return level.text && level.canonical_form && set->levels;
}

static const char *why_short(const pz_sokoban_level_set *set) {
    switch (set->stopped_by) {
    case PZ_NOT_STOPPED:
        return "the generator stopped finding new ones of this size. Ask for more cells, or "
               "another number of boxes or range of costs";
    case PZ_STOPPED_BY_TIME:
        return "the time ran out. Raise time_limit_ms, or send the request as a job";
    case PZ_STOPPED_BY_MEMORY:
        return "the memory ran out";
    default:
        return "the work was interrupted";
    }
}

static bool generate_set(call *c, const generate_request *request, pz_sokoban_level_set *set) {
    call_allow_threads(c, INT32_MAX);
    *set = pz_sokoban_generate_set(c->budget, &request->options, request->count);
    if (set->count == 0 && c->request->never_started) {
        return false;
    }
    pz_budget_limit_memory(c->budget, SIZE_MAX); /* the limit must not lose what was made */
    return set->count == request->count ||
           pz_faults_add(c->budget, &c->problem.report.warnings, "fewer_levels", PZ_NO_CELL,
                         "Only %zu of the %zu levels were made, because %s.", set->count,
                         request->count, why_short(set));
}

static bool run_generate(call *c, answer *a) {
    const generate_request *request = a->input;
    pz_sokoban_level_set *set = a->output = call_allocate(c, sizeof *set);
    if (!set) {
        return false;
    }
    return request->count > 0 ? generate_set(c, request, set)
                              : generate_one(c, &request->options, set);
}

static void write_level(buffer *out, const pz_sokoban_generator_options *options,
                        const pz_sokoban_set_member *level) {
    write_level_rows(out, level->text);
    json_add_int(out, "seed", (int64_t)level->seed);
    json_add_int(out, "generator", PZ_SOKOBAN_GENERATOR_VERSION);
    json_add_string(out, "difficulty", DIFFICULTY_NAMES[options->difficulty]);
    json_add_int(out, "moves", (int64_t)level->moves);
    json_add_int(out, "pushes", (int64_t)level->pushes);
    json_add_int(out, "score", level->score);
    digest id = canonical_id_of(level->canonical_form);
    json_add_string(out, "canonical_id", id.text);
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const generate_request *request = a->input;
    const pz_sokoban_level_set *set = a->output;
    if (request->count == 0) {
        write_level(out, &request->options, set->levels);
        return true;
    }
    json_add_int(out, "seed", (int64_t)request->options.seed);
    json_add_int(out, "generator", PZ_SOKOBAN_GENERATOR_VERSION);
    if (set->count < request->count) {
        json_add_string(out, "stopped_by",
                        set->stopped_by ? stop_name(c, set->stopped_by) : "exhausted");
    }
    json_add_raw(out, "levels", "[");
    for (size_t i = 0; i < set->count; i++) {
        json_add_raw(out, NULL, "{");
        write_level(out, &request->options, &set->levels[i]);
        put_char(out, '}');
    }
    put_char(out, ']');
    return true;
}

/* Writes a pack that `solve` can read. */
static void write_console(console_text *text, call *c, const answer *a) {
    (void)c;
    const generate_request *request = a->input;
    const pz_sokoban_level_set *set = a->output;
    for (size_t i = 0; i < set->count; i++) {
        const pz_sokoban_set_member *level = &set->levels[i];
        put_format(&text->out, "%s; seed %lld, %s: %zu moves, %zu pushes\n", i > 0 ? "\n" : "",
                   (long long)level->seed, DIFFICULTY_NAMES[request->options.difficulty],
                   level->moves, level->pushes);
        put(&text->out, level->text);
    }
    text->verdict = set->count < request->count ? VERDICT_UNKNOWN : VERDICT_SUCCESS;
}

const operation GENERATE = {.method = "POST",
                            .name = "generate",
                            .fields =
                                (const char *const[]){"rows", "cols", "boxes", "difficulty", "seed",
                                                      "count", "min_cost", "max_cost",
                                                      "time_limit_ms", "memory_limit_mb", NULL},
                            .has_only_own_fields = true,
                            .time_field = "time_limit_ms",
                            .default_time_ms = DEFAULT_TIME_MS,
                            .may_be_job = true,
                            .read = read_request,
                            .run = run_generate,
                            .write_json = write_json,
                            .write_console = write_console};
