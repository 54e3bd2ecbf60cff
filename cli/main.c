#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "command.h"

enum { MAX_INPUT = 1 << 30, READ_SIZE = 64 << 10 };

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

void make_printable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
            at[0] = at[1] = '?';
        }
        *at = *at < ' ' || *at == 0x7F ? '?' : *at;
    }
}

exit_code complain(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    (void)fflush(stdout);
    (void)fprintf(stderr, "puzzle: %s\n", message);
    return EXIT_BAD_INPUT;
}

bool read_input(const char *path, buffer *into) {
    bool is_stdin = !path || strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rbe");
    for (char *room = NULL; file && !feof(file) && !ferror(file) && into->size <= MAX_INPUT &&
                            (room = buffer_room(into, READ_SIZE));) {
        into->size += fread(room, 1, READ_SIZE, file);
    }
    bool whole = file && feof(file);
    if (!whole) {
        complain("can't read %s: %s", is_stdin ? "standard input" : path,
                 into->size > MAX_INPUT ? "it is over the limit of 1 GiB" : strerror(errno));
    }
    if (file && !is_stdin) {
        (void)fclose(file);
    }
    return whole;
}

static bool takes_no_value(const command *c, const char *name) {
    return strcmp(name, "json") == 0 || strcmp(name, "strict") == 0 ||
           strncmp(name, "include_", 8) == 0 || strcmp(name, "allow_partial") == 0 ||
           (strcmp(name, "path") == 0 && strcmp(c->verb, "verify") != 0 &&
            strcmp(c->verb, "render") != 0);
}

/* Takes the flag at `argv`, and returns how many arguments it was made of; 0 if it is wrong. */
static int take_flag(command *c, char **argv) {
    char *name = argv[0] + 2;
    char *equals = strchr(name, '=');
    for (char *at = name; *at && at != equals; at++) {
        *at = (char)(*at == '-' ? '_' : *at);
    }
    if (equals) {
        *equals = '\0';
    }
    bool is_bare = !equals && takes_no_value(c, name);
    const char *value = equals ? equals + 1 : is_bare ? "true" : argv[1];
    if (!value || c->option_count + 2 >= MAX_OPTIONS) {
        complain(value ? "--%s is one flag too many"
                       : "--%s needs a value, or is no flag; see --help",
                 name);
        return 0;
    }
    if (strcmp(name, "json") == 0) {
        c->as_json = true;
    } else if (strcmp(name, "levels_dir") == 0) {
        c->levels_dir = value;
    } else {
        bool is_path = (is_bare && strcmp(name, "path") == 0) || strcmp(name, "include_path") == 0;
        c->options[c->option_count++] = (query_option){is_path ? "include_path" : name, value};
    }
    return equals || is_bare ? 1 : 2;
}

static bool read_arguments(command *c, char **argv) {
    size_t words = 0;
    for (int taken = 1; *argv; argv += taken) {
        taken = strncmp(*argv, "--", 2) == 0 ? take_flag(c, argv) : words < 2;
        if (taken == 0) {
            return strncmp(*argv, "--", 2) != 0 &&
                   !complain("\"%s\" is one word too many; see --help", *argv);
        }
        if (strncmp(*argv, "--", 2) != 0) {
            c->words[words++] = *argv;
        }
    }
    return true;
}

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
