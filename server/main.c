/* The entry point of the server, `puzzled`: it reads the settings and the secrets, opens the
 * listening socket, and hands over to the event loop in http/serve.c. */
#include <signal.h>
#include <stdio.h>

#include "app/sockets.h"
#include "base/allocator.h"
#include "http/serve.h"
#include "store/store.h"

enum { SUCCESS = 0, FAILURE = 1, USAGE_ERROR = 2 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* SQLite would take these for something other than a path, such as a database that is lost when it
 * is closed. */
static bool names_no_file(const char *address) {
    return starts_with(address, "sqlite::memory:") || starts_with(address, "sqlite:file:");
}

static const char *advice_on(const char *address) {
    if (names_no_file(address)) {
        return "; sqlite::memory: and SQLite's file: URIs are no file names: give a file's path, "
               "or use off to keep no jobs";
    }
    if (starts_with(address, "rediss:")) {
        return "; for TLS, use a tunnel as in the stunnel example in docs/stores.md";
    }
    bool is_sentinel = memmem(address, strcspn(address, ":"), "sentinel", strlen("sentinel"));
    return is_sentinel
               ? "; Redis Sentinel is not supported: give an address that leads to the primary"
               : "";
}

/* The message does not repeat the address, since that may hold a password. */
static bool check_store_address(const char *address) {
    if (is_store_address(address) && !names_no_file(address)) {
        return true;
    }
    (void)fprintf(stderr,
                  "puzzled: --store (PUZZLED_STORE) must be sqlite:PATH, "
                  "redis://[USER[:PASSWORD]@]HOST[:PORT][/DATABASE] or off%s\n",
                  advice_on(address));
    return false;
}

static int run_server(settings *s) {
    allocator_init();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    secrets from_files = {0};
    int exit_code = USAGE_ERROR;
    if (check_store_address(s->store) && read_secrets(s, &from_files)) {
        int listener = open_listener(s);
        exit_code = listener >= 0 && serve(s, &from_files, listener) ? SUCCESS : FAILURE;
    }
    free_secrets(&from_files);
    return exit_code;
}

static int back_up(const settings *s) {
    char why[STORE_REASON_SIZE];
    if (!check_store_address(s->store)) {
        return USAGE_ERROR;
    }
    if (!store_backup(s->store, s->backup_file, why)) {
        (void)fprintf(stderr, "puzzled: can't back up the store to %s: %s\n", s->backup_file, why);
        return FAILURE;
    }
    return SUCCESS;
}

int main(int argc, char **argv) {
    settings s;
    switch (read_settings(argc, argv, &s)) {
    case SERVE:
        return run_server(&s);
    case CHECK_HEALTH:
        return check_health(&s) ? SUCCESS : FAILURE;
    case BACK_UP:
        return back_up(&s);
    case EXIT_WITH_SUCCESS:
        return SUCCESS;
    default:
        return USAGE_ERROR;
    }
}
