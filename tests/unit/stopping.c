/* A text can be one huge line. Readers must poll within it, and a stop there must not be taken for
 * a fault of the text. */
#include "fuzz/fuzz.h"
#include "unit.h"

enum { SIZE = 300000 };

typedef bool reader(pz_text text, pz_report *report);

static bool read_sokoban(pz_text text, pz_report *report) {
    return pz_sokoban_read(budget, text, PZ_NOTATION_DETECT, NULL, report);
}

static bool read_grid(pz_text text, pz_report *report) {
    return pz_grid_read(budget, text, NULL, report);
}

static bool read_pacman(pz_text text, pz_report *report) {
    return pz_pacman_read(budget, text, NULL, report);
}

static bool read_frogs(pz_text text, pz_report *report) {
    return pz_frogs_read(budget, text, NULL, &(pz_frogs){0}, report);
}

static bool read_moves(pz_text text, pz_report *report) {
    return pz_moves_read(budget, text, report);
}

/* Each is valid, with its middle part repeated. */
static const struct {
    reader *read;
    const char *start, *middle, *end;
} TEXTS[] = {
    {read_sokoban, "", "\xC3\xA9", "\n#@$.#"},
    {read_sokoban, "", "-", "\n\n#@$.#"},
    {read_sokoban, "#@$.#\n", "xyz#", ""},
    {read_sokoban, "", "title\n", "#@$.#"},
    {read_sokoban, "(", "0", "1#)@$.#"},
    {read_grid, "", "1", ""},
    {read_grid, "", "a ", "\n11"},
    {read_grid, "1,", "0", "1"},
    {read_grid, "", " 1\n", "2"},
    {read_grid, "type octile\nheight 1\nwidth 300000\nmap\n", ".", ""},
    {read_pacman, "P", ".", "B"},
    {read_pacman, "P ", ". ", "B"},
    {read_pacman, "P", "\xE2\x80\x8B", "B"},
    {read_frogs, "* A", " ", "B\nAB*"},
    {read_moves, "", "lr", ""},
};

static pz_text long_text(int which) {
    static char text[SIZE + 100];
    char *end = stpcpy(text, TEXTS[which].start);
    for (size_t size = 0; size < SIZE; size += strlen(TEXTS[which].middle)) {
        end = stpcpy(end, TEXTS[which].middle);
    }
    stpcpy(end, TEXTS[which].end);
    return pz_text_of(text);
}

/* It tries each of the first polls, and then ever fewer. */
START_TEST(a_reader_can_be_stopped_within_a_line) {
    pz_text text = long_text(_i);
    int stops = 0;
    for (bool was_read = false; !was_read; stops += was_read ? 0 : 1 + stops / 16) {
        int polls_left = stops + 1;
        pz_budget_free(budget);
        budget = brief_budget(&polls_left);
        pz_report report = {0};
        was_read = TEXTS[_i].read(text, &report);
        REQUIRE(report.errors.count == 0, "poll %d: %s", stops, report.errors.items[0].detail);
        REQUIRE(was_read == (polls_left > 0), "poll %d was not heeded", stops);
    }
    ck_assert_int_ge(stops, SIZE / 60000);
}
END_TEST

/* He must walk a whole corridor to see the bean. */
static const pz_pacman_map *long_pacman_map(void) {
    static char text[2 * SIZE + 2];
    memset(text, '.', SIZE);
    memset(text + SIZE, 'X', SIZE);
    text[0] = 'P';
    text[SIZE] = '\n';
    text[sizeof text - 2] = 'B';
    return pz_pacman_read(budget, pz_text_of(text), NULL, &(pz_report){0});
}

START_TEST(pacman_can_be_stopped_after_his_search) {
    const pz_pacman_map *map = long_pacman_map();
    int late_stops = 0;
    for (int polls = 1, polls_left = 0; polls_left <= 0; polls++) {
        polls_left = polls;
        pz_budget *brief = brief_budget(&polls_left);
        pz_result result = pz_pacman_solve(brief, map);
        ck_assert_int_eq(result.status, polls_left > 0 ? PZ_SOLVED : PZ_UNKNOWN);
        late_stops += result.status == PZ_UNKNOWN && result.expanded == SIZE;
        pz_budget_free(brief);
    }
    ck_assert_int_ge(late_stops, 2 * SIZE / 60000);
}
END_TEST

void add_stopping_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_reader_can_be_stopped_within_a_line, 0, COUNT(TEXTS));
    tcase_add_test(tests, pacman_can_be_stopped_after_his_search);
}
