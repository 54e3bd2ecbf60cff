/* Keeps a chunk's items while it runs, and saves them in the store. */
#include "jobs/runner/chunk_run.h"

#include "api/batch/batch_formats.h"
#define REPORT_INTERVAL_NS (20 * NS_PER_MS)
#define MIN_SAVE_INTERVAL_NS (100 * NS_PER_MS)

/* After a checkpoint, the work goes on for this many times as long as it took to store. */
enum { WORK_PER_SAVE = 20 };

static size_t item_count(const chunk_run *run) {
    return (size_t)(run->range.end - run->range.first);
}

store_status load_chunk(chunk_run *run) {
    const lease *held = &run->runner->lease;
    run->range = items_of_chunk(&held->job, held->chunk);
    run->loaded = (buffer){.budget = run->budget};
    store_status status = STORE_OK;
    if (held->is_takeover || held->round > 0) {
        status = store_read_part(run->runner->service->store, held->job.id.text, CHECKPOINT_PART,
                                 held->chunk, &run->loaded);
    }
    run->items = pz_budget_resize(run->budget, NULL, (item_count(run) + 1) * sizeof *run->items);
    if (!run->items || run->loaded.failed) {
        reply_with_problem(&run->failure, &OUT_OF_MEMORY);
        return STORE_OK;
    }
    pz_text rest = buffer_text(&run->loaded);
    for (size_t i = 0; i < item_count(run); i++) {
        run->items[i] = take_saved_item(&rest);
    }
    run->next_save_ns = pz_now_ns() + MIN_SAVE_INTERVAL_NS;
    return status == STORE_MISSING ? STORE_OK : status;
}

/* Whether the string has a block of its own: it is neither "" nor part of the loaded checkpoint. */
static bool is_own_copy(const chunk_run *run, const char *string) {
    uintptr_t offset = (uintptr_t)string - (uintptr_t)run->loaded.bytes;
    return *string && offset >= run->loaded.size;
}

bool set_item_string(chunk_run *run, const char **string, pz_text text) {
    char *copy = text.size > 0 ? pz_budget_resize(run->budget, NULL, text.size + 1) : NULL;
    if (copy) {
        memcpy(copy, text.bytes, text.size);
        copy[text.size] = '\0';
        for (char *nul = strchr(copy, '\0'); nul < copy + text.size; nul = strchr(nul, '\0')) {
            *nul = ' ';
        }
    } else if (text.size > 0) {
        return false;
    }
    if (is_own_copy(run, *string)) {
        pz_budget_release(run->budget, (char *)*string);
    }
    *string = copy ? copy : "";
    run->has_unsaved_work = true;
    return true;
}

store_status save_chunk(chunk_run *run) {
    int64_t started = pz_now_ns();
    buffer checkpoint = {.budget = run->budget};
    for (size_t i = 0; i < item_count(run); i++) {
        write_saved_item(&checkpoint, &run->items[i]);
    }
    store_status status = STORE_OVERLOADED;
    if (!checkpoint.failed) {
        status = store_save_checkpoint(run->runner->service->store, &run->runner->lease,
                                       &run->progress, buffer_text(&checkpoint));
    }
    buffer_clear(&checkpoint);
    run->has_unsaved_work = status != STORE_OK;
    int64_t pause = WORK_PER_SAVE * (pz_now_ns() - started);
    run->next_save_ns = pz_now_ns() + (pause > MIN_SAVE_INTERVAL_NS ? pause : MIN_SAVE_INTERVAL_NS);
    return status;
}

static void report_progress(chunk_run *run, const pz_progress *of_attempt) {
    job_progress progress = run->progress;
    progress.expanded += (int64_t)of_attempt->expanded;
    pthread_mutex_lock(&run->runner->service->lock);
    run->runner->progress = progress;
    pthread_mutex_unlock(&run->runner->service->lock);
}

void report_cpu_time(chunk_run *run) {
    const jobs_setup *setup = &run->runner->service->setup;
    api_request *request = &run->request->request;
    if (request->client && setup->on_cpu_used) {
        int64_t cpu_now = thread_cpu_ns();
        int64_t of_lent_threads = atomic_exchange(&request->cpu_ns, 0);
        setup->on_cpu_used(setup->cpu_context, request->client,
                           cpu_now - run->worker.begin_cpu_ns + of_lent_threads);
        run->worker.begin_cpu_ns = cpu_now;
    }
}

void on_chunk_poll(void *context, const pz_progress *of_attempt) {
    chunk_run *run = context;
    const runner *r = run->runner;
    int64_t now = pz_now_ns();
    if (now >= run->next_report_ns) {
        report_progress(run, of_attempt);
        report_cpu_time(run);
        run->next_report_ns = now + REPORT_INTERVAL_NS;
    }
    if (run->has_unsaved_work && now >= run->next_save_ns) {
        save_chunk(run); /* if this fails, it is tried again later */
    }
    store_status lease_status = r->lease_status;
    if (lease_status == STORE_CANCELLED) {
        interrupt_request(&run->request->request, CANCELLED);
    } else if (lease_status != STORE_OK || must_hand_back(r)) {
        interrupt_request(&run->request->request, SERVER_STOPPING);
    }
}

void settle_item(chunk_run *run, saved_item *item) {
    static const char key[] = "\"stopped_by\":\"";
    bool is_cancelled = run->request->request.interrupted == CANCELLED;
    const char *member = strstr(item->reply, key);
    if (member) {
        const char *cause = member + strlen(key);
        buffer reply = {.budget = run->budget};
        put_bytes(&reply, item->reply, (size_t)(cause - item->reply));
        put(&reply, is_cancelled ? "cancelled" : "time");
        put(&reply, cause + strcspn(cause, "\""));
        if (reply.failed || !set_item_string(run, &item->reply, buffer_text(&reply))) {
            reply_with_problem(&run->failure, &OUT_OF_MEMORY);
        }
        buffer_clear(&reply);
    }
    if (!is_cancelled) {
        item->is_finished = true;
        run->progress.items_done++;
    }
}

static void write_file_part(const chunk_run *run, buffer *out) {
    const batch_format *format = run->request->file_format;
    const call *batch = &run->request->execution.call;
    const char *type = document_type(out->budget, format, batch);
    if (!type) {
        out->failed = true;
        return;
    }
    begin_file_part(out, type);
    size_t start = out->size;
    if (run->range.first == 0 && format->write_start) {
        format->write_start(out, batch);
    }
    for (size_t i = 0; i < item_count(run); i++) {
        put(out, run->items[i].file_text);
    }
    finish_document(out, start, format, batch);
}

void write_chunk_result(const chunk_run *run, buffer *out) {
    const lease *held = &run->runner->lease;
    if (!run->request->execution.format) {
        put(out, run->items[0].reply);
        return;
    }
    begin_batch_result(out, held->chunk);
    for (size_t i = 0; i < item_count(run); i++) {
        begin_batch_item(out, run->range.first + (int64_t)i);
        put(out, run->items[i].reply);
    }
    end_batch_result(out, &held->job, held->chunk);
    if (run->request->file_format) {
        write_file_part(run, out);
    }
}
