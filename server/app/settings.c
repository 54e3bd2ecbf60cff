#include "app/settings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/machine.h"
#include "puzzled/common.h"

typedef struct {
    const char *name;
    size_t offset;
    int64_t least, most; /* both 0 for a text */
    const char *help;
} flag;

#define AT(field) offsetof(settings, field)

static const flag FLAGS[] = {
    {"host", AT(host), 0, 0, "address to listen on (127.0.0.1)"},
    {"port", AT(port), 0, 65535, "port to listen on; 0 picks a free one (PORT, else 8080)"},
    {"workers", AT(workers), 1, 1024, "long searches at once (the CPUs it may use)"},
    {"queue", AT(queue), 0, 4096, "long searches that may wait for a worker (64)"},
    {"max-connections", AT(max_connections), 1, 1000000,
     "connections before it answers 503 (4096)"},
    {"memory-mb", AT(memory_mb), 16, INT32_MAX,
     "for all bodies, solves and replies (3/4 of what it may use)"},
    {"map-cache-mb", AT(map_cache_mb), 1, INT32_MAX,
     "how much of that prepared maps may take (1/4)"},
    {"max-body-mb", AT(max_body_mb), 1, 2047, "largest body (64)"},
    {"max-time-ms", AT(max_time_ms), 1, 86400000, "largest time_limit_ms (60000)"},
    {"client-timeout-ms", AT(client_timeout_ms), 100, 86400000,
     "how long a client may idle or dawdle (30000)"},
    {"drain-ms", AT(drain_ms), 0, 3600000, "how long it serves on after SIGTERM (0)"},
    {"grace-ms", AT(grace_ms), 0, 3600000, "how long searches may then run on (2000)"},
    {"levels-dir", AT(levels_dir), 0, 0, "a folder with mapNNN.txt, in place of the built-in maps"},
    {"cors-origin", AT(cors_origin), 0, 0,
     "origins that browsers may call from, with commas between (*)"},
    {"api-key-file", AT(api_key_file), 0, 0, "keys, one a line, of which /v1/ then wants one"},
    {"store", AT(store), 0, 0, "sqlite:PATH, redis://HOST:PORT or off (a file in $XDG_STATE_HOME)"},
    {"store-password-file", AT(store_password_file), 0, 0, "the password for Redis"},
    {"max-job-time-ms", AT(max_job_time_ms), 1, 604800000,
     "largest time_limit_ms in a job (3600000)"},
    {"job-ttl-s", AT(job_ttl_s), 1, INT32_MAX, "how long a job is kept after its end (86400)"},
    {"max-jobs", AT(max_jobs), 1, INT32_MAX, "jobs in the store, finished ones too (10000)"},
    {"max-jobs-mb", AT(max_jobs_mb), 1, INT32_MAX, "their requests and results (1024)"},
    {"stored-maps-mb", AT(stored_maps_mb), 1, INT32_MAX, "the grids of maps in the store (256)"},
    {"lease-ms", AT(lease_ms), 500, 3600000,
     "how long until a dead server's jobs are taken over (10000)"},
    {"log", AT(log), 0, 0, "json, text or off (text on a terminal, else json)"},
};
enum { FLAG_COUNT = sizeof FLAGS / sizeof *FLAGS };

static command print_help(void) {
    puts("Usage: puzzled [OPTION]...\n"
         "Solves Sokoban, grid, Pac-Man and frog puzzles over HTTP.\n");
    for (const flag *f = FLAGS; f < FLAGS + FLAG_COUNT; f++) {
        printf("  --%s %-*s %s\n", f->name, 23 - (int)strlen(f->name), f->most ? "N" : "TEXT",
               f->help);
    }
    puts("  --healthcheck              ask a running server if it is well; exit 0 or 1\n"
         "  --version, --help\n\n"
         "Each option with a value has a variable, which the option beats: --max-body-mb is\n"
         "PUZZLED_MAX_BODY_MB. The API is described at /openapi.yaml.");
    return EXIT_WELL;
}

static bool is_valid_text(const flag *f, const char *value) {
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

/* `source` names the flag or the variable, for a message. */
static bool set(settings *s, const flag *f, const char *value, const char *source) {
    void *field = (char *)s + f->offset;
    if (!f->most && !is_valid_text(f, value)) {
        (void)fprintf(stderr, "puzzled: %s is \"%s\", but wants: %s\n", source, value, f->help);
        return false;
    }
    if (!f->most) {
        *(const char **)field = value;
        return true;
    }
    char *end = NULL;
    int64_t number = strtoll(value, &end, 10);
    if (end == value || end[strspn(end, " \r\n")] || number < f->least || number > f->most) {
        (void)fprintf(stderr,
                      "puzzled: %s must be a whole number from %" PRId64 " to %" PRId64
                      ", not \"%s\"\n",
                      source, f->least, f->most, value);
        return false;
    }
    *(int64_t *)field = number;
    return true;
}

static bool set_from_variable(settings *s, const flag *f) {
    char name[64];
    (void)snprintf(name, sizeof name, "PUZZLED_%s", f->name);
    for (char *c = name; *c; c++) {
        *c = (char)(*c == '-' ? '_' : toupper(*c));
    }
    const char *value = getenv(name);
    /* Kubernetes sets PUZZLED_PORT=tcp://... for a Service of this name. */
    if (f->offset == AT(port) && (!value || !*value || strstr(value, "://"))) {
        value = getenv("PORT");
        return !value || !*value || set(s, f, value, "PORT");
    }
    return !value || !*value || set(s, f, value, name);
}

static const flag *find_flag(const char *argument) {
    size_t size = strcspn(argument, "=");
    for (const flag *f = FLAGS; f < FLAGS + FLAG_COUNT; f++) {
        if (size == 2 + strlen(f->name) && strncmp(argument, "--", 2) == 0 &&
            strncmp(argument + 2, f->name, size - 2) == 0) {
            return f;
        }
    }
    return NULL;
}

/* Takes the flag at `argv`, and returns how many arguments it was made of; 0 if it is wrong. */
static int take_flag(settings *s, char **argv, bool *given) {
    const flag *f = find_flag(argv[0]);
    const char *equals = strchr(argv[0], '=');
    if (!f || (!equals && !argv[1])) {
        (void)fprintf(stderr, "puzzled: %s %s; see --help\n", argv[0],
                      f ? "needs a value" : "is not an option");
        return 0;
    }
    char source[64];
    (void)snprintf(source, sizeof source, "--%s", f->name);
    given[f - FLAGS] = true;
    return set(s, f, equals ? equals + 1 : argv[1], source) ? 1 + !equals : 0;
}

/* As the XDG Base Directory Specification has it, a relative path counts for none. */
static const char *default_store(void) {
    static char address[PATH_MAX];
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    bool has_state = state && *state == '/';
    bool has_home = home && *home == '/';
    (void)snprintf(address, sizeof address, "sqlite:%s%s/puzzled/jobs.db",
                   has_state  ? state
                   : has_home ? home
                              : "/var/lib",
                   !has_state && has_home ? "/.local/state" : "");
    return address;
}

static settings defaults(void) {
    return (settings){.host = "127.0.0.1",
                      .port = 8080,
                      .workers = usable_cpus(),
                      .queue = 64,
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
                      .cors_origin = "*",
                      .log = isatty(STDERR_FILENO) ? "text" : "json"};
}

command read_settings(int argc, char **argv, settings *s) {
    *s = defaults();
    bool given[FLAG_COUNT] = {false};
    command wanted = SERVE;
    for (int i = 1, taken = 1; i < argc; i += taken, taken = 1) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return print_help();
        }
        if (strcmp(argv[i], "--version") == 0) {
            puts("puzzled " PZ_VERSION);
            return EXIT_WELL;
        }
        if (strcmp(argv[i], "--healthcheck") == 0) {
            wanted = CHECK_HEALTH;
        } else if (!(taken = take_flag(s, argv + i, given))) {
            return EXIT_MISUSED;
        }
    }
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        if (!given[i] && !set_from_variable(s, &FLAGS[i])) {
            return EXIT_MISUSED;
        }
    }
    return wanted;
}
