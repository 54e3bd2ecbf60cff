/* Pac-Man maps and rows of frogs, alone and in collections. */
#include "fuzz/fuzz.h"

enum { MOST_BOARDS_READ = 4, MOST_CUPS_SEARCHED = 12 };

/* A map's cells as text, so that maps can be compared; empty if there is no map. */
static pz_text written(pz_budget *budget, const pz_pacman_map *map) {
    buffer text = {.budget = budget};
    pz_pos size = map ? pz_pacman_layout_of(map).size : (pz_pos){0, 0};
    for (int i = 0; i < size.row * size.col; i++) {
        put_char(&text, pz_pacman_cell(map, (pz_pos){i / size.col, i % size.col}));
        put(&text, (i + 1) % size.col ? "" : "\n");
    }
    return buffer_text(&text);
}

static const pz_pacman_map *read_map(pz_budget *budget, pz_text text, pz_read_options options) {
    pz_report report = {0};
    const pz_pacman_map *map = pz_pacman_read(budget, text, &options, &report);
    expect_fair_report(map != NULL, &report);
    return map;
}

static void check_map(pz_budget *budget, const pz_pacman_map *map) {
    pz_pacman_layout layout = pz_pacman_layout_of(map);
    EXPECT(pz_pacman_cell(map, layout.pacman) == 'P' && pz_pacman_cell(map, layout.bean) == 'B');
    EXPECT(layout.prop.row < 0 || pz_pacman_cell(map, layout.prop) == 'S');
    pz_text text = written(budget, map);
    EXPECT(same_text(text,
                     written(budget, read_map(budget, text, (pz_read_options){.strict = true}))));
    pz_result result = pz_pacman_solve(budget, map);
    expect_sound(&result);
    EXPECT(result.optimal || result.status == PZ_UNSOLVABLE);
}

static void check_pacman(pz_budget *budget, pz_text input) {
    const pz_pacman_map *map = read_map(budget, input, (pz_read_options){.notes_tidying = true});
    const pz_pacman_map *strict = read_map(budget, input, (pz_read_options){.strict = true});
    EXPECT(!strict || same_text(written(budget, strict), written(budget, map)));
    read_map(budget, input, (pz_read_options){.rows_only = true});
    if (map) {
        check_map(budget, map);
    }
    pz_collection found = {0};
    EXPECT(pz_pacman_find(budget, input, &found));
    expect_orderly(&found);
    for (size_t i = 0; found.count > 1 && i < found.count && i < MOST_BOARDS_READ; i++) {
        EXPECT(same_text(
            written(budget, pz_pacman_read_board(budget, &found.boards[i], NULL, &(pz_report){0})),
            written(budget, read_map(budget, input, (pz_read_options){.index = i + 1}))));
    }
}

static bool is_row(const char *row) {
    return strlen(row) <= PZ_FROGS_MAX_CUPS && !row[strspn(row, "*ABCDEFGHIJKLMNOPQRSTUVWXYZ")] &&
           strchr(row, '*') && strchr(row, '*') == strrchr(row, '*');
}

static bool read_frogs(pz_budget *budget, pz_text text, bool strict, pz_frogs *frogs) {
    pz_report report = {0};
    bool was_read =
        pz_frogs_read(budget, text, &(pz_read_options){.strict = strict}, frogs, &report);
    expect_fair_report(was_read, &report);
    EXPECT(!was_read || (is_row(frogs->start) && is_row(frogs->goal) &&
                         strlen(frogs->start) == strlen(frogs->goal)));
    return was_read;
}

/* Every jump can be taken back, so the way back is as long as the way there. */
static void check_jumps(const pz_frogs *frogs) {
    pz_budget *brief = brief_budget(&(int){3});
    pz_result there = pz_frogs_solve(brief, frogs);
    pz_result back = pz_frogs_solve(brief, &(pz_frogs){frogs->goal, frogs->start, frogs->max_jump});
    expect_sound(&there);
    expect_sound(&back);
    EXPECT(there.cost == back.cost || there.stopped_by || back.stopped_by);
    pz_budget_free(brief);
}

static void check_frogs(pz_budget *budget, pz_text input) {
    pz_frogs frogs = {.max_jump = (int)(input.size % 5)};
    pz_frogs strict = {0};
    bool was_read = read_frogs(budget, input, false, &frogs);
    EXPECT(!read_frogs(budget, input, true, &strict) ||
           (was_read && strcmp(frogs.start, strict.start) == 0 &&
            strcmp(frogs.goal, strict.goal) == 0));
    if (was_read && strlen(frogs.start) <= MOST_CUPS_SEARCHED) {
        check_jumps(&frogs);
    }
    pz_collection found = {0};
    EXPECT(pz_frogs_find(budget, input, &found));
    expect_orderly(&found);
    for (size_t i = 0; i < found.count && i < MOST_BOARDS_READ; i++) {
        read_frogs(budget, found.boards[i].rows, false, &frogs);
    }
}

void check_pacman_and_frogs(pz_budget *budget, pz_text input) {
    check_pacman(budget, input);
    check_frogs(budget, input);
}
