/* The fuzz targets, on their seeds and on every input that has ever broken one. */
#include <libgen.h>

#include "api/request.h"
#include "files.h"
#include "fuzz/fuzz.h"
#include "unit.h"

static glob_t inputs;

START_TEST(a_kept_input_breaks_no_property) {
    api_init();
    char *path = inputs.gl_pathv[_i];
    pz_text input = read_file(budget, path);
    const fuzz_target *target = find_fuzz_target(basename(dirname(path)));
    ck_assert_ptr_nonnull(target);
    run_fuzz_target(target, input);
}
END_TEST

void add_corpus_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_kept_input_breaks_no_property, 0, list_corpus("*/*", &inputs));
}
