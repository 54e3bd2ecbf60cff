/* Finds the puzzle and the operation that a command names. */
#include "command_route.h"

#include <unistd.h>

#include "api/generator.h"
#include "api/puzzle.h"
#include "console.h"

#define AS_TEXT(number) #number
#define TEXT_OF(number) AS_TEXT(number)

static const puzzle_descriptor *puzzle_named(const char *name) {
    for (size_t i = 0; name && PUZZLES[i]; i++) {
        if (strcmp(PUZZLES[i]->name, name) == 0) {
            return PUZZLES[i];
        }
    }
    return NULL;
}

/* Counts the puzzles that have an operation, and sets `last` to the last of them. */
static size_t count_puzzles_with(const char *verb, const puzzle_descriptor **last) {
    size_t count = 0;
    for (size_t i = 0; PUZZLES[i]; i++) {
        if (operation_named(PUZZLES[i], verb)) {
            *last = PUZZLES[i];
            count++;
        }
    }
    return count;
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

/* An operation that only one puzzle has needs no puzzle named, and `generate`, `hint` and
 * `analyze` are for Sokoban by default. */
static bool find_puzzle(const command *c, command_route *found) {
    const puzzle_descriptor *last = NULL;
    size_t count = count_puzzles_with(c->verb, &last);
    if (count == 0) {
        complain("there is no command %s; see --help", c->verb);
        return false;
    }
    found->route.puzzle = puzzle_named(c->words[0]);
    found->body_file = c->words[1];
    if (strcmp(c->verb, GENERATE.name) == 0 || strcmp(c->verb, HINT.name) == 0 ||
        strcmp(c->verb, ANALYZE.name) == 0) {
        last = puzzle_named("sokoban");
        count = !c->words[0] || strcmp(c->words[0], "-") == 0 || access(c->words[0], F_OK) == 0;
    }
    if (!found->route.puzzle && count == 1 && !c->words[1]) {
        found->route.puzzle = last;
        found->body_file = c->words[0];
    }
    if (!found->route.puzzle) {
        ask_for_puzzle(c);
    }
    return found->route.puzzle != NULL;
}

static bool takes_board(const puzzle_descriptor *puzzle, const operation *op) {
    if (is_generate(op)) {
        return puzzle->generator->takes_board;
    }
    for (const char *const *field = op->fields; op->has_only_own_fields && *field; field++) {
        if (strcmp(*field, puzzle->board_field) == 0) {
            return true;
        }
    }
    return !op->has_only_own_fields;
}

/* `validate` takes a whole collection by itself, and sums it up in one line. It needs a batch only
 * to write a file. */
static bool runs_as_batch(const command *c, const operation *op) {
    return op == &VALIDATE ? c->output != NULL : op->may_be_batched || op == &BATCH;
}

bool route_command(command *c, command_route *found) {
    *found = (command_route){0};
    if (!find_puzzle(c, found)) {
        return false;
    }
    const puzzle_descriptor *puzzle = found->route.puzzle;
    const operation *op = operation_named(puzzle, c->verb);
    if (!op) {
        complain("there is no command %s for %s; see --help", c->verb, puzzle->name);
        return false;
    }
    found->has_body =
        found->body_file || (takes_board(puzzle, op) && !has_option(c, puzzle->board_field));
    found->route.operation = runs_as_batch(c, op) ? &BATCH : op;
    if (found->route.operation != op && op != &SOLVE) {
        c->options[c->option_count++] = (query_option){"operation", op->name};
    }
    /* Work on many puzzles has no limit as a whole, unless the user gives one. */
    const char *time_field = found->route.operation->time_field;
    if ((runs_as_batch(c, op) || has_option(c, "count")) && !has_option(c, time_field)) {
        c->options[c->option_count++] = (query_option){time_field, TEXT_OF(MAX_TIME_MS)};
    }
    return true;
}
