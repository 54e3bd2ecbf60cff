#include <signal.h>
#include <stdio.h>

#include "app/sockets.h"
#include "base/allocator.h"
#include "http/serve.h"
#include "store/store.h"

/* The address is not repeated, since it may hold a password. */
static bool check_store(const char *address) {
    if (!is_store_address(address)) {
        (void)fprintf(stderr,
                      "puzzled: --store (PUZZLED_STORE) must be sqlite:PATH, "
                      "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE] or off%s\n",
                      strncmp(address, "rediss:", strlen("rediss:")) == 0
                          ? "; for TLS, put a proxy such as stunnel between"
                          : "");
    }
    return is_store_address(address);
}

static int run_server(settings *s) {
    pz_budget *budget = pz_budget_new();
    secrets hidden;
    int code = budget && check_store(s->store) && read_secrets(budget, s, &hidden) ? 0 : 2;
    if (code == 0) {
        (void)signal(SIGPIPE, SIG_IGN);
        (void)signal(SIGXFSZ, SIG_IGN);
        int listener = open_listener(s);
        code = listener >= 0 && serve(s, &hidden, listener) ? 0 : 1;
    }
    pz_budget_free(budget);
    return code;
}

int main(int argc, char **argv) {
    settings s;
    switch (read_settings(argc, argv, &s)) {
    case EXIT_WELL:
        return 0;
    case EXIT_MISUSED:
        return 2;
    case CHECK_HEALTH:
        return check_health(&s) ? 0 : 1;
    default:
        allocator_init();
        return run_server(&s);
    }
}
