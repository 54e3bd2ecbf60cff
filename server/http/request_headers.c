/* Matches each header line against a table of the names that matter. */
#include "http/request_headers.h"

#include <strings.h>

#include "base/buffer.h"

/* What libmicrohttpd allocates for each header, cookie and query parameter. */
enum { BYTES_PER_ENTRY = 64 };

#define NAMED(name, member) name, sizeof(name) - 1, offsetof(request_headers, member)

static const struct {
    const char *name;
    size_t name_size, offset;
    bool is_list;
} KNOWN_HEADERS[] = {
    {NAMED("Accept", accept), true},
    {NAMED("Accept-Encoding", accept_encoding), true},
    {NAMED("Authorization", authorization), false},
    {NAMED("Cache-Control", cache_control), true},
    {NAMED("Content-Encoding", content_encoding), true},
    {NAMED("Content-Length", content_length), true}, /* so that a second one is noticed */
    {NAMED("Content-Type", content_type), false},
    {NAMED("Cookie", cookie), false},
    {NAMED("Expect", expect), false},
    {NAMED("Host", host), true}, /* so that a second one is noticed */
    {NAMED("Idempotency-Key", idempotency_key), false},
    {NAMED("Last-Event-ID", last_event_id), false},
    {NAMED("Origin", origin), false},
    {NAMED("Prefer", prefer), true},
    {NAMED("Referer", referer), false},
    {NAMED("Sec-Fetch-Mode", fetch_mode), false},
    {NAMED("Sec-Fetch-Site", fetch_site), false},
    {NAMED("Transfer-Encoding", transfer_encoding), true},
    {NAMED("X-Forwarded-Host", forwarded_host), false},
    {NAMED("X-Request-Id", request_id), false},
};
enum { KNOWN_COUNT = sizeof KNOWN_HEADERS / sizeof *KNOWN_HEADERS };

typedef struct {
    request_headers found;
    pz_budget *budget;
    char *joined[KNOWN_COUNT]; /* the value of a header that had several lines; else NULL */
} collector;

static const char *join_lines(collector *c, size_t known, const char *so_far, const char *more) {
    buffer list = {.budget = c->budget};
    put(&list, so_far);
    put(&list, ", ");
    put(&list, more);
    if (!buffer_string(&list)) {
        c->found.is_incomplete = true;
        return so_far;
    }
    pz_budget_release(c->budget, c->joined[known]);
    c->joined[known] = list.bytes;
    return list.bytes;
}

static enum MHD_Result collect_header(void *self, enum MHD_ValueKind kind, const char *name,
                                      size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    (void)value_size;
    collector *c = self;
    for (size_t i = 0; i < KNOWN_COUNT; i++) {
        if (name_size != KNOWN_HEADERS[i].name_size ||
            strcasecmp(name, KNOWN_HEADERS[i].name) != 0) {
            continue;
        }
        const char **member = (const char **)(void *)((char *)&c->found + KNOWN_HEADERS[i].offset);
        if (!*member) {
            *member = value;
        } else if (KNOWN_HEADERS[i].is_list) {
            *member = join_lines(c, i, *member, value);
        }
        break;
    }
    return MHD_YES;
}

/* libmicrohttpd 0.9.75 lets these through, and a proxy might read them otherwise than it does. */
static bool has_ambiguous_length(const request_headers *h) {
    if (h->transfer_encoding) {
        return h->content_length || strcasecmp(h->transfer_encoding, "chunked") != 0;
    }
    return h->content_length && strchr(h->content_length, ',');
}

/* libmicrohttpd keeps the text as it came, an entry for each value, and a copy of the cookies. */
static size_t memory_taken(struct MHD_Connection *connection, const char *cookie) {
    const union MHD_ConnectionInfo *head =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    int entries = MHD_get_connection_values(
        connection, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND, NULL, NULL);
    return (head ? head->header_size : 0) + (size_t)entries * BYTES_PER_ENTRY +
           (cookie ? strlen(cookie) : 0);
}

request_headers read_request_headers(struct MHD_Connection *connection, pz_budget *budget) {
    collector c = {.budget = budget};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, collect_header, &c);
    c.found.has_ambiguous_length = has_ambiguous_length(&c.found);
    c.found.memory_taken = memory_taken(connection, c.found.cookie);
    return c.found;
}
