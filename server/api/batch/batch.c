/* The operation `batch`: splits a request into items, on each of which another operation is run.
 * The items are the objects of the field "items", or the boards of a text. Here is checked all that
 * they have in common; an error in one item fails only that item. */
#include <stdlib.h>

#include "api/answer.h"
#include "api/batch/batch_item.h"
#include "api/batch/item_table.h"
#include "api/input/board_input.h"
#include "api/input/field_names.h"
#include "api/input/fields.h"
#include "api/puzzle.h"

enum { MAX_OPERATIONS = 32 };

/* Even an item that never starts takes about this long to write, and there may be 100,000. */
enum { NS_TO_WRITE_ITEM = 1000 };

static bool choose_operation(call *c) {
    const char *names[MAX_OPERATIONS + 1] = {0};
    size_t count = 0;
    const operation *op = NULL;
    for (size_t i = 0; count < MAX_OPERATIONS && (op = operation_of(c->puzzle, i)); i++) {
        if (op->may_be_batched) {
            names[count++] = op->name;
        }
    }
    int choice = 0;
    bool is_chosen = get_choice(c, "operation", names, &choice);
    c->operation = is_chosen ? operation_named(c->puzzle, names[choice]) : &SOLVE;
    return !has_problem(c);
}

/* A job has no deadline for the whole batch unless its request gives one. */
static bool read_deadline(call *c, item_list *items) {
    int64_t time_ms = DEFAULT_BATCH_TIME_MS;
    bool has_limit = get_time_limit(c, BATCH.time_field, &time_ms) || c->request->role == DIRECT;
    items->deadline_ns = has_limit ? c->request->received_ns + time_ms * NS_PER_MS : INT64_MAX;
    pz_budget_set_deadline(c->budget, items->deadline_ns);
    pz_budget_limit_memory(c->budget, SIZE_MAX); /* memory_limit_mb is for each item */
    return !has_problem(c);
}

static void leave_time_to_write(const call *c, item_list *items) {
    int64_t needed = (int64_t)items->count * NS_TO_WRITE_ITEM;
    int64_t most = (items->deadline_ns - c->request->received_ns) / 2;
    items->deadline_ns -= needed < most ? needed : most;
}

static bool split_array(call *c, item_list *items) {
    items->objects = field_in_json(c, "items");
    if (!json_is_array(items->objects)) {
        return refuse(c, INVALID_REQUEST, "items",
                      "The field items must be an array of %s requests, in a JSON body.",
                      c->operation->name);
    }
    items->count = json_array_size(items->objects);
    return share_boards(c) && (!c->puzzle->read_shared || c->puzzle->read_shared(c));
}

/* Reads the first puzzle of a text as a trial. An error in the options, or a text with no board in
 * it, fails the whole batch; an error in that one board does not. */
static bool check_first_puzzle(call *c, const item_list *items) {
    call trial = item_call(c, items, 0, c->budget);
    bool is_read = c->puzzle->read(&trial) != NULL;
    call_close(&trial);
    if (is_read || (trial.board && (!has_problem(&trial) || is_fault_of_board(&trial.problem)))) {
        return true;
    }
    c->problem = trial.problem;
    return false;
}

static bool split_text(call *c, item_list *items) {
    if (!find_boards(c, &items->boards)) {
        return false;
    }
    items->count = items->boards.count ? items->boards.count : 1;
    return !c->operation->read || check_first_puzzle(c, items);
}

typedef struct {
    digest identity;
    size_t position;
} identified_item;

static int compare_identities(const void *first, const void *second) {
    const identified_item *a = first;
    const identified_item *b = second;
    int order = strcmp(a->identity.text, b->identity.text);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

/* Lets the batch's budget pause or stop work that is done under a short-lived budget. */
static bool poll_batch(void *batch_budget, const pz_progress *progress) {
    (void)progress;
    return pz_budget_spend(batch_budget, INT32_MAX);
}

/* The identity is left empty for an item that has an error. False if there is no memory. */
static bool identify_item(const call *batch, const item_list *items, identified_item *item) {
    pz_budget *budget = new_budget_in(batch->request->service->memory);
    if (!budget) {
        return false;
    }
    pz_budget_on_progress(budget, poll_batch, batch->budget);
    call c = item_call(batch, items, item->position, budget);
    const void *input = item_call_open(&c, items->deadline_ns) ? c.operation->read(&c) : NULL;
    if (input) {
        item->identity = c.operation->identify(&c, input);
    }
    bool had_memory = pz_budget_stopped_by(budget) != PZ_STOPPED_BY_MEMORY;
    call_close(&c);
    pz_budget_free(budget);
    return had_memory;
}

/* Duplicates are found before any item runs, since items finish in any order. */
static bool find_duplicates(call *c, item_list *items) {
    identified_item *sorted = call_allocate(c, items->count * sizeof *sorted);
    items->first_equal = call_allocate(c, items->count * sizeof *items->first_equal);
    if (!sorted || !items->first_equal) {
        return false;
    }
    for (size_t i = 0; i < items->count; i++) {
        sorted[i].position = i;
        if (!identify_item(c, items, &sorted[i]) || !pz_budget_spend(c->budget, 4096)) {
            return false;
        }
    }
    qsort(sorted, items->count, sizeof *sorted, compare_identities);
    const identified_item *first = sorted;
    for (const identified_item *item = sorted; item < sorted + items->count; item++) {
        if (!*item->identity.text || strcmp(item->identity.text, first->identity.text) != 0) {
            first = item;
        }
        items->first_equal[item->position] = first->position;
    }
    pz_budget_release(c->budget, sorted);
    return true;
}

static bool read_options(call *c, item_list *items) {
    if (!choose_operation(c) || !check_field_names(c)) {
        return false;
    }
    get_bool(c, "include_interim", &items->wants_interim);
    return call_apply_options(c, c->request->received_ns, INT64_MAX) && read_deadline(c, items);
}

static bool split_batch(call *c, item_list *items) {
    if (!read_options(c, items) || !read_item_table(c)) {
        return false;
    }
    bool is_split = is_given(c, "items") ? split_array(c, items) : split_text(c, items);
    if (!is_split) {
        return false;
    }
    if (c->request->role == DIRECT) {
        leave_time_to_write(c, items);
    }
    bool marks_duplicates =
        c->operation->identify && items->count > 1 && c->request->role != CHECK_FOR_JOB;
    return !marks_duplicates || find_duplicates(c, items);
}

const operation BATCH = {.method = "POST",
                         .name = "batch",
                         .fields =
                             (const char *const[]){"items", "operation", "table", "meta_columns",
                                                   "batch_time_limit_ms", "include_interim", NULL},
                         .time_field = "batch_time_limit_ms",
                         .default_time_ms = DEFAULT_BATCH_TIME_MS,
                         .may_be_job = true,
                         .split = split_batch};
