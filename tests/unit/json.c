/* The code that goes round jansson, held against jansson. */
#include "api/request.h"
#include "fuzz/fuzz.h"
#include "puzzles/grid/json_matrix.h"
#include "unit.h"
#include "json/writer.h"

static const char *pick(pz_random *d, const char *const *choices, int count) {
    return choices[random_between(d, 0, count - 1)];
}

static void put_space(pz_random *d, buffer *text) {
    static const char *const spaces[] = {"", "", "", " ", " ", "\n  ", "\t\r\n"};
    put(text, pick(d, spaces, COUNT(spaces)));
}

static pz_text random_document(pz_random *d) {
    static const char *const good[] = {"0",   "1",   "9",    "7",   "10",   "99", "255",
                                       "256", "1.5", "0.25", "1e9", "2E+1", "-0", "1.0"};
    static const char *const bad[] = {"01",  "1.",   ".5",   "+1",  "-1",    "1e",
                                      "2e9", "null", "true", "nul", "\"3\"", "\"]\"",
                                      "[1]", "{}",   "",     "1 2", "-",     "1,"};
    buffer text = {.budget = budget};
    int cols = random_between(d, 1, 6);
    put(&text, "{\"id\":\"\\\"grid\\\":[[1]]\\\\\",\"grid\":[");
    for (int cell = 0, cells = cols * random_between(d, 1, 3); cell < cells; cell++) {
        put(&text, cell == 0 ? "[" : cell % cols ? "," : "] ,[");
        put_space(d, &text);
        put(&text, random_chance(d, 4) ? pick(d, bad, COUNT(bad))
                                       : pick(d, good, random_chance(d, 70) ? 6 : COUNT(good)));
        put(&text, random_chance(d, 10) ? " " : "");
    }
    put(&text, "]]}");
    return buffer_text(&text);
}

typedef struct {
    const pz_grid *grid;
    pz_report report;
    bool malformed;
} reading;

static reading read_with(pz_text text, const json_prescan *found) {
    reading r = {0};
    syntax_error error;
    const json_t *root = parse_document(budget, text, found, &error);
    if (root) {
        r.grid = found->matrix_count
                     ? scan_matrix(budget, found->matrices, &r.report, &error)
                     : convert_matrix(budget, json_object_get(root, "grid"), &r.report);
    }
    r.malformed = error.at != NULL;
    return r;
}

START_TEST(the_scanner_reads_matrices_as_jansson_does) {
    api_init();
    pz_random d = {12};
    int scanned = 0;
    for (int round = 0; round < 20000 * rounds(); round++) {
        renew_budget();
        pz_text text = random_document(&d);
        json_prescan found;
        REQUIRE(prescan_json(budget, text, &found), "not skimmed");
        reading quick = read_with(text, &found);
        reading slow = read_with(text, &(json_prescan){0});
        bool agree =
            slow.grid ? same_grid(quick.grid, slow.grid)
            : slow.malformed
                ? !quick.grid && (quick.malformed || found.matrices->cols == 0)
                : !quick.malformed && quick.report.errors.count == slow.report.errors.count;
        REQUIRE(agree, "%.*s", (int)text.size, text.bytes);
        scanned += found.matrix_count == 1 && quick.grid;
    }
    ck_assert_int_gt(scanned, 10000);
}
END_TEST

/* jansson would corrupt the heap if it got memory again after a refusal. */
START_TEST(a_parse_survives_running_out_at_any_point) {
    api_init();
    pz_budget *own = pz_budget_new();
    buffer text = {.budget = own};
    put(&text, "[");
    for (int i = 0; i < 30; i++) {
        put_format(&text, "{\"a\":\"%0*d\",\"b\":[1,2.5,{}]},", i * 70, i);
    }
    put(&text, "0]");
    const json_t *root = NULL;
    for (size_t limit = 0; !root; limit += 100) {
        renew_budget();
        pz_budget_limit_memory(budget, limit);
        syntax_error error;
        root = parse_document(budget, buffer_text(&text), &(json_prescan){0}, &error);
        REQUIRE(!error.at, "running out was taken for a syntax error at %zu bytes", limit);
    }
    ck_assert_uint_eq(json_array_size(root), 31);
    pz_budget_free(own);
}
END_TEST

START_TEST(any_bytes_are_written_as_a_valid_string) {
    api_init();
    pz_random d = {13};
    for (int round = 0; round < 5000 * rounds(); round++) {
        renew_budget();
        char bytes[6];
        bool ascii = true;
        for (int i = 0; i < COUNT(bytes); i++) {
            bytes[i] = (char)random_between(&d, 1, round % 2 ? 127 : 255);
            ascii = ascii && !(bytes[i] & 0x80);
        }
        buffer out = {.budget = budget};
        json_add_text(&out, NULL, (pz_text){bytes, sizeof bytes});
        const json_t *read =
            parse_document(budget, buffer_text(&out), &(json_prescan){0}, &(syntax_error){0});
        REQUIRE(json_is_string(read) &&
                    (!ascii || memcmp(json_string_value(read), bytes, sizeof bytes) == 0),
                "round %d", round);
    }
}
END_TEST

START_TEST(numbers_are_written_plainly) {
    buffer out = {.budget = budget};
    json_add_number(&out, NULL, 1.1);
    json_add_number(&out, NULL, 5e15);
    json_add_int(&out, NULL, INT64_MIN);
    json_add_fixed(&out, NULL, 20, 1);
    json_add_fixed(&out, NULL, 4, 3);
    json_add_cells(&out, "path", (pz_pos[]){{0, 10}, {-1, 4095}}, 2);
    ck_assert_str_eq(
        buffer_string(&out),
        "1.1,5000000000000000,-9223372036854775808,2.0,0.004,\"path\":[[0,10],[-1,4095]]");
}
END_TEST

void add_json_tests(TCase *tests) {
    tcase_add_test(tests, the_scanner_reads_matrices_as_jansson_does);
    tcase_add_test(tests, a_parse_survives_running_out_at_any_point);
    tcase_add_test(tests, any_bytes_are_written_as_a_valid_string);
    tcase_add_test(tests, numbers_are_written_plainly);
}
