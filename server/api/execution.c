/* Opens a request, and runs its items. */
#include "api/execution.h"

#include "api/answer.h"
#include "api/batch/batch_formats.h"
#include "api/batch/batch_item.h"
#include "api/input/field_names.h"
#include "api/input/request_body.h"
#include "api/puzzle.h"

static bool open_batch(execution *e) {
    const api_request *request = e->call.request;
    e->format = batch_format_of(request->route.puzzle, request->format);
    if (!e->format) {
        e->format = batch_format_of(request->route.puzzle, REPLY_JSON);
    }
    return e->is_readable && request->route.operation->split(&e->call, &e->items);
}

/* A search whose body could not be read within its limits is still answered: as "unknown". */
static bool open_single(execution *e) {
    call *c = &e->call;
    e->items = (item_list){.count = 1, .deadline_ns = INT64_MAX};
    if (!e->is_readable) {
        return !answer_unread_call(c).is_failed;
    }
    return !takes_fields(c->operation) || check_field_names(c);
}

bool execution_open(execution *e, const api_request *request, pz_budget *budget, api_reply *reply) {
    *e = (execution){0};
    e->is_readable = call_open(&e->call, request, budget);
    bool is_open = request->route.operation->split ? open_batch(e) : open_single(e);
    if (!is_open) {
        reply_with_problem(reply, problem_of(&e->call));
        execution_close(e);
    }
    return is_open;
}

void execution_close(execution *e) {
    call_close(&e->call);
}

static bool apply_request_options(const execution *e, call *c) {
    return e->is_readable && call_apply_options(c, c->request->received_ns, INT64_MAX);
}

static bool has_only_queued(const call *c) {
    const api_request *request = c->request;
    return request->never_started ||
           request->queued_ns >= pz_budget_deadline(c->budget) - request->received_ns;
}

static void run_single(const execution *e, item_run *item) {
    call *c = &item->call;
    *c = e->call;
    item->answer = apply_request_options(e, c) ? answer_call(c) : answer_unread_call(c);
    item->answer.never_started = item->answer.result.status == PZ_UNKNOWN && has_only_queued(c);
}

/* A slice of more than half the time limit would mostly be repeated by the last try. */
static void limit_to_slice(item_run *item) {
    const call *c = &item->call;
    int64_t slice_end = pz_now_ns() + item->slice_ns;
    item->was_sliced = c->operation->is_search && item->slice_ns > 0 &&
                       item->slice_ns <= c->time_limit_ns / 2 &&
                       slice_end < pz_budget_deadline(c->budget);
    if (item->was_sliced) {
        pz_budget_set_deadline(c->budget, slice_end);
    }
}

static void run_batch_item(const execution *e, item_run *item) {
    call *c = &item->call;
    *c = item_call(&e->call, &e->items, item->position, item->budget);
    c->best_solution = item->best_solution;
    if (!item->budget) {
        c->problem = OUT_OF_MEMORY;
        item->answer = (answer){.is_failed = true};
    } else if (!item_call_open(c, e->items.deadline_ns)) {
        item->answer = answer_unread_call(c);
    } else if (pz_budget_expired(c->budget)) {
        item->answer = c->operation->input_has_solution ? answer_call(c) : answer_unread_call(c);
        item->answer.never_started = true;
    } else {
        limit_to_slice(item);
        item->answer = answer_call(c);
    }
    if (e->items.first_equal) {
        item->answer.duplicate_of = e->items.first_equal[item->position];
        item->answer.is_duplicate = item->answer.duplicate_of != item->position;
    }
}

void execution_run_item(const execution *e, item_run *item) {
    if (e->format) {
        run_batch_item(e, item);
    } else {
        run_single(e, item);
    }
}

/* A search whose input can't be read in the time is no error: its result will be "unknown". */
static bool check_single(execution *e) {
    call *c = &e->call;
    if (apply_request_options(e, c) && (!c->operation->read || c->operation->read(c))) {
        return true;
    }
    return !has_problem(c) && pz_budget_stopped_by(c->budget) == PZ_STOPPED_BY_TIME;
}

/* The request's limits are for its work, and this is no part of that. */
static bool list_objects(execution *e, buffer *keys) {
    call *c = &e->call;
    if (!e->is_readable || !c->puzzle->list_objects || !c->request->service->objects) {
        return true;
    }
    pz_budget_set_deadline(c->budget, INT64_MAX);
    pz_budget_limit_memory(c->budget, SIZE_MAX);
    return c->puzzle->list_objects(c, keys) && !keys->failed;
}

bool api_check_job(const api_request *request, pz_budget *budget, api_reply *reply, int64_t *items,
                   buffer *objects) {
    execution e;
    *items = 1;
    if (!execution_open(&e, request, budget, reply)) {
        return false;
    }
    *items = (int64_t)e.items.count;
    bool is_valid = (e.format || check_single(&e)) && list_objects(&e, objects);
    if (!is_valid) {
        reply_with_problem(reply, problem_of(&e.call));
    }
    execution_close(&e);
    return is_valid;
}
