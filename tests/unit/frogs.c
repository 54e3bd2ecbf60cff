#include "frogs/frog_row.h"

#include "core/budget_internal.h"
#include "core/state_table.h"
#include "unit.h"

enum { MAX_CUPS = 11 };

typedef union {
    char cups[16];
    uint64_t key[2];
} row;

static void visit(pz_state_table *seen, row r, int jumps) {
    uint32_t hash = state_hash(seen, r.key);
    if (state_find(seen, r.key, hash) == NO_STATE) {
        *(int *)state_data(seen, pz_state_table_add(seen, r.key, hash)) = jumps;
    }
}

/* Breadth first over the rows as they are written. */
static int plain_jumps(row start, row goal, int max_jump) {
    pz_state_table seen;
    pz_state_table_init(&seen, &budget->kept, 2, sizeof(int));
    visit(&seen, start, 0);
    for (uint32_t id = 0; id < seen.count; id++) {
        row r = {.key = {state_key(&seen, id)[0], state_key(&seen, id)[1]}};
        int jumps = *(int *)state_data(&seen, id);
        if (strcmp(r.cups, goal.cups) == 0) {
            return jumps;
        }
        int gap = (int)strcspn(r.cups, "*");
        for (int cup = 0; r.cups[cup]; cup++) {
            if (abs(cup - gap) <= max_jump) {
                row next = r;
                next.cups[gap] = r.cups[cup];
                next.cups[cup] = '*';
                visit(&seen, next, jumps + 1);
            }
        }
    }
    return -1;
}

static row shuffled(pz_random *d, row r) {
    for (int i = (int)strlen(r.cups) - 1; i > 0; i--) {
        int other = random_between(d, 0, i);
        char cup = r.cups[i];
        r.cups[i] = r.cups[other];
        r.cups[other] = cup;
    }
    return r;
}

static frog_row numbered(row r) {
    frog_row numbers = {.gap = (int)strcspn(r.cups, "*")};
    for (int cup = 0; r.cups[cup]; cup++) {
        numbers.cups[cup] = (uint8_t)(r.cups[cup] == '*' ? 0 : r.cups[cup] - 'A' + 1);
    }
    return numbers;
}

static int engine_jumps(frog_search search, bool dense) {
    search_end end = dense ? pz_frogs_dense(search.arena, &search)
                           : pz_frogs_astar(search.arena, &search, UINT64_MAX);
    return end == SEARCH_FOUND ? (int)search.gaps.count : end == SEARCH_EXHAUSTED ? -1 : -2;
}

START_TEST(both_engines_agree_with_breadth_first_search) {
    pz_random d = {5};
    for (int round = 0; round < 3000 * rounds(); round++) {
        renew_budget();
        int colours = random_between(&d, 1, 6);
        int cups = random_between(&d, colours + 1, colours <= 2 ? MAX_CUPS : colours == 3 ? 9 : 7);
        row start = {"*"};
        for (int cup = 1; cup < cups; cup++) {
            start.cups[cup] =
                (char)('A' + (cup <= colours ? cup - 1 : random_between(&d, 0, colours - 1)));
        }
        start = shuffled(&d, start);
        row goal = shuffled(&d, start);
        int max_jump = random_between(&d, 1, cups < 5 ? cups : 5);
        int expected = plain_jumps(start, goal, max_jump);
        frog_search search = {&budget->kept,   cups,           colours, max_jump,
                              numbered(start), numbered(goal), {0}};
        REQUIRE(pz_frogs_solve(budget, &(pz_frogs){start.cups, goal.cups, max_jump}).cost ==
                        expected &&
                    engine_jumps(search, false) == expected &&
                    (expected == 0 || engine_jumps(search, true) == expected),
                "%s to %s by %d: not %d", start.cups, goal.cups, max_jump, expected);
    }
}
END_TEST

START_TEST(the_longest_row_is_solved_when_it_is_near_its_goal) {
    pz_frogs frogs = {.start = "*ABCDEFGHIJKLMNOPQRSTUVWXYZABCDEFGHIJKLMNOPQRSTUVWXYZABCDEFGHIJK",
                      .goal = "CABFDE*GHIJKLMNOPQRSTUVWXYZABCDEFGHIJKLMNOPQRSTUVWXYZABCDEFGHIJK"};
    ck_assert(pz_frogs_solve(budget, &frogs).cost == 2);
}
END_TEST

START_TEST(different_frogs_are_unsolvable) {
    ck_assert_str_eq(pz_frogs_solve(budget, &(pz_frogs){"WW*B", "WB*B", 0}).reason.code,
                     "different_frogs");
    ck_assert_int_eq(pz_frogs_solve(budget, &(pz_frogs){"WW*B", "WW*", 0}).status, PZ_INVALID);
}
END_TEST

START_TEST(the_replay_refuses_what_is_no_jump) {
    const pz_frogs frogs = {"*WWBB", "BWWB*", 0};
    ck_assert_str_eq(pz_frogs_replay(&frogs, (const char *[]){"*WWBB", "BWWB*"}, 2).code,
                     "too_far");
    ck_assert_str_eq(pz_frogs_replay(&frogs, (const char *[]){"*WWBB", "WB*WB"}, 2).code,
                     "not_a_jump");
}
END_TEST

START_TEST(a_row_without_its_empty_cup_is_no_title) {
    pz_collection found;
    ck_assert(
        pz_frogs_find(budget, pz_text_of("First\nWWB\nWB*\n\n*WB WB*\nPuzzle 3\n*W\nW*"), &found));
    ck_assert_uint_eq(found.count, 3);
    for (size_t i = 0; i < found.count; i++) {
        ck_assert(pz_frogs_read(budget, found.boards[i].rows, NULL, &(pz_frogs){0},
                                &(pz_report){0}) == (i > 0));
    }
    ck_assert_mem_eq(found.boards[2].title.bytes, "Puzzle 3", found.boards[2].title.size);
}
END_TEST

void add_frog_tests(TCase *tests) {
    tcase_add_test(tests, both_engines_agree_with_breadth_first_search);
    tcase_add_test(tests, the_longest_row_is_solved_when_it_is_near_its_goal);
    tcase_add_test(tests, different_frogs_are_unsolvable);
    tcase_add_test(tests, the_replay_refuses_what_is_no_jump);
    tcase_add_test(tests, a_row_without_its_empty_cup_is_no_title);
}
