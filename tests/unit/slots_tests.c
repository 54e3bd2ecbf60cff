/* The choice of which claim gets a worker slot. No thread waits here: a claim's state shows it. */
#include "scheduler/slots.h"

#include "unit.h"

enum { MS = 1000000, MANY = 8 };

static slot_claim claim_of(const char *client, work_kind kind, int64_t run_ms) {
    return (slot_claim){.kind = kind, .client = client, .run_ns = run_ms * MS};
}

static void admit_all(slots *s, slot_claim *claims, int count) {
    for (int i = 0; i < count; i++) {
        ck_assert_int_eq(slots_claim(s, &claims[i]), ADMITTED);
    }
}

static void release_all(slots *s, slot_claim *claims, int count) {
    for (int i = 0; i < count; i++) {
        slots_release(s, &claims[i]);
    }
    ck_assert_uint_eq(slots_load(s).busy + slots_load(s).waiting, 0);
    slots_free(s);
}

static int holder_among(const slot_claim *claims, int count) {
    int holder = 0;
    while (holder < count && claims[holder].state != CLAIM_HOLDING) {
        holder++;
    }
    return holder;
}

/* Ends the holder's turn as if it had run for its whole length, and returns the next holder. The
 * work's level is kept as it was. */
static int next_turn(slots *s, slot_claim *claims, int count) {
    slot_claim *holder = &claims[holder_among(claims, count)];
    int64_t run_ns = holder->run_ns;
    holder->turn_started_ns -= (int64_t)20 * MS;
    slots_review(s, holder);
    holder->run_ns = run_ns;
    return holder_among(claims, count);
}

START_TEST(short_work_passes_long_work_without_starving_it) {
    slots *s = slots_new(1, MANY);
    slot_claim claims[] = {claim_of(NULL, DIRECT_WORK, 9000), claim_of(NULL, DIRECT_WORK, 5000),
                           claim_of(NULL, DIRECT_WORK, 0)};
    admit_all(s, claims, COUNT(claims));
    int turns[COUNT(claims)] = {0};
    ck_assert_int_eq(next_turn(s, claims, COUNT(claims)), 2);
    for (int turn = 0; turn < 40; turn++) {
        turns[next_turn(s, claims, COUNT(claims))]++;
    }
    ck_assert_int_eq(turns[0], 10);
    ck_assert_int_eq(turns[2], 30);
    release_all(s, claims, COUNT(claims));
}
END_TEST

START_TEST(clients_take_turns_however_much_each_has_waiting) {
    slots *s = slots_new(1, MANY);
    slot_claim claims[MANY];
    for (int i = 0; i < MANY - 1; i++) {
        claims[i] = claim_of("flood", DIRECT_WORK, 0);
    }
    claims[MANY - 1] = claim_of("other", JOB_WORK, 5000);
    admit_all(s, claims, MANY);
    for (int turn = 0; turn < 10; turn++) {
        ck_assert_int_eq(next_turn(s, claims, MANY) == MANY - 1, turn % 2 == 0);
    }
    release_all(s, claims, MANY);
}
END_TEST

START_TEST(a_job_gives_way_to_its_own_clients_direct_requests) {
    slots *s = slots_new(1, 0);
    slot_claim claims[] = {claim_of(NULL, JOB_WORK, 0), claim_of(NULL, DIRECT_WORK, 9000)};
    admit_all(s, claims, COUNT(claims));
    for (int turn = 0; turn < 10; turn++) {
        ck_assert_int_eq(next_turn(s, claims, COUNT(claims)), 1);
    }
    slots_release(s, &claims[1]);
    ck_assert(claims[0].state == CLAIM_HOLDING);
    release_all(s, claims, COUNT(claims));
}
END_TEST

START_TEST(a_full_queue_refuses_only_the_client_that_filled_it) {
    slots *s = slots_new(1, 3);
    slot_claim claims[MANY];
    for (int i = 0; i < MANY; i++) {
        claims[i] = claim_of(i < 5 ? "flood" : "other", DIRECT_WORK, 0);
        bool is_admitted = i < 4 || i == 5 || i == 6;
        ck_assert_int_eq(slots_claim(s, &claims[i]), is_admitted ? ADMITTED : REFUSED_QUEUE_FULL);
    }
    ck_assert_int_eq(slots_load(s).backlog_seconds, 5);
    release_all(s, claims, MANY);
}
END_TEST

START_TEST(a_client_is_held_to_its_caps) {
    slots *s = slots_new(4, MANY);
    slot_claim claims[4];
    for (int i = 0; i < COUNT(claims); i++) {
        claims[i] = (slot_claim){.client = "capped", .max_running = 1, .max_waiting = 1};
    }
    admit_all(s, claims, 2);
    ck_assert(claims[0].state == CLAIM_HOLDING && claims[1].state == CLAIM_WAITING);
    ck_assert_int_eq(slots_claim(s, &claims[2]), REFUSED_CLIENT_CAP);
    ck_assert(!slots_claim_idle(s, &claims[3]));
    release_all(s, claims, COUNT(claims));
}
END_TEST

void add_slot_tests(TCase *tests) {
    tcase_add_test(tests, short_work_passes_long_work_without_starving_it);
    tcase_add_test(tests, clients_take_turns_however_much_each_has_waiting);
    tcase_add_test(tests, a_job_gives_way_to_its_own_clients_direct_requests);
    tcase_add_test(tests, a_full_queue_refuses_only_the_client_that_filled_it);
    tcase_add_test(tests, a_client_is_held_to_its_caps);
}
