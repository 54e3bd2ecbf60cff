/* Lists jobs, and the finished items of one job. A cursor is a decimal number: a job's sequence
 * number for the one, and an item's index for the other. */
#include "jobs/routes/job_pages.h"

#include <inttypes.h>
#include <stdlib.h>

#include "api/call.h"
#include "jobs/records/checkpoint.h"
#include "jobs/records/chunks.h"
#include "jobs/records/job_report.h"
#include "json/writer.h"

enum {
    DEFAULT_LIMIT = 100,
    MAX_JOBS_IN_PAGE = 1000,
    MAX_RESULTS_IN_PAGE = 10000,
    FULL_PAGE_BYTES = 8 << 20, /* a page of results ends early once it is this large */
    NO_CURSOR = -1
};

typedef struct {
    int64_t max_limit; /* set by the route */
    bool takes_state;  /* set by the route */
    int64_t limit, cursor;
    job_state state;
} page_options;

/* Returns -1 unless the text is 1 to 15 decimal digits. */
static int64_t whole_number_in(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 15 && !text[digits] ? strtoll(text, NULL, 10) : -1;
}

static job_state state_named(const char *name) {
    job_state state = 0;
    while (state < ANY_JOB_STATE && strcmp(name, job_state_name(state)) != 0) {
        state++;
    }
    return state;
}

/* Reads one query option. If it is wrong, the reply becomes a problem. */
static void read_option(const query_option *option, page_options *page, api_reply *reply) {
    if (strcmp(option->name, "limit") == 0) {
        page->limit = whole_number_in(option->value);
        if (page->limit < 1 || page->limit > page->max_limit) {
            reply_with_error(reply, INVALID_REQUEST,
                             "The option limit must be a whole number from 1 to %" PRId64
                             ", not \"%.*s\".",
                             page->max_limit, MAX_QUOTED, option->value);
        }
    } else if (strcmp(option->name, "next") == 0 || strcmp(option->name, "cursor") == 0) {
        page->cursor = whole_number_in(option->value);
        if (page->cursor < 0 && *option->value) {
            reply_with_error(reply, INVALID_REQUEST,
                             "The option %s must be the next of an earlier page, not \"%.*s\".",
                             option->name, MAX_QUOTED, option->value);
        }
    } else if (strcmp(option->name, "state") == 0 && page->takes_state) {
        page->state = state_named(option->value);
        if (page->state == ANY_JOB_STATE) {
            reply_with_error(reply, INVALID_REQUEST,
                             "The option state must be queued, running, done, cancelled or failed, "
                             "not \"%.*s\".",
                             MAX_QUOTED, option->value);
        }
    } else {
        reply_with_error(reply, INVALID_REQUEST, "There is no option \"%.*s\". This route has %s.",
                         MAX_QUOTED, option->name,
                         page->takes_state ? "limit, next and state" : "limit and next");
    }
}

static bool contradicts_earlier_option(const query_option *options, size_t place) {
    for (size_t i = 0; i < place; i++) {
        if (strcmp(options[i].name, options[place].name) == 0 &&
            strcmp(options[i].value, options[place].value) != 0) {
            return true;
        }
    }
    return false;
}

/* Returns false if an option is wrong; the task's reply then says which. */
static bool read_page_options(request_task *task, page_options *page) {
    page->limit = DEFAULT_LIMIT;
    page->cursor = NO_CURSOR;
    page->state = ANY_JOB_STATE;
    for (size_t i = 0; i < task->request.query_count && task->reply.status == 0; i++) {
        const query_option *option = &task->request.query[i];
        if (contradicts_earlier_option(task->request.query, i)) {
            reply_with_error(&task->reply, INVALID_REQUEST,
                             "The query string gives %.*s twice, with different values.",
                             MAX_QUOTED, option->name);
        } else {
            read_option(option, page, &task->reply);
        }
    }
    return task->reply.status == 0;
}

/* Closes the page's array and its object. */
static void end_page(buffer *out, int64_t next) {
    if (next == NO_CURSOR) {
        put(out, "],\"next\":null}");
    } else {
        put_format(out, "],\"next\":\"%" PRId64 "\"}", next);
    }
}

/* ---- GET /v1/jobs ---- */

static store_status write_job_page(job_service *service, const char *client,
                                   const page_options *page, buffer *out) {
    /* One more than the page holds, to learn whether another page follows. */
    job_filter filter = {.client = client,
                         .state = page->state,
                         .before = page->cursor == NO_CURSOR ? INT64_MAX : page->cursor,
                         .limit = page->limit + 1};
    job_record *jobs = pz_budget_resize(out->budget, NULL, (size_t)filter.limit * sizeof *jobs);
    int64_t count = 0;
    store_status status =
        jobs ? store_list_jobs(service->store, &filter, jobs, &count) : STORE_OVERLOADED;
    put(out, "{\"jobs\":[");
    for (int64_t i = 0; i < count && i < page->limit; i++) {
        json_add_raw(out, NULL, "{");
        write_job_summary(out, &jobs[i]);
        put_char(out, '}');
    }
    end_page(out, jobs && count > page->limit ? jobs[page->limit - 1].sequence : NO_CURSOR);
    pz_budget_release(out->budget, jobs);
    return status;
}

bool list_jobs(request_task *task, pz_budget *budget) {
    (void)budget;
    job_service *service = task->request.service->jobs;
    const char *client = task->request.client;
    page_options page = {.max_limit = MAX_JOBS_IN_PAGE, .takes_state = true};
    if (!client && !service->setup.may_list_without_keys) {
        reply_with_error(&task->reply, NOT_FOUND,
                         "This server does not list jobs, since a job's id lets anyone read or "
                         "cancel it. Start it with API keys, or with --list-jobs.");
    } else if (read_page_options(task, &page)) {
        store_status status =
            write_job_page(service, client ? client : "", &page, &task->reply.body);
        finish_json_reply(service, status, "", &task->reply);
    }
    return true;
}

/* ---- GET /v1/jobs/{id}/results ---- */

typedef struct {
    buffer *out;
    bool is_cancelled;  /* the job is, so some of its results may be of unfinished items */
    int64_t first_item; /* earlier items belong to earlier pages */
    int64_t room;       /* for how many more items */
    int64_t next;       /* the first finished item that did not fit, or NO_CURSOR */
} result_page;

/* Adds a finished item's reply, with its index as the first member. */
static void add_result(result_page *page, int64_t item, pz_text reply) {
    if (item < page->first_item || page->next != NO_CURSOR) {
        return;
    }
    if (page->room == 0 || page->out->size >= FULL_PAGE_BYTES) {
        page->next = item;
        return;
    }
    page->room--;
    json_add_raw(page->out, NULL, "{");
    json_add_int(page->out, "item", item);
    put_char(page->out, ',');
    put_bytes(page->out, reply.bytes + 1, reply.size - 1);
}

/* Quotes inside a JSON string are escaped, so no title or id can be mistaken for a member. */
static bool has_member(pz_text reply, const char *member) {
    return memmem(reply.bytes, reply.size, member, strlen(member)) != NULL;
}

static bool was_cut_short_by_cancel(pz_text reply) {
    return has_member(reply, "\"stopped_by\":\"cancelled\"") ||
           has_member(reply, "\"started\":false,\"error\":");
}

static void add_from_checkpoint(result_page *page, chunk_items items, pz_text checkpoint) {
    for (int64_t i = items.first; i < items.end; i++) {
        saved_item item = take_saved_item(&checkpoint);
        if (item.is_finished) {
            add_result(page, i, pz_text_of(item.reply));
        }
    }
}

static void add_from_result(result_page *page, chunk_items items, pz_text result) {
    for (int64_t i = items.first; i < items.end; i++) {
        pz_text reply = take_result_item(&result);
        if (reply.size > 0 && !(page->is_cancelled && was_cut_short_by_cancel(reply))) {
            add_result(page, i, reply);
        }
    }
}

/* The checkpoint is read first. In the other order, a chunk that finished between the two reads
 * would seem to have neither. */
static store_status add_chunk(store *s, const job_record *job, int64_t chunk, result_page *page) {
    chunk_items items = items_of_chunk(job, chunk);
    if (items.end <= page->first_item) {
        return STORE_OK;
    }
    buffer part = {.budget = page->out->budget};
    store_status status = store_read_part(s, job->id.text, CHECKPOINT_PART, chunk, &part);
    if (status == STORE_OK) {
        add_from_checkpoint(page, items, buffer_text(&part));
    } else if (status == STORE_MISSING) {
        status = store_read_part(s, job->id.text, RESULT_PART, chunk, &part);
        add_from_result(page, items, split_result(buffer_text(&part)).json);
    }
    page->out->failed = page->out->failed || part.failed;
    buffer_clear(&part);
    return status == STORE_MISSING ? STORE_OK : status;
}

static store_status write_result_page(store *s, const job_record *job, const page_options *options,
                                      buffer *out) {
    result_page page = {.out = out,
                        .is_cancelled = job->is_cancelled,
                        .first_item = options->cursor,
                        .room = options->limit,
                        .next = NO_CURSOR};
    put_char(out, '{');
    json_add_string(out, "id", job->id.text);
    json_add_string(out, "state", job_state_name(job->state));
    json_add_raw(out, "progress", "{");
    write_progress(out, job);
    put_char(out, '}');
    json_add_raw(out, "results", "[");
    store_status status = STORE_OK;
    for (int64_t chunk = 0; chunk < job->chunks && status == STORE_OK && page.next == NO_CURSOR;
         chunk++) {
        status = add_chunk(s, job, chunk, &page);
    }
    end_page(out, page.next);
    return status;
}

bool list_job_results(request_task *task, pz_budget *budget) {
    (void)budget;
    job_service *service = task->request.service->jobs;
    const char *id = task->request.route.id;
    page_options options = {.max_limit = MAX_RESULTS_IN_PAGE};
    if (read_page_options(task, &options)) {
        job_record job;
        store_status status = look_up_job(service, &task->request, id, &job);
        if (status == STORE_OK) {
            status = write_result_page(service->store, &job, &options, &task->reply.body);
        }
        finish_json_reply(service, status, id, &task->reply);
    }
    return true;
}
