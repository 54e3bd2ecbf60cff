/* Parses the command line with getopt_long.
 *
 * Every field of the API is a flag, and only the API knows which fields an operation takes. So the
 * table that getopt_long is given lists the names that occur in the arguments, and the API refuses
 * those that it does not know. A flag can therefore not be abbreviated. */
#include "command.h"

#include <getopt.h>
#include <stdlib.h>
#include <strings.h>

#include "api/input/fields.h"
#include "console.h"

enum { MAX_WORKERS = 1024 };

static bool is_flag(const char *argument) {
    return strncmp(argument, "--", 2) == 0;
}

/* `--path` is a switch that asks for the solution, except where the user sends one. */
static bool is_path_switch(const command *c, const char *field) {
    return strcmp(field, "path") == 0 && strcmp(c->verb, "verify") != 0 &&
           strcmp(c->verb, "grade") != 0 && strcmp(c->verb, "render") != 0;
}

/* A switch is true when it stands alone, and takes a value only after "=". */
static bool is_switch(const command *c, const char *field) {
    static const char *const switches[] = {"json",          "exit_zero",   "strict",
                                           "allow_partial", "show_faults", NULL};
    for (const char *const *name = switches; *name; name++) {
        if (strcmp(field, *name) == 0) {
            return true;
        }
    }
    return strncmp(field, "include_", strlen("include_")) == 0 || is_path_switch(c, field);
}

/* The name in "--name" or "--name=value", with `dash` for each "-". NULL if there is no memory. */
static const char *name_in(const command *c, const char *flag, char dash) {
    buffer name = {.budget = c->budget};
    for (const char *at = flag + 2; *at && *at != '='; at++) {
        put_char(&name, (char)(*at == '-' ? dash : *at));
    }
    return buffer_string(&name);
}

/* The table for getopt_long. NULL if there is no memory. */
static const struct option *list_flags(const command *c, int argc, char **argv) {
    struct option *flags = pz_budget_resize(c->budget, NULL, (size_t)argc * sizeof *flags);
    size_t count = 0;
    for (int i = 1; flags && i < argc; i++) {
        if (!is_flag(argv[i])) {
            continue;
        }
        const char *name = name_in(c, argv[i], '-');
        const char *field = name_in(c, argv[i], '_');
        if (!name || !field) {
            return NULL;
        }
        flags[count++] = (struct option){
            .name = name, .has_arg = is_switch(c, field) ? optional_argument : required_argument};
    }
    if (flags) {
        flags[count] = (struct option){0};
    }
    return flags;
}

static bool read_switch(const char *name, const char *value, bool *is_on) {
    if (strcasecmp(value, "yes") == 0 || strcasecmp(value, "on") == 0) {
        *is_on = true;
    } else if (strcasecmp(value, "no") == 0 || strcasecmp(value, "off") == 0) {
        *is_on = false;
    } else if (!read_truth(value, is_on)) {
        complain("--%s must be true or false, not \"%s\"", name, value);
        return false;
    }
    return true;
}

static bool read_count(const char *name, const char *value, int *count) {
    char *end = NULL;
    long number = strtol(value, &end, 10);
    if (*end || number < 1 || number > MAX_WORKERS) {
        complain("--%s must be a whole number from 1 to %d, not \"%s\"", name, MAX_WORKERS, value);
        return false;
    }
    *count = (int)number;
    return true;
}

static bool set_flag(command *c, const char *field, const char *value) {
    if (strcmp(field, "json") == 0) {
        return read_switch("json", value, &c->as_json);
    }
    if (strcmp(field, "exit_zero") == 0) {
        return read_switch("exit-zero", value, &c->exits_zero);
    }
    if (strcmp(field, "workers") == 0) {
        return read_count(field, value, &c->workers);
    }
    if (strcmp(field, "threads") == 0) {
        return read_count(field, value, &c->threads);
    }
    if (strcmp(field, "levels_dir") == 0) {
        c->levels_dir = value;
    } else if (strcmp(field, "output") == 0) {
        c->output = value;
    } else if (c->option_count < MAX_OPTIONS) {
        c->options[c->option_count++] =
            (query_option){is_path_switch(c, field) ? "include_path" : field, value};
    } else {
        complain("there are more than %d flags", MAX_OPTIONS);
        return false;
    }
    return true;
}

static bool add_word(command *c, const char *word) {
    if (c->words[1]) {
        complain("\"%s\" is one word too many; see --help", word);
        return false;
    }
    c->words[c->words[0] ? 1 : 0] = word;
    return true;
}

/* Reads the flag at `optind`. At "--" it sets `flags_have_ended`. */
static bool read_flag(command *c, int argc, char **argv, const struct option *flags,
                      bool *flags_have_ended) {
    const char *flag = argv[optind];
    /* "+" keeps the arguments in their order, and ":" leaves the messages to us. */
    int found = getopt_long(argc, argv, "+:", flags, NULL);
    if (found == -1) {
        *flags_have_ended = true;
        return true;
    }
    const char *field = name_in(c, flag, '_');
    if (found != 0 || !field) {
        complain("%s needs a value, or is no flag; see --help", flag);
        return false;
    }
    return set_flag(c, field, optarg ? optarg : "true");
}

bool parse_command(command *c, int argc, char **argv) {
    c->verb = argv[0];
    const struct option *flags = list_flags(c, argc, argv);
    if (!flags) {
        complain("out of memory");
        return false;
    }
    bool is_valid = true;
    bool flags_have_ended = false;
    while (is_valid && optind < argc) {
        /* There are no short flags, so a file's name may start with one "-". */
        if (flags_have_ended || !is_flag(argv[optind])) {
            is_valid = add_word(c, argv[optind++]);
        } else {
            is_valid = read_flag(c, argc, argv, flags, &flags_have_ended);
        }
    }
    return is_valid;
}

bool has_option(const command *c, const char *name) {
    for (size_t i = 0; i < c->option_count; i++) {
        if (strcmp(c->options[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}
