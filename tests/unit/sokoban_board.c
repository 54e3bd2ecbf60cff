/* Compares the flood fill over tiles with one that visits a cell at a time, and the search of
 * obstacles with the flood fill. */
#include "sokoban/board/obstacles.h"
#include "unit.h"

/* A walled square of floor, with the player, a box and a goal in its first row, and some
 * walls below their row. */
static const pz_sokoban_level *square(pz_arena *arena, int side, int walls, pz_random *random) {
    size_t width = (size_t)side + 1;
    char *text = PZ_NEW_ZEROED(arena, char, width *(size_t)side + 1);
    ck_assert(text);
    for (int row = 0; row < side; row++) {
        char *line = text + (size_t)row * width;
        memset(line, row == 0 || row == side - 1 ? '#' : ' ', width);
        line[0] = line[side - 1] = '#';
        line[side] = '\n';
    }
    for (int i = 0; i < walls; i++) {
        size_t row = (size_t)random_between(random, 3, side - 1);
        text[row * width + (size_t)random_between(random, 0, side - 1)] = '#';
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
    ck_assert(pz_board_open(&b, &arena, square(&arena, SIDES[_i], 0, &random)));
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

/* Tries the box from `from` on every cell, with the player on a side of it. Returns how often it
 * cut the floor. */
static int require_sides_as_flooded(const obstacle_graph *g, uint64_t *open, int from) {
    const board *b = g->board;
    DECLARE_CELL_SET(region, b);
    int cuts = 0;
    set_add(open, from);
    FOR_EACH_CELL (to, b, open) {
        unsigned sides = sides_in(b, open, to);
        for (unsigned left = sides; left; left &= left - 1) {
            int side = __builtin_ctz(left);
            unsigned others = sides & ~(1U << side);
            set_remove(open, to);
            pz_flood(b, open, b->next[to][side], region);
            set_add(open, to);
            unsigned joined = pz_sides_joined_to(g, from, to, side, others);
            REQUIRE(joined == (sides_in(b, region, to) & others), "cell %d, side %d", to, side);
            cuts += joined != others;
        }
    }
    return cuts;
}

/* A side of 18 puts floor on the very edge of the tiles. */
START_TEST(obstacles_tell_the_sides_that_a_flood_fill_joins) {
    pz_random random = {51};
    int cuts = 0;
    for (int round = 0; round < 60 * rounds(); round++) {
        renew_budget();
        int side = random_chance(&random, 30) ? 18 : random_between(&random, 11, 18);
        board b;
        obstacle_graph g;
        ck_assert(pz_board_open(&b, &budget->kept, square(&budget->kept, side, 4 * side, &random)));
        b.box_count = 30;
        ck_assert(pz_obstacles_open(&g, &budget->kept, &b) && g.on);
        DECLARE_CELL_SET(open, &b);
        for (int position = 0; position < 3; position++) {
            set_copy(&b, open, b.floor);
            int box = NO_CELL;
            for (int i = random_between(&random, 1, b.box_count); i > 0; i--) {
                box = draw_cell(&b, b.floor, &random);
                set_remove(open, box);
            }
            pz_set_obstacles(&g, open);
            cuts += require_sides_as_flooded(&g, open, box);
        }
    }
    ck_assert_int_gt(cuts, 1000);
}
END_TEST

void add_sokoban_board_tests(TCase *tests) {
    tcase_add_test(tests, obstacles_tell_the_sides_that_a_flood_fill_joins);
    tcase_add_loop_test(tests, the_flood_fill_finds_exactly_the_region, 0,
                        sizeof SIDES / sizeof *SIDES);
}
