#include "unit.h"

static const pz_sokoban_level *read_level(const char *text, pz_report *report) {
    return pz_sokoban_read(budget, pz_text_of(text), PZ_NOTATION_DETECT, NULL, report);
}

static const char *const SAVED_LEVELS[] = {
    "  #####\n###   #\n#@$ . #\n# $ .##\n######",
    "  #####\r\n###   #\r\n#@$ . #\r\n# $ .##\r\n######\r\n",
    "  #####\r###   #\r#@$ . #\r# $ .##\r######",
    "\nLevel 1\n\n  #####\n###   #\n#@$ . #\n# $ .##\n######\n\nComment: two boxes\n",
    "The First Warehouse\n  #####\n###   #\n#@$ . #\n# $ .##\n######",
    "      #####\n    ###   #\n    #@$ . #\n    # $ .##\n    ######",
    "\t  #####\t\n\t###   #\n\t#@$ . #\n\t# $ .##\n\t######",
    ">   #####\n> ###   #\n> #@$ . #\n> # $ .##\n> ######",
    "\xC2\xA0\xC2\xA0#####\n###\xC2\xA0  #\n#@$ . #\n# $ .##\n######",
    "--#####\n###___#\n#pb-.-#\n#-b-.##\n######",
    "2-5#|3#3-#|#@$-.-#|#-$-.2#|6#",
    "  HHHHH\nHHH   H\nHWB D H\nH B DHH\nHHHHHH",
    "  hhhhh\nhhh   h\nhwb d h\nh b dhh\nhhhhhh",
};

START_TEST(a_level_reads_the_same_however_it_was_saved) {
    const pz_sokoban_level *clean = read_level(SAVED_LEVELS[0], &(pz_report){0});
    const pz_sokoban_level *saved = read_level(SAVED_LEVELS[_i], &(pz_report){0});
    REQUIRE(saved, "not read");
    for (int i = 0; i < 100; i++) {
        pz_pos cell = {i / 10, i % 10};
        REQUIRE(pz_sokoban_cell(saved, cell) == pz_sokoban_cell(clean, cell), "[%d, %d]", cell.row,
                cell.col);
    }
}
END_TEST

static const struct {
    const char *text, *code;
    pz_pos cell;
} BROKEN_LEVELS[] = {
    {"HHHHHH\nHWBDWH\nHHHHHH", "player_count", {1, 4}},
    {"#####\n# $.#\n#####", "player_count", {-1, -1}},
    {"####\n#@ #\n####", "box_count", {-1, -1}},
    {"######\n#@$$.#\n######", "goal_count", {-1, -1}},
    {"PBBFF", "box_count", {-1, -1}},
    {"HHHHHH\nHWBDXH\nHHHHHH", "unknown_character", {1, 4}},
    {"## o#\n#@$.#\n#####", "unknown_character", {0, 3}},
    {"; One\n\n#@$x.#", "unknown_character", {0, 3}},
    {"HHHHHH\nHW\tBDH\nHHHHHH", "tab", {1, 2}},
    {"2 3\nPBF", "wrong_size", {-1, -1}},
    {"#@$.#\n\n#@$.#", "many_puzzles", {-1, -1}},
    {"#@$.999999999999#", "limit_exceeded", {-1, -1}},
    {"#@$.200(200(200(#|)))", "limit_exceeded", {-1, -1}},
};

START_TEST(a_broken_level_is_refused_for_its_fault) {
    pz_report report = {0};
    ck_assert_ptr_null(read_level(BROKEN_LEVELS[_i].text, &report));
    ck_assert_uint_eq(report.errors.count, 1);
    ck_assert_str_eq(report.errors.items[0].code, BROKEN_LEVELS[_i].code);
    ck_assert_mem_eq(&report.errors.items[0].cell, &BROKEN_LEVELS[_i].cell, sizeof(pz_pos));
}
END_TEST

START_TEST(an_open_level_gets_a_warning) {
    pz_report report = {0};
    ck_assert_ptr_nonnull(read_level("#####\n#@$.#\n### #", &report));
    ck_assert_uint_eq(report.warnings.count, 1);
    ck_assert_str_eq(report.warnings.items[0].code, "not_enclosed");
}
END_TEST

START_TEST(titles_go_with_their_boards) {
    static const char *const titles[] = {"First", "2", "Third"};
    pz_collection found;
    ck_assert(pz_sokoban_find(
        budget, pz_text_of("; 1\n#@$.#\nTitle: First\n\n; 2\n\n#.$@#\n\nThird\n#@*#\n"), &found));
    ck_assert_uint_eq(found.count, 3);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_uint_eq(found.boards[i].title.size, strlen(titles[i]));
        ck_assert_mem_eq(found.boards[i].title.bytes, titles[i], strlen(titles[i]));
    }
}
END_TEST

void add_sokoban_reading_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_level_reads_the_same_however_it_was_saved, 0, COUNT(SAVED_LEVELS));
    tcase_add_loop_test(tests, a_broken_level_is_refused_for_its_fault, 0, COUNT(BROKEN_LEVELS));
    tcase_add_test(tests, an_open_level_gets_a_warning);
    tcase_add_test(tests, titles_go_with_their_boards);
}
