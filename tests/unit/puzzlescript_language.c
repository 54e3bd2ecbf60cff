/* The PuzzleScript compiler and the plain engine, on small games. Every expected board here is also
 * what the reference engine gives. */
#include "poll_limit.h"
#include "unit.h"

/* The parts of a game that the tests vary. Its objects are the player p, and a to f. The player
 * shares a layer with a and b, and c shares one with d. */
typedef struct {
    const char *rules, *level, *prelude, *win, *legend;
    const char *objects, *layers; /* these go on from the last line of their sections */
} parts;

enum { PRELUDE_LINE = 1, LEGEND_LINE = 24, RULES_LINE = 33 };

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static pz_text text_of_game(parts game) {
    static char text[4096];
    (void)snprintf(text, sizeof text,
                   "%s\nOBJECTS\nBackground .\nblack\nPlayer p\nblue\n"
                   "a\nred\nb\nred\nc\nred\nd\nred\ne\nred\nf\nred%s\n"
                   "LEGEND\nab = a or b\nac = a or c\n1 = a and c\n2 = p and c\n%s\nSOUNDS\n"
                   "COLLISIONLAYERS\nBackground\nPlayer, a, b\nc d\ne\nf%s\nRULES\n%s\n"
                   "WINCONDITIONS\n%s\nLEVELS\n%s\n",
                   or_empty(game.prelude), or_empty(game.objects), or_empty(game.legend),
                   or_empty(game.layers), or_empty(game.rules), or_empty(game.win),
                   game.level ? game.level : "p.");
    return pz_text_of(text);
}

static const pz_puzzlescript *compile(pz_text text) {
    pz_report report = {0};
    const pz_puzzlescript *game = pz_puzzlescript_compile(budget, text, &report);
    REQUIRE(game, "%s", report.errors.count ? report.errors.items[0].detail : "stopped");
    return game;
}

static pz_puzzlescript_level first_level(parts game) {
    pz_puzzlescript_level level;
    REQUIRE(
        pz_puzzlescript_pick_level(budget, compile(text_of_game(game)), 1, &level, &(pz_report){0}),
        "no level");
    return level;
}

/* Each cell as the initials of its objects above the background, or a dot. Rows end in a slash. */
static const char *picture(const pz_puzzlescript_level *level, const void *position) {
    static char text[512];
    const pz_puzzlescript_summary *summary = pz_puzzlescript_describe(level->game);
    char *end = text;
    for (int i = 0; i < level->rows * level->cols; i++) {
        const char *start = end;
        pz_pos cell = {i / level->cols, i % level->cols};
        for (size_t object = 1; object < summary->object_count; object++) {
            if (pz_puzzlescript_has_object(level, position, cell, object)) {
                *end++ = summary->objects[object].name[0];
            }
        }
        end = stpcpy(end, end == start ? "." : "");
        *end++ = cell.col + 1 < level->cols ? ' ' : '/';
    }
    end[-1] = '\0';
    return text;
}

#define PUSH "[ > p | a ] -> [ > p | > a ]\n"
#define AT_START "run_rules_on_level_start"

static const struct {
    parts game;
    const char *keys, *board;
    bool is_won;
} PLAYS[] = {
    /* Movement. */
    {{.rules = PUSH, .level = "pa.."}, "rrr", ". . p a", false},
    {{.rules = PUSH, .level = "paa."}, "r", "p a a .", false},
    {{.rules = PUSH "[ > a | a ] -> [ > a | > a ]", .level = "paa."}, "r", ". p a a", false},
    {{.rules = "[ < p | a ] -> [ < p | < a ]", .level = ".pa"}, "l", "p a .", false},
    {{.rules = "[ > p ] [ c ] -> [ > p ] [ v c ]", .level = "p.\n.c\n.."},
     "r",
     ". p/. ./. c",
     false},
    {{.rules = "[ moving p c ] -> [ moving p moving c ]", .level = "2."}, "r", ". pc", false},
    {{.rules = "[ perpendicular p | a ] -> [ perpendicular p | perpendicular a ]",
      .level = "pa\n.."},
     "d",
     ". ./p a",
     false},
    {{.rules = "[ action p ] [ a ] -> [ p ] [ b ]", .level = "pa"}, "x", "p b", false},
    {{.rules = "[ action p ] [ a ] -> [ p ] [ right a ]\n[ action p ] [ b ] -> [ p ] [ left b ]",
      .level = "pa.b"},
     "x",
     "p . a b",
     false},
    {{.rules = "right [ p | a ] -> [ p | right a ]\n[ b ] -> [ left b ]", .level = "pa.b"},
     "x",
     "p . a b",
     false},
    /* What a cell leaves alone. */
    {{.rules = "[ > p ] -> [ p ]", .level = "p."}, "r", "p .", false},
    {{.rules = "[ p ] -> [ b ]", .level = "p."}, "r", ". b", false},
    {{.rules = "[ p ] -> [ p no c ]", .level = "2."}, "x", "p .", false},
    {{.rules = "[ 1 ] -> [ e ]", .level = "p1a"}, "x", "p e a", false},
    /* Properties and ellipses. */
    {{.rules = "right [ action p | ac | ] -> [ p | | ac ]", .level = "pa.\npc."},
     "x",
     "p . a/p . c",
     false},
    {{.rules = "[ ab ] -> [ ab e ]", .level = "pab"}, "x", "p ae be", false},
    {{.rules = "[ > p | ... | a ] -> [ a | ... | p ]", .level = "p.a.a"}, "r", "a . p . a", false},
    {{.rules = "[ p | ... | a | ... | b ] -> [ p | ... | a e | ... | b ]", .level = "ab.aap"},
     "x",
     "a b . ae ae p",
     false},
    /* The order of matches. */
    {{.rules = "down [ action p ] [ a ] -> [ p ] [ b ]", .level = "pa\na."}, "x", "p a/b .", false},
    {{.rules = "right [ action p ] [ a ] -> [ p ] [ b ]", .level = "pa\na."},
     "x",
     "p b/a .",
     false},
    {{.rules = "left [ a | a ] -> [ b | b ]", .level = "paaa"}, "x", "p b b a", false},
    {{.rules = "left [ action p ] [ ac | ac ] -> [ p ] [ ac e | ac ]", .level = "paca"},
     "x",
     "p a ce a",
     false},
    /* Groups, loops, and their limits. */
    {{.rules = "[ b ] -> [ e ]\n[ a ] -> [ b ]", .level = "pa"}, "x", "p b", false},
    {{.rules = "[ b ] -> [ e ]\n+ [ a ] -> [ b ]", .level = "pa"}, "x", "p e", false},
    {{.rules = "startloop\n[ b ] -> [ e ]\n[ a ] -> [ b ]\nendloop", .level = "pa"},
     "x",
     "p e",
     false},
    {{.rules = "[ a ] -> [ b ]\n+ [ b ] -> [ a ]\n[ a ] -> [ a e ]", .level = "pa"},
     "x",
     "p ae",
     false},
    {{.rules = "startloop\n[ a ] -> [ b ]\n[ b ] -> [ a ]\nendloop\n[ a ] -> [ a e ]",
      .level = "pa"},
     "x",
     "p a",
     false},
    {{.rules = "late [ p c ] -> [ p d ]", .level = "pc"}, "r", ". pd", false},
    {{.rules = "rigid " PUSH "+ rigid [ moving a | a ] -> [ moving a | moving a ]",
      .level = "pa.\n.ab"},
     "r",
     "p a ./. a b",
     false},
    {{.rules = PUSH "+ [ moving a | a ] -> [ moving a | moving a ]", .level = "pa.\n.ab"},
     "r",
     ". p a/. a b",
     false},
    /* Commands. */
    {{.rules = "down [ stationary a ] -> [ down a ] again", .level = "pa\n..\n.."},
     "x",
     "p ./. ./. a",
     false},
    {{.rules = "late [ p c ] -> cancel", .level = "p.c"}, "rr", ". p c", false},
    {{.rules = "late [ p c ] -> restart", .level = "p.c"}, "rr", "p . c", false},
    {{.rules = "late [ p e ] -> checkpoint\nlate [ p c ] -> restart", .level = "pe.c"},
     "rrr",
     ". pe . c",
     false},
    {{.rules =
          "[ > p | a ] -> [ > p | b ] again\n[ stationary p ] -> checkpoint\n[ up p ] -> restart",
      .level = "pa"},
     "ru",
     "p b",
     false},
    {{.rules = "[ p ] -> win\nlate [ p c ] -> restart", .level = "pc"}, "r", "p c", false},
    {{.rules = "[ action p ] -> win", .level = "p."}, "x", "p .", true},
    {{.rules = "[ p ] -> [ p e ]", .level = "pa", .prelude = "require_player_movement"},
     "r",
     "p a",
     false},
    {{.rules = "[ a ] -> [ b ]", .level = "pa", .prelude = AT_START}, "", "p b", false},
    {{.rules = "[ a ] -> [ b ] restart", .level = "pa", .prelude = AT_START}, "", "p b", false},
    {{.rules = "[ a ] -> [ b ]\nlate [ p c ] -> restart", .level = "apc", .prelude = AT_START},
     "r",
     "b p c",
     false},
    /* Wins are tested after a turn, but not after the opening one. */
    {{.rules = PUSH, .level = "pac", .win = "all c on a"}, "r", ". p ac", true},
    {{.rules = PUSH, .level = "pac", .win = "all c on a\nno p"}, "r", ". p ac", false},
    {{.rules = "", .level = "p1", .prelude = AT_START, .win = "some 1"}, "", "p ac", false},
    {{.rules = "", .level = "p1", .prelude = AT_START, .win = "some 1"}, "l", "p ac", true},
    {{.rules = "[ b ] -> [ ]\n[ a ] -> [ b ] again",
      .level = "pa",
      .prelude = AT_START,
      .win = "no ab"},
     "",
     "p .",
     true},
    /* Spelling, and what the reference engine lets pass. */
    {{.rules = "[A]->[B] (a (nested)\ncomment)", .level = "PA"}, "x", "p b", false},
    {{.rules = "[ a ] -> [ b ] message sad :(\n[ b ] -> [ e ]", .level = "pa"}, "x", "p e", false},
    {{.rules = "", .level = "p.\r\r\n.a\r\r"}, "", "p ./. a", false},
    {{.legend = "x = ) e", .level = "px"}, "", "p e", false},
    {{.rules = "[ a ] [ p ] -> [ b ]", .level = "pa"}, "x", "p a", false},
    {{.rules = "[ a ] up -> [ b ] c", .level = "pa"}, "x", "p b", false},
    {{.rules = "", .level = "p.a\nb\n(a comment)\nc...."}, "", "p . a/b b b/c . .", false},
    {{.rules = "", .level = "p\u00C9\u00E9", .legend = "\u00C9 = e"}, "", "p e e", false},
    {{.level = "p.\n(a blank follows) \n.a"}, "", "p .", false},
    {{.level = "p.\r\n(a CR follows)\r\n.a\r"}, "", "p ./. a", false},
    {{.level = "p.", .win = "some p on c )"}, "r", ". p", true},
    {{.layers = "\n) e",
      .level = "pe",
      .rules = "[ e ] -> [ e no f ]\n[ p ] -> [ p e ]\n[ p ] -> [ p f ]"},
     "x",
     "pf e",
     false},
    {{.objects = "\n\n\u2500\u2500\u2500\ng\nred", .layers = " g", .level = "pg"},
     "",
     "p g",
     false},
    {{.objects = "\n0\n0\n0\n0\n0\n0", .level = "pf"}, "", "p f", false},
    {{.objects = "\n\n) g\nblue", .level = "pg"}, "", "p f", false},
};

START_TEST(a_game_plays_as_in_the_reference_engine) {
    pz_puzzlescript_level level = first_level(PLAYS[_i].game);
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    void *position = pz_new_position(budget, &game, NULL);
    pz_replay replay =
        pz_play(budget, &game, position, pz_letter_moves(PLAYS[_i].keys), NULL, NULL);
    ck_assert(replay.legal && replay.cost == (double)strlen(PLAYS[_i].keys));
    ck_assert_str_eq(picture(&level, position), PLAYS[_i].board);
    ck_assert_int_eq(replay.solved, PLAYS[_i].is_won);

    void *copy = pz_new_position(budget, &game, NULL);
    const char *text = game.rules->write_position(budget, &game, position);
    ck_assert(game.rules->read_position(budget, &game, text, copy));
    ck_assert_mem_eq(copy, position, game.position_size);
}
END_TEST

static const struct {
    parts game;
    size_t line;
    const char *words;
} ERRORS[] = {
    {{.prelude = "titel Mine"}, PRELUDE_LINE, "\"titel\" is neither a setting"},
    {{.prelude = "color_palette neon"}, PRELUDE_LINE, "\"neon\" is not a palette"},
    {{.legend = "x = Crate"}, LEGEND_LINE, "\"Crate\" is neither an object"},
    {{.legend = "a = b"}, LEGEND_LINE, "\"a\" is already defined, on line 7"},
    {{.legend = "x = a or b and c"}, LEGEND_LINE, "\"and\" would mix"},
    {{.legend = "x = a and b"}, LEGEND_LINE, "\"x\" joins objects that share"},
    {{.legend = "(x = a"}, LEGEND_LINE, "\"(\" opens a comment"},
    {{.rules = "[ Keys ] -> [ ]"}, RULES_LINE, "\"Keys\" is neither an object"},
    {{.rules = "[ a ] [ b ]"}, RULES_LINE, "no arrow"},
    {{.rules = "[ a | b ] -> [ a ]"}, RULES_LINE, "as many cells"},
    {{.rules = "[ a | ... ] -> [ a | ... ]"}, RULES_LINE, "\"...\" can't start or end"},
    {{.rules = "[ > ] -> [ a ]"}, RULES_LINE, "\">\" needs a name"},
    {{.rules = "late [ > a ] -> [ a ]"}, RULES_LINE, "\">\" is about movement"},
    {{.rules = "[ a ] -> [ ac ]"}, RULES_LINE, "\"ac\" after the arrow could mean"},
    {{.rules = "[ a ] -> [ moving a ]"}, RULES_LINE, "\"moving\" after the arrow could mean"},
    {{.rules = "[ a b ] -> [ ]"}, RULES_LINE, "looks for \"b\""},
    {{.rules = "[ c ] -> [ a b ]"}, RULES_LINE, "puts \"b\""},
    {{.rules = "[ no 1 ] -> [ ]"}, RULES_LINE, "\"1\" is defined with \"and\""},
    {{.rules = "+ [ a ] -> [ ]"}, RULES_LINE, "\"+\" has no earlier rule"},
    {{.rules = "startloop\n[ a ] -> [ ]"}, RULES_LINE, "\"startloop\" has no endloop"},
    {{.win = "every a on c"}, RULES_LINE + 2, "\"every\" starts no win condition"},
    {{.level = "p.\n.Z"}, RULES_LINE + 5, "\"Z\" is in a level, but not in the legend"},
};

START_TEST(an_error_gives_its_line_and_quotes_the_word) {
    pz_report report = {0};
    ck_assert(!pz_puzzlescript_compile(budget, text_of_game(ERRORS[_i].game), &report));
    ck_assert(report.errors.count == 1 && !report.over_limit);
    const pz_fault *error = &report.errors.items[0];
    ck_assert_msg(error->line == ERRORS[_i].line && strstr(error->detail, ERRORS[_i].words), "%s",
                  error->detail);
}
END_TEST

static const struct {
    parts game;
    size_t line;
    const char *code;
} WARNINGS[] = {
    {{.rules = "[ > p | a ] -> [ > p | > a"}, RULES_LINE, "ignored_rule"},
    {{.rules = "[ a ] [ p ] -> [ b ]"}, RULES_LINE, "ignored_rule"},
    {{.rules = "[ 1 no c ] -> [ b ]"}, RULES_LINE, "ignored_rule"},
    {{.rules = "[ a ] up -> [ b ]"}, RULES_LINE, "ignored_word"},
    {{.objects = "\n\n....."}, 20, "ignored_line"},
    {{.legend = "x = ) e"}, LEGEND_LINE, "stray_bracket"},
    {{.layers = " e"}, RULES_LINE - 2, "several_layers"},
    {{.level = "p.\n..."}, RULES_LINE + 5, "ragged_rows"},
    {{.level = "p.\n(two levels) \np."}, RULES_LINE + 5, "blank_after_comment"},
};

START_TEST(what_is_let_pass_gets_a_warning_with_its_line) {
    pz_report report = {0};
    ck_assert(pz_puzzlescript_compile(budget, text_of_game(WARNINGS[_i].game), &report));
    ck_assert_uint_eq(report.warnings.count, 1);
    ck_assert_str_eq(report.warnings.items[0].code, WARNINGS[_i].code);
    ck_assert_uint_eq(report.warnings.items[0].line, WARNINGS[_i].line);
}
END_TEST

static const struct {
    parts game;
    size_t line;
} CHANCES[] = {
    {{.prelude = "realtime_interval 0.1"}, PRELUDE_LINE},
    {{.rules = "[ a ] -> [ b ]\nrandom [ b ] -> [ ]"}, RULES_LINE + 1},
    {{.rules = "[ a ] -> [ randomdir a ]"}, RULES_LINE},
    {{.rules = "random [ a ] -> [ a e ]", .win = "some e"}, RULES_LINE},
    {{.rules = "[ e ] -> [ e f ]\n[ f ] -> win\nrandom [ a ] -> [ a e ]"}, RULES_LINE + 2},
    {{.rules = "[ > p e ] -> [ p e ]\nrandom [ a ] -> [ a e ]"}, RULES_LINE + 1},
    {{.rules = "[ a no cd ] -> [ a random cd ]", .legend = "cd = c or d", .win = "some c"},
     RULES_LINE},
    {{.rules = "[ a no cd ] -> [ a random cd ]", .legend = "cd = c or d", .win = "no a"}, 0},
    {{.rules = PUSH "random [ a ] -> [ a e ]\n[ e ] -> [ f ] sfx0", .win = "all c on a"}, 0},
};

START_TEST(chance_counts_only_if_it_can_affect_a_win) {
    pz_puzzlescript_level level = first_level(CHANCES[_i].game);
    ck_assert_uint_eq(pz_puzzlescript_describe(level.game)->chance_line, CHANCES[_i].line);
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    pz_replay replay = pz_replay_moves(budget, &game, pz_letter_moves("r"));
    ck_assert_pstr_eq(replay.code, CHANCES[_i].line ? "depends_on_chance" : NULL);
}
END_TEST

#define BLINK "[ a ] -> [ e ]\n[ b ] -> [ a ]\n[ e ] -> [ b ] \n[ p ] -> again"

static const struct {
    parts game;
    const char *keys, *code;
} ILLEGAL_KEYS[] = {
    {{.rules = ""}, "rq", "not_a_move"},
    {{.prelude = "noaction"}, "rx", "no_action"},
    {{.rules = "[ p ] -> win"}, "rr", "already_won"},
    {{.rules = "late [ p c ] -> [ a c ] again\n" BLINK, .level = "p.c\n..p"}, "rr", "endless_turn"},
};

START_TEST(an_illegal_key_is_named_and_changes_nothing) {
    pz_puzzlescript_level level = first_level(ILLEGAL_KEYS[_i].game);
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    void *position = pz_new_position(budget, &game, NULL);
    const char *keys = ILLEGAL_KEYS[_i].keys;
    ck_assert(game.rules->make_move(budget, &game, position, (pz_move){.letter = keys[0]}).legal);
    const void *before = pz_new_position(budget, &game, position);
    pz_step step = game.rules->make_move(budget, &game, position, (pz_move){.letter = keys[1]});
    ck_assert_pstr_eq(step.code, ILLEGAL_KEYS[_i].code);
    ck_assert_mem_eq(position, before, game.position_size);
}
END_TEST

START_TEST(every_bad_rule_win_condition_and_row_is_reported) {
    parts game = {
        .rules = "[ x ] -> [ ]\n+ [ a ] -> [ b ]\n[ a ] -> [ ac ]", .win = "no y", .level = "pz"};
    pz_report report = {0};
    ck_assert(!pz_puzzlescript_compile(budget, text_of_game(game), &report));
    ck_assert_uint_eq(report.errors.count, 4);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_uint_eq(report.errors.items[i].line, RULES_LINE + 2 * i);
    }
}
END_TEST

START_TEST(a_level_that_never_waits_for_a_key_is_reported) {
    const pz_puzzlescript *game =
        compile(text_of_game((parts){.rules = BLINK, .level = "pa", .prelude = AT_START}));
    pz_report report = {0};
    ck_assert(!pz_puzzlescript_pick_level(budget, game, 0, &(pz_puzzlescript_level){0}, &report));
    ck_assert_str_eq(report.errors.items[0].code, "endless_turn");
}
END_TEST

START_TEST(the_budget_stops_a_long_turn) {
    pz_puzzlescript_level level =
        first_level((parts){.rules = "[][][][][][][][][][][][] -> win", .level = "p........."});
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    stop_after_polls(5);
    pz_replay replay = pz_replay_moves(budget, &game, pz_letter_moves("r"));
    ck_assert(!replay.legal && !replay.code);
}
END_TEST

START_TEST(a_rule_that_expands_too_far_is_refused_unexpanded) {
    pz_text text = text_of_game(
        (parts){.rules = "[ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac|ac] -> win"});
    pz_report report = {0};
    stop_after_polls(3);
    ck_assert(!pz_puzzlescript_compile(budget, text, &report) && report.over_limit);
    ck_assert_uint_eq(report.errors.items[0].line, RULES_LINE);
}
END_TEST

START_TEST(the_rules_that_fire_are_told_from_the_rest) {
    pz_puzzlescript_level level = first_level((parts){
        .rules = "[ b ] -> [ a ]\n" PUSH "[ a ] -> [ a ]\n[ e ] -> [ ]\nlate [ a c ] -> win",
        .level = "pbc",
        .prelude = AT_START});
    pz_puzzlescript_lines fired;
    pz_puzzlescript_lines unused;
    ck_assert(pz_puzzlescript_trace_rules(budget, &level, pz_letter_moves("r"), &fired, &unused));
    ck_assert(fired.count == 3 && unused.count == 2);
    ck_assert(fired.items[0] == RULES_LINE && fired.items[2] == RULES_LINE + 4);
    ck_assert(unused.items[0] == RULES_LINE + 2 && unused.items[1] == RULES_LINE + 3);
}
END_TEST

START_TEST(levels_are_counted_without_messages) {
    const pz_puzzlescript *game =
        compile(text_of_game((parts){.level = "message Hello\np.\n\npa\nMESSAGE Last (one)\npb"}));
    pz_puzzlescript_level level;
    ck_assert(pz_puzzlescript_pick_level(budget, game, 2, &level, &(pz_report){0}));
    ck_assert(!level.title && level.line == RULES_LINE + 7);
    ck_assert(pz_puzzlescript_pick_level(budget, game, 3, &level, &(pz_report){0}));
    ck_assert_str_eq(level.title, "Last (one)");
    ck_assert_str_eq(picture(&level, level.start), "p b");
    for (size_t index = 0; index <= 4; index += 4) {
        pz_report report = {0};
        ck_assert(!pz_puzzlescript_pick_level(budget, game, index, &level, &report));
        ck_assert_str_eq(report.errors.items[0].code, index ? "no_such_index" : "many_puzzles");
    }
}
END_TEST

START_TEST(a_level_of_ones_own_uses_the_legend) {
    const pz_puzzlescript *game = compile(text_of_game((parts){0}));
    pz_puzzlescript_level level;
    ck_assert(pz_puzzlescript_read_level(budget, game, pz_text_of("\r\n P1 \r\n .e\r\n\r\n"),
                                         &level, &(pz_report){0}));
    ck_assert_str_eq(picture(&level, level.start), "p ac/. e");
    static const char *const BAD[][2] = {{"p.\n.", "ragged_rows"},
                                         {"p.\n\n..", "many_puzzles"},
                                         {"pz", "unknown_character"},
                                         {" \n", "empty_board"}};
    for (int i = 0; i < COUNT(BAD); i++) {
        pz_report report = {0};
        ck_assert(
            !pz_puzzlescript_read_level(budget, game, pz_text_of(BAD[i][0]), &level, &report));
        ck_assert_str_eq(report.errors.items[0].code, BAD[i][1]);
    }
}
END_TEST

START_TEST(a_text_is_no_position_unless_it_is_a_board) {
    pz_puzzlescript_level level = first_level((parts){0});
    pz_game game = pz_puzzlescript_as_game(&level, NULL);
    void *position = pz_new_position(budget, &game, NULL);
    ck_assert_str_eq(game.rules->write_position(budget, &game, position), "0.3.1.0.0.0.0.0.0");
    static const char *const BAD[] = {"",
                                      "0.3.1",
                                      "2.3.1.0.0.0.0.0.0",
                                      "0.7.1.0.0.0.0.0.0",
                                      "0.3.1.1.0.0.0.0.0",
                                      "0.3.1.0.0.0.0.0.0.0"};
    for (int i = 0; i < COUNT(BAD); i++) {
        ck_assert(!game.rules->read_position(budget, &game, BAD[i], position));
    }
}
END_TEST

START_TEST(objects_have_sprites_and_the_background_follows_the_level) {
    const pz_puzzlescript *game = compile(pz_text_of(
        "\xEF\xBB\xBFtitle Two Floors\r\ncolor_palette ega\r\nbackground_color "
        "#123\r\n=======\r\nobjects\r\n"
        "Player p\r\nWhite #FF8000 transparent\r\n0.12.\r\n.....\r\n.....\r\n.....\r\n....1\r\n"
        "Sand\r\nyellow\r\nGrass g\r\ngreen\r\nlegend\r\nBackground = Sand or Grass\r\n"
        "sounds\r\nplayer move "
        "123\r\ncollisionlayers\r\nBackground\r\nPlayer\r\nrules\r\nwinconditions\r\n"
        "levels\r\np\r\n\r\npg"));
    const pz_puzzlescript_summary *summary = pz_puzzlescript_describe(game);
    ck_assert_str_eq(summary->title, "Two Floors");
    ck_assert_uint_eq(summary->background_colour, 0x112233FF);
    const pz_puzzlescript_object *player = &summary->objects[2];
    ck_assert(pz_puzzlescript_is_player(game, 2) && !pz_puzzlescript_is_player(game, 0));
    static const uint32_t TOP_ROW[] = {0xFFFFFFFF, 0, 0xFF8000FF, 0, 0};
    ck_assert_mem_eq(player->sprite[0], TOP_ROW, sizeof TOP_ROW);
    for (size_t floor = 0; floor < 2; floor++) {
        pz_puzzlescript_level level;
        ck_assert(pz_puzzlescript_pick_level(budget, game, floor + 1, &level, &(pz_report){0}));
        ck_assert(pz_puzzlescript_has_object(&level, level.start, (pz_pos){0, 0}, floor));
    }
}
END_TEST

void add_puzzlescript_language_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_game_plays_as_in_the_reference_engine, 0, COUNT(PLAYS));
    tcase_add_loop_test(tests, an_error_gives_its_line_and_quotes_the_word, 0, COUNT(ERRORS));
    tcase_add_loop_test(tests, what_is_let_pass_gets_a_warning_with_its_line, 0, COUNT(WARNINGS));
    tcase_add_loop_test(tests, chance_counts_only_if_it_can_affect_a_win, 0, COUNT(CHANCES));
    tcase_add_loop_test(tests, an_illegal_key_is_named_and_changes_nothing, 0, COUNT(ILLEGAL_KEYS));
    tcase_add_test(tests, every_bad_rule_win_condition_and_row_is_reported);
    tcase_add_test(tests, a_level_that_never_waits_for_a_key_is_reported);
    tcase_add_test(tests, the_budget_stops_a_long_turn);
    tcase_add_test(tests, a_rule_that_expands_too_far_is_refused_unexpanded);
    tcase_add_test(tests, the_rules_that_fire_are_told_from_the_rest);
    tcase_add_test(tests, levels_are_counted_without_messages);
    tcase_add_test(tests, a_level_of_ones_own_uses_the_legend);
    tcase_add_test(tests, a_text_is_no_position_unless_it_is_a_board);
    tcase_add_test(tests, objects_have_sprites_and_the_background_follows_the_level);
}
