/* Sokoban levels and collections, as text and as SLC. */
#include "fuzz/fuzz.h"
#include "puzzles/sokoban/slc.h"
#include "puzzles/sokoban/sokoban_descriptor.h"

enum { MOST_BOARDS_READ = 4, MOST_CELLS_SEARCHED = 400 };

/* Cells past the end of a row are wall, so two sizes can hold one level. */
static bool same_level(const pz_sokoban_level *a, const pz_sokoban_level *b) {
    if (!a || !b) {
        return a == b;
    }
    pz_pos size = pz_sokoban_size(a);
    for (int i = 0; i < size.row * size.col; i++) {
        pz_pos cell = {i / size.col, i % size.col};
        if (pz_sokoban_cell(a, cell) != pz_sokoban_cell(b, cell)) {
            return false;
        }
    }
    return size.row == pz_sokoban_size(b).row && size.col == pz_sokoban_size(b).col;
}

static const pz_sokoban_level *read_with(pz_budget *budget, pz_text text, pz_notation notation,
                                         pz_read_options options) {
    pz_report report = {0};
    const pz_sokoban_level *level = pz_sokoban_read(budget, text, notation, &options, &report);
    expect_fair_report(level != NULL, &report);
    return level;
}

static const pz_sokoban_level *read_board(pz_budget *budget, const pz_board_text *board) {
    pz_report report = {0};
    const pz_sokoban_level *level =
        pz_sokoban_read_board(budget, board, PZ_NOTATION_DETECT, NULL, &report);
    expect_fair_report(level != NULL, &report);
    return level;
}

static void check_counts(const pz_sokoban_level *level) {
    pz_pos size = pz_sokoban_size(level);
    int boxes = 0;
    int goals = 0;
    int players = 0;
    for (int i = 0; i < size.row * size.col; i++) {
        unsigned flags = pz_sokoban_cell(level, (pz_pos){i / size.col, i % size.col});
        boxes += (flags & PZ_SOKOBAN_BOX) != 0;
        goals += (flags & PZ_SOKOBAN_GOAL) != 0;
        players += (flags & PZ_SOKOBAN_PLAYER) != 0;
    }
    EXPECT(size.row <= PZ_SOKOBAN_MAX_SIDE && size.col <= PZ_SOKOBAN_MAX_SIDE);
    EXPECT(players == 1 && boxes == goals && boxes > 0 && boxes <= PZ_SOKOBAN_MAX_BOXES);
    EXPECT(pz_sokoban_cell(level, pz_sokoban_player(level)) & PZ_SOKOBAN_PLAYER);
}

/* What the API gives out as rows, or as one line, it must take back as the same level. */
static void check_writing(pz_budget *budget, const pz_sokoban_level *level) {
    for (pz_notation to = PZ_NOTATION_XSB; to <= PZ_NOTATION_HBDW; to++) {
        const char *text = pz_sokoban_write(budget, level, to);
        EXPECT((text != NULL) == pz_sokoban_fits(level, to));
        EXPECT(!text || same_level(level, read_with(budget, pz_text_of(text), PZ_NOTATION_DETECT,
                                                    (pz_read_options){.rows_only = true})));
    }
    pz_text runs = pz_text_of(pz_sokoban_write_runs(budget, level));
    EXPECT(same_level(level, read_with(budget, runs, PZ_NOTATION_DETECT, (pz_read_options){0})));
}

static pz_result solve_soundly(pz_budget *brief, const pz_sokoban_level *level,
                               pz_objective objective) {
    pz_result result = pz_sokoban_solve(brief, level, &(pz_sokoban_options){objective});
    expect_sound(&result);
    return result;
}

/* Different engines answer the two objectives, so each is a check on the other. */
static void check_solving(const pz_sokoban_level *level) {
    pz_budget *for_moves = brief_budget(&(int){2});
    pz_budget *for_pushes = brief_budget(&(int){2});
    pz_result by_moves = solve_soundly(for_moves, level, PZ_OBJECTIVE_MOVES);
    pz_result by_pushes = solve_soundly(for_pushes, level, PZ_OBJECTIVE_PUSHES);
    EXPECT(by_moves.status == by_pushes.status || by_moves.status == PZ_UNKNOWN ||
           by_pushes.status == PZ_UNKNOWN);
    EXPECT(by_moves.status != PZ_SOLVED ||
           by_pushes.lower_bound <= (double)pz_sokoban_count_pushes(by_moves.solution));
    EXPECT(by_pushes.status != PZ_SOLVED ||
           by_moves.lower_bound <= (double)strlen(by_pushes.solution));
    pz_budget_free(for_moves);
    pz_budget_free(for_pushes);
}

static void check_level(pz_budget *budget, const pz_sokoban_level *level) {
    if (level) {
        check_counts(level);
        check_writing(budget, level);
    }
}

static void check_collection(pz_budget *budget, pz_text input) {
    pz_collection found = {0};
    EXPECT(pz_sokoban_find(budget, input, &found));
    expect_orderly(&found);
    for (size_t i = 0; found.count > 1 && i < found.count && i < MOST_BOARDS_READ; i++) {
        EXPECT(same_level(
            read_board(budget, &found.boards[i]),
            read_with(budget, input, PZ_NOTATION_DETECT, (pz_read_options){.index = i + 1})));
    }
}

static void check_single(pz_budget *budget, pz_text input) {
    const pz_sokoban_level *level =
        read_with(budget, input, PZ_NOTATION_DETECT, (pz_read_options){.notes_tidying = true});
    const pz_sokoban_level *strict =
        read_with(budget, input, PZ_NOTATION_DETECT, (pz_read_options){.strict = true});
    EXPECT(!strict || same_level(strict, level));
    check_level(budget, level);
    if (level && pz_sokoban_size(level).row * pz_sokoban_size(level).col <= MOST_CELLS_SEARCHED) {
        check_solving(level);
    }
    pz_notation forced = (pz_notation)(input.size % (PZ_NOTATION_HBDW + 1));
    check_level(budget, read_with(budget, input, forced, (pz_read_options){.rows_only = true}));
}

static void check_slc(pz_budget *budget, pz_text text) {
    call c = {.budget = budget, .puzzle = &SOKOBAN};
    pz_sokoban_pack pack = {0};
    bool was_read = find_in_slc(&c, text, &pack);
    pz_collection found = pack.collection;
    expect_fair_report(was_read, &c.problem.report);
    EXPECT(!was_read || found.count > 0);
    for (size_t i = 0; was_read && i < found.count && i < MOST_BOARDS_READ; i++) {
        EXPECT(is_valid_utf8(found.boards[i].title) && found.boards[i].line > 0);
        check_level(budget, read_board(budget, &found.boards[i]));
    }
}

void check_sokoban(pz_budget *budget, pz_text input) {
    pz_text decoded = input;
    EXPECT(pz_text_decode(budget, &decoded));
    if (is_xml(decoded)) {
        check_slc(budget, decoded);
    } else {
        check_collection(budget, input);
        check_single(budget, input);
    }
}
