/* CK_RUN_CASE=NAME runs one group, and CK_INCLUDE_TAGS=threads those that lend threads. */
#include "unit.h"

pz_budget *budget;

static void free_budget(void) {
    pz_budget_free(budget);
    budget = NULL;
}

void renew_budget(void) {
    free_budget();
    budget = pz_budget_new();
}

int rounds(void) {
    const char *given = getenv("PUZZLED_TEST_ROUNDS");
    return given ? (int)strtol(given, NULL, 10) : 1;
}

static const struct {
    const char *name;
    void (*add)(TCase *tests);
} GROUPS[] = {
    {"budget", add_budget_tests},
    {"child_budget", add_child_budget_tests},
    {"progress", add_progress_tests},
    {"stopping", add_stopping_tests},
    {"corpus", add_corpus_tests},
    {"queueing", add_queueing_tests},
    {"slots", add_slot_tests},
    {"item_queue", add_item_queue_tests},
    {"result_cache", add_result_cache_tests},
    {"text", add_text_tests},
    {"damage", add_damage_tests},
    {"grid_formats", add_grid_format_tests},
    {"grid", add_grid_tests},
    {"grid_properties", add_grid_property_tests},
    {"grid_movement", add_grid_movement_tests},
    {"grid_sums", add_grid_sum_tests},
    {"pacman", add_pacman_tests},
    {"searches", add_search_tests},
    {"layered_threads", add_layered_search_tests},
    {"portfolio_threads", add_portfolio_thread_tests},
    {"frogs", add_frog_tests},
    {"tiles", add_tiles_tests},
    {"games", add_game_tests},
    {"generator", add_generator_tests},
    {"node_counts", add_node_count_tests},
    {"sokoban_analysis", add_sokoban_analysis_tests},
    {"sokoban_reading", add_sokoban_reading_tests},
    {"sokoban", add_sokoban_tests},
    {"sokoban_properties", add_sokoban_property_tests},
    {"sokoban_objectives", add_sokoban_objective_tests},
    {"sokoban_board", add_sokoban_board_tests},
    {"sokoban_divide", add_sokoban_divide_tests},
    {"sokoban_fess", add_sokoban_fess_tests},
    {"sokoban_optimiser", add_sokoban_optimiser_tests},
    {"sokoban_symmetry", add_sokoban_symmetry_tests},
    {"sokoban_threads", add_sokoban_thread_tests},
    {"puzzlescript_language", add_puzzlescript_language_tests},
    {"puzzlescript_search", add_puzzlescript_search_tests},
    {"puzzlescript_threads", add_puzzlescript_thread_tests},
    {"json", add_json_tests},
    {"machine", add_machine_tests},
};

int main(void) {
    Suite *suite = suite_create("puzzled");
    for (int i = 0; i < COUNT(GROUPS); i++) {
        TCase *tests = tcase_create(GROUPS[i].name);
        tcase_set_tags(tests, strstr(GROUPS[i].name, "threads") ? "threads" : "");
        tcase_add_checked_fixture(tests, renew_budget, free_budget);
        tcase_set_timeout(tests, 120.0 * rounds());
        GROUPS[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;
    srunner_free(runner);
    return passed ? 0 : 1;
}
