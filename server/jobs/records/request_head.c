/* Writes and reads the stored head of a job's request. */
#include "jobs/records/request_head.h"

#include "api/input/fields.h"
#include "api/puzzle.h"
#include "api/routes.h"
#include "jobs/records/string_list.h"

/* In the order of body_type. */
static const char *const BODY_TYPES[] = {"other", "json", "form"};

/* What follows the body's type. Only a batch in one of these formats has a file. */
static const char *file_suffix(reply_format format) {
    if (format == REPLY_CSV) {
        return " to csv";
    }
    return format == REPLY_PACK ? " to pack" : "";
}

static void read_types(const char *types, api_request *request) {
    size_t size = strcspn(types, " ");
    for (body_type each = SENT_AS_OTHER; each <= SENT_AS_FORM; each++) {
        if (strlen(BODY_TYPES[each]) == size && strncmp(types, BODY_TYPES[each], size) == 0) {
            request->body_type = each;
        }
    }
    for (reply_format each = 0; types[size] && each < REPLY_FORMAT_COUNT; each++) {
        if (strcmp(types + size, file_suffix(each)) == 0) {
            request->format = each;
        }
    }
}

size_t write_request_head(buffer *out, const api_request *request) {
    put_format(out, "/v1/%s/", request->route.puzzle->name);
    append_string(out, request->route.operation->name);
    put(out, BODY_TYPES[request->body_type]);
    append_string(out, file_suffix(request->format));
    for (size_t i = 0; i < request->query_count; i++) {
        append_string(out, request->query[i].name);
        append_string(out, request->query[i].value);
    }
    size_t identifying_size = out->size;
    if (request->charset && !field_in_query(&(call){.request = request}, "charset")) {
        append_string(out, "charset");
        append_string(out, request->charset);
    }
    if (request->bypasses_cache) {
        append_string(out, "no-cache");
    }
    return identifying_size;
}

bool read_request_head(pz_budget *budget, pz_text head, api_request *request, api_reply *failure) {
    const char *path = take_string(&head);
    read_types(take_string(&head), request);
    buffer options = {.budget = budget};
    for (; head.size > 0; request->query_count++) {
        query_option option = {.name = take_string(&head)};
        if (head.size == 0) {
            request->bypasses_cache = true;
            break;
        }
        option.value = take_string(&head);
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
