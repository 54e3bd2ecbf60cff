/* Grid files as people have them: what each is read as, and what is said about it. */
#include <math.h>

#include "unit.h"

typedef struct {
    const char *text;
    const char *costs; /* as "1 2/3 4"; NULL if the text is refused */
    const char *said;  /* part of the first error, or of the first warning; NULL for neither */
    const char *legend;
    pz_header header;
    pz_decimal decimal;
    bool rows_only;
} grid_case;

static const grid_case CASES[] = {
    /* Printed matrices. */
    {"[[ 1. 20.]\n [inf  4.]]\n", .costs = "1 20/0 4"},
    {"[[1 2\n  3]\n [4 5\n  6]]", .costs = "1 2 3/4 5 6"},
    {"array([[1, 2],\n       [3, 4]], dtype=int8)\n", .costs = "1 2/3 4"},
    {"[1 2; 3, 4];", .costs = "1 2/3 4"},
    {"[1.000 2\n 3 4]", .costs = "1 2/3 4"},
    {"[1 2\n 3]\n[4 5\n 6]\n", .costs = "1 2 3/4 5 6"},
    {"[1]\n[2]\n", .costs = "1/2"},
    {"[10;20]", .costs = "10/20"},
    {"[1, 2],\n[3, 4],\n", .costs = "1 2/3 4"},
    {"[1,,2]\n[3,,4]\n", .said = "[0, 1] is empty"},
    {"[[1 ... 2]\n [3 ... 4]]", .said = "\"...\""},
    {"[1]\n5,6\n7,8\n", .costs = "5 6/7 8"},
    /* Headers. */
    {"x,y,cost\n0,0,1\n0,1,2\n1,0,3\n1,1,4\n", .said = "pivot"},
    {"１,２\n5,6\n", .said = "may be a row"},
    {"■,□\n5,6\n", .said = "may be a row"},
    {"X,O,X\n5,6,7\n", .said = "may be a row"},
    {"東,西\n5,6\n", .costs = "5 6"},
    {"\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",7,8\n", .costs = "5 6/7 8"},
    {"\"\";\"V1\";\"V2\"\n\"1\";5,5;6\n\"2\";7;8\n", .costs = "5.5 6/7 8"},
    {"\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 7 8\n", .costs = "5 6/7 8"},
    {",0,1\n0,5,6\n1,7,8\n", .costs = "5 6/7 8"},
    {"\t0\t1\n0\t5\t6\n1\t7\t8\n", .costs = "5 6/7 8"},
    {"   0  1\n0  5  6\n1  7  8\n", .costs = "5 6/7 8"},
    {",a,b\n10,5,6\n20,7,8\n", .costs = "5 6/7 8"},
    {"name,a,b\nnorth,5,6\nsouth,7,8\n", .costs = "5 6/7 8"},
    {",10,20\nnorth,5,6\nsouth,7,8\n", .costs = "5 6/7 8"},
    {"Depot\n\ncol 1,col 2\n5,6\n7,8\n", .costs = "5 6/7 8"},
    {",0,1,2\n3,5,6,1\n9,7,8,1\n", .said = "header"},
    {"id,a,b\n1,5,6\n2,7,8\n", .said = "header to both"},
    {"0,1,2\n5,6,7\n", .said = "header to row"},
    {"0,5\n1,6\n2,7\n", .said = "header to column"},
    {"1,2,3\n4,5,6\n", .costs = "1 2 3/4 5 6"},
    {"0,1,2\n5,6,7\n", .costs = "0 1 2/5 6 7", .header = PZ_HEADER_NONE},
    {"Depot\n0,1,2\n5,6,7\n", .costs = "5 6 7", .header = PZ_HEADER_ROW},
    {"a,b,c\n0,1,2\n5,6,7\n", .costs = "0 1 2/5 6 7", .header = PZ_HEADER_ROW},
    {"x,5,6\nx,7,8\n", .costs = "5 6/7 8", .header = PZ_HEADER_COLUMN},
    {"9,9,9\n9,5,6\n9,7,8\n", .costs = "5 6/7 8", .header = PZ_HEADER_BOTH},
    {"a,b\n5,6\n", .said = "\"a\"", .header = PZ_HEADER_NONE},
    {"north,5,6\nsouth,7,8\n", .said = "set header"},
    {",5,6\n7,8,9\n", .said = "[0, 0] is empty"},
    {"#S\n.E\n", .said = "header", .header = PZ_HEADER_ROW},

    {"\"Costs\"\n\"1\",\"5\"\n\"2\",\"6\"\n", .costs = "1 5/2 6"},

    /* Size lines. */
    {"3 3\n1 2 3\n4 5 6\n7 8 9\n", .costs = "1 2 3/4 5 6/7 8 9"},
    {"3 2\n1,2,3\n4,5,6\n", .costs = "1 2 3/4 5 6"},
    {"2 2\n12\n45\n", .costs = "1 2/4 5"},
    {"2\n1 2\n4 5\n", .costs = "1 2/4 5"},
    {"2 2\n1 2\n4 5\n", .said = "header"},
    {"2 2\n1 2\n4 5\n", .costs = "1 2/4 5", .header = PZ_HEADER_ROW},
    {"3 3\n1 2 3\n4 5 6\n", .said = "\"3 3\""},

    /* Other lines and columns. */
    {"inf,Infinity\nNaN,NA\n1,2\n", .costs = "0 0/0 0/1 2"},
    {"#DIV/0!,#DIV/0!\n1,2\n", .said = "\"#DIV/0!\""},
    {"1,2\n#N/A,#N/A\n", .said = "\"#N/A\""},
    {"x,x\n1,2\n", .said = "\"x,x\""},
    {"# 1 1\n1 2 3\n", .said = "\"# 1 1\""},
    {"####\n1234\n", .said = "\"####\""},
    {"Floor 2\n1,2\n# a note\n3,4\n# the end\n", .costs = "1 2/3 4"},
    {"1,2\n3,4\nThat is all\n", .costs = "1 2/3 4"},
    {"1,2\n3,4\n\n5,6\n", .said = "index"},
    {"1,2\n\n3,4\n\n5,6\n", .costs = "1 2/3 4/5 6"},
    {"1,2,,\n3,4,,\n", .costs = "1 2/3 4"},
    {",1,2\n,3,4\n", .said = "first column is empty"},
    {",1,2\n,3,4\n", .costs = "1 2/3 4", .header = PZ_HEADER_NONE},
    {",1,2\n,3,4\n", .costs = "0 1 2/0 3 4", .legend = ":wall"},
    {"a,b,c\n,1,2\n,3,4\n", .said = "set header to row"},
    {"a,b,c\n,1,2\n,3,4\n", .costs = "1 2/3 4", .header = PZ_HEADER_ROW},
    {"#.S.#\n11111\n..E##\n", .said = "legend"},
    {"1\t2\n\t\n3\t4\n", .said = "empty cells"},
    {",\n1,2\n3,4\n", .said = "empty cells"},
    {"Depot,\n,\n1,2\n3,4\n,\n", .costs = "1 2/3 4"},
    {",a,b\n\n0,5,6\n\n1,7,8\n", .costs = "5 6/7 8"},
    {"| a | b |\n|---|---|\n| 5 | 6 |\n| 7 | 8 |\n", .costs = "5 6/7 8"},
    {"# x y cost\n0 0 1\n0 1 2\n", .said = "pivot"},
    {"# a,b\n5,6\n7,8\n", .costs = "5 6/7 8", .header = PZ_HEADER_ROW},
    {"1\n2 3\n1 2 3\n4 5 6\n", .costs = "1 2 3/4 5 6"},
    {"a,b,c\n1,2,\n3,4,\n", .said = "is empty"},
    {"\n11\n", .costs = "0 0/1 1", .said = "Row 0 is empty", .rows_only = true},
    {"0 1\n5 6\n", .costs = "0 1/5 6", .rows_only = true},

    /* Numbers. */
    {"1.000;2,5", .costs = "1000 2.5"},
    {"1.000;2.000", .said = "decimal"},
    {"1.000;2.000", .costs = "1000 2000", .decimal = PZ_DECIMAL_COMMA},
    {"1.000;2.000", .costs = "1 2", .decimal = PZ_DECIMAL_POINT},
    {"1,2;3,4", .said = "square brackets"},
    {"1,2;3,4", .costs = "1.2 3.4", .decimal = PZ_DECIMAL_COMMA},
    {"[1,2;3,4]", .costs = "1 2/3 4"},
    {"1,250;3", .said = "decimal"},
    {"1.000.000;1.000;1 200,5", .costs = "1e+06 1000 1200.5"},
    {"1.000,2.000", .costs = "1 2"},
    {"1.000 2.000", .costs = "1 2"},
    {"0,5\t2\n1\t1,250\n", .costs = "0.5 2/1 1.25"},
    {"0,5 2\n1 1,5\n", .costs = "0.5 2/1 1.5"},
    {"1,\t2\n3,\t4\n", .costs = "1 2/3 4"},
    {"\"1,200\",2.5", .costs = "1200 2.5"},
    {"\"1,5\",2", .costs = "1.5 2"},
    {"\"1,200\",2", .said = "Set decimal"},
    {"1,5\n2,5\n", .costs = "1.5/2.5", .decimal = PZ_DECIMAL_COMMA},
    {"1;2,5", .said = "decimal", .decimal = PZ_DECIMAL_POINT},
    {"1,2;\n3,4;\n", .said = "semicolons"},
    {"1,1e-400", .said = "too small"},
    {"1,1e999", .said = "too large"},
    {"1,-1", .said = "legend"},

    /* Legends. */
    {"0,1\n0.0,0\n", .costs = "1 0/1 1", .legend = "0:1, 1:wall", .header = PZ_HEADER_NONE},
    {"010\n000\n", .costs = "1 0 1/1 1 1", .legend = "0:1,1:wall"},
    {"1,-1\n-1.0,300\n", .costs = "1 0/0 0.5", .legend = "-1:wall,300:0.5"},
    {"grass,water\nroad,7\n", .costs = "2 0/1 7", .legend = "grass:2,water:wall,road:1"},
    {",,\n1,,2\n,3,\n", .costs = "0 0 0/1 0 2/0 3 0", .legend = ":wall"},
    {"# 1 1\n1 # 2\n", .costs = "0 1 1/1 0 2", .legend = "#:wall"},
    {"1#1\n#22\n", .costs = "1 0 1/0 2 2", .legend = "#:wall"},
    {"S~\xE2\x96\x88\n.~E\n", .costs = "1 5 0/1 5 1", .legend = "~:5,\xE2\x96\x88:wall"},
    {"1,2", .said = "\"lava\"", .legend = "1:lava"},
    {"1,2", .said = "two meanings", .legend = "1:2,1.0:3"},

    /* Drawn mazes. */
    {"Maze 1\n\n  ####\n  #SE#  \n  ####\n", .costs = "0 0 0 0/0 1 1 0/0 0 0 0"},
    {"2 3\nS#E\n...\n", .costs = "1 0 1/1 1 1"},
    {"S#E\n   \n", .costs = "1 0 1/1 1 1"},
    {"S#E\nooo\n", .said = "\"ooo\""},
    {"S#E\n.\n", .said = "what is missing"},
    {" S#\n .E\n", .costs = "1 0/1 1"},
    {"S # E\n. . .\n", .costs = "1 0 1/1 1 1"},
    {"S#E\n.x.\n", .said = "legend"},
    {"S#E\n\n...\n...\n", .said = "index"},
    {"####\n1,2\n3,4\n", .costs = "1 2/3 4"},

    /* Formats with a header of their own. */
    {"type octile\nheight 1\nwidth 3\nmap\n.W@\n", .costs = "1 0 0"},
    {"type octile\nheight 1\nwidth 3\nmap\n.W@\n", .costs = "1 3 0", .legend = "W:3"},
    {"NCOLS 2\nNROWS 2\ncellsize 0,5\nnodata_value 7\n1 7 2,5\n3\n", .costs = "1 0/2.5 3"},
    {"ncols 2\nnrows 1\n1 -9999\n", .costs = "1 0"},
    {"ncols 2\nnrows 1\nNODATA_value -3.4028234663852886e+38\n1 -3.40282e+38\n", .costs = "1 0"},
    {"ncols 2\nnrows 2\n1 2 3\n", .said = "3 values"},
    {"ncols 99999\nnrows 99999\n1\n", .said = "limit"},
    {"P2 # comment\n3 1\n15\n7 8 15\n", .costs = "0 1 1"},
    {"P2 3 1 255 0 205 254", .costs = "0 3 1", .legend = "205:3"},
    {"P2 2 1 255 0 1", .said = "threshold"},
    {"P2 2 1 9 1 10", .said = "white is 9"},
    {"P2 2 1 9 1 x", .said = "\"x\""},
    {"P5 2 1 255\n\xFE\x01", .costs = "1 0"},
    {"P5 2 1 255\n\n\xFF", .costs = "0 1"},
    {"P5 2 1 65535\n\xFF\x01\x01\xFF", .costs = "1 0"},
    {"P5 2 2 255\n\xFE\x01", .said = "2 bytes"},
    {"P6\n1 1\n255\nabc", .said = "PPM"},
    {"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n", .said = "Matrix Market"},
    {"P1\r\n3 1\r\n0 1 0\r\n", .said = "PBM"},
    {"P1\n1,2\n", .costs = "1 2"},
    {"\xFF\xD8\xFF\xE0", .said = "JPEG"},
};

static const char *costs_of(const pz_grid *grid) {
    static char text[1024];
    char *end = text;
    for (int i = 0; grid && i < grid->rows * grid->cols; i++) {
        end += sprintf(end, "%c%g", i % grid->cols ? ' ' : '/', pz_grid_cost(grid, (size_t)i));
    }
    return grid ? text + 1 : NULL;
}

static const pz_grid *read_case(const grid_case *c, bool strict, pz_report *report) {
    pz_read_options reading = {.strict = strict, .rows_only = c->rows_only};
    pz_grid_file_options options = {
        .reading = &reading, .header = c->header, .decimal = c->decimal};
    ck_assert(
        pz_legend_read(budget, pz_text_of(c->legend ? c->legend : ""), &options.legend, report));
    return pz_grid_read_file(budget, pz_text_of(c->text), &options, report).grid;
}

START_TEST(a_file_is_read_as_its_author_meant) {
    const grid_case *c = &CASES[_i];
    pz_report report = {0};
    const char *costs = costs_of(read_case(c, false, &report));
    const pz_faults *faults = costs ? &report.warnings : &report.errors;
    const char *said = faults->count ? faults->items[0].detail : "";
    REQUIRE(c->costs ? costs && strcmp(costs, c->costs) == 0 : !costs, "%s\nis %s: %s", c->text,
            costs ? costs : "refused", said);
    REQUIRE(c->said ? strstr(said, c->said) != NULL : !*said, "%s\nsays: %s", c->text, said);
    REQUIRE(!c->said || !read_case(c, true, &(pz_report){0}), "%s\npasses strictly", c->text);
}
END_TEST

START_TEST(a_maze_marks_its_start_and_goal) {
    pz_grid_file file =
        pz_grid_read_file(budget, pz_text_of("  ####\n  #.S#\n  #GE#\n"), NULL, &(pz_report){0});
    ck_assert(file.start_count == 1 && file.start.row == 1 && file.start.col == 2);
    ck_assert(file.goal_count == 2 && file.goal.row == 2 && file.goal.col == 1);
}
END_TEST

START_TEST(water_is_listed_or_else_refused) {
    pz_text map = pz_text_of("type octile\nheight 1\nwidth 3\nmap\n.W@\n");
    pz_report report = {0};
    ck_assert_mem_eq(pz_grid_read_file(budget, map, NULL, &report).water, "\0\1\0", 3);
    ck_assert_ptr_null(pz_grid_read(budget, map, NULL, &report));
    ck_assert_str_eq(report.errors.items[0].code, "water");
}
END_TEST

/* NumPy arrays. */

enum { ROWS = 67, COLS = 300 }; /* more than the reader takes at once, in both directions */

static const char *const DTYPES[] = {"|b1", "|u1", "|i1", "<u2", ">i2", "<i4", ">u4", "<i8",
                                     ">u8", "<f2", ">f2", "<f4", ">f4", "<f8", ">f8"};

static uint64_t bits_of(double value, char kind, size_t size) {
    uint64_t bits = 0;
    uint32_t float_bits = 0;
    memcpy(&bits, &value, sizeof value);
    memcpy(&float_bits, &(float){(float)value}, sizeof(float));
    if (kind != 'f') {
        return (uint64_t)(int64_t)value;
    }
    if (size == 2) {
        uint32_t half = (float_bits >> 13) - (112U << 10);
        return value == 0 ? 0 : (isfinite(value) ? half : 0x7C00);
    }
    return size == 4 ? float_bits : bits;
}

static pz_text npy_file(const char *dtype, bool by_column, double values[ROWS][COLS]) {
    static char file[128 + (size_t)ROWS * COLS * 8];
    size_t size = (size_t)(dtype[2] - '0');
    memcpy(file, "\x93NUMPY\x01\x00\x76\x00", 11);
    int used = sprintf(file + 10, "{'descr': '%s', 'fortran_order': %s, 'shape': (%d, %d), }",
                       dtype, by_column ? "True" : "False", ROWS, COLS);
    memset(file + 10 + used, ' ', (size_t)(118 - used));
    char *end = file + 128;
    for (int i = 0; i < ROWS * COLS; i++) {
        double value = by_column ? values[i % ROWS][i / ROWS] : values[i / COLS][i % COLS];
        uint64_t bits = bits_of(value, dtype[1], size);
        for (size_t byte = 0; byte < size; byte++) {
            *end++ = (char)(bits >> 8 * (dtype[0] == '>' ? size - 1 - byte : byte));
        }
    }
    return (pz_text){file, (size_t)(end - file)};
}

static void expect_array(const char *dtype, bool by_column, double values[ROWS][COLS]) {
    pz_legend_entry minus_one = {"-1", "wall"};
    pz_grid_file_options options = {.legend = {&minus_one, by_column}};
    pz_report report = {0};
    const pz_grid *grid =
        pz_grid_read_file(budget, npy_file(dtype, by_column, values), &options, &report).grid;
    REQUIRE(grid && grid->rows == ROWS && grid->cols == COLS, "%s", dtype);
    for (int i = 0; i < ROWS * COLS; i++) {
        double value = values[i / COLS][i % COLS];
        REQUIRE(pz_grid_cost(grid, (size_t)i) == (isfinite(value) && value > 0 ? value : 0),
                "%s, cell %d", dtype, i);
    }
}

START_TEST(an_array_of_any_type_and_order_is_read) {
    static double values[ROWS][COLS];
    const char *dtype = DTYPES[_i];
    pz_random random = {(uint64_t)_i};
    for (int i = 0; i < ROWS * COLS; i++) {
        values[i / COLS][i % COLS] = random_between(&random, 0, dtype[1] == 'b' ? 1 : 127);
    }
    expect_array(dtype, false, values);
    expect_array(dtype, true, values);
    if (dtype[2] != '1') {
        values[60][290] = dtype[1] == 'f' ? 2.5 : 256;
        values[5][7] = dtype[1] == 'f' ? INFINITY : 1000;
        expect_array(dtype, false, values);
    }
    values[66][299] = dtype[1] == 'i' ? -1 : 0;
    expect_array(dtype, true, values);
}
END_TEST

static const char *const BAD_ARRAYS[][2] = {
    {"'descr': '<c16', 'fortran_order': False, 'shape': (1, 1)", "c16"},
    {"'descr': '|O', 'fortran_order': False, 'shape': (1, 1)", "dtype"},
    {"'descr': [('a', '<i8')], 'fortran_order': False, 'shape': (1, 1)", "dtype"},
    {"'descr': '|u1', 'fortran_order': False, 'shape': (4,)", "\"(4,)\""},
    {"'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 1)", "two dimensions"},
    {"'descr': '|u1', 'fortran_order': False, 'shape': (2, 3)", "4 bytes"},
    {"'descr': '|u1', 'fortran_order': False, 'shape': (99999, 99999)", "limit"},
    {"'descr': '|i1', 'fortran_order': False, 'shape': (2, 2)", "legend"},
    {"'descr': '|u1', 'shape': (2, 2)", "damaged"},
};

START_TEST(an_array_that_is_no_grid_is_refused_for_its_fault) {
    char file[160];
    int size =
        sprintf(file, "\x93NUMPY\x01%c%c%c{%-98s}\x01\x02\x03\xFF", 0, 100, 0, BAD_ARRAYS[_i][0]);
    pz_report report = {0};
    ck_assert_ptr_null(pz_grid_read(budget, (pz_text){file, (size_t)size}, NULL, &report));
    REQUIRE(strstr(report.errors.items[0].detail, BAD_ARRAYS[_i][1]), "%s",
            report.errors.items[0].detail);
    ck_assert_uint_lt(pz_budget_memory_used(budget), 10000);
}
END_TEST

void add_grid_format_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_file_is_read_as_its_author_meant, 0, COUNT(CASES));
    tcase_add_test(tests, a_maze_marks_its_start_and_goal);
    tcase_add_test(tests, water_is_listed_or_else_refused);
    tcase_add_loop_test(tests, an_array_of_any_type_and_order_is_read, 0, COUNT(DTYPES));
    tcase_add_loop_test(tests, an_array_that_is_no_grid_is_refused_for_its_fault, 0,
                        COUNT(BAD_ARRAYS));
}
