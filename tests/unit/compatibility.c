/* Options structs from programs that were built against an earlier or a later header. The layouts
 * of the public structs, and the shared library's exports, are tested in tests/api/test_library.py.
 */
#include "unit.h"

static const pz_tiles ONE_MOVE = {2, 2, (const uint8_t[]){1, 2, 0, 3}, NULL};

START_TEST(members_beyond_the_callers_size_take_their_defaults) {
    pz_tiles_options earlier = {offsetof(pz_tiles_options, solution), NULL, "not a solution"};
    ck_assert(pz_tiles_solve(budget, &ONE_MOVE, &earlier).cost == 1);
}
END_TEST

START_TEST(a_later_member_is_refused_only_if_it_is_set) {
    struct {
        pz_tiles_options known;
        uint64_t added;
    } later = {{.size = sizeof later}, 0};
    ck_assert(pz_tiles_solve(budget, &ONE_MOVE, &later.known).cost == 1);
    later.added = 1;
    ck_assert_str_eq(pz_tiles_solve(budget, &ONE_MOVE, &later.known).reason.code,
                     "invalid_options");
}
END_TEST

START_TEST(a_size_that_was_not_set_is_refused) {
    ck_assert_int_eq(pz_tiles_solve(budget, &ONE_MOVE, &(pz_tiles_options){0}).status, PZ_INVALID);
}
END_TEST

void add_compatibility_tests(TCase *tests) {
    tcase_add_test(tests, members_beyond_the_callers_size_take_their_defaults);
    tcase_add_test(tests, a_later_member_is_refused_only_if_it_is_set);
    tcase_add_test(tests, a_size_that_was_not_set_is_refused);
}
