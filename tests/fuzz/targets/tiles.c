/* Boards of sliding tiles, alone, as goals and in collections. */
#include "fuzz/fuzz.h"

enum { MOST_BOARDS_READ = 4 };

static bool read_tiles(pz_budget *budget, pz_text text, pz_read_options options, pz_tiles *tiles) {
    pz_report report = {0};
    bool was_read = pz_tiles_read(budget, text, &options, tiles, &report);
    expect_fair_report(was_read, &report);
    return was_read;
}

static bool same_board(const pz_tiles *a, const pz_tiles *b) {
    return a->rows == b->rows && a->cols == b->cols &&
           memcmp(a->board, b->board, (size_t)a->rows * (size_t)a->cols) == 0;
}

/* Any board that was read can be searched, and is solved already if it is its own goal. */
static void check_board(pz_budget *budget, pz_text text, pz_tiles tiles) {
    pz_budget *brief = brief_budget(&(int){5});
    pz_result result = pz_tiles_solve(brief, &tiles, NULL);
    expect_sound(&result);
    pz_budget_free(brief);
    EXPECT(pz_tiles_read_goal(budget, text, NULL, &tiles, &(pz_report){0}));
    EXPECT(pz_tiles_solve(budget, &tiles, NULL).cost == 0);
}

void check_tiles(pz_budget *budget, pz_text input) {
    pz_tiles tiles;
    pz_tiles other;
    bool was_read = read_tiles(budget, input, (pz_read_options){0}, &tiles);
    if (read_tiles(budget, input, (pz_read_options){.strict = true}, &other)) {
        EXPECT(was_read && same_board(&tiles, &other));
    }
    read_tiles(budget, input, (pz_read_options){.rows_only = true}, &other);
    if (was_read) {
        check_board(budget, input, tiles);
    }
    pz_collection found = {0};
    EXPECT(pz_tiles_find(budget, input, &found));
    expect_orderly(&found);
    for (size_t i = 0; i < found.count && i < MOST_BOARDS_READ; i++) {
        was_read = pz_tiles_read_board(budget, &found.boards[i], NULL, &tiles, &(pz_report){0});
        EXPECT(was_read == read_tiles(budget, input, (pz_read_options){.index = i + 1}, &other));
        EXPECT(!was_read || same_board(&tiles, &other));
    }
}
