/* Tests the JSON code that bypasses jansson, by comparing it with jansson. */
#include <math.h>

#include "fuzz/fuzz.h"
#include "puzzled/text.h"
#include "unit.h"
#include "json/document.h"
#include "json/writer.h"

static const char *pick(pz_random *random, const char *const *choices, int count) {
    return choices[random_between(random, 0, count - 1)];
}

static void put_space(pz_random *random, buffer *text) {
    static const char *const spaces[] = {"", "", "", " ", " ", "\n  ", "\t\r\n"};
    put(text, pick(random, spaces, COUNT(spaces)));
}

/* Half the matrices are long rows of plain numbers, which the vectorised checks see. */
static void put_random_matrix(pz_random *random, buffer *text) {
    static const char *const good[] = {
        "0",     "1",       "9",      "7",       "10",        "99",  "255",  "256", "1.5", "0.25",
        "10.07", "999.125", "1234.5", "0.00001", "3.1415926", "1e9", "2E+1", "-0",  "1.0"};
    static const char *const bad[] = {
        "01",    "1.",    ".5",     "+1",      "-1",   "1e",   "2e9", "null", "true", "nul",
        "\"3\"", "\"]\"", "[1]",    "{}",      "",     "1 2",  "-",   "1,",   "00",   "false",
        "NaN",   "1.2.3", "1.25.3", "1.234.5", "1..2", "00.5", "]",   " "};
    bool is_compact = random_chance(random, 50);
    int kinds = !is_compact                 ? COUNT(good)
                : random_chance(random, 50) ? 8
                                            : random_between(random, 9, 15);
    const char *comma = random_chance(random, 50) ? "," : ", ";
    int cols = random_between(random, 1, is_compact ? 30 : 6);
    int cells = cols * random_between(random, 1, 3);
    int bad_cell = random_chance(random, 25) ? random_between(random, 0, cells - 1) : -1;
    put(text, "[[");
    for (int cell = 0; cell < cells; cell++) {
        if (cell > 0) {
            put(text, cell % cols ? comma : "] ,[");
        }
        if (!is_compact) {
            put_space(random, text);
        }
        put(text, cell == bad_cell ? pick(random, bad, COUNT(bad)) : pick(random, good, kinds));
        put(text, !is_compact && random_chance(random, 10) ? " " : "");
    }
    put(text, "]]");
}

static pz_text random_document(pz_random *random) {
    static const char *const item_keys[] = {"items", "it\\u0065ms", "\\u0069tem\\u0073", "item"};
    static const char *const grid_keys[] = {"grid", "gr\\u0069d", "grid", "gr\\u0049d"};
    static const char *const ids[] = {"7", "-1.50", "1e3",   "123456789012345678",        "null",
                                      "0", "07",    "1.5.3", "\"\\\"grid\\\":[[1]]\\\\\""};
    buffer text = {.budget = budget};
    bool is_array = random_chance(random, 20);
    put_format(&text, is_array ? "[" : "{\"%s\": [", pick(random, item_keys, COUNT(item_keys)));
    for (int left = random_between(random, 0, 2); left > 0; left--) {
        put_format(&text, "{\"%s\":%s,\"%s\":", random_chance(random, 80) ? "id" : "\\u0069d",
                   pick(random, ids, COUNT(ids)), pick(random, grid_keys, COUNT(grid_keys)));
        put_random_matrix(random, &text);
        put(&text, left > 1 || is_array ? "}," : "}");
    }
    if (!is_array) {
        put_format(&text, "],\"%s\":", pick(random, grid_keys, COUNT(grid_keys)));
    }
    put_random_matrix(random, &text);
    put(&text, is_array ? "]" : "}");
    return buffer_text(&text);
}

START_TEST(the_prescan_and_the_matrix_reader_agree_with_jansson) {
    init_json_parser();
    pz_random random = {12};
    size_t matrices = 0;
    int faults = 0;
    for (int round = 0; round < 5000 * rounds(); round++) {
        renew_budget();
        pz_text text = random_document(&random);
        if (random_chance(&random, 5)) {
            text.size = (size_t)random_between(&random, 0, (int)text.size);
        }
        check_json(budget, text);
        json_prescan found;
        REQUIRE(prescan_json(budget, text, "grid", &found), "the scan was stopped");
        matrices += found.matrix_count;
        faults += found.fault.at != NULL;
    }
    ck_assert_uint_gt(matrices, 3000);
    ck_assert_int_gt(faults, 500);
}
END_TEST

static void put_random_string(pz_random *random, buffer *text) {
    static const char *const parts[] = {"\\n",  "\\n",      ":",  "\\\\n",
                                        "\\\"", "\xC3\xA9", "\t", "\xFF"};
    put_char(text, '"');
    for (int left = random_between(random, 0, 3); left > 0; left--) {
        put_format(text, "%0*d", random_between(random, 1, 100), random_between(random, 0, 999));
        put(text, pick(random, parts, random_chance(random, 90) ? 3 : COUNT(parts)));
    }
    put_char(text, '"');
}

/* NOLINTNEXTLINE(misc-no-recursion): its depth is limited */
static void put_strings(pz_random *random, buffer *text, int depth) {
    if (depth == 0 || random_chance(random, 30)) {
        put_random_string(random, text);
        return;
    }
    bool is_object = random_chance(random, 50);
    put(text, is_object ? "{" : "[");
    for (int left = random_between(random, 0, 3); left > 0; left--) {
        if (is_object) {
            put_random_string(random, text);
            put_space(random, text);
            put_char(text, ':');
        }
        put_strings(random, text, depth - 1);
        put_space(random, text);
        put(text, left > 1 && random_chance(random, 95) ? "," : "");
    }
    put(text, is_object ? "}" : "]");
}

START_TEST(long_strings_and_errors_near_them_agree_with_jansson) {
    init_json_parser();
    pz_random random = {14};
    size_t hidden = 0;
    for (int round = 0; round < 3000 * rounds(); round++) {
        renew_budget();
        buffer text = {.budget = budget};
        put_strings(&random, &text, 3);
        json_prescan found;
        syntax_error error;
        syntax_error expected;
        REQUIRE(prescan_json(budget, buffer_text(&text), NULL, &found), "the scan was stopped");
        const json_t *quick = parse_document(budget, buffer_text(&text), &found, &error);
        const json_t *slow =
            parse_document(budget, buffer_text(&text), &(json_prescan){0}, &expected);
        REQUIRE(slow ? json_equal(quick, slow)
                     : error.at == expected.at && strcmp(error.message, expected.message) == 0,
                "round %d: %s", round, buffer_string(&text));
        hidden += slow ? found.string_count : 0;
    }
    ck_assert_uint_gt(hidden, 1000);
}
END_TEST

START_TEST(the_first_syntax_error_is_placed_in_the_original_text) {
    /* In each text the error is at the x. */
    static const char *const texts[] = {
        "{\"items\":[{\"id\":1,\"grid\":[[1,2]]},{\"id\":12345678901234567890123},x]}",
        "{\"items\":[{\"id\":1,\"grid\":[[1,2]]},{\"grid\":[[1,x]]}],!}",
        "{\"a\":x,\"grid\":[[1,!]]}", "[[1,2],[3x]]"};
    init_json_parser();
    for (int i = 0; i < COUNT(texts); i++) {
        json_prescan found;
        syntax_error error;
        REQUIRE(prescan_json(budget, pz_text_of(texts[i]), "grid", &found), "stopped");
        REQUIRE(!parse_document(budget, pz_text_of(texts[i]), &found, &error), "%s", texts[i]);
        ck_assert_str_eq(error.at, strchr(texts[i], 'x'));
    }
}
END_TEST

/* jansson would corrupt the heap if it got memory again after a refusal. */
START_TEST(a_parse_survives_running_out_at_any_point) {
    init_json_parser();
    pz_budget *own = pz_budget_new();
    buffer text = {.budget = own};
    put(&text, "[");
    for (int i = 0; i < 30; i++) {
        put_format(&text, "{\"a\":\"%0*d\",\"b\":[1,2.5,{}]},", i * 70, i);
    }
    put(&text, "0]");
    const json_t *root = NULL;
    json_prescan found;
    ck_assert(prescan_json(own, buffer_text(&text), NULL, &found));
    found.string_count = _i ? found.string_count : 0;
    for (size_t limit = 0; !root; limit += 100) {
        renew_budget();
        pz_budget_limit_memory(budget, limit);
        syntax_error error;
        root = parse_document(budget, buffer_text(&text), &found, &error);
        REQUIRE(!error.at, "running out was taken for a syntax error at %zu bytes", limit);
    }
    ck_assert_uint_eq(json_array_size(root), 31);
    pz_budget_free(own);
}
END_TEST

START_TEST(any_bytes_are_written_as_a_valid_string) {
    init_json_parser();
    pz_random random = {13};
    for (int round = 0; round < 5000 * rounds(); round++) {
        renew_budget();
        char bytes[6];
        bool ascii = true;
        for (int i = 0; i < COUNT(bytes); i++) {
            bytes[i] = (char)random_between(&random, 1, round % 2 ? 127 : 255);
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

START_TEST(numbers_are_written_as_printf_does) {
    pz_random random = {15};
    for (int round = 0; round < 30000 * rounds(); round++) {
        double digits = random_between(&random, 0, 1 << random_between(&random, 0, 30));
        double power = pow(10, random_between(&random, -9, 8));
        const double values[] = {digits * power, -digits, nextafter(power, 0),
                                 power * M_SQRT2 * digits,
                                 ldexp(digits, -random_between(&random, 0, 20))};
        double value = values[round % COUNT(values)];
        char expected[32];
        (void)snprintf(expected, sizeof expected, value == rint(value) ? "%.0f" : "%.15g",
                       value + 0);
        buffer out = {.budget = budget};
        json_add_numbers(&out, &value, 1);
        REQUIRE(strcmp(buffer_string(&out), expected) == 0, "%s, not %s", out.bytes, expected);
        buffer_clear(&out);
    }
}
END_TEST

void add_json_tests(TCase *tests) {
    tcase_add_test(tests, the_prescan_and_the_matrix_reader_agree_with_jansson);
    tcase_add_test(tests, the_first_syntax_error_is_placed_in_the_original_text);
    tcase_add_test(tests, long_strings_and_errors_near_them_agree_with_jansson);
    tcase_add_loop_test(tests, a_parse_survives_running_out_at_any_point, 0, 2);
    tcase_add_test(tests, any_bytes_are_written_as_a_valid_string);
    tcase_add_test(tests, numbers_are_written_plainly);
    tcase_add_test(tests, numbers_are_written_as_printf_does);
}
