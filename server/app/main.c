#include <malloc.h>
#include <signal.h>
#include <stdio.h>

#include "app/sockets.h"
#include "http/serve.h"

/* Left to itself, glibc raises its threshold for mapping blocks up to 32 MB, and then keeps what
 * searches have freed: resident memory would outgrow the pool. */
static void tune_allocator(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    mallopt(M_ARENA_MAX, 4);
#endif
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
        break;
    }
    tune_allocator();
    (void)signal(SIGPIPE, SIG_IGN);
    int listener = open_listener(&s);
    return listener >= 0 && serve(&s, listener) ? 0 : 1;
}
