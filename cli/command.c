#include "command.h"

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

bool read_arguments(command *c, char **argv) {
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
