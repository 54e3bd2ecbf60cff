#include "jobs/request_head.h"

#include "api/puzzle.h"
#include "api/routes.h"

/* In the order of body_type. */
static const char *const BODY_TYPES[] = {"other", "json", "form"};

static void put_word(buffer *out, const char *word) {
    put_bytes(out, word, strlen(word) + 1);
}

void write_order_head(buffer *out, const api_request *request) {
    put_format(out, "/v1/%s/", request->route.puzzle->name);
    put_word(out, request->route.operation->name);
    put_word(out, BODY_TYPES[request->body_type]);
    for (size_t i = 0; i < request->query_count; i++) {
        put_word(out, request->query[i].name);
        put_word(out, request->query[i].value);
    }
}

static const char *take_word(pz_text *head) {
    const char *word = head->bytes;
    const char *end = memchr(word, '\0', head->size);
    size_t size = end ? (size_t)(end + 1 - word) : head->size;
    *head = (pz_text){word + size, head->size - size};
    return end ? word : "";
}

bool read_order_head(pz_budget *budget, pz_text head, api_request *request, api_reply *failure) {
    const char *path = take_word(&head);
    const char *type = take_word(&head);
    for (body_type each = SENT_AS_OTHER; each <= SENT_AS_FORM; each++) {
        request->body_type = strcmp(type, BODY_TYPES[each]) == 0 ? each : request->body_type;
    }
    buffer options = {.budget = budget};
    for (; head.size > 0; request->query_count++) {
        query_option option = {.name = take_word(&head)};
        option.value = take_word(&head);
        put_bytes(&options, (const char *)&option, sizeof option);
    }
    request->query = (const query_option *)(void *)options.bytes;
    if (options.failed) {
        reply_with_problem(failure, &OUT_OF_MEMORY);
    } else if (!api_find_route("POST", path, &request->route, failure) ||
               !request->route.operation || !request->route.operation->may_be_job) {
        reply_with_error(failure, NOT_FOUND, "The server that took up the job has no %.60s.", path);
    }
    return failure->status == 0;
}
