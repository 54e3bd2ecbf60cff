#include <signal.h>
#include <stdio.h>

#include "app/sockets.h"
#include "http/serve.h"
#include "work/allocator.h"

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
        break;
    }
    allocator_init();
    (void)signal(SIGPIPE, SIG_IGN);
    int listener = open_listener(&s);
    return listener >= 0 && serve(&s, listener) ? 0 : 1;
}
