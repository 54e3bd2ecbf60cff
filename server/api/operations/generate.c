/* The operation `generate`: makes one puzzle, or with `count` a set of distinct ones. */
#include <math.h>
#include <sys/random.h>

#include "api/answer.h"
#include "api/generator.h"
#include "api/input/fields.h"
#include "api/output/csv.h"
#include "api/output/search_result.h"
#include "api/puzzle.h"
#include "json/writer.h"

#define MAX_SEED ((INT64_C(1) << 53) - 1) /* a JavaScript number holds it exactly */

enum { MAX_COUNT = 10000, MAX_CELLS_IN_SET = 1 << 24 };

typedef struct {
    pz_generator generator;
    pz_generate_options options;
    pz_text seed_text; /* NULL bytes unless the seed was given as a text */
    size_t count;      /* 0 if the field was not given */
} generate_request;

/* ---- The request ---- */

int get_size(call *c, const char *name, int by_default, int least, int limit) {
    int64_t value = by_default;
    if (!get_int(c, name, INT32_MIN, INT32_MAX, &value)) {
        return by_default;
    }
    if (value < least) {
        refuse(c, INVALID_REQUEST, name, "The field %s must be from %d to %d, not %d.", name, least,
               limit, (int)value);
    } else if (value > limit) {
        refuse(c, LIMIT_EXCEEDED, name, "The field %s is %d; the limit is %d.", name, (int)value,
               limit);
    }
    return value < least || value > limit ? by_default : (int)value;
}

pz_pos get_rows_and_cols(call *c, int by_default, int least, int limit) {
    int rows = get_size(c, "rows", by_default, least, limit);
    return (pz_pos){rows, get_size(c, "cols", by_default, least, limit)};
}

/* A text that is a number stands for that number, since a URL can't tell the two apart. */
static void read_seed(call *c, generate_request *request) {
    const json_t *json = field_in_json(c, "seed");
    pz_text text = {0};
    if (!is_given(c, "seed")) {
        uint32_t random = 0;
        bool is_random = getrandom(&random, sizeof random, GRND_NONBLOCK) > 0;
        request->options.seed = is_random ? random : (uint32_t)pz_now_ns();
    } else if (json_is_number(json)) {
        int64_t seed = 0;
        get_int(c, "seed", 0, MAX_SEED, &seed);
        request->options.seed = (uint64_t)seed;
    } else if (get_text(c, "seed", &text)) {
        double number = -1;
        bool is_number = pz_text_number(text, '.', &number) == text.size && number >= 0 &&
                         number <= (double)MAX_SEED && number == floor(number);
        request->options.seed = is_number ? (uint64_t)number : pz_seed_of_text(text);
        request->seed_text = is_number ? (pz_text){0} : text;
    }
}

/* The library's costs are whole numbers of its unit, so each end is rounded inwards. */
static void read_range(call *c, pz_generate_options *options) {
    const double slack = 1e-6;
    double unit = cost_in_api(c->puzzle, 1);
    double least = 0;
    double most = 0;
    get_amount(c, "min_cost", &least);
    bool has_most = get_amount(c, "max_cost", &most);
    options->min_cost = fmax(ceil(least / unit - slack), 0);
    options->max_cost = floor(most / unit + slack);
    if (has_most && options->max_cost < fmax(options->min_cost, 1)) {
        refuse(c, INVALID_REQUEST, "max_cost",
               "The field max_cost must be at least %.15g, not %.15g.",
               fmax(options->min_cost, 1) * unit, most);
    }
}

/* It has the form of a position: [k, n], or "k,n". */
static void read_part(call *c, pz_generate_options *options) {
    call trial = *c;
    trial.problem = (problem){0};
    pz_pos pair = {0};
    if (!is_given(c, "part")) {
        return;
    }
    if (json_is_object(field_in_json(c, "part")) || !get_position(&trial, "part", &pair) ||
        pair.row < 1 || pair.row > pair.col) {
        refuse(c, INVALID_REQUEST, "part",
               "The field part must be [k, n], or k,n in a query string, with k from 1 to n.");
    } else if (pair.col > PZ_MAX_PARTS) {
        refuse(c, LIMIT_EXCEEDED, "part", "The field part has %d parts; the limit is %d.", pair.col,
               PZ_MAX_PARTS);
    }
    options->part = pair.row;
    options->parts = pair.col;
}

static size_t read_count(call *c, pz_pos size) {
    int count = get_size(c, "count", 0, 1, MAX_COUNT);
    if ((int64_t)count * size.row * size.col > MAX_CELLS_IN_SET) {
        refuse(c, LIMIT_EXCEEDED, "count", "The field count is %d; at this size the limit is %d.",
               count, MAX_CELLS_IN_SET / (size.row * size.col));
    }
    return (size_t)count;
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
    if (!json_is_object(c->root) && c->text.size > 0 && !c->puzzle->generator->takes_board) {
        refuse(c, INVALID_REQUEST, NULL,
               "The body must be JSON, such as {\"seed\":7,\"count\":10}, or empty.");
        return NULL;
    }
    generate_request request = {.generator = c->puzzle->generator->read(c)};
    read_seed(c, &request);
    request.count = read_count(c, request.generator.size);
    read_range(c, &request.options);
    read_part(c, &request.options);
    if (has_problem(c) || !request.generator.draw) {
        return NULL;
    }
    if (request.count > 0) {
        extend_default_time(c);
    }
    return call_keep(c, &request, sizeof request);
}

/* ---- The work ---- */

static const char *other_advice(const generate_request *request) {
    if (request->options.min_cost > 0 || request->options.max_cost > 0) {
        return ", or for another min_cost and max_cost";
    }
    return request->options.parts > 1 ? ", or for fewer parts" : "";
}

/* Refuses the request if nothing is found, unless it was cancelled, or the server lacked memory or
 * a worker. */
static bool generate_one(call *c, const generate_request *request, pz_generated_set *set) {
    pz_generated made = pz_generate(c->budget, &request->generator, &request->options);
    pz_stop stop = pz_budget_stopped_by(c->budget);
    if (made.text) {
        *set = (pz_generated_set){.items = call_keep(c, &made, sizeof made), .count = 1};
        return set->items != NULL;
    }
    if (stop == PZ_STOPPED_BY_MEMORY && is_given(c, "memory_limit_mb")) {
        pz_budget_limit_memory(c->budget, SIZE_MAX);
        return refuse(c, LIMIT_EXCEEDED, "memory_limit_mb",
                      "No good puzzle was found before memory ran out. Raise memory_limit_mb, or "
                      "ask for an easier one.");
    }
    if ((stop != PZ_NOT_STOPPED && stop != PZ_STOPPED_BY_TIME) || c->request->never_started) {
        return false;
    }
    if (stop) {
        return refuse(c, LIMIT_EXCEEDED, NULL,
                      "No good puzzle was found and proven in time. Raise time_limit_ms, or ask "
                      "for an easier one.");
    }
    return refuse(c, LIMIT_EXCEEDED, NULL, "No good puzzle was found. Ask for %s%s.",
                  c->puzzle->generator->advice, other_advice(request));
}

static const char *why_short(const pz_generated_set *set) {
    switch (set->stopped_by) {
    case PZ_NOT_STOPPED:
        return "the generator stopped finding new ones. Ask for ";
    case PZ_STOPPED_BY_TIME:
        return "the time ran out. Raise time_limit_ms, or send the request as a job";
    case PZ_STOPPED_BY_MEMORY:
        return "the memory ran out";
    default:
        return "the work was interrupted";
    }
}

static bool generate_set(call *c, const generate_request *request, pz_generated_set *set) {
    call_allow_threads(c, INT32_MAX, 0);
    *set = pz_generate_set(c->budget, &request->generator, &request->options, request->count);
    if (set->count == 0 && c->request->never_started) {
        return false;
    }
    pz_budget_limit_memory(c->budget, SIZE_MAX); /* the limit must not lose what was made */
    return set->count == request->count ||
           pz_faults_add(c->budget, &c->problem.report.warnings, "fewer_levels", PZ_NO_CELL,
                         "Only %zu of the %zu levels were made, because %s%s%s.", set->count,
                         request->count, why_short(set),
                         set->stopped_by ? "" : c->puzzle->generator->advice,
                         set->stopped_by ? "" : other_advice(request));
}

static bool run_generate(call *c, answer *a) {
    const generate_request *request = a->input;
    pz_generated_set *set = a->output = call_allocate(c, sizeof *set);
    if (!set) {
        return false;
    }
    return request->count > 0 ? generate_set(c, request, set) : generate_one(c, request, set);
}

/* ---- The reply ---- */

void json_add_lines(buffer *out, const char *key, const char *text) {
    json_add_raw(out, key, "[");
    for (const char *row = text; *row; row += strcspn(row, "\n") + 1) {
        json_add_text(out, NULL, (pz_text){row, strcspn(row, "\n")});
    }
    put_char(out, ']');
}

static void write_seed(buffer *out, const generate_request *request) {
    if (request->seed_text.bytes) {
        json_add_text(out, "seed", request->seed_text);
    } else {
        json_add_int(out, "seed", (int64_t)request->options.seed);
    }
}

static void write_level(buffer *out, const call *c, const generate_request *request,
                        const pz_generated *made) {
    c->puzzle->generator->write_json(out, &request->generator, made);
    write_cost(out, "cost", c, made->cost);
    if (request->count == 0) {
        write_seed(out, request);
    } else {
        json_add_int(out, "seed", (int64_t)made->seed);
    }
    json_add_int(out, "generator", request->generator.version);
    digest id = digest_of(&made->canonical_form, 1);
    json_add_string(out, "canonical_id", id.text);
}

static bool write_json(buffer *out, call *c, const answer *a) {
    const generate_request *request = a->input;
    const pz_generated_set *set = a->output;
    if (request->count == 0) {
        write_level(out, c, request, set->items);
        return true;
    }
    write_seed(out, request);
    json_add_int(out, "generator", request->generator.version);
    if (set->count < request->count) {
        json_add_string(out, "stopped_by",
                        set->stopped_by ? stop_name(c, set->stopped_by) : "exhausted");
    }
    json_add_raw(out, "levels", "[");
    for (size_t i = 0; i < set->count; i++) {
        json_add_raw(out, NULL, "{");
        write_level(out, c, request, &set->items[i]);
        put_char(out, '}');
    }
    put_char(out, ']');
    return true;
}

static void write_json_lines(buffer *out, const call *c, const answer *a) {
    const pz_generated_set *set = a->output;
    for (size_t i = 0; i < set->count; i++) {
        put_char(out, '{');
        write_level(out, c, a->input, &set->items[i]);
        put(out, "}\n");
    }
}

static void write_table(buffer *out, const call *c, const answer *a) {
    const generator_descriptor *own = c->puzzle->generator;
    const generate_request *request = a->input;
    const pz_generated_set *set = a->output;
    put_format(out, "id%s%s,cost,seed,generator,canonical_id\r\n", own->write_csv ? "" : ",",
               own->write_csv ? own->csv_columns : c->puzzle->board_field);
    for (size_t i = 0; i < set->count; i++) {
        const pz_generated *made = &set->items[i];
        put_int(out, (int64_t)i + 1);
        if (own->write_csv) {
            own->write_csv(out, &request->generator, made);
        } else {
            csv_add_text(out, (pz_text){made->text, strlen(made->text) - 1});
        }
        put_char(out, ',');
        put_cost(out, c, made->cost);
        csv_add_int(out, (int64_t)made->seed);
        csv_add_int(out, request->generator.version);
        digest id = digest_of(&made->canonical_form, 1);
        csv_add_string(out, id.text);
        put(out, "\r\n");
    }
}

static bool write_reply(api_reply *reply, call *c, const answer *a) {
    const pz_generated_set *set = a->output;
    reply->follows_from_url =
        field_in_query(c, "seed") && c->request->body.size == 0 && !set->stopped_by;
    if (c->request->format == REPLY_CSV) {
        reply->content_type = CSV_TYPE;
        write_table(&reply->body, c, a);
    } else if (c->request->format == REPLY_NDJSON) {
        reply->content_type = NDJSON_TYPE;
        write_json_lines(&reply->body, c, a);
    } else {
        put_char(&reply->body, '{');
        answer_write_json(&reply->body, c, a);
        put(&reply->body, "}\n");
    }
    return true;
}

/* Writes a collection that `solve` can read, or levels to paste into a game. */
static void write_console(console_text *text, call *c, const answer *a) {
    const generate_request *request = a->input;
    const pz_generated_set *set = a->output;
    bool in_brackets = c->puzzle->generator->has_bracketed_comments;
    for (size_t i = 0; i < set->count; i++) {
        const pz_generated *made = &set->items[i];
        put_format(&text->out, "%s%sseed %lld, ", i > 0 ? "\n" : "", in_brackets ? "(" : "; ",
                   (long long)made->seed);
        if (c->puzzle->generator->write_caption) {
            c->puzzle->generator->write_caption(&text->out, &request->generator, made);
        } else {
            put(&text->out, "cost ");
            put_cost(&text->out, c, made->cost);
        }
        put_format(&text->out, "%s\n%s", in_brackets ? ")" : "", made->text);
    }
    text->verdict = set->count < request->count ? VERDICT_UNKNOWN : VERDICT_SUCCESS;
}

static const char *const FIELDS[] = {"seed", "count",         "min_cost",        "max_cost",
                                     "part", "time_limit_ms", "memory_limit_mb", NULL};

#define GENERATE_MEMBERS                                                                           \
    .name = "generate", .fields = FIELDS, .has_only_own_fields = true,                             \
    .time_field = "time_limit_ms", .default_time_ms = DEFAULT_TIME_MS, .read = read_request,       \
    .run = run_generate, .write_json = write_json, .write_reply = write_reply,                     \
    .write_console = write_console

const operation GENERATE = {.method = "POST", .may_be_job = true, GENERATE_MEMBERS};
const operation GENERATE_BY_GET = {.method = "GET", GENERATE_MEMBERS};
