/* Preloaded into the server, this makes its allocations fail on demand. A test steers it through
 * the file that FAILING_MALLOC names, which both map into memory. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    _Atomic int64_t calls; /* so far */
    _Atomic int64_t first_to_fail, last_to_fail;
    _Atomic int64_t live_blocks;
} controls;

static controls idle;
static controls *shared = &idle;

__attribute__((constructor)) static void map_controls(void) {
    const char *path = getenv("FAILING_MALLOC");
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED) {
        abort();
    }
    close(file);
}

/* Another model would call into the sanitizer before that is ready. */
static _Thread_local bool is_spared __attribute__((tls_model("initial-exec")));

static bool fails(void) {
    if (is_spared) {
        return false;
    }
    int64_t call = ++shared->calls;
    bool chosen = call >= shared->first_to_fail && call <= shared->last_to_fail;
    errno = chosen ? ENOMEM : errno;
    return chosen;
}

static void *counted(void *block) {
    shared->live_blocks += block != NULL;
    return block;
}

/* The next in line, which may be a sanitizer's. */
static struct {
    void *(*malloc)(size_t size);
    void *(*calloc)(size_t count, size_t size);
    void *(*realloc)(void *block, size_t size);
    void (*free)(void *block);
} real;

/* All at the first call, as a later dlsym may itself free something. */
static void find_real(void) {
    if (!real.malloc) {
        real.free = (__typeof__(real.free))dlsym(RTLD_NEXT, "free");
        real.realloc = (__typeof__(real.realloc))dlsym(RTLD_NEXT, "realloc");
        real.calloc = (__typeof__(real.calloc))dlsym(RTLD_NEXT, "calloc");
        real.malloc = (__typeof__(real.malloc))dlsym(RTLD_NEXT, "malloc");
    }
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */
/* The sanitizers call it as a thread starts, and abort if it fails. */
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    is_spared = true;
    int error = ((__typeof__(&pthread_getattr_np))dlsym(RTLD_NEXT, __func__))(thread, attributes);
    is_spared = false;
    return error;
}

void *malloc(size_t size) {
    find_real();
    return fails() ? NULL : counted(real.malloc(size));
}

void *calloc(size_t count, size_t size) {
    find_real();
    return fails() ? NULL : counted(real.calloc(count, size));
}

void *realloc(void *block, size_t size) {
    find_real();
    if (fails()) {
        return NULL;
    }
    return block ? real.realloc(block, size) : counted(real.realloc(NULL, size));
}

void free(void *block) {
    find_real();
    shared->live_blocks -= block != NULL;
    real.free(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
