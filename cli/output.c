#include "output.h"

#include <stdio.h>

#include "api/puzzle.h"

static const char *string_in(const json_t *object, const char *name) {
    const char *string = json_string_value(json_object_get(object, name));
    return string ? string : "";
}

static double number_in(const json_t *object, const char *name) {
    return json_number_value(json_object_get(object, name));
}

static bool is_true(const json_t *object, const char *name) {
    return json_is_true(json_object_get(object, name));
}

const json_t *parse_reply(pz_budget *budget, pz_text text) {
    return parse_document(budget, text, &(json_prescan){0}, &(syntax_error){0});
}

static void print_faults(const json_t *faults, const char *about, const char *kind) {
    for (size_t i = 0; i < json_array_size(faults); i++) {
        const json_t *fault = json_array_get(faults, i);
        const char *title = string_in(fault, "title");
        char place[128] = "";
        if (json_object_get(fault, "line")) {
            (void)snprintf(place, sizeof place, "line %.0f%s%.80s%s: ", number_in(fault, "line"),
                           *title ? " (" : "", title, *title ? ")" : "");
        }
        complain("%s%s%s%s", about, place, kind, string_in(fault, "detail"));
    }
}

exit_code print_problem(const json_t *problem, const char *about) {
    if (json_object_get(problem, "errors")) {
        print_faults(json_object_get(problem, "errors"), about, "");
    } else {
        complain("%s%s", about, problem ? string_in(problem, "detail") : "out of memory");
    }
    return problem && number_in(problem, "status") < 500 ? EXIT_BAD_INPUT : EXIT_UNKNOWN;
}

static void print_cost(const puzzle_descriptor *puzzle, double cost) {
    cost >= 0 && puzzle->cost_decimals ? printf("%.*f", puzzle->cost_decimals, cost)
                                       : printf(cost < 1e15 ? "%.15g" : "%.0f", cost);
}

static void print_way(const json_t *outcome) {
    const json_t *path = json_object_get(outcome, "path");
    if (json_object_get(outcome, "solution")) {
        printf(" %s", string_in(outcome, "solution"));
        return;
    }
    for (size_t i = 0; i < json_array_size(path); i++) {
        const json_t *step = json_array_get(path, i);
        json_is_string(step) ? printf(" %s", json_string_value(step))
                             : printf(" %.0f,%.0f", json_number_value(json_array_get(step, 0)),
                                      json_number_value(json_array_get(step, 1)));
    }
}

exit_code print_outcome(const command *c, const puzzle_descriptor *puzzle, const json_t *outcome,
                        const char *about) {
    const char *status = string_in(outcome, "status");
    bool is_unknown = strcmp(status, "unknown") == 0;
    if (!c->as_json) {
        !*status || is_unknown ? (void)printf(is_unknown ? "unknown" : "error")
                               : print_cost(puzzle, number_in(outcome, "cost"));
        print_way(outcome);
        putchar('\n');
    }
    if (!*status) {
        return print_problem(json_object_get(outcome, "error"), about);
    }
    print_faults(json_object_get(outcome, "warnings"), about, "warning: ");
    if (json_object_get(outcome, "stopped_by")) {
        complain("%sstopped by %s%s; the lower bound is %.15g", about,
                 string_in(outcome, "stopped_by"),
                 is_unknown ? "" : " before this cost was proven least",
                 number_in(outcome, "lower_bound"));
    }
    if (json_object_get(outcome, "undo")) {
        complain("the game is lost: take back %.0f moves", number_in(outcome, "undo"));
    }
    return is_unknown                      ? EXIT_UNKNOWN
           : strcmp(status, "solved") == 0 ? EXIT_SOLVED
                                           : EXIT_UNSOLVABLE;
}

static exit_code print_validation(const command *c, const json_t *reply) {
    print_faults(json_object_get(reply, "errors"), "", "");
    print_faults(json_object_get(reply, "warnings"), "", "warning: ");
    if (!c->as_json) {
        number_in(reply, "count") > 1
            ? printf("%.0f of %.0f valid\n", number_in(reply, "valid_count"),
                     number_in(reply, "count"))
            : puts(is_true(reply, "valid") ? "valid" : "invalid");
    }
    return is_true(reply, "valid") ? EXIT_SOLVED : EXIT_BAD_INPUT;
}

static exit_code print_verdict(const command *c, const puzzle_descriptor *puzzle,
                               const json_t *reply) {
    const json_t *error = json_object_get(reply, "error");
    if (error) {
        complain("step %.0f, counted from 0, is not legal. %s", number_in(error, "step"),
                 string_in(error, "detail"));
    }
    if (!c->as_json) {
        printf("%s ", error ? "illegal" : is_true(reply, "solved") ? "solved" : "unfinished");
        print_cost(puzzle, number_in(reply, "cost"));
        putchar('\n');
    }
    return is_true(reply, "solved") ? EXIT_SOLVED : EXIT_UNSOLVABLE;
}

static void print_level(const json_t *reply) {
    const json_t *level = json_object_get(reply, "level");
    if (json_object_get(reply, "seed")) {
        printf("; seed %.0f, %s: %.0f moves, %.0f pushes\n", number_in(reply, "seed"),
               string_in(reply, "difficulty"), number_in(reply, "moves"),
               number_in(reply, "pushes"));
    }
    for (size_t i = 0; i < (json_is_array(level) ? json_array_size(level) : 1); i++) {
        puts(json_string_value(json_is_array(level) ? json_array_get(level, i) : level));
    }
}

exit_code print_reply(const command *c, const puzzle_descriptor *puzzle, const json_t *reply) {
    if (json_object_get(reply, "valid")) {
        return print_validation(c, reply);
    }
    if (json_object_get(reply, "legal")) {
        return print_verdict(c, puzzle, reply);
    }
    if (!json_object_get(reply, "level")) {
        return print_outcome(c, puzzle, reply, "");
    }
    if (!c->as_json) {
        print_level(reply);
    }
    return EXIT_SOLVED;
}
