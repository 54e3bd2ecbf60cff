/* The cache of proven results. */
#include "api/operations/result_cache.h"

#include "unit.h"

enum { CAPACITY = 16384 };

static digest key_of(int number) {
    return digest_of(&(pz_text){(const char *)&number, sizeof number}, 1);
}

START_TEST(a_result_outlives_its_budget_and_the_cache) {
    result_cache *cache = result_cache_new(CAPACITY, NULL);
    pz_frogs frogs = {.start = "*WWBB", .goal = "WWBB*"};
    pz_result solved = pz_frogs_solve(budget, &frogs);
    result_cache_add(cache, key_of(1), &solved);
    renew_budget();
    pz_result found;
    ck_assert(!result_cache_find(cache, key_of(2), budget, &found));
    ck_assert(result_cache_find(cache, key_of(1), budget, &found));
    result_cache_free(cache);
    ck_assert(found.optimal && pz_frogs_improve(budget, &frogs, found.solution).optimal);
    pz_game game = pz_frogs_as_game(&frogs);
    ck_assert(pz_replay_moves(budget, &game, pz_moves_of(&game, &found)).solved);
}
END_TEST

START_TEST(the_result_used_least_recently_is_dropped) {
    result_cache *cache = result_cache_new(CAPACITY, NULL);
    pz_result found;
    for (int i = 0; i < 1000; i++) {
        result_cache_add(cache, key_of(i), &(pz_result){.cost = i, .solution = "lurd"});
        REQUIRE(result_cache_find(cache, key_of(0), budget, &found), "lost at %d", i);
        REQUIRE(result_cache_bytes(cache) <= CAPACITY, "over its capacity at %d", i);
    }
    ck_assert(!result_cache_find(cache, key_of(1), budget, &found));
    ck_assert(result_cache_find(cache, key_of(999), budget, &found) && found.cost == 999);
    result_cache_free(cache);
}
END_TEST

void add_result_cache_tests(TCase *tests) {
    tcase_add_test(tests, a_result_outlives_its_budget_and_the_cache);
    tcase_add_test(tests, the_result_used_least_recently_is_dropped);
}
