/* What all readers share: numbers, encodings, and the letters of a solution. */
#include "unit.h"

START_TEST(numbers_round_as_strtod_does) {
    pz_random random = {1};
    for (int round = 0; round < 20000 * rounds(); round++) {
        char text[64];
        int size = random_between(&random, 1, 30);
        for (int i = 0; i < size; i++) {
            text[i] = (char)random_between(&random, '0', '9');
        }
        text[size > 1 ? random_between(&random, 0, size - 1) : 1] = '.';
        (void)sprintf(text + size, "e%d", random_between(&random, -330, 310));
        text[size] = random_chance(&random, 50) ? 'e' : '\0';
        double value = 0;
        REQUIRE(pz_text_number(pz_text_of(text), '.', &value) == strlen(text) &&
                    value == strtod(text, NULL),
                "%s", text);
    }
}
END_TEST

START_TEST(what_is_no_number_has_no_length) {
    static const char *const texts[] = {"", "-", ".", "e5", "nan", "inf", " 1"};
    for (int i = 0; i < COUNT(texts); i++) {
        ck_assert_uint_eq(pz_text_number(pz_text_of(texts[i]), '.', &(double){0}), 0);
    }
}
END_TEST

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

static const pz_text ENCODED[] = {
    BYTES("#\xC3\xB4#"),
    BYTES("\xEF\xBB\xBF#\xC3\xB4#"),
    BYTES("#\xF4#"),
    BYTES("\xFF\xFE#\0\xF4\0#\0"),
    BYTES("\xFE\xFF\0#\0\xF4\0#"),
    BYTES("\xFF\xFE\0\0#\0\0\0\xF4\0\0\0#\0\0\0"),
};

START_TEST(every_encoding_becomes_utf8) {
    pz_text text = ENCODED[_i];
    ck_assert(pz_text_decode(budget, &text));
    ck_assert_uint_eq(text.size, 4);
    ck_assert_mem_eq(text.bytes, "#\xC3\xB4#", 4);
}
END_TEST

static const char *const DECODED[][2] = {
    {"Entrep\xF4t caf\xE9", "Entrep\xC3\xB4t caf\xC3\xA9"},
    {"Entrep\xC3\xB4t\n\xA9 1982", "Entrep\xC3\x83\xC2\xB4t\n\xC2\xA9 1982"},
    {"Joe\x92s \x81\x9D", "Joe\xE2\x80\x99s \xC2\x81\xC2\x9D"},
    {"\xEF\xBB\xBF\xC3\xB4\xF4", "\xC3\xB4\xEF\xBF\xBD"},
    {"\xF5\xB0\xB0\xB0", "\xC3\xB5\xC2\xB0\xC2\xB0\xC2\xB0"},
    {"\xFF\xFE\x3D\xD8\x01\xDE", "\xF0\x9F\x98\x81"},
    {"\xFF\xFE\x3D\xD8\x01\x01\x01", "\xEF\xBF\xBD\xC4\x81\xEF\xBF\xBD"},
};

START_TEST(a_text_has_one_encoding) {
    pz_text text = pz_text_of(DECODED[_i][0]);
    ck_assert(pz_text_decode(budget, &text));
    ck_assert_str_eq(text.bytes, DECODED[_i][1]);
}
END_TEST

START_TEST(a_surrogate_pair_is_decoded_wherever_it_lies) {
    enum { PAIRS = 10000 };
    static char utf16[4 + 4 * PAIRS] = "\xFF\xFE#";
    for (size_t i = 1; i <= PAIRS; i++) {
        memcpy(utf16 + 4 * i, (char[]){'\x3D', '\xD8', '\x01', '\xDE'}, 4);
    }
    pz_text text = {utf16, sizeof utf16};
    ck_assert(pz_text_decode(budget, &text));
    ck_assert_uint_eq(text.size, 1 + 4 * PAIRS);
}
END_TEST

START_TEST(only_ordinary_encodings_can_be_named) {
    pz_text text = pz_text_of("\x80");
    ck_assert(!pz_text_decode_from(budget, "ISO-2022-CN-EXT", &text));
    ck_assert(!pz_text_decode_from(budget, "utf-8//IGNORE", &text));
    ck_assert(pz_text_decode_from(budget, "Windows-1252", &text));
    ck_assert_str_eq(text.bytes, "\xE2\x82\xAC");
}
END_TEST

/* Each reader either reads the text or says why not, and reads no byte outside it. */
START_TEST(no_text_is_refused_without_a_reason) {
    static const char pieces[] = "####  ..$@*+BPFHWDXS019\n\n\n\r\t;:,|()>-\"\xC2\xA0\xFF";
    pz_random random = {2};
    for (int round = 0; round < 20000 * rounds(); round++) {
        renew_budget();
        size_t size = (size_t)random_between(&random, 1, 24);
        char *bytes = pz_budget_resize(budget, NULL, size);
        for (size_t i = 0; i < size; i++) {
            bytes[i] = pieces[random_between(&random, 0, (int)sizeof pieces - 1)];
        }
        pz_text text = {bytes, size};
        pz_read_options options = {.strict = random_chance(&random, 20),
                                   .rows_only = random_chance(&random, 20)};
        pz_report reports[4] = {0};
        bool read[] = {pz_sokoban_read(budget, text, PZ_NOTATION_DETECT, &options, &reports[0]),
                       pz_pacman_read(budget, text, &options, &reports[1]),
                       pz_grid_read(budget, text, &options, &reports[2]),
                       pz_frogs_read(budget, text, &options, &(pz_frogs){0}, &reports[3])};
        for (int i = 0; i < COUNT(read); i++) {
            REQUIRE(read[i] == (reports[i].errors.count == 0), "reader %d in round %d", i, round);
        }
    }
}
END_TEST

static const char *const MOVES[][2] = {
    {"uR\r\n 3l", "uRlll"},
    {"2(u2(lR))d", "ulRlRulRlRd"},
    {"1\n2d", "dddddddddddd"},
    {"", ""},
    {"N2e Sw", "UrrDl"},
    {"wsd", NULL},
    {"9()u", "u"},
    {"Ux", NULL},
    {"down Right, EAST -> north.", "drru"},
    {"['d', \"r\"]", "dr"},
    {"('up', 'left')", "ul"},
    {"[]", ""},
    {"- up\n- **down**", "ud"},
    {"1. Up\n2. Left\n", "ul"},
    {"3 right 2 up", "rrruu"},
    {"↓→⬅️ ^v<>", "drludlr"},
    {"up → down", NULL},
    {"s d", NULL},
    {"go up", NULL},
    {"upper", NULL},
    {"northeast", NULL},
    {"ul[rr]d", NULL},
    {"r 3, l", NULL},
    {"1 R\n2 R", "RR"},
    {" 0\tu\r\n1\tl\r\n2\tl\r\n", "ull"},
    {"1. R 2. U 3) l 4: dd", "RUldd"},
    {"1\nR\n2\nU\n", "RU"},
    {"3 R 2 U", "RRRUU"},
    {"1r2u3l", "ruulll"},
    {"rrU*ld", "rrUld"},
    {"1 R 2 U", NULL},
    {"1R\n2U", NULL},
    {"1 2R\n2 U", NULL},
    {"1 R\n2 R\n4 R", NULL},
    {"5 R\n6 R", NULL},
    {"1. 3R", NULL},
    {"[]rrU", NULL},
    {"[2ul]D*r", NULL},
    {"u3", NULL},
    {"0u", NULL},
    {"(u", NULL},
    {"u)", NULL},
    {"(u2)", NULL},
    {"99999(99999(u))", NULL},
};

START_TEST(moves_are_read_with_their_run_lengths) {
    pz_report report = {0};
    ck_assert_pstr_eq(pz_moves_read(budget, pz_text_of(MOVES[_i][0]), &report), MOVES[_i][1]);
    ck_assert_uint_eq(report.errors.count, !MOVES[_i][1]);
}
END_TEST

void add_text_tests(TCase *tests) {
    tcase_add_loop_test(tests, moves_are_read_with_their_run_lengths, 0, COUNT(MOVES));
    tcase_add_test(tests, numbers_round_as_strtod_does);
    tcase_add_test(tests, what_is_no_number_has_no_length);
    tcase_add_loop_test(tests, every_encoding_becomes_utf8, 0, COUNT(ENCODED));
    tcase_add_loop_test(tests, a_text_has_one_encoding, 0, COUNT(DECODED));
    tcase_add_test(tests, a_surrogate_pair_is_decoded_wherever_it_lies);
    tcase_add_test(tests, only_ordinary_encodings_can_be_named);
    tcase_add_test(tests, no_text_is_refused_without_a_reason);
}
