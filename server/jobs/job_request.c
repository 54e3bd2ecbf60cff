#include "jobs/job_request.h"

#include "api/answer.h"
#include "jobs/request_head.h"
#include "scheduler/batch_results.h"
#include "scheduler/item_runner.h"

/* Enough to keep many servers busy to the end, and to lose little with one. */
enum { MAX_CHUNKS = 128 };

int64_t chunks_for(int64_t items) {
    return items < 1 ? 1 : items < MAX_CHUNKS ? items : MAX_CHUNKS;
}

store_status job_request_open(job_request *o, store *s, const api_service *service,
                              api_reply *failure) {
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
    } else if (read_order_head(o->budget, buffer_text(&head), &o->request, failure)) {
        o->is_open = execution_open(&o->execution, &o->request, o->budget, failure);
    }
    return STORE_OK;
}

void job_request_close(job_request *o) {
    if (o->is_open) {
        execution_close(&o->execution);
    }
    *o = (job_request){0};
}

typedef struct {
    const execution *execution;
    chunk_work *work;
    api_reply *reply;
    ordered_results results;
    bool has_lost_result;
} chunk_writer;

/* An item that a cancel has cut short is not done. */
static void write_item(void *context, item_run *item) {
    chunk_writer *writer = context;
    job_progress *progress = &writer->work->progress;
    progress->expanded += (int64_t)item->answer.result.expanded;
    progress->items_done += !item->call.request->interrupted;
    if (!writer->execution->format) {
        answer_write_reply(writer->reply, &item->call, &item->answer);
        progress->cost = writer->reply->summary.cost;
        progress->lower_bound = writer->reply->summary.lower_bound;
    } else if (!write_item_result(writer->execution->format, item, ordered_results_add,
                                  &writer->results)) {
        writer->has_lost_result = true;
    }
}

void answer_chunk(job_request *o, worker_context *w, chunk_work *work, api_reply *reply) {
    const execution *e = &o->execution;
    chunk_writer writer = {.execution = e, .work = work, .reply = reply};
    item_range range = {.execution = e,
                        .first = e->items.count * (size_t)work->chunk / (size_t)work->chunks,
                        .end = e->items.count * (size_t)(work->chunk + 1) / (size_t)work->chunks,
                        .on_item = write_item,
                        .context = &writer};
    work->progress = (job_progress){.cost = NO_COST};
    reply->status = 200;
    if (!e->format) {
        run_items(w, &range);
    } else if (ordered_results_init(&writer.results, reply->body.budget, range.first, range.end)) {
        run_items(w, &range);
        ordered_results_join(&writer.results, e, &reply->body);
    } else {
        writer.has_lost_result = true;
    }
    if (reply->body.failed || writer.has_lost_result) {
        reply_with_problem(reply, &OUT_OF_MEMORY);
    } else if (reply->status == 200 && range.end == e->items.count) {
        reply->body.size -= strlen("\n");
    }
}
