/* Sokoban levels and collections as people save them. */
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
    "    # # # # #\n# # #       #\n# @ $   .   #\n#   $   . # #\n# # # # # #",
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

#define LEVEL "#####\n#@$.#\n#####\n"
#define HBDW_LEVEL "HHHHH\nHWBDH\nHHHHH\n"

/* Each holds two levels of three rows, and the second is called BBC. */
static const char *const PACKS[] = {
    LEVEL "\nSolution\ndD\nDd\n\nBBC\n" LEVEL,
    LEVEL "\ndD\n\nBBC\n\n" LEVEL "\n...\n",
    LEVEL "BBC\n" LEVEL "B\n",
    "Bob\n" LEVEL "\n-*-*-\n\n" LEVEL "Title: BBC\n",
    LEVEL "Comment:\nIt grew from\n" LEVEL "\n####\nComment-End:\n\nBBC\n" LEVEL,
    LEVEL "Comment:\n\nBBC\n" LEVEL "Comment:\nComment-End:\n",
    LEVEL "; ITV\n\n" LEVEL "; BBC\n",
    HBDW_LEVEL "dD\n\nBBC\n" HBDW_LEVEL,
};

START_TEST(words_in_board_letters_are_no_levels_or_rows) {
    pz_collection found;
    ck_assert(pz_sokoban_find(budget, pz_text_of(PACKS[_i]), &found));
    ck_assert_uint_eq(found.count, 2);
    ck_assert_uint_eq(found.boards[0].rows.size, strlen(LEVEL) - 1);
    ck_assert_uint_eq(found.boards[1].rows.size, strlen(LEVEL) - 1);
    ck_assert_uint_eq(found.boards[1].title.size, 3);
    ck_assert_mem_eq(found.boards[1].title.bytes, "BBC", 3);
}
END_TEST

static const char *const AMBIGUOUS_LEVELS[][2] = {
    {"# @ $   . #", "spaced_cells"},
    {"# # # # # #\n# @ $  . #\n# # # # # #", "spaced_cells"},
    {"#####\n>#@$.#\n#####", "quoted_row"},
    {"######\n#@2 $.#\n#######", "run_length"},
    {"P.B.F\nooooo", "line_below"},
};

START_TEST(two_readings_are_refused) {
    pz_text text = pz_text_of(AMBIGUOUS_LEVELS[_i][0]);
    pz_report report = {0};
    ck_assert_ptr_null(pz_sokoban_read(budget, text, PZ_NOTATION_DETECT, NULL, &report));
    ck_assert_str_eq(report.errors.items[0].code, AMBIGUOUS_LEVELS[_i][1]);
}
END_TEST

#define NUMBERS "0:wall,1:floor,2:goal,4:box,15:player"

/* A text, a legend, and what the text becomes; NULL if it is refused. */
static const char *const LEGENDS[][3] = {
    {"; X\nTaxi X\nXXXXX\nX@*.X\n", "X:wall,*:box", "; X\nTaxi X\n#####\n#@$.#\n"},
    {"XP.BGFX", "X:wall,G:floor", "#P.B.F#\n"},
    {"\xE2\x96\x88@$.", "\xE2\x96\x88:wall", "#@$.\n"},
    {"Room 1\n2 4\n0 0 0 0\n15, 4.0, 1, 2\n", NUMBERS, "Room 1\n2 4\n####\n@$-.\n"},
    {"00000\n0   0\n0@420\n", NUMBERS, "#####\n#   #\n#@$.#\n"},
    {"0 15 4 7 2", NUMBERS, NULL},
    {"0@4720", NUMBERS, NULL},
    {"X@$.", "X:bean", NULL},
    {"X@$.", "XY:wall", NULL},
};

START_TEST(a_legend_changes_rows_and_nothing_else) {
    pz_text text = pz_text_of(LEGENDS[_i][0]);
    pz_report report = {0};
    pz_legend legend;
    ck_assert(pz_legend_read(budget, pz_text_of(LEGENDS[_i][1]), &legend, &report));
    bool applied =
        pz_sokoban_apply_legend(budget, &text, legend, PZ_NOTATION_DETECT, NULL, &report);
    const char *expected = LEGENDS[_i][2];
    ck_assert_uint_eq(report.errors.count, !expected);
    REQUIRE(expected ? applied && text.size == strlen(expected) &&
                           memcmp(text.bytes, expected, text.size) == 0
                     : !applied,
            "%.*s", (int)text.size, text.bytes);
}
END_TEST

START_TEST(a_pack_is_divided_among_its_levels) {
    static const char *const parts[] = {
        "My pack\nAuthor: Me\n\n",
        "One\n\n" LEVEL "Note\n\nSolution/Moves 1/1\nlr\n2(lr)R\n\nsavegame\nlr\n\nSolution: R\n\n",
        "; Two\n" LEVEL "\ndull\n\n", LEVEL "Title: Three\n"};
    char text[512];
    (void)snprintf(text, sizeof text, "%s%s%s%s", parts[0], parts[1], parts[2], parts[3]);
    pz_sokoban_pack pack;
    ck_assert(pz_sokoban_find_pack(budget, pz_text_of(text), &pack));
    ck_assert_uint_eq(pack.collection.count, 3);
    ck_assert_uint_eq(pack.preamble.size, strlen(parts[0]));
    for (size_t i = 0; i < 3; i++) {
        ck_assert_uint_eq(pack.entries[i].text.size, strlen(parts[i + 1]));
        ck_assert_uint_eq(pack.entries[i].solution_count, i == 0 ? 2 : 0);
    }
    const pz_text *solutions = pack.entries[0].solutions;
    ck_assert_str_eq(pz_moves_read(budget, solutions[0], &(pz_report){0}), "lrlrlrR");
    ck_assert_str_eq(pz_moves_read(budget, solutions[1], &(pz_report){0}), "R");
}
END_TEST

START_TEST(a_draft_marks_the_cells_at_fault) {
    pz_report report = {0};
    const pz_draft *draft =
        pz_sokoban_draft(budget, &(pz_board_text){.rows = pz_text_of("HWBBCx\nWD")},
                         PZ_NOTATION_DETECT, NULL, &report);
    ck_assert_uint_eq(report.errors.count, 3);
    ck_assert_mem_eq(draft->symbols, "HWBBC?WD\0\0\0", 12);
    ck_assert_mem_eq(draft->faulty, ((bool[12]){0, 1, 1, 1, 0, 1, 1}), 12);
}
END_TEST

void add_sokoban_reading_tests(TCase *tests) {
    tcase_add_loop_test(tests, words_in_board_letters_are_no_levels_or_rows, 0, COUNT(PACKS));
    tcase_add_loop_test(tests, two_readings_are_refused, 0, COUNT(AMBIGUOUS_LEVELS));
    tcase_add_loop_test(tests, a_legend_changes_rows_and_nothing_else, 0, COUNT(LEGENDS));
    tcase_add_test(tests, a_pack_is_divided_among_its_levels);
    tcase_add_test(tests, a_draft_marks_the_cells_at_fault);
    tcase_add_loop_test(tests, a_level_reads_the_same_however_it_was_saved, 0, COUNT(SAVED_LEVELS));
    tcase_add_loop_test(tests, a_broken_level_is_refused_for_its_fault, 0, COUNT(BROKEN_LEVELS));
    tcase_add_test(tests, an_open_level_gets_a_warning);
    tcase_add_test(tests, titles_go_with_their_boards);
}
