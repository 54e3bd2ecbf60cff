/* Pins how many positions the exact searches expand on a few puzzles.
 *
 * These counts are no promise, and nothing depends on them. A change that is meant to leave a
 * search as it is must keep them. When a search is changed on purpose, update them in the same
 * commit. */
#include <inttypes.h>

#include "unit.h"

static void require_count(pz_result result, uint64_t pinned) {
    REQUIRE(result.optimal, "the solution is not proven");
    REQUIRE(result.expanded == pinned,
            "%" PRIu64 " positions were expanded, not %" PRIu64
            ". If that is meant, update the count",
            result.expanded, pinned);
}

static const struct {
    int map;
    pz_objective objective;
    uint64_t expanded;
} SOKOBAN[] = {
    {80, PZ_OBJECTIVE_MOVES, 582},
    {80, PZ_OBJECTIVE_PUSHES, 36},
    {120, PZ_OBJECTIVE_MOVES, 54446},
    {120, PZ_OBJECTIVE_PUSHES, 170},
};

START_TEST(sokoban_expands_its_pinned_count) {
    const pz_sokoban_level *level =
        pz_sokoban_read_map(budget, NULL, SOKOBAN[_i].map, &(pz_report){0});
    require_count(pz_sokoban_solve(budget, level, &(pz_sokoban_options){SOKOBAN[_i].objective}),
                  SOKOBAN[_i].expanded);
}
END_TEST

static const struct {
    const char *board;
    uint64_t expanded;
} TILES[] = {
    {"8 6 7\n2 5 4\n3 0 1\n", 7561},
    {"5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12\n", 44},
};

START_TEST(tiles_expand_their_pinned_count) {
    pz_text text = {TILES[_i].board, strlen(TILES[_i].board)};
    pz_tiles tiles = {0};
    ck_assert(pz_tiles_read(budget, text, NULL, &tiles, &(pz_report){0}));
    require_count(pz_tiles_solve(budget, &tiles, NULL), TILES[_i].expanded);
}
END_TEST

static const struct {
    pz_frogs frogs;
    uint64_t expanded;
} FROGS[] = {
    {{"AAAAA*BBBBB", "BBBBB*AAAAA", 2}, 1623},
    {{"ABCABC*CBACBA", "AAAABB*BBCCCC", 3}, 368},
};

START_TEST(frogs_expand_their_pinned_count) {
    require_count(pz_frogs_solve(budget, &FROGS[_i].frogs), FROGS[_i].expanded);
}
END_TEST

void add_node_count_tests(TCase *tests) {
    tcase_add_loop_test(tests, sokoban_expands_its_pinned_count, 0, COUNT(SOKOBAN));
    tcase_add_loop_test(tests, tiles_expand_their_pinned_count, 0, COUNT(TILES));
    tcase_add_loop_test(tests, frogs_expand_their_pinned_count, 0, COUNT(FROGS));
}
