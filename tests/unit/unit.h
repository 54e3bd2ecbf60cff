/* What the suites share. Each test runs in a process of its own, with a fresh `budget`. */
#ifndef UNIT_H
#define UNIT_H

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/random.h"
#include "puzzled/puzzled.h"

extern pz_budget *budget;

/* Frees the budget and makes another, between the rounds of a property test. */
void renew_budget(void);

/* Like ck_assert_msg, but free when it holds: Check writes to a file for each of its own. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : (void)(ck_abort_msg(__VA_ARGS__), abort()))

/* The counts of a Sokoban result; 0 if it has no solution. */
static inline size_t moves_in(pz_result result) {
    return result.solution ? strlen(result.solution) : 0;
}

static inline size_t pushes_in(pz_result result) {
    return result.solution ? pz_sokoban_count_pushes(result.solution) : 0;
}

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* How many times over the property tests run: PUZZLED_TEST_ROUNDS, or 1. */
int rounds(void);

void add_budget_tests(TCase *tests);
void add_child_budget_tests(TCase *tests);
void add_progress_tests(TCase *tests);
void add_stopping_tests(TCase *tests);
void add_corpus_tests(TCase *tests);
void add_queueing_tests(TCase *tests);
void add_slot_tests(TCase *tests);
void add_item_queue_tests(TCase *tests);
void add_result_cache_tests(TCase *tests);
void add_text_tests(TCase *tests);
void add_damage_tests(TCase *tests);
void add_grid_format_tests(TCase *tests);
void add_grid_tests(TCase *tests);
void add_grid_property_tests(TCase *tests);
void add_grid_movement_tests(TCase *tests);
void add_grid_sum_tests(TCase *tests);
void add_pacman_tests(TCase *tests);
void add_search_tests(TCase *tests);
void add_layered_search_tests(TCase *tests);
void add_portfolio_thread_tests(TCase *tests);
void add_frog_tests(TCase *tests);
void add_tiles_tests(TCase *tests);
void add_game_tests(TCase *tests);
void add_generator_tests(TCase *tests);
void add_node_count_tests(TCase *tests);
void add_sokoban_analysis_tests(TCase *tests);
void add_sokoban_reading_tests(TCase *tests);
void add_sokoban_tests(TCase *tests);
void add_sokoban_property_tests(TCase *tests);
void add_sokoban_objective_tests(TCase *tests);
void add_sokoban_board_tests(TCase *tests);
void add_sokoban_divide_tests(TCase *tests);
void add_sokoban_fess_tests(TCase *tests);
void add_sokoban_optimiser_tests(TCase *tests);
void add_sokoban_symmetry_tests(TCase *tests);
void add_sokoban_thread_tests(TCase *tests);
void add_puzzlescript_language_tests(TCase *tests);
void add_puzzlescript_search_tests(TCase *tests);
void add_puzzlescript_thread_tests(TCase *tests);
void add_json_tests(TCase *tests);
void add_machine_tests(TCase *tests);

#endif
