/* The level generator gives the same level for a seed in every release. */
#include "unit.h"

/* The levels of the seeds from 0 up, as an FNV-1a hash of their text, from release 0.1.0. */
static const struct {
    int side, boxes;
    pz_difficulty difficulty;
    uint64_t seeds;
    uint32_t hash;
} RELEASED[] = {
    {5, 1, PZ_EASY, 10, 0x25EFF8EDU},   {6, 2, PZ_HARD, 4, 0x1F0471FCU},
    {8, 3, PZ_MEDIUM, 8, 0x6126A5E8U},  {8, 3, PZ_HARD, 1, 0x4EB52629U},
    {10, 4, PZ_MEDIUM, 3, 0x0FE1DFE1U}, {16, 2, PZ_EASY, 4, 0x1ACFB84FU},
    {9, 6, PZ_EASY, 3, 0x3ECABEA6U},
};

START_TEST(a_seed_gives_the_level_that_it_always_gave) {
    pz_sokoban_order order = {RELEASED[_i].side, RELEASED[_i].side, RELEASED[_i].boxes,
                              RELEASED[_i].difficulty, 0};
    uint32_t hash = 2166136261U;
    for (; order.seed < RELEASED[_i].seeds; order.seed++) {
        const pz_sokoban_level *level = pz_sokoban_generate(budget, &order).level;
        REQUIRE(level, "seed %d gave no level", (int)order.seed);
        for (const char *at = pz_sokoban_write(budget, level, PZ_NOTATION_XSB); *at; at++) {
            hash = (hash ^ (unsigned char)*at) * 16777619U;
        }
    }
    ck_assert_uint_eq(hash, RELEASED[_i].hash);
}
END_TEST

void add_generator_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_seed_gives_the_level_that_it_always_gave, 0, COUNT(RELEASED));
}
