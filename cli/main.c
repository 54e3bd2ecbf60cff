/* The `puzzle` program: the API's operations on files, with no server, and a Sokoban viewer. */
#include <stdio.h>

#include "api/puzzle.h"
#include "run_operation.h"
#include "viewer.h"

/* help2man makes the manual page from the help, and knows a synopsis by "Usage:" and "or:". */
static const char COMMANDS[] =
    "Usage: puzzle solve | validate PUZZLE [FILE]\n"
    "  or:  puzzle verify | grade PUZZLE [FILE] --solution MOVES | --path STEPS\n"
    "  or:  puzzle render PUZZLE [FILE] [--format svg|png|ansi|text]\n"
    "  or:  puzzle batch PUZZLE [FILE] --operation NAME\n"
    "  or:  puzzle hint | analyze [PUZZLE] [FILE] [--played MOVES]\n"
    "  or:  puzzle optimize | convert | matrix | field [FILE]\n"
    "  or:  puzzle generate [PUZZLE] [--rows N --cols N --seed TEXT --count N --part K,N]\n"
    "  or:  puzzle show | play N|FILE\n\n"
    "  solve             the least cost, a line for each puzzle in the text\n"
    "  validate          all that is wrong with it\n"
    "  grade             verify, with the least cost and the excess over it\n"
    "  hint, analyze     the way on, or the best moves; by default for Sokoban\n"
    "  optimize, convert  for Sokoban\n"
    "  generate          new puzzles, by default of Sokoban; --min-cost and --max-cost steer it\n"
    "  matrix, field     for grids\n"
    "  show, play        Sokoban map N (0 to 150), or a file's levels\n\n";

static const char FLAGS[] =
    "With no FILE, standard input is read.\n"
    "Every field of the API is a flag, as in --start 0,0 or --objective pushes. Also:\n"
    "  --path            solve: add the solution\n"
    "  --json            print the API's reply\n"
    "  --output FILE     write the answers to FILE: the solved pack for .sok, a table for .csv\n"
    "  --map FILE        grid: the map of a .scen, or the image of a ROS .yaml\n"
    "  --charset NAME    the encoding of FILE, such as windows-1251\n"
    "  --exit-zero       exit with 0 in place of 1, as an online judge needs\n"
    "  --workers N       how many cores to use (all)\n"
    "  --threads N       how many of those one solve may use (all, after 100 ms)\n"
    "  --levels-dir DIR  where mapNNN.txt is; else the current folder, else the built-in map\n"
    "  --version, --help\n\n"
    "Exit codes: 0 solved, 1 unsolvable, 2 bad input, 3 unknown or <=COST (a limit came first).\n";

static void print_usage(FILE *to) {
    (void)fprintf(to, "%sPUZZLE is one of:", COMMANDS);
    for (size_t i = 0; PUZZLES[i]; i++) {
        (void)fprintf(to, " %s%s", PUZZLES[i]->name, PUZZLES[i + 1] ? "," : ". ");
    }
    (void)fputs(FLAGS, to);
}

/* --help and --version work anywhere before "--", even in a command line that is wrong. */
static bool print_help_if_asked(char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (strcmp(*arguments, "--version") == 0) {
            puts("puzzle " PZ_VERSION);
            return true;
        }
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0) {
            print_usage(stdout);
            return true;
        }
    }
    return false;
}

static exit_code run_command(int argc, char **argv) {
    api_init();
    command c = {.budget = pz_budget_new()};
    if (!c.budget) {
        return complain("out of memory");
    }
    exit_code code = EXIT_BAD_INPUT;
    if (parse_command(&c, argc, argv)) {
        bool is_viewer = strcmp(c.verb, "show") == 0 || strcmp(c.verb, "play") == 0;
        code = is_viewer ? run_viewer(&c) : run_operation(&c);
    }
    pz_budget_free(c.budget);
    return c.exits_zero && code == EXIT_UNSOLVABLE ? EXIT_SOLVED : code;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    exit_code code = print_help_if_asked(argv + 1) ? EXIT_SOLVED : run_command(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        code = complain("can't write the output");
    }
    return (int)code;
}
