#include <stdio.h>

#include "command.h"

static const char USAGE[] =
    "Usage: puzzle solve PUZZLE [FILE]      the least cost, a line for each puzzle in the text\n"
    "       puzzle validate PUZZLE [FILE]   all that is wrong with it\n"
    "       puzzle verify PUZZLE [FILE] --solution MOVES | --path STEPS\n"
    "       puzzle render PUZZLE [FILE] [--format svg|ansi|text]\n"
    "       puzzle generate [--rows N --cols N --boxes N --difficulty easy|medium|hard --seed N]\n"
    "       puzzle convert | hint | optimize [FILE]\n"
    "       puzzle matrix | field grid [FILE]\n"
    "       puzzle show | play N|FILE       Sokoban map N (0 to 150), or a file's levels\n\n"
    "PUZZLE is sokoban, grid, pacman or frogs. With no FILE, standard input is read.\n"
    "Every option of the API is a flag, as in --start 0,0 or --objective pushes. Also:\n"
    "  --path            solve: add the solution\n"
    "  --json            print the API's reply\n"
    "  --levels-dir DIR  where mapNNN.txt is; else the current folder, else the built-in map\n"
    "  --version, --help\n\n"
    "Exit codes: 0 solved, 1 unsolvable, 2 bad input, 3 unknown (a limit came first).\n";

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        bool wants_version = strcmp(argv[i], "--version") == 0;
        if (wants_version || strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return fputs(wants_version ? "puzzle " PZ_VERSION "\n" : USAGE, stdout) < 0;
        }
    }
    if (argc < 2) {
        (void)fputs(USAGE, stderr);
        return EXIT_BAD_INPUT;
    }
    api_init();
    command c = {.verb = argv[1], .budget = pz_budget_new()};
    exit_code code = EXIT_BAD_INPUT;
    if (c.budget && read_arguments(&c, argv + 2)) {
        code = strcmp(c.verb, "show") == 0 || strcmp(c.verb, "play") == 0 ? run_viewer(&c)
                                                                          : run_operation(&c);
    }
    pz_budget_free(c.budget);
    return (int)(fflush(stdout) == 0 && !ferror(stdout) ? code
                                                        : complain("can't write the output"));
}
