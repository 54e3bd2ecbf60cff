/* What libFuzzer calls. It passes over arguments that start with two dashes, so --target=NAME can
 * pick the target. */
#include <stdio.h>
#include <stdlib.h>

#include "api/request.h"
#include "fuzz/fuzz.h"

#define TARGET_FLAG "--target="

static const fuzz_target *target;

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    for (int i = 1; i < *count; i++) {
        if (strncmp((*arguments)[i], TARGET_FLAG, strlen(TARGET_FLAG)) == 0) {
            target = find_fuzz_target((*arguments)[i] + strlen(TARGET_FLAG));
        }
    }
    if (!target) {
        (void)fputs("Name a folder of tests/fuzz/corpus with " TARGET_FLAG "NAME.\n", stderr);
        exit(EXIT_FAILURE);
    }
    api_init();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    run_fuzz_target(target, (pz_text){(const char *)bytes, size});
    return 0;
}
