#include "jobs/job_request.h"

#include "api/routes.h"
#include "jobs/request_head.h"

/* Enough to keep many servers busy to the end, and to lose little with one. */
enum { MAX_CHUNKS = 128 };

int64_t chunks_for(int64_t items) {
    return items < 1 ? 1 : items < MAX_CHUNKS ? items : MAX_CHUNKS;
}

store_status order_open(order *o, store *s, const api_service *service, api_reply *failure) {
    buffer head = {.budget = o->budget};
    buffer body = {.budget = o->budget};
    store_status status = STORE_CALL(s, read, o->job.text, HEAD_PART, &head);
    status = status == STORE_OK ? STORE_CALL(s, read, o->job.text, BODY_PART, &body) : status;
    if (status != STORE_OK) {
        return status;
    }
    o->request = (api_request){
        .service = service, .body = buffer_text(&body), .received_ns = pz_now_ns(), .role = IN_JOB};
    if (head.failed || body.failed) {
        reply_with_problem(failure, &OUT_OF_MEMORY);
    } else if (read_order_head(o->budget, buffer_text(&head), &o->request, failure) &&
               o->request.route.operation == &BATCH) {
        o->has_batch = batch_open(&o->batch, &o->request, o->budget, failure);
    }
    return STORE_OK;
}

void order_close(order *o) {
    if (o->has_batch) {
        call_close(&o->batch.call);
    }
    *o = (order){0};
}

static bool begin_item(chunk_work *work) {
    pz_budget *budget = work->budget = new_budget_in(work->memory);
    if (budget) {
        pz_budget_on_progress(budget, work->on_progress, work->context);
    }
    if (budget && !work->on_progress(work->context, &(pz_progress){.cost = NO_COST})) {
        pz_budget_cancel(budget);
    }
    return budget != NULL;
}

/* An item that a cancel has cut short is not done. */
static void end_item(const order *o, chunk_work *work, uint64_t expanded) {
    pz_budget_free(work->budget);
    work->budget = NULL;
    work->progress.expanded += (int64_t)expanded;
    work->progress.items_done += !o->request.interrupted;
}

static void answer_items(const order *o, chunk_work *work, buffer *out) {
    size_t first = o->batch.count * (size_t)work->chunk / (size_t)work->chunks;
    size_t end = o->batch.count * (size_t)(work->chunk + 1) / (size_t)work->chunks;
    put(out, work->chunk == 0 ? "{\"results\":[" : "");
    for (size_t i = first; i < end && !out->failed; i++) {
        put(out, i > 0 ? "," : "");
        out->failed = !begin_item(work) || out->failed;
        end_item(o, work, batch_answer_item(&o->batch, i, work->budget, out));
    }
    put(out, work->chunk == work->chunks - 1 ? "]}" : "");
}

/* Its time limit counts from now. */
static void answer_whole(order *o, chunk_work *work, api_reply *reply) {
    if (!begin_item(work)) {
        reply->body.failed = true;
        return;
    }
    o->request.received_ns = pz_now_ns();
    api_answer(&o->request, work->budget, reply);
    end_item(o, work, reply->summary.expanded);
    work->progress.cost = reply->summary.cost;
    work->progress.lower_bound = reply->summary.lower_bound;
    reply->body.size -= reply->status == 200 ? strlen("\n") : 0;
}

void answer_chunk(order *o, chunk_work *work, api_reply *reply) {
    work->progress = (job_progress){.cost = NO_COST};
    reply->status = 200;
    if (o->has_batch) {
        answer_items(o, work, &reply->body);
    } else {
        answer_whole(o, work, reply);
    }
    if (reply->body.failed) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    }
}
