/* Runs an API operation on the same worker pool as the server does, and prints its answers. `solve`
 * is run as a batch, so that a collection uses all cores. */
#include <semaphore.h>
#include <stdio.h>

#include "api/console_notes.h"
#include "api/puzzle.h"
#include "base/machine.h"
#include "command.h"
#include "ordered_printer.h"
#include "scheduler/extra_threads.h"
#include "scheduler/request_task.h"

/* A day for each puzzle, or for all. */
#define MAX_TIME_MS 86400000
#define AS_TEXT(number) #number
#define TEXT_OF(number) AS_TEXT(number)

typedef struct {
    request_task task; /* first, so that a pointer to it is a pointer to this */
    sem_t done;
    ordered_printer printer;
    bool has_failed; /* the request as a whole; its problem has been printed */
    exit_code failure_code;
} command_run;

static void on_progress(request_task *task, bool done) {
    if (done) {
        sem_post(&((command_run *)task)->done);
    }
}

static void on_item(request_task *task, item_run *item, size_t item_count) {
    print_in_order(&((command_run *)task)->printer, item, item_count);
}

static void on_problem(request_task *task, const problem *p) {
    command_run *run = (command_run *)task;
    pz_budget *budget = run->printer.budget;
    console_text text = {.out = {.budget = budget}, .notes = {.budget = budget}};
    add_problem_notes(&text, p);
    run->failure_code = print_notes(&text, "");
    run->has_failed = true;
}

static exit_code run_and_print(command_run *run) {
    const ordered_printer *printer = &run->printer;
    const api_reply *reply = &run->task.reply;
    sem_init(&run->done, 0, 0);
    task_start(&run->task);
    pool_wake(run->task.pool);
    while (sem_wait(&run->done) != 0) {
    }
    bool is_error = reply->status >= 400;
    if (is_error ? printer->as_json : printer->leaves_output_to_reply) {
        (void)fwrite(reply->body.bytes, 1, reply->body.size, stdout);
    } else if (printer->as_json && printer->count == 0) {
        (void)fputs("{\"results\":[]}\n", stdout);
    }
    if (run->has_failed) {
        return run->failure_code;
    }
    if (printer->printed < printer->count || (is_error && printer->code == EXIT_SOLVED)) {
        complain("out of memory");
        return EXIT_UNKNOWN;
    }
    return printer->code;
}

static const puzzle_descriptor *puzzle_named(const char *name) {
    for (size_t i = 0; name && PUZZLES[i]; i++) {
        if (strcmp(PUZZLES[i]->name, name) == 0) {
            return PUZZLES[i];
        }
    }
    return NULL;
}

/* NULL unless exactly one puzzle has the operation. */
static const puzzle_descriptor *only_puzzle_with(const char *verb) {
    const puzzle_descriptor *found = NULL;
    for (size_t i = 0; PUZZLES[i]; i++) {
        if (operation_named(PUZZLES[i], verb)) {
            if (found) {
                return NULL;
            }
            found = PUZZLES[i];
        }
    }
    return found;
}

static void ask_for_puzzle(const command *c) {
    buffer names = {.budget = c->budget};
    for (size_t i = 0; PUZZLES[i]; i++) {
        const char *separator = PUZZLES[i + 1] ? ", " : " or ";
        put_format(&names, "%s%s", i > 0 ? separator : "", PUZZLES[i]->name);
    }
    complain("name the puzzle after %s: %s", c->verb,
             buffer_string(&names) ? names.bytes : "see --help");
}

static bool is_operation(const char *verb) {
    for (size_t i = 0; PUZZLES[i]; i++) {
        if (operation_named(PUZZLES[i], verb)) {
            return true;
        }
    }
    return false;
}

/* An operation that only one puzzle has needs no puzzle named. */
static bool find_route(command *c, api_route *route) {
    if (!is_operation(c->verb)) {
        complain("there is no command %s; see --help", c->verb);
        return false;
    }
    route->puzzle = puzzle_named(c->words[0]);
    if (!route->puzzle && !c->words[1]) {
        route->puzzle = only_puzzle_with(c->verb);
        c->words[1] = c->words[0];
    }
    if (!route->puzzle) {
        ask_for_puzzle(c);
        return false;
    }
    route->operation =
        operation_named(route->puzzle, strcmp(c->verb, "solve") == 0 ? "batch" : c->verb);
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

static bool takes_board(const api_route *route) {
    const operation *op = route->operation;
    for (const char *const *field = op->fields; op->has_only_own_fields && *field; field++) {
        if (strcmp(*field, route->puzzle->board_field) == 0) {
            return true;
        }
    }
    return !op->has_only_own_fields;
}

static exit_code run_on_pool(command_run *run) {
    pool *workers = pool_new((size_t)usable_cpus(), 1);
    api_service service = {.max_time_ms = MAX_TIME_MS,
                           .memory = pz_memory_pool_new((size_t)(usable_memory_mb() / 4 * 3) << 20),
                           .background = background_runner_on(workers)};
    exit_code code = EXIT_UNKNOWN;
    if (workers && api_service_start(&service)) {
        run->task.pool = workers;
        run->task.memory = service.memory;
        run->task.request.service = &service;
        run->task.request.received_ns = pz_now_ns();
        code = run_and_print(run);
    } else {
        complain("out of memory");
    }
    pool_free(workers);
    api_service_stop(&service);
    pz_memory_pool_free(service.memory);
    return code;
}

/* `task_budget` is for the workers. The printer uses the command's. */
static exit_code run_route(command *c, api_route route, pz_budget *task_budget) {
    const operation *op = route.operation;
    if (op->split && !has_option(c, op->time_field)) {
        c->options[c->option_count++] = (query_option){op->time_field, TEXT_OF(MAX_TIME_MS)};
    }
    /* The printer writes a batch's results itself, so its reply takes the cheapest form. */
    command_run run = {
        .task = {.request = {.route = route,
                             .query = c->options,
                             .query_count = c->option_count,
                             .format = op->split ? REPLY_TEXT : REPLY_JSON},
                 .reply = {.body = {.budget = task_budget}},
                 .body = {.budget = task_budget},
                 .on_progress = on_progress,
                 .on_item = on_item,
                 .on_problem = on_problem},
        .printer = {.lock = PTHREAD_MUTEX_INITIALIZER, .budget = c->budget, .as_json = c->as_json}};
    bool needs_input =
        c->words[1] || (takes_board(&route) && !has_option(c, route.puzzle->board_field));
    if (needs_input && !read_input(c->words[1], &run.task.body)) {
        return EXIT_BAD_INPUT;
    }
    return run_on_pool(&run);
}

exit_code run_operation(command *c) {
    api_route route = {0};
    pz_budget *task_budget = pz_budget_new();
    exit_code code =
        task_budget && find_route(c, &route) ? run_route(c, route, task_budget) : EXIT_BAD_INPUT;
    pz_budget_free(task_budget);
    return code;
}
