/* One table describes every setting. The getopt_long options, the environment variables, the range
 * checks and the help are all derived from it. */
#include "app/settings.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folders.h"
#include "base/machine.h"
#include "puzzled/common.h"

/* A SWITCH takes no value as a flag, and is true or false as a variable. */
typedef enum { NUMBER, TEXT, SWITCH } value_kind;

typedef struct {
    const char *name;
    value_kind kind;
    size_t offset;       /* of its member in `settings` */
    int64_t least, most; /* the range of a NUMBER */
    const char *help;    /* ends with the default */
} setting;

#define AT(member) offsetof(settings, member)

/* clang-format off */
static const setting SETTINGS[] = {
    {"host", TEXT, AT(host), .help = "address to listen on (127.0.0.1)"},
    {"port", NUMBER, AT(port), 0, 65535, "port to listen on; 0 picks a free one (PORT, else 8080)"},
    {"workers", NUMBER, AT(workers), 1, 1024, "long searches at once (the CPUs it may use)"},
    {"threads", NUMBER, AT(threads), 1, 1024, "default for the most workers that one solve uses (all idle, after 100 ms)"},
    {"queue", NUMBER, AT(queue), 0, 4096, "long searches that may wait for a worker (64)"},
    {"max-connections", NUMBER, AT(max_connections), 1, 1000000, "connections before it answers 503 (4096)"},
    {"max-event-streams", NUMBER, AT(max_event_streams), 1, 1000000, "open streams of job events (half of --max-connections)"},
    {"memory-mb", NUMBER, AT(memory_mb), 16, INT32_MAX, "for all bodies, solves and replies (3/4 of what it may use)"},
    {"map-cache-mb", NUMBER, AT(map_cache_mb), 1, INT32_MAX, "how much of that prepared maps may take (1/4)"},
    {"result-cache-mb", NUMBER, AT(result_cache_mb), 0, INT32_MAX, "how much of that remembered results may take (1/32)"},
    {"max-body-mb", NUMBER, AT(max_body_mb), 1, 2047, "largest body, also after decompression (64)"},
    {"max-time-ms", NUMBER, AT(max_time_ms), 1, 86400000, "largest time_limit_ms (60000)"},
    {"client-timeout-ms", NUMBER, AT(client_timeout_ms), 100, 86400000, "how long a client may be idle or slow (30000)"},
    {"drain-ms", NUMBER, AT(drain_ms), 0, 3600000, "how long it goes on serving after SIGTERM (0)"},
    {"grace-ms", NUMBER, AT(grace_ms), 0, 3600000, "how long searches may then go on running (2000)"},
    {"levels-dir", TEXT, AT(levels_dir), .help = "a folder with mapNNN.txt, in place of the built-in maps"},
    {"cors-origin", TEXT, AT(cors_origin), .help = "origins that browsers may call from, with commas between (localhost; * with API keys)"},
    {"api-key-file", TEXT, AT(api_key_file), .help = "a file of API keys, one a line; /v1/ then requires one"},
    {"key-running", NUMBER, AT(key_running), 0, 1000000, "workers that one key may hold at once (0: no cap)"},
    {"key-waiting", NUMBER, AT(key_waiting), 0, 1000000, "requests, and jobs, of one key that may wait (0: no cap)"},
    {"store", TEXT, AT(store), .help = "sqlite:PATH, redis://HOST:PORT or off (a file in $XDG_STATE_HOME)"},
    {"store-password-file", TEXT, AT(store_password_file), .help = "a file with the password for Redis"},
    {"list-jobs", SWITCH, AT(list_jobs), .help = "serve GET /v1/jobs even though there are no API keys"},
    {"max-job-time-ms", NUMBER, AT(max_job_time_ms), 1, 604800000, "largest time_limit_ms in a job (3600000)"},
    {"job-ttl-s", NUMBER, AT(job_ttl_s), 1, INT32_MAX, "how long a job is kept after its end (86400)"},
    {"max-jobs", NUMBER, AT(max_jobs), 1, INT32_MAX, "jobs in the store, finished ones too (10000)"},
    {"max-jobs-mb", NUMBER, AT(max_jobs_mb), 1, INT32_MAX, "their requests and results (1024)"},
    {"stored-maps-mb", NUMBER, AT(stored_maps_mb), 1, INT32_MAX, "the grids of maps in the store (256)"},
    {"lease-ms", NUMBER, AT(lease_ms), 500, 3600000, "how long until a dead server's jobs are taken over (10000)"},
    {"log", TEXT, AT(log), .help = "json, text or off (text on a terminal, else json)"},
};
/* clang-format on */
enum { SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS };

/* What getopt_long returns. SETTINGS[i] is FIRST_SETTING + i. */
enum { HELP_FLAG = 'h', VERSION_FLAG = 256, HEALTHCHECK_FLAG, BACKUP_FLAG, FIRST_SETTING };

/* The flags that choose a command, and so have no variable. */
static const struct option COMMAND_FLAGS[] = {
    {"help", no_argument, NULL, HELP_FLAG},
    {"version", no_argument, NULL, VERSION_FLAG},
    {"healthcheck", no_argument, NULL, HEALTHCHECK_FLAG},
    {"backup", required_argument, NULL, BACKUP_FLAG},
};
enum { COMMAND_FLAG_COUNT = sizeof COMMAND_FLAGS / sizeof *COMMAND_FLAGS };

/* Marks a default that is computed from other settings once they are known. */
enum { DERIVED = -1 };

static void print_help(void) {
    static const char *const value_names[] = {[NUMBER] = "N", [TEXT] = "TEXT", [SWITCH] = ""};
    puts("Usage: puzzled [OPTION]...\n"
         "Solves puzzles over HTTP. GET /v1/puzzles lists them.\n");
    for (const setting *f = SETTINGS; f < SETTINGS + SETTING_COUNT; f++) {
        printf("  --%s %-*s %s\n", f->name, 23 - (int)strlen(f->name), value_names[f->kind],
               f->help);
    }
    puts("\nEach option above has a variable, which the option overrides: --max-body-mb is\n"
         "PUZZLED_MAX_BODY_MB. These do something else instead of serving:\n\n"
         "  --healthcheck              ask a running server if it is healthy; exit 0 or 1\n"
         "  --backup FILE              copy the SQLite store to FILE, even while it is in use\n"
         "  --version, --help\n\n"
         "The API is described at /openapi.yaml.");
}

/* In the functions that set a value, `source` names the flag or the variable, for messages. */

static bool is_valid_text(const setting *f, const char *value) {
    if (f->offset == AT(log)) {
        return strcmp(value, "json") == 0 || strcmp(value, "text") == 0 ||
               strcmp(value, "off") == 0;
    }
    struct stat folder;
    if (f->offset == AT(levels_dir)) {
        return stat(value, &folder) == 0 && S_ISDIR(folder.st_mode);
    }
    return !strpbrk(value, "\r\n");
}

static bool set_text(const char **member, const setting *f, const char *value, const char *source) {
    if (!is_valid_text(f, value)) {
        (void)fprintf(stderr, "puzzled: %s is \"%s\", but wants: %s\n", source, value, f->help);
        return false;
    }
    *member = value;
    return true;
}

static bool set_number(int64_t *member, const setting *f, const char *value, const char *source) {
    char *end = NULL;
    int64_t number = strtoll(value, &end, 10);
    if (end == value || end[strspn(end, " \r\n")] || number < f->least || number > f->most) {
        (void)fprintf(stderr,
                      "puzzled: %s must be a whole number from %" PRId64 " to %" PRId64
                      ", not \"%s\"\n",
                      source, f->least, f->most, value);
        return false;
    }
    *member = number;
    return true;
}

static bool set_switch(bool *member, const char *value, const char *source) {
    *member = strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
    if (!*member && strcmp(value, "false") != 0 && strcmp(value, "0") != 0) {
        (void)fprintf(stderr, "puzzled: %s must be true or false, not \"%s\"\n", source, value);
        return false;
    }
    return true;
}

static bool set_value(settings *s, const setting *f, const char *value, const char *source) {
    void *member = (char *)s + f->offset;
    switch (f->kind) {
    case TEXT:
        return set_text(member, f, value, source);
    case NUMBER:
        return set_number(member, f, value, source);
    default:
        return set_switch(member, value, source);
    }
}

static bool set_from_flag(settings *s, const setting *f, const char *value) {
    char source[64];
    (void)snprintf(source, sizeof source, "--%s", f->name);
    return set_value(s, f, value ? value : "true", source);
}

/* An empty variable counts as not set. */
static bool set_from_variable(settings *s, const setting *f) {
    char name[64];
    (void)snprintf(name, sizeof name, "PUZZLED_%s", f->name);
    for (char *c = name; *c; c++) {
        *c = (char)(*c == '-' ? '_' : toupper(*c));
    }
    const char *value = getenv(name);
    /* Kubernetes sets PUZZLED_PORT=tcp://... for a Service of this name. */
    if (f->offset == AT(port) && (!value || !*value || strstr(value, "://"))) {
        value = getenv("PORT");
        return !value || !*value || set_value(s, f, value, "PORT");
    }
    return !value || !*value || set_value(s, f, value, name);
}

static const char *default_store(void) {
    static char address[PATH_MAX + 32];
    char state[PATH_MAX];
    bool has_own = find_user_folder("XDG_STATE_HOME", ".local/state", state);
    (void)snprintf(address, sizeof address, "sqlite:%s/puzzled/jobs.db",
                   has_own ? state : "/var/lib");
    return address;
}

static settings defaults(void) {
    return (settings){.host = "127.0.0.1",
                      .port = 8080,
                      .workers = usable_cpus(),
                      .queue = 64,
                      .max_event_streams = DERIVED,
                      .map_cache_mb = DERIVED,
                      .result_cache_mb = DERIVED,
                      .max_connections = 4096,
                      .memory_mb = usable_memory_mb() / 4 * 3,
                      .max_body_mb = 64,
                      .max_time_ms = 60000,
                      .client_timeout_ms = 30000,
                      .grace_ms = 2000,
                      .store = default_store(),
                      .max_job_time_ms = 3600000,
                      .job_ttl_s = 86400,
                      .max_jobs = 10000,
                      .max_jobs_mb = 1024,
                      .stored_maps_mb = 256,
                      .lease_ms = 10000,
                      .log = isatty(STDERR_FILENO) ? "text" : "json"};
}

static void derive_defaults(settings *s) {
    if (s->max_event_streams == DERIVED) {
        s->max_event_streams = (s->max_connections + 1) / 2;
    }
    if (s->map_cache_mb == DERIVED) {
        s->map_cache_mb = s->memory_mb / 4;
    }
    if (s->result_cache_mb == DERIVED) {
        s->result_cache_mb = (s->memory_mb + 31) / 32;
    }
}

static command usage_error(const char *argument, const char *fault) {
    (void)fprintf(stderr, "puzzled: %s %s; see --help\n", argument, fault);
    return EXIT_WITH_USAGE_ERROR;
}

/* Applies the flags to `s`, and marks in `given` which settings they set. */
static command read_flags(int argc, char **argv, settings *s, bool given[SETTING_COUNT]) {
    struct option flags[SETTING_COUNT + COMMAND_FLAG_COUNT + 1] = {0};
    for (int i = 0; i < SETTING_COUNT; i++) {
        int value = SETTINGS[i].kind == SWITCH ? optional_argument : required_argument;
        flags[i] = (struct option){SETTINGS[i].name, value, NULL, FIRST_SETTING + i};
    }
    memcpy(flags + SETTING_COUNT, COMMAND_FLAGS, sizeof COMMAND_FLAGS);
    command wanted = SERVE;
    for (;;) {
        const char *argument = argv[optind];
        /* "+" stops at the first argument that is not a flag; ":" leaves the messages to us. */
        int flag = getopt_long(argc, argv, "+:h", flags, NULL);
        switch (flag) {
        case -1:
            return optind < argc ? usage_error(argv[optind], "is not an option") : wanted;
        case '?':
            return usage_error(argument, "is not an option");
        case ':':
            return usage_error(argument, "needs a value");
        case HELP_FLAG:
            print_help();
            return EXIT_WITH_SUCCESS;
        case VERSION_FLAG:
            puts("puzzled " PZ_VERSION);
            return EXIT_WITH_SUCCESS;
        case HEALTHCHECK_FLAG:
            wanted = CHECK_HEALTH;
            break;
        case BACKUP_FLAG:
            wanted = BACK_UP;
            s->backup_file = optarg;
            break;
        default:
            given[flag - FIRST_SETTING] = true;
            if (!set_from_flag(s, &SETTINGS[flag - FIRST_SETTING], optarg)) {
                return EXIT_WITH_USAGE_ERROR;
            }
        }
    }
}

command read_settings(int argc, char **argv, settings *s) {
    *s = defaults();
    bool given[SETTING_COUNT] = {false};
    command wanted = read_flags(argc, argv, s, given);
    if (wanted == EXIT_WITH_SUCCESS || wanted == EXIT_WITH_USAGE_ERROR) {
        return wanted;
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (!given[i] && !set_from_variable(s, &SETTINGS[i])) {
            return EXIT_WITH_USAGE_ERROR;
        }
    }
    derive_defaults(s);
    return wanted;
}
