/* Writes and orders the results of a batch. */
#include "scheduler/batch_results.h"

static bool write_and_keep(const batch_format *format, call *c, const answer *a,
                           keep_result_fn *keep, void *context) {
    buffer text = {.budget = c->budget};
    format->write_item(&text, c, a);
    return !text.failed && keep(context, c->position, buffer_text(&text));
}

bool write_item_result(const batch_format *format, item_run *item, keep_result_fn *keep,
                       void *context) {
    if (item->budget) {
        pz_budget_limit_memory(item->budget, SIZE_MAX);
        if (write_and_keep(format, &item->call, &item->answer, keep, context)) {
            return true;
        }
    }
    /* The error is not charged to the memory pool, which has just run out. */
    call failed = item->call;
    failed.problem = OUT_OF_MEMORY;
    failed.budget = pz_budget_new();
    bool is_kept = failed.budget &&
                   write_and_keep(format, &failed, &(answer){.is_failed = true}, keep, context);
    pz_budget_free(failed.budget);
    return is_kept;
}

bool ordered_results_init(ordered_results *results, pz_budget *budget, size_t first, size_t end) {
    size_t size = (end - first) * sizeof *results->spans;
    *results = (ordered_results){.first = first,
                                 .end = end,
                                 .texts = {.budget = budget},
                                 .spans = pz_budget_resize(budget, NULL, size)};
    if (results->spans) {
        memset(results->spans, 0, size);
    }
    return results->spans != NULL;
}

bool ordered_results_add(void *results, size_t position, pz_text result) {
    ordered_results *r = results;
    r->spans[position - r->first] = (struct result_span){r->texts.size, result.size};
    put_bytes(&r->texts, result.bytes, result.size);
    if (r->texts.failed) {
        r->spans[position - r->first].size = 0;
        r->texts.failed = false; /* a shorter text may still fit */
        return false;
    }
    return true;
}

void ordered_results_join(ordered_results *results, const execution *batch, buffer *out) {
    enum { ROOM_FOR_START_AND_END = 400 };
    const batch_format *format = batch->format;
    size_t count = results->end - results->first;
    buffer_resize(out, out->size + results->texts.size + count + ROOM_FOR_START_AND_END);
    if (results->first == 0 && format->write_start) {
        format->write_start(out, &batch->call);
    }
    for (size_t i = 0; i < count; i++) {
        if (results->first + i > 0 && format->separator) {
            put(out, format->separator);
        }
        const struct result_span *span = &results->spans[i];
        put_bytes(out, buffer_text(&results->texts).bytes + span->start, span->size);
    }
    if (results->end == batch->items.count && format->end) {
        put(out, format->end);
    }
    buffer_clear(&results->texts);
    pz_budget_release(results->texts.budget, results->spans);
}
