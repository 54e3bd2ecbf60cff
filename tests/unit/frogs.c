/* The frogs' searches and bounds, held against a plain breadth-first search. */
#include "core/state_table.h"
#include "frogs/frog_proof.h"
#include "frogs/jump_bound.h"
#include "frogs/merged_colours.h"
#include "poll_limit.h"
#include "unit.h"

enum { MAX_CUPS = 11, MERGED_ROWS = 2000 };

typedef union {
    char cups[16];
    uint64_t key[2];
} row;

static row row_at(const pz_state_table *seen, uint32_t id) {
    return (row){.key = {state_key(seen, id)[0], state_key(seen, id)[1]}};
}

static int jumps_at(const pz_state_table *seen, uint32_t id) {
    return id == NO_STATE ? -1 : *(int *)state_data(seen, id);
}

static uint32_t id_of(const pz_state_table *seen, row r) {
    return state_find(seen, r.key, state_hash(seen, r.key));
}

static void visit(pz_state_table *seen, row r, int jumps) {
    if (id_of(seen, r) == NO_STATE) {
        *(int *)state_data(seen, pz_state_table_enter(seen, r.key)) = jumps;
    }
}

/* The jumps from every row to the goal, breadth first over the rows as they are written. */
static pz_state_table plain_search(row goal, int max_jump) {
    pz_state_table seen;
    pz_state_table_init(&seen, &budget->kept, 2, sizeof(int));
    visit(&seen, goal, 0);
    for (uint32_t id = 0; id < seen.count; id++) {
        row r = row_at(&seen, id);
        int gap = (int)strcspn(r.cups, "*");
        for (int cup = 0; r.cups[cup]; cup++) {
            if (abs(cup - gap) <= max_jump) {
                row next = r;
                next.cups[gap] = r.cups[cup];
                next.cups[cup] = '*';
                visit(&seen, next, jumps_at(&seen, id) + 1);
            }
        }
    }
    return seen;
}

static void shuffle(pz_random *random, char *cups) {
    for (int i = (int)strlen(cups) - 1; i > 0; i--) {
        int other = random_between(random, 0, i);
        char cup = cups[i];
        cups[i] = cups[other];
        cups[other] = cup;
    }
}

/* A row in which each of the colours from A on occurs. */
static void fill_row(pz_random *random, char *cups, int count, int colours) {
    cups[0] = '*';
    for (int cup = 1; cup < count; cup++) {
        cups[cup] =
            (char)('A' + (cup <= colours ? cup - 1 : random_between(random, 0, colours - 1)));
    }
    cups[count] = '\0';
    shuffle(random, cups);
}

static frog_row numbered(row r) {
    frog_row numbers = {.gap = (int)strcspn(r.cups, "*")};
    for (int cup = 0; r.cups[cup]; cup++) {
        numbers.cups[cup] = (uint8_t)(r.cups[cup] == '*' ? 0 : r.cups[cup] - 'A' + 1);
    }
    return numbers;
}

typedef struct {
    row start, goal;
    frog_puzzle puzzle;
} small_puzzle;

static small_puzzle random_puzzle(pz_random *random, int least_jump) {
    small_puzzle p = {0};
    int colours = random_between(random, 1, 6);
    int cups = random_between(random, colours + 1, colours <= 2 ? MAX_CUPS : colours == 3 ? 9 : 7);
    fill_row(random, p.start.cups, cups, colours);
    p.goal = p.start;
    shuffle(random, p.goal.cups);
    int max_jump = random_between(random, least_jump, cups < 5 ? cups : 5);
    p.puzzle = (frog_puzzle){cups, colours, max_jump, numbered(p.start), numbered(p.goal)};
    return p;
}

/* These two run one search with no solution to start from. */
static int proven_jumps(const frog_puzzle *puzzle, size_t merged_rows) {
    pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
    pz_frog_proof_run(pz_frog_proof_new(&budget->kept, puzzle, merged_rows, &best), INT64_MAX);
    return best.lower_bound == best.cost ? best.cost : -2;
}

static int dense_jumps(const frog_puzzle *puzzle) {
    pz_incumbent best = pz_no_incumbent(&budget->kept, NULL, NULL);
    pz_frogs_dense_solve(puzzle, &best);
    return best.lower_bound == best.cost ? best.cost : -2;
}

static bool has_databases(const frog_puzzle *puzzle) {
    return pz_merged_database_rows(puzzle, &puzzle->goal, MERGED_ROWS) > 0 &&
           pz_merged_database_rows(puzzle, &puzzle->start, MERGED_ROWS) > 0;
}

START_TEST(every_exact_search_agrees_with_breadth_first_search) {
    pz_random random = {5};
    for (int round = 0; round < 1500 * rounds(); round++) {
        renew_budget();
        small_puzzle p = random_puzzle(&random, 1);
        int max_jump = p.puzzle.max_jump;
        pz_state_table all = plain_search(p.goal, max_jump);
        int expected = jumps_at(&all, id_of(&all, p.start));
        pz_result result = pz_frogs_solve(budget, &(pz_frogs){p.start.cups, p.goal.cups, max_jump});
        bool agree = result.cost == expected && result.optimal == (expected >= 0);
        if (max_jump > 1) {
            agree = agree && proven_jumps(&p.puzzle, 0) == expected &&
                    (expected == 0 || dense_jumps(&p.puzzle) == expected) &&
                    (!has_databases(&p.puzzle) || proven_jumps(&p.puzzle, MERGED_ROWS) == expected);
        }
        REQUIRE(agree, "%s to %s by %d: not %d", p.start.cups, p.goal.cups, max_jump, expected);
    }
}
END_TEST

/* A row that is its own mirror image, with A and B exchanged and C kept. */
static row mirrored_row(const char *half, bool exchanges) {
    row r = {0};
    size_t size = strlen(half);
    for (size_t i = 0; i < size; i++) {
        char image = (char)(half[i] == 'C' ? 'C' : 'A' + 'B' - half[i]);
        r.cups[i] = half[i];
        r.cups[2 * size - i] = (char)(exchanges ? image : half[i]);
    }
    r.cups[size] = '*';
    return r;
}

START_TEST(mirror_images_share_a_key_and_lose_nothing) {
    pz_random random = {6};
    for (int round = 0; round < 60 * rounds(); round++) {
        renew_budget();
        char half[] = "ABCA";
        bool exchanges = random_chance(&random, 70);
        shuffle(&random, half);
        row start = mirrored_row(half, exchanges);
        shuffle(&random, half);
        for (int i = 0; exchanges && half[i]; i++) {
            if (half[i] != 'C' && random_chance(&random, 50)) {
                half[i] = (char)('A' + 'B' - half[i]);
            }
        }
        row goal = mirrored_row(half, exchanges);
        frog_puzzle puzzle = {9, 3, random_between(&random, 2, 4), numbered(start), numbered(goal)};
        pz_state_table all = plain_search(goal, puzzle.max_jump);
        REQUIRE(proven_jumps(&puzzle, 0) == jumps_at(&all, id_of(&all, start)), "%s to %s by %d",
                start.cups, goal.cups, puzzle.max_jump);
    }
}
END_TEST

enum { TRAVEL, CROSSINGS, INVERSIONS, MERGED, BOUNDS };

static int bound_of(int kind, const frog_target *goal, const merged_database *database,
                    const frog_row *r) {
    switch (kind) {
    case TRAVEL:
        return pz_travel_bound(goal, r);
    case CROSSINGS:
        return pz_crossing_bound(goal, r);
    case INVERSIONS:
        return pz_inversion_bound(goal, r);
    default:
        return merged_bound(database, r);
    }
}

START_TEST(each_bound_is_admissible_and_consistent_on_every_row) {
    pz_random random = {7};
    int close = 0; /* a bound of 0 would pass the rest */
    for (int round = 0; round < 100 * rounds(); round++) {
        renew_budget();
        small_puzzle p = random_puzzle(&random, 2);
        frog_target goal;
        pz_frog_target_init(&goal, &p.puzzle, &p.puzzle.goal);
        merged_database database;
        if (_i == MERGED && !pz_merged_database_build(&database, &budget->kept, &p.puzzle,
                                                      &goal.row, MERGED_ROWS)) {
            continue;
        }
        pz_state_table all = plain_search(p.goal, p.puzzle.max_jump);
        for (uint32_t id = 0; id < all.count; id++) {
            frog_row r = numbered(row_at(&all, id));
            int bound = bound_of(_i, &goal, &database, &r);
            REQUIRE(bound <= jumps_at(&all, id), "%s to %s", row_at(&all, id).cups, p.goal.cups);
            close += bound > 3 && 2 * bound > jumps_at(&all, id);
            for (int cup = first_jumper(&p.puzzle, r.gap); cup <= last_jumper(&p.puzzle, r.gap);
                 cup++) {
                frog_row next = r;
                jump_from(&next, cup);
                REQUIRE(bound <= 1 + bound_of(_i, &goal, &database, &next), "%s, cup %d, to %s",
                        row_at(&all, id).cups, cup, p.goal.cups);
            }
        }
    }
    ck_assert_int_gt(close, 100);
}
END_TEST

static pz_frogs swap_of(int left, int right, int max_jump) {
    static char start[PZ_FROGS_MAX_CUPS + 1];
    static char goal[PZ_FROGS_MAX_CUPS + 1];
    int cups = left + right + 1;
    for (int cup = 0; cup < cups; cup++) {
        start[cup] = goal[cups - 1 - cup] = "W*B"[(cup >= left) + (cup > left)];
    }
    start[cups] = goal[cups] = '\0';
    return (pz_frogs){start, goal, max_jump};
}

/* With jumps of two, swapping n frogs with m takes nm + n + m. */
START_TEST(long_swaps_agree_with_the_formula) {
    static const int SIZES[][2] = {{1, 20}, {9, 12}, {12, 12}, {3, 60}, {31, 32}};
    int left = SIZES[_i][0];
    int right = SIZES[_i][1];
    pz_frogs frogs = swap_of(left, right, 2);
    stop_after_polls(600);
    pz_result result = pz_frogs_solve(budget, &frogs);
    ck_assert(result.cost == left * right + left + right && result.lower_bound <= result.cost);
    ck_assert(result.optimal || left + right > 30);
}
END_TEST

START_TEST(any_row_has_a_solution_by_the_first_poll) {
    pz_random random = {8};
    for (int round = 0; round < 200 * rounds(); round++) {
        renew_budget();
        char start[PZ_FROGS_MAX_CUPS + 1];
        char goal[PZ_FROGS_MAX_CUPS + 1];
        fill_row(&random, start, random_between(&random, 27, 64), random_between(&random, 1, 26));
        shuffle(&random, memcpy(goal, start, sizeof goal));
        int max_jump = random_between(&random, 2, random_chance(&random, 70) ? 5 : 70);
        stop_after_polls(1);
        pz_result result = pz_frogs_solve(budget, &(pz_frogs){start, goal, max_jump});
        REQUIRE(result.status == PZ_SOLVED && result.lower_bound <= result.cost, "%s to %s by %d",
                start, goal, max_jump);
    }
}
END_TEST

START_TEST(a_long_solution_shortens_towards_its_bound) {
    pz_frogs frogs = swap_of(20, 20, 3);
    stop_after_polls(600);
    pz_result result = pz_frogs_solve(budget, &frogs);
    ck_assert(result.status == PZ_SOLVED && result.stopped_by == PZ_STOPPED_BY_CANCEL);
    ck_assert(!result.optimal && result.cost <= 1.1 * result.lower_bound);
}
END_TEST

START_TEST(a_solve_from_a_solution_is_no_worse) {
    const pz_frogs frogs = {"*WB", "BW*", 0};
    const char *detour = "*WB W*B WB* *BW B*W BW*";
    ck_assert(pz_frogs_improve(budget, &frogs, detour).cost == 1);
    ck_assert_int_eq(pz_frogs_improve(budget, &frogs, "*WB W*B").status, PZ_INVALID);
    pz_budget_cancel(budget);
    pz_result result = pz_frogs_improve(budget, &frogs, detour);
    ck_assert(result.cost == 5 && !result.optimal && result.stopped_by == PZ_STOPPED_BY_CANCEL);
}
END_TEST

START_TEST(the_budget_stops_a_long_replay) {
    static const char *rows[20001];
    for (int i = 0; i < COUNT(rows); i++) {
        rows[i] = i % 2 ? "W*" : "*W";
    }
    const pz_frogs frogs = {"*W", "*W", 0};
    ck_assert(pz_frogs_replay(budget, &frogs, rows, COUNT(rows)).solved);
    stop_after_polls(1);
    pz_replay replay = pz_frogs_replay(budget, &frogs, rows, COUNT(rows));
    ck_assert(!replay.legal && !replay.code);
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
    ck_assert_str_eq(pz_frogs_replay(budget, &frogs, (const char *[]){"*WWBB", "BWWB*"}, 2).code,
                     "too_far");
    ck_assert_str_eq(pz_frogs_replay(budget, &frogs, (const char *[]){"*WWBB", "WB*WB"}, 2).code,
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
    tcase_add_test(tests, every_exact_search_agrees_with_breadth_first_search);
    tcase_add_test(tests, mirror_images_share_a_key_and_lose_nothing);
    tcase_add_loop_test(tests, each_bound_is_admissible_and_consistent_on_every_row, 0, BOUNDS);
    tcase_add_loop_test(tests, long_swaps_agree_with_the_formula, 0, 5);
    tcase_add_test(tests, any_row_has_a_solution_by_the_first_poll);
    tcase_add_test(tests, a_long_solution_shortens_towards_its_bound);
    tcase_add_test(tests, a_solve_from_a_solution_is_no_worse);
    tcase_add_test(tests, the_budget_stops_a_long_replay);
    tcase_add_test(tests, the_longest_row_is_solved_when_it_is_near_its_goal);
    tcase_add_test(tests, different_frogs_are_unsolvable);
    tcase_add_test(tests, the_replay_refuses_what_is_no_jump);
    tcase_add_test(tests, a_row_without_its_empty_cup_is_no_title);
}
