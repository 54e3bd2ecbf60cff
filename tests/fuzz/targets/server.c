/* Fuzzes the server's small parsers: request headers, a Redis URL, a file of keys, and a stored
 * request's head. */
#include "api/batch/batch_formats.h"
#include "api/puzzle.h"
#include "app/api_keys.h"
#include "fuzz/fuzz.h"
#include "http/negotiation.h"
#include "jobs/records/request_head.h"
#include "store/redis/address.h"

static void check_headers(const char *value) {
    for (size_t i = 0; PUZZLES[i]; i++) {
        api_route solve = {.operation = &SOLVE, .puzzle = PUZZLES[i]};
        api_route batch = {.operation = &BATCH, .puzzle = PUZZLES[i]};
        EXPECT(content_type_of(&solve, format_for(value, &solve)));
        reply_format format = format_for(value, &batch);
        EXPECT(content_type_of(&batch, format));
        EXPECT(format != REPLY_NDJSON || strcasestr(value, NDJSON_TYPE));
        EXPECT(format != REPLY_CSV || strcasestr(value, "text/csv"));
    }
    EXPECT(!accepts_gzip(value) || strcasestr(value, "gzip") || strchr(value, '*'));
    EXPECT(!prefers_async(value) || strcasestr(value, "respond-async"));
    EXPECT(!forbids_cached_reply(value) || strcasestr(value, "no-"));
    EXPECT(content_coding_of(value) != CODING_GZIP || strcasestr(value, "gzip"));
}

static void put_escaped(buffer *out, const char *text) {
    for (; *text; text++) {
        put_format(out, "%%%02x", (unsigned char)*text);
    }
}

/* Written out again, it is the same address. */
static void check_address(pz_budget *budget, const char *url) {
    redis_address first;
    redis_address again;
    if (!read_redis_address(url, &first)) {
        return;
    }
    buffer out = {.budget = budget};
    put(&out, "redis://");
    put_escaped(&out, first.user);
    put_char(&out, ':');
    put_escaped(&out, first.password);
    put_char(&out, '@');
    put_escaped(&out, first.host);
    put_format(&out, ":%d/%d", first.port, first.database);
    EXPECT(read_redis_address(buffer_string(&out), &again));
    EXPECT(strcmp(first.user, again.user) == 0 && strcmp(first.password, again.password) == 0);
    EXPECT(strcmp(first.host, again.host) == 0 && first.port == again.port &&
           first.database == again.database);
}

/* The first word of a good file is one of its keys, unless it starts a comment. Every name can
 * stand in a metric's label as it is. */
static void check_keys(pz_budget *budget, char *text) {
    char fault[KEY_FAULT_SIZE] = "";
    api_keys keys;
    const char *first_word = text + strspn(text, " \t\r\n"); /* the parser puts a NUL after it */
    bool is_good = parse_api_keys(budget, text, &keys, fault);
    EXPECT(is_good == !*fault);
    if (!is_good) {
        return;
    }
    EXPECT((find_api_key(&keys, first_word) != NULL) == (*first_word != '#'));
    EXPECT(!find_api_key(&keys, ""));
    for (size_t i = 0; i < keys.count; i++) {
        const char *label = key_label(keys.keys[i].client);
        EXPECT(*label && !strpbrk(label, "#\"\\\n "));
    }
}

static void check_head(pz_budget *budget, pz_text head) {
    api_request first = {0};
    api_request again = {0};
    api_reply failure = {.body = {.budget = budget}};
    if (!read_request_head(budget, head, &first, &failure)) {
        EXPECT(failure.status >= 400);
        return;
    }
    buffer out = {.budget = budget};
    write_request_head(&out, &first);
    EXPECT(read_request_head(budget, buffer_text(&out), &again, &failure));
    EXPECT(first.route.operation == again.route.operation && first.body_type == again.body_type &&
           first.query_count == again.query_count);
    for (size_t i = 0; i < first.query_count; i++) {
        EXPECT(strcmp(first.query[i].value, again.query[i].value) == 0);
    }
}

void check_server_texts(pz_budget *budget, pz_text input) {
    buffer copy = {.budget = budget};
    put_bytes(&copy, input.bytes, input.size);
    EXPECT(buffer_string(&copy));
    buffer_resize(&copy, copy.size + 1); /* so that a read past the end is seen */
    check_headers(copy.bytes);
    check_address(budget, copy.bytes);
    check_keys(budget, copy.bytes);
    check_head(budget, input);
}
