/* Runs an API operation through the same errand and pool as the server. `solve` is a streamed
 * batch, so a collection uses all cores, and its lines are printed as soon as their turn comes. */
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/machine.h"
#include "output.h"
#include "puzzles/sokoban/sokoban_descriptor.h"
#include "scheduler/request_task.h"

/* A day for each puzzle, or for all. */
#define MAX_TIME_MS 86400000
#define AS_TEXT(number) #number
#define TEXT_OF(number) AS_TEXT(number)

enum { BAR_WIDTH = 30, TAKE_SIZE = 64 << 10 };

typedef struct {
    request_task task;
    sem_t news;
    atomic_bool done;

    const command *command;
    buffer stream;
    size_t scanned; /* bytes of the stream that are whole lines */
    pz_text *lines; /* by item: the result's fields, after "item" */
    size_t arrived, printed;
    exit_code code;
    bool shows_bar;
} run;

static void on_news(request_task *e, bool done) {
    run *r = (run *)e;
    r->done = done;
    sem_post(&r->news);
}

static exit_code graver(exit_code a, exit_code b) {
    static const int gravity[] = {[EXIT_UNSOLVABLE] = 1, [EXIT_UNKNOWN] = 2, [EXIT_BAD_INPUT] = 3};
    return gravity[a] > gravity[b] ? a : b;
}

static void print_item(run *r, size_t item) {
    size_t count = r->task.item_count;
    pz_text line = r->lines[item];
    pz_budget *budget = pz_budget_new();
    const json_t *outcome = budget ? parse_reply(budget, line) : NULL;
    const char *title = json_string_value(json_object_get(outcome, "title"));
    char about[128] = "";
    if (count > 1) {
        (void)snprintf(about, sizeof about, "puzzle %zu%s%.80s%s: ", item + 1, title ? " (" : "",
                       title ? title : "", title ? ")" : "");
    }
    if (r->command->as_json) {
        printf("%s%.*s%s",
               count == 1  ? ""
               : item == 0 ? "{\"results\":["
                           : ",",
               (int)line.size, line.bytes,
               count == 1          ? "\n"
               : item + 1 == count ? "]}\n"
                                   : "");
    }
    r->code =
        graver(r->code, print_outcome(r->command, r->task.request.route.puzzle, outcome, about));
    pz_budget_free(budget);
}

/* A line is {"item":N,...}. What is kept of it is the same object without that field. */
static bool keep_line(run *r, const char *line, const char *end) {
    char *comma = NULL;
    size_t item = strtoul(line + strlen("{\"item\":"), &comma, 10);
    char *kept = pz_budget_resize(r->command->budget, NULL, (size_t)(end - comma));
    if (kept) {
        r->lines[item] =
            (pz_text){memcpy(kept, comma, (size_t)(end - comma)), (size_t)(end - comma)};
        *kept = '{';
        r->arrived++;
    }
    return kept != NULL;
}

static bool take_lines(run *r) {
    size_t size = r->task.item_count * sizeof *r->lines;
    if (!r->lines && (r->lines = pz_budget_resize(r->command->budget, NULL, size))) {
        memset(r->lines, 0, size);
    }
    for (size_t taken = 1; taken > 0 && buffer_room(&r->stream, TAKE_SIZE);
         r->stream.size += taken) {
        taken = task_take(&r->task, r->stream.bytes + r->stream.size, TAKE_SIZE);
    }
    bool kept = r->lines && r->stream.bytes && !r->stream.failed;
    for (const char *end = NULL;
         kept && (end = memchr(r->stream.bytes + r->scanned, '\n', r->stream.size - r->scanned));) {
        kept = keep_line(r, r->stream.bytes + r->scanned, end);
        r->scanned = (size_t)(end + 1 - r->stream.bytes);
    }
    return kept;
}

static void show_progress(run *r) {
    size_t count = r->task.item_count;
    (void)fputs(r->shows_bar ? "\r\033[K" : "", stderr);
    for (; r->printed < count && r->lines[r->printed].bytes; r->printed++) {
        print_item(r, r->printed);
    }
    (void)fflush(stdout);
    r->shows_bar = count > 1 && r->arrived < count && isatty(STDERR_FILENO) &&
                   !(r->command->as_json && isatty(STDOUT_FILENO));
    if (r->shows_bar) {
        int filled = (int)(r->arrived * BAR_WIDTH / count);
        (void)fprintf(stderr, "[%-*.*s] %zu of %zu", BAR_WIDTH, filled,
                      "##############################", r->arrived, count);
    }
}

static exit_code print_whole(const run *r) {
    const api_reply *reply = &r->task.reply;
    /* Pictures and tables have no plainer form. */
    bool is_json = strstr(reply->content_type, "json") &&
                   !(reply->body.size > 9 && memcmp(reply->body.bytes, "{\"costs\"", 8) == 0);
    if (r->command->as_json || !is_json) {
        (void)fwrite(reply->body.bytes, 1, reply->body.size, stdout);
    }
    if (!is_json) {
        return EXIT_SOLVED;
    }
    const json_t *parsed = parse_reply(r->command->budget, buffer_text(&reply->body));
    return reply->status == 200 && parsed
               ? print_reply(r->command, r->task.request.route.puzzle, parsed)
               : print_problem(parsed, "");
}

static exit_code follow(run *r) {
    bool is_batch = r->task.request.route.operation == &BATCH;
    task_start(&r->task);
    pool_wake(r->task.pool);
    for (bool done = false; !done;) {
        bool woken = sem_wait(&r->news) == 0;
        done = woken && r->done;
        if (woken && is_batch && (!done || r->task.reply.status == 200) && take_lines(r)) {
            show_progress(r);
        }
    }
    if (!is_batch || r->task.reply.status != 200) {
        return print_whole(r);
    }
    (void)fputs(r->command->as_json && r->task.item_count == 0 ? "{\"results\":[]}\n" : "", stdout);
    return r->printed == r->task.item_count ? r->code : print_problem(NULL, "");
}

static const operation *find_operation(const puzzle_descriptor *puzzle, const char *verb) {
    const operation *op = NULL;
    for (size_t i = 0; (op = operation_of(puzzle, i)) &&
                       (strcmp(op->name, verb) != 0 || strcmp(op->method, "POST") != 0);) {
        i++;
    }
    return op == &SOLVE ? &BATCH : op;
}

/* What only Sokoban can do needs no puzzle named. */
static bool find_route(command *c, api_route *route) {
    for (const puzzle_descriptor *const *puzzle = PUZZLES; *puzzle && c->words[0]; puzzle++) {
        route->puzzle = strcmp((*puzzle)->name, c->words[0]) == 0 ? *puzzle : route->puzzle;
    }
    if (!route->puzzle && !c->words[1] && !find_operation(&FROGS, c->verb)) {
        route->puzzle = &SOKOBAN;
        c->words[1] = c->words[0];
    }
    if (!route->puzzle) {
        complain("name the puzzle after %s: sokoban, grid, pacman or frogs", c->verb);
        return false;
    }
    route->operation = find_operation(route->puzzle, c->verb);
    if (!route->operation) {
        complain("there is no command %s for %s; see --help", c->verb, route->puzzle->name);
    }
    return route->operation != NULL;
}

static bool has_option(const command *c, const char *name) {
    for (size_t i = 0; i < c->option_count; i++) {
        if (strcmp(c->options[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static exit_code run_on_pool(command *c, api_route route, pz_budget *own) {
    static const api_service service = {.max_time_ms = MAX_TIME_MS};
    if (route.operation == &BATCH && !has_option(c, BATCH.time_field)) {
        c->options[c->option_count++] = (query_option){BATCH.time_field, TEXT_OF(MAX_TIME_MS)};
    }
    run r = {.task = {.request = {.service = &service,
                                  .route = route,
                                  .query = c->options,
                                  .query_count = c->option_count,
                                  .format = route.operation == &BATCH ? REPLY_NDJSON : REPLY_JSON},
                      .reply = {.body = {.budget = own}},
                      .body = {.budget = own},
                      .on_progress = on_news},
             .command = c,
             .stream = {.budget = c->budget}};
    bool needs_input =
        c->words[1] || (route.operation != &GENERATE && !has_option(c, route.puzzle->board_field));
    if (needs_input && !read_input(c->words[1], &r.task.body)) {
        return EXIT_BAD_INPUT;
    }
    sem_init(&r.news, 0, 0);
    r.task.request.received_ns = pz_now_ns();
    r.task.pool = pool_new((size_t)usable_cpus(), 1);
    r.task.memory = pz_memory_pool_new((size_t)(usable_memory_mb() / 4 * 3) << 20);
    exit_code code = r.task.pool ? follow(&r) : print_problem(NULL, "");
    pool_free(r.task.pool);
    pz_memory_pool_free(r.task.memory);
    return code;
}

exit_code run_operation(command *c) {
    api_route route = {0};
    pz_budget *own = pz_budget_new(); /* for the workers, while this thread uses the command's */
    exit_code code = own && find_route(c, &route) ? run_on_pool(c, route, own) : EXIT_BAD_INPUT;
    pz_budget_free(own);
    return code;
}
