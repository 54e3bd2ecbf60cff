/* Whole requests, as exchange.h writes them. A form feed parts one from the next, so that a later
 * one can use a map that an earlier one prepared. */
#include <expat.h>
#include <png.h>

#include "api/service_state.h"
#include "core/budget_internal.h"
#include "fuzz/exchange.h"
#include "fuzz/fuzz.h"

enum { MOST_REQUESTS = 4, MAX_TIME_MS = 30, MEMORY = 64 << 20 };

static bool has_text(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static void check_problem(const json_t *problem) {
    json_int_t status = json_integer_value(json_object_get(problem, "status"));
    EXPECT((status >= 400 && status < 500) || has_text(problem, "code", "overloaded"));
    EXPECT(json_string_length(json_object_get(problem, "code")) > 0);
    EXPECT(json_string_length(json_object_get(problem, "detail")) > 0);
}

static void check_outcome(const json_t *outcome) {
    const json_t *cost = json_object_get(outcome, "cost");
    double bound = json_number_value(json_object_get(outcome, "lower_bound"));
    bool is_optimal = json_is_true(json_object_get(outcome, "optimal"));
    if (has_text(outcome, "status", "solved")) {
        EXPECT(json_is_number(cost) && bound >= 0 && bound <= json_number_value(cost));
        EXPECT(!is_optimal || bound == json_number_value(cost));
    } else if (has_text(outcome, "status", "unsolvable")) {
        EXPECT(json_number_value(cost) == -1 && json_object_get(outcome, "reason"));
    } else {
        EXPECT(has_text(outcome, "status", "unknown") && json_is_null(cost) && !is_optimal);
        EXPECT(json_object_get(outcome, "stopped_by"));
    }
}

static void check_item(const json_t *item) {
    const json_t *error = json_object_get(item, "error");
    error ? check_problem(error) : check_outcome(item);
}

static void check_document(const json_t *root) {
    EXPECT(json_is_object(root));
    const json_t *results = json_object_get(root, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        check_item(json_array_get(results, i));
    }
    if (json_object_get(root, "status")) {
        check_outcome(root);
    }
    const json_t *valid = json_object_get(root, "valid");
    EXPECT(!valid || json_is_true(valid) == !json_array_size(json_object_get(root, "errors")));
}

static void check_lines(pz_budget *budget, pz_text rest) {
    while (rest.size > 0) {
        const char *end = memchr(rest.bytes, '\n', rest.size);
        EXPECT(end);
        size_t size = (size_t)(end + 1 - rest.bytes);
        const json_t *item = parse_plainly(budget, (pz_text){rest.bytes, size});
        EXPECT(json_is_integer(json_object_get(item, "item")));
        check_item(item);
        rest = (pz_text){end + 1, rest.size - size};
    }
}

static bool is_well_formed_xml(pz_text text) {
    XML_Parser parser = XML_ParserCreate("UTF-8");
    bool parsed = XML_Parse(parser, text.bytes, (int)text.size, true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    return parsed;
}

static bool is_whole_png(pz_budget *budget, pz_text file) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file.bytes, file.size)) {
        return false;
    }
    void *pixels = pz_budget_resize(budget, NULL, (size_t)PNG_IMAGE_SIZE(image));
    bool is_whole = pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    png_image_free(&image);
    return is_whole;
}

static void check_reply(pz_budget *budget, const test_reply *reply) {
    if (reply->status >= 400) {
        const json_t *problem = parse_plainly(budget, reply->body);
        EXPECT(json_integer_value(json_object_get(problem, "status")) == reply->status);
        check_problem(problem);
    } else if (!reply->content_type) {
        EXPECT(reply->body.size == 0 && (reply->status == 0 || reply->status == 204));
    } else if (strcmp(reply->content_type, JSON_TYPE) == 0) {
        check_document(parse_plainly(budget, reply->body));
    } else if (strcmp(reply->content_type, NDJSON_TYPE) == 0) {
        check_lines(budget, reply->body);
    } else if (strcmp(reply->content_type, TEXT_TYPE) == 0) {
        EXPECT(is_valid_utf8(reply->body));
    } else if (strcmp(reply->content_type, PNG_TYPE) == 0) {
        EXPECT(is_whole_png(budget, reply->body));
    } else {
        EXPECT(is_well_formed_xml(reply->body));
    }
}

/* A budget is refused the pool's last eighth, so this fits only if all the rest was given back. */
static bool is_all_free(pz_memory_pool *memory) {
    pz_budget *probe = pz_budget_new();
    pz_budget_draw_on(probe, memory);
    bool fits = pz_charge(probe, MEMORY - MEMORY / 8);
    pz_budget_free(probe);
    return fits;
}

void check_requests(pz_budget *budget, pz_text input) {
    pz_memory_pool *memory = pz_memory_pool_new(MEMORY);
    api_service service = {
        .max_time_ms = MAX_TIME_MS, .puzzle_cache_bytes = MEMORY / 64, .memory = memory};
    EXPECT(api_service_start(&service));
    for (int sent = 0; sent < MOST_REQUESTS && input.size > 0; sent++) {
        const char *end = memchr(input.bytes, '\f', input.size);
        size_t size = end ? (size_t)(end - input.bytes) : input.size;
        test_reply reply = send_request(budget, &service, memory, (pz_text){input.bytes, size});
        check_reply(budget, &reply);
        input = end ? (pz_text){end + 1, input.size - size - 1} : (pz_text){0};
    }
    api_service_stop(&service);
    EXPECT(is_all_free(memory));
    pz_memory_pool_free(memory);
}
