/* Runs an API operation on the same worker pool as the server does, and prints its answers. */
#include "run_operation.h"

#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/generator.h"
#include "api/output/console_notes.h"
#include "api/service_state.h"
#include "base/machine.h"
#include "ordered_printer.h"
#include "output_file.h"
#include "scheduler/extra_threads.h"
#include "scheduler/request_task.h"
#include "second_file.h"
#include "table_files.h"

typedef struct {
    request_task task; /* first, so that a pointer to it is a pointer to this */
    const command *command;
    ordered_printer printer;
    bool has_failed; /* the request as a whole; its problem has been printed */
    exit_code failure_code;
} command_run;

/* The main thread sleeps on `wake_up` until the task is done or a signal asks it to stop. */
static sem_t wake_up;
static atomic_bool is_done;
static atomic_int stop_signal;

static void on_signal(int number) {
    stop_signal = number;
    sem_post(&wake_up);
}

/* A signal that is ignored, as SIGHUP is under nohup, stays ignored. */
static void catch_signal(int number) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
        sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
                  NULL);
    }
}

/* Ends the process as the signal would have, so that a shell stops its loop or its script. */
static void end_by_signal(void) {
    (void)fflush(stdout);
    (void)signal(stop_signal, SIG_DFL);
    (void)raise(stop_signal);
}

static void on_progress(request_task *task, bool done) {
    (void)task;
    if (done) {
        is_done = true;
        sem_post(&wake_up);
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
    run->failure_code = print_notes(&text);
    run->has_failed = true;
}

static void run_task_to_its_end(command_run *run) {
    sem_init(&wake_up, 0, 0);
    catch_signal(SIGINT);
    (void)signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails as on a full disk */
    if (run->command->output) {
        catch_signal(SIGTERM);
        catch_signal(SIGHUP);
        (void)signal(SIGPIPE, SIG_IGN); /* the file is written even if nobody reads the messages */
    }
    task_start(&run->task);
    pool_wake(run->task.pool);
    while (!is_done) {
        sem_wait(&wake_up);
        if (stop_signal) {
            task_interrupt(&run->task, CANCELLED);
        }
    }
}

/* Prints what the printer has not, and returns the exit code. */
static exit_code finish_printing(command_run *run) {
    ordered_printer *printer = &run->printer;
    const api_reply *reply = &run->task.reply;
    bool is_error = reply->status >= 400;
    if (is_png_reply(reply) && !printer->held_output && isatty(STDOUT_FILENO)) {
        return complain("a terminal can't show a PNG; use --output FILE, or --format ansi");
    }
    if (is_error ? printer->as_json : printer->leaves_output_to_reply) {
        print_answer_text(printer, buffer_text(&reply->body));
    } else if (printer->as_json && printer->count == 0) {
        print_answer_text(printer, pz_text_of("{\"results\":[]}\n"));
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

/* A batch's file is its reply. Any other's is what would have been printed. A request that failed
 * as a whole leaves the file as it was. */
static bool save_output(const command_run *run) {
    const char *path = run->command->output;
    const buffer *contents =
        run->task.request.route.operation->split ? &run->task.reply.body : run->printer.held_output;
    if (run->task.reply.status >= 400 || contents->failed) {
        complain("%s was not written%s", path, contents->failed ? ": out of memory" : "");
        return !contents->failed;
    }
    if (!write_output_file(path, buffer_text(contents))) {
        return false;
    }
    if (stop_signal) {
        complain("interrupted; %s has the answers so far", path);
    }
    return true;
}

static exit_code run_on_pool(command_run *run) {
    const command *c = run->command;
    pool *workers = pool_new((size_t)(c->workers ? c->workers : usable_cpus()), 1);
    api_service service = {.max_time_ms = MAX_TIME_MS,
                           .default_threads = c->threads,
                           .memory = pz_memory_pool_new((size_t)(usable_memory_mb() / 4 * 3) << 20),
                           .background = background_runner_on(workers),
                           .table_storage = TABLE_FILES};
    exit_code code = EXIT_UNKNOWN;
    if (workers && api_service_start(&service)) {
        run->task.pool = workers;
        run->task.memory = service.memory;
        run->task.request.service = &service;
        run->task.request.received_ns = pz_now_ns();
        run_task_to_its_end(run);
        code = finish_printing(run);
        code = c->output && !save_output(run) ? EXIT_BAD_INPUT : code;
    } else {
        complain("out of memory");
    }
    pool_free(workers);
    api_service_stop(&service);
    pz_memory_pool_free(service.memory);
    return code;
}

/* `task_budget` is for the workers. The printer uses the command's. */
static exit_code run_request(command *c, const command_route *request, pz_budget *task_budget) {
    /* The printer writes a batch's results itself, so its reply takes the cheapest form. */
    reply_format format = request->route.operation->split ? REPLY_TEXT : REPLY_JSON;
    if (c->output && !check_output_file(c, request, &format)) {
        return EXIT_BAD_INPUT;
    }
    bool as_json =
        c->as_json || (is_generate(request->route.operation) && has_ending(c->output, ".json"));
    buffer held_output = {.budget = c->budget};
    command_run run = {.task = {.request = {.route = request->route,
                                            .query = c->options,
                                            .query_count = c->option_count,
                                            .format = format,
                                            .prefers_png = has_ending(c->output, ".png"),
                                            .is_from_command_line = true},
                                .reply = {.body = {.budget = task_budget}},
                                .body = {.budget = task_budget},
                                .on_progress = on_progress,
                                .on_item = on_item,
                                .on_problem = on_problem},
                       .command = c,
                       .printer = {.lock = PTHREAD_MUTEX_INITIALIZER,
                                   .budget = c->budget,
                                   .as_json = as_json,
                                   .held_output = c->output ? &held_output : NULL}};
    if (!read_files(c, request, &run.task.body)) {
        return EXIT_BAD_INPUT;
    }
    return run_on_pool(&run);
}

exit_code run_operation(command *c) {
    command_route request;
    if (!route_command(c, &request)) {
        return EXIT_BAD_INPUT;
    }
    pz_budget *task_budget = pz_budget_new();
    exit_code code =
        task_budget ? run_request(c, &request, task_budget) : complain("out of memory");
    pz_budget_free(task_budget);
    if (stop_signal) {
        end_by_signal();
    }
    return code;
}
