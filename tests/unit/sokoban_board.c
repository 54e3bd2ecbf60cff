/* Compares the flood fill over tiles with one that visits a cell at a time. */
#include "sokoban/board/board.h"
#include "unit.h"

/* A walled square of floor, with the player, a box and a goal in its first row. */
static const pz_sokoban_level *open_square(pz_arena *arena, int side) {
    size_t width = (size_t)side + 1;
    char *text = PZ_NEW_ZEROED(arena, char, width *(size_t)side + 1);
    ck_assert(text);
    for (int row = 0; row < side; row++) {
        char *line = text + (size_t)row * width;
        memset(line, row == 0 || row == side - 1 ? '#' : ' ', width);
        line[0] = line[side - 1] = '#';
        line[side] = '\n';
    }
    for (size_t i = 0; i < 3; i++) {
        text[width + 1 + i] = "@$."[i];
    }
    return pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_XSB, NULL, &(pz_report){0});
}

static void fill_by_cells(const board *b, const uint64_t *open, int from, int *stack,
                          uint64_t *region) {
    set_clear(b, region);
    set_add(region, from);
    stack[0] = from;
    for (int count = 1; count > 0;) {
        int cell = stack[--count];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = b->next[cell][direction];
            if (has(open, next) && !has(region, next)) {
                set_add(region, next);
                stack[count++] = next;
            }
        }
    }
}

/* One tile; several; 64, which is the most for flood_few_tiles; and more. */
static const int SIDES[] = {8, 21, 64, 70, PZ_SOKOBAN_MAX_SIDE};

/* With just over 59% of the cells open, regions are large and wind in every direction. */
START_TEST(the_flood_fill_finds_exactly_the_region) {
    pz_random random = {50};
    pz_arena arena = pz_arena_open(budget);
    board b;
    ck_assert(pz_board_open(&b, &arena, open_square(&arena, SIDES[_i])));
    uint64_t *open = set_new(&arena, &b);
    uint64_t *region = set_new(&arena, &b);
    uint64_t *expected = set_new(&arena, &b);
    int *stack = PZ_NEW(&arena, int, cell_count(&b));
    ck_assert(open && region && expected && stack);
    int large = 0;
    for (int round = 0; round < 40 * rounds(); round++) {
        pz_pos start = {random_between(&random, 1, SIDES[_i] - 2),
                        random_between(&random, 1, SIDES[_i] - 2)};
        int from = pz_board_cell(&b, start);
        set_clear(&b, open);
        FOR_EACH_CELL (cell, &b, b.floor) {
            if (cell == from || random_chance(&random, 62)) {
                set_add(open, cell);
            }
        }
        pz_flood(&b, open, from, region);
        fill_by_cells(&b, open, from, stack, expected);
        REQUIRE(is_subset(&b, region, expected) && is_subset(&b, expected, region), "round %d",
                round);
        FOR_EACH_CELL (cell, &b, expected) {
            if (cell != from && random_chance(&random, 95)) {
                set_remove(region, cell);
            }
        }
        pz_extend_region(&b, open, region);
        REQUIRE(is_subset(&b, region, expected) && is_subset(&b, expected, region), "round %d",
                round);
        large += set_size(&b, region) > b.floor_count / 4;
    }
    ck_assert_int_gt(large, 10);
    pz_arena_close(&arena);
}
END_TEST

void add_sokoban_board_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_flood_fill_finds_exactly_the_region, 0,
                        sizeof SIDES / sizeof *SIDES);
}
