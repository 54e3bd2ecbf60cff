/* The order and the time slices in which a batch's items are tried. */
#include "scheduler/item_queue.h"

#include "unit.h"

#define SECOND (1000 * NS_PER_MS)

enum { ITEMS = 4 };

static unfinished_item unfinished[ITEMS];

static item_try take(item_queue *q) {
    item_try next;
    ck_assert(item_queue_take(q, &next));
    return next;
}

static void put_back(item_queue *q, item_try last, pz_status status) {
    unfinished[last.position].best = (item_run){.position = last.position,
                                                .budget = budget,
                                                .call = {.time_limit_ns = 1000 * SECOND},
                                                .answer = {.result = {.status = status}}};
    item_queue_put_back(q, &unfinished[last.position], &last);
}

/* Tries each item once. The even ones get a solution. */
static int64_t run_first_pass(item_queue *q) {
    int64_t slice_ns = 0;
    for (size_t i = 0; i < ITEMS; i++) {
        item_try next = take(q);
        ck_assert_uint_eq(next.position, i);
        ck_assert(next.slice_ns > 0 && !next.earlier);
        put_back(q, next, i % 2 == 0 ? PZ_SOLVED : PZ_UNKNOWN);
        slice_ns = next.slice_ns;
    }
    return slice_ns;
}

START_TEST(items_without_a_solution_go_first_in_growing_slices) {
    item_queue q;
    item_queue_init(&q, 0, ITEMS, pz_now_ns() + 1000 * SECOND, 1);
    int64_t slice_ns = run_first_pass(&q);
    for (int turn = 0; turn < 4; turn++) {
        item_try next = take(&q);
        slice_ns *= turn % 2 == 0 ? 4 : 1;
        ck_assert_uint_eq(next.position, turn % 2 == 0 ? 1 : 3);
        ck_assert_int_eq(next.slice_ns, slice_ns);
        put_back(&q, next, turn < 2 ? PZ_UNKNOWN : PZ_SOLVED);
    }
    static const size_t proof_order[ITEMS] = {0, 2, 1, 3};
    for (size_t i = 0; i < ITEMS; i++) {
        ck_assert_uint_eq(take(&q).position, proof_order[i]);
    }
    ck_assert(item_queue_is_empty(&q));
}
END_TEST

START_TEST(with_time_for_all_the_second_try_has_the_whole_limit) {
    item_queue q;
    item_queue_init(&q, 0, ITEMS, INT64_MAX, 1);
    run_first_pass(&q);
    for (size_t i = 0; i < ITEMS; i++) {
        item_try next = take(&q);
        ck_assert(next.earlier && next.slice_ns == 0 && !next.stops_at_first_solution);
    }
}
END_TEST

void add_item_queue_tests(TCase *tests) {
    tcase_add_test(tests, items_without_a_solution_go_first_in_growing_slices);
    tcase_add_test(tests, with_time_for_all_the_second_try_has_the_whole_limit);
}
