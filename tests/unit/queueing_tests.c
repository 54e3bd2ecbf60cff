/* What a request is told when its time runs out while another holds the only worker slot. */
#include <semaphore.h>

#include "api/routes.h"
#include "scheduler/request_task.h"
#include "unit.h"

/* A grid of this side takes far longer to search than work may run without a slot. */
enum { SIDE = 2000 };

static sem_t done;

static void on_progress(request_task *task, bool is_done) {
    (void)task;
    if (is_done) {
        sem_post(&done);
    }
}

static void write_open_grid(buffer *body) {
    for (int cell = 0; cell < SIDE * (SIDE + 1); cell++) {
        put_char(body, (char)(cell % (SIDE + 1) == SIDE ? '\n' : '1' + cell % 7));
    }
}

static const struct {
    const char *path;
    int status;
    const char *words;
} CASES[] = {
    {"/v1/grid/solve", 200, "\"stopped_by\":\"time\",\"started\":false"},
    {"/v1/grid/verify", 503, "waited for a worker"},
    {"/v1/grid/validate", 503, "waited for a worker"},
};

START_TEST(work_that_only_queued_says_so) {
    static const query_option query[] = {
        {"time_limit_ms", "200"}, {"start", "0,0"}, {"goal", "1999,1999"}};
    api_service service = {.max_time_ms = 1000};
    request_task task = {.request = {.service = &service, .query = query, .query_count = 3},
                         .reply = {.body = {.budget = budget}},
                         .body = {.budget = budget},
                         .pool = pool_new(1, 1),
                         .on_progress = on_progress};
    slot_claim rival = {.kind = DIRECT_WORK};
    ck_assert(slots_claim_idle(pool_slots(task.pool), &rival));
    ck_assert(api_find_route("POST", CASES[_i].path, &task.request.route, &task.reply));
    write_open_grid(&task.body);
    sem_init(&done, 0, 0);

    /* A solve has to wait for the slot. The quicker operations are late before they begin. */
    bool is_solve = CASES[_i].status == 200;
    task.request.received_ns = pz_now_ns() - (is_solve ? 0 : 1000 * NS_PER_MS);
    task_start(&task);
    pool_wake(task.pool);
    sem_wait(&done);
    ck_assert_int_eq(task.reply.status, CASES[_i].status);
    ck_assert_ptr_nonnull(strstr(buffer_string(&task.reply.body), CASES[_i].words));
    slots_release(pool_slots(task.pool), &rival);
    pool_free(task.pool);
}
END_TEST

void add_queueing_tests(TCase *tests) {
    tcase_add_loop_test(tests, work_that_only_queued_says_so, 0, COUNT(CASES));
}
