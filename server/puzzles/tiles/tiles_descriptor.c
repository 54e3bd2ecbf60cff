/* The sliding tiles in the API: their request fields, and the cache of pattern databases that all
 * requests share. */
#include "puzzled/tiles.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "api/input/legend_input.h"
#include "api/service_state.h"
#include "puzzles/tiles/tiles_picture.h"
#include "json/writer.h"

/* Enough for the databases of any one board while they are built, and for those of a few others. */
#define TABLE_CACHE_BYTES ((size_t)160 << 20)

typedef struct {
    pz_tiles tiles; /* first, since the picture takes a puzzle as a pz_tiles */
    pz_table_cache *tables;
} tiles_puzzle;

/* Writes a JSON cell as a word of a board's text. The reader judges its value. */
static bool put_cell_word(buffer *text, const json_t *cell) {
    const char *string = json_string_value(cell);
    if (json_is_number(cell)) {
        put_format(text, "%.17g ", json_number_value(cell));
    } else if (string && string[0] && !strpbrk(string, " \t\r\n,;|/#\"'()[]{}")) {
        put_format(text, "%s ", string);
    } else {
        return false;
    }
    return true;
}

static bool put_cells(call *c, const char *field, const json_t *cells, size_t row, buffer *text) {
    for (size_t i = 0; i < json_array_size(cells); i++) {
        if (!put_cell_word(text, json_array_get(cells, i))) {
            return refuse(c, INVALID_REQUEST, field,
                          "The cell [%zu, %zu] of %s must be a whole number, with 0 for the blank.",
                          row, i, field);
        }
        if (!pz_budget_spend(c->budget, 64)) {
            return false;
        }
    }
    return true;
}

/* Turns a JSON array into a board's text. It holds rows, each an array of cells or a string; or
 * else it is the cells of one line. */
static bool array_as_text(call *c, const char *field, const json_t *array, pz_text *result) {
    buffer text = {.budget = c->budget};
    c->reading.rows_only = !json_is_number(json_array_get(array, 0));
    if (!c->reading.rows_only && !put_cells(c, field, array, 0, &text)) {
        return false;
    }
    for (size_t i = 0; c->reading.rows_only && i < json_array_size(array); i++) {
        const json_t *row = json_array_get(array, i);
        if (json_is_string(row)) {
            put_bytes(&text, json_string_value(row), json_string_length(row));
        } else if (!json_is_array(row)) {
            return refuse(c, INVALID_REQUEST, field,
                          "Row %zu of %s must be an array of numbers, or a string of them.", i,
                          field);
        }
        if (!put_cells(c, field, row, i, &text) || !pz_budget_spend(c->budget, 8)) {
            return false;
        }
        put_char(&text, '\n');
    }
    *result = buffer_text(&text);
    return !text.failed;
}

static bool prepare_text(call *c, pz_text *text) {
    return apply_given_legend(c, pz_tiles_apply_legend, text);
}

static bool read_board(call *c, pz_tiles *tiles) {
    const json_t *json = c->board ? NULL : field_in_json(c, "board");
    pz_text text = {0};
    int extra = -1;
    get_choice(c, "extra_number", (const char *const[]){"first", "last", NULL}, &extra);
    c->reading.extra_number = (pz_extra_number)(PZ_EXTRA_FIRST + extra);
    get_index(c);
    if (json_is_array(json) ? !array_as_text(c, "board", json, &text) || !prepare_text(c, &text)
                            : !pick_board(c, &text)) {
        return false;
    }
    pz_report *report = &c->problem.report;
    size_t known = report->errors.count;
    bool read = c->board ? pz_tiles_read_board(c->budget, c->board, &c->reading, tiles, report)
                         : pz_tiles_read(c->budget, text, &c->reading, tiles, report);
    refuse_board(c, "board", known);
    return read || check_line_breaks(c, 0);
}

static bool read_goal(call *c, pz_tiles *tiles) {
    const json_t *json = field_in_json(c, "goal");
    bool is_array = json_is_array(json);
    pz_text text = {0};
    c->reading.rows_only = false;
    if (is_array ? !array_as_text(c, "goal", json, &text) : !get_text(c, "goal", &text)) {
        return false;
    }
    if (!is_array && !strpbrk(text.bytes, "0123456789")) {
        return pz_tiles_set_named_goal(c->budget, text, tiles) ||
               (pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED &&
                refuse(c, INVALID_REQUEST, "goal",
                       "The field goal must be blank_last, blank_first, spiral or a board, not "
                       "\"%.*s\".",
                       MAX_QUOTED, text.bytes));
    }
    if (!prepare_text(c, &text)) {
        return false;
    }
    pz_report *report = &c->problem.report;
    size_t known = report->errors.count;
    bool read = pz_tiles_read_goal(c->budget, text, &c->reading, tiles, report);
    refuse_board(c, "goal", known);
    return read;
}

static const void *read_puzzle(call *c) {
    tiles_puzzle puzzle = {.tables = api_puzzle_state(c->request->service, c->puzzle)};
    if (!read_board(c, &puzzle.tiles) || (is_given(c, "goal") && !read_goal(c, &puzzle.tiles))) {
        return NULL;
    }
    return has_problem(c) ? NULL : call_keep(c, &puzzle, sizeof puzzle);
}

static bool find(call *c, pz_text text, pz_collection *collection) {
    return pz_tiles_find(c->budget, text, collection);
}

/* Whether a string or an array of numbers is a whole board on one line. */
static bool is_board_on_one_line(call *c, const json_t *line) {
    buffer text = {.budget = c->budget};
    if (json_is_string(line)) {
        put_bytes(&text, json_string_value(line), json_string_length(line));
    }
    size_t most = (size_t)PZ_TILES_MAX_SIDE * PZ_TILES_MAX_SIDE;
    for (size_t i = 0; i < json_array_size(line) && i <= most; i++) {
        put_cell_word(&text, json_array_get(line, i));
    }
    return text.size > 0 && !text.failed &&
           pz_tiles_read(c->budget, buffer_text(&text), NULL, &(pz_tiles){0}, &(pz_report){0});
}

/* Only one row of a board has the blank, so two rows are never both boards. */
static bool is_list_of_boards(call *c, const json_t *array) {
    return is_board_on_one_line(c, json_array_get(array, 0)) &&
           (json_array_size(array) == 1 || is_board_on_one_line(c, json_array_get(array, 1)));
}

static pz_result improve(pz_budget *budget, const void *input, const char *solution) {
    const tiles_puzzle *puzzle = input;
    pz_tiles_options options = {.tables = puzzle->tables, .solution = solution};
    return pz_tiles_solve(budget, &puzzle->tiles, &options);
}

static pz_result solve(pz_budget *budget, const void *puzzle) {
    return improve(budget, puzzle, NULL);
}

static void write_cache_key(buffer *key, const void *puzzle) {
    const pz_tiles *tiles = puzzle;
    put_char(key, (char)tiles->cols);
    for (int cell = 0; cell < tiles->rows * tiles->cols; cell++) {
        put_char(key, (char)tiles->board[cell]);
        put_char(key, (char)pz_tiles_goal_at(tiles, cell));
    }
}

static int number_at(const pz_tiles *tiles, int cell) {
    return tiles->board[cell];
}

static void write_matrix(buffer *out, const char *key, const pz_tiles *tiles,
                         int (*at)(const pz_tiles *tiles, int cell)) {
    json_add_raw(out, key, "[");
    for (int row = 0; row < tiles->rows; row++) {
        json_add_raw(out, NULL, "[");
        for (int col = 0; col < tiles->cols; col++) {
            json_add_int(out, NULL, at(tiles, row * tiles->cols + col));
        }
        put_char(out, ']');
    }
    put_char(out, ']');
}

/* Published boards are meant for different goals, so every reply says which was used. */
static void write_goal(buffer *out, const void *puzzle) {
    if (puzzle) {
        write_matrix(out, "goal", puzzle, pz_tiles_goal_at);
    }
}

static void write_result(buffer *out, const void *puzzle, const pz_result *result) {
    (void)result;
    write_goal(out, puzzle);
}

/* As "1 2;3 0", which is also a way to give a goal. */
static void write_goal_csv(buffer *out, const void *puzzle, const pz_result *result) {
    (void)result;
    const pz_tiles *tiles = puzzle;
    for (int cell = 0; tiles && cell < tiles->rows * tiles->cols; cell++) {
        put(out, cell == 0 ? ",\"" : cell % tiles->cols == 0 ? ";" : " ");
        put_int(out, pz_tiles_goal_at(tiles, cell));
    }
    put(out, tiles ? "\"" : ",");
}

static void write_replay(buffer *out, const void *puzzle, const user_game *game) {
    (void)game;
    write_goal(out, puzzle);
}

static void describe(buffer *out, const void *puzzle) {
    const pz_tiles *tiles = puzzle;
    json_add_int(out, "rows", tiles->rows);
    json_add_int(out, "cols", tiles->cols);
    write_goal(out, puzzle);
}

/* A board that repeats a number is not valid, but it can be shown. */
static bool write_board(buffer *out, call *c, const void *puzzle) {
    pz_tiles faulty = {0};
    if (puzzle) {
        write_matrix(out, "board", puzzle, number_at);
    } else if (!read_board(c, &faulty) && faulty.board) {
        write_matrix(out, "board", &faulty, number_at);
    }
    write_goal(out, puzzle);
    return true;
}

static pz_game as_game(call *c, const void *input) {
    (void)c;
    const tiles_puzzle *puzzle = input;
    return pz_tiles_as_game(&puzzle->tiles, puzzle->tables);
}

static void write_position(buffer *out, const void *puzzle, const user_game *game,
                           const char *text) {
    (void)text;
    pz_tiles tiles = *(const pz_tiles *)puzzle;
    tiles.board = game->played.position;
    write_matrix(out, "board", &tiles, number_at);
}

static void *create_state(const api_service *service) {
    pz_table_cache *tables = pz_table_cache_new(service->memory, TABLE_CACHE_BYTES);
    if (tables) {
        pz_table_cache_store_in(tables, service->table_storage);
    }
    return tables;
}

static void free_state(void *tables) {
    pz_table_cache_free(tables);
}

extern const generator_descriptor TILES_GENERATOR;

const puzzle_descriptor TILES = {
    .name = "tiles",
    .summary = "Slide numbered tiles into order, as in the 15-puzzle, in the fewest moves.",
    .fields = (const char *const[]){"board", "goal", "index", "legend", "extra_number", NULL},
    .board_field = "board",
    .board_holds_many = true,
    .limits = "{\"side\":10}",
    .most_lines = 1500000,
    .example = "{\"board\":[[1,2,3],[4,0,6],[7,5,8]]}",
    .move_errors =
        (const move_error[]){{"not_beside_blank", "No tile with that number is beside the blank."},
                             {0}},
    .read = read_puzzle,
    .prepare_text = prepare_text,
    .find_boards = find,
    .is_list_of_boards = is_list_of_boards,
    .solve = solve,
    .improve = improve,
    .write_cache_key = write_cache_key,
    .write_result = write_result,
    .writes_any_result = true,
    .csv_columns = ",goal",
    .write_csv = write_goal_csv,
    .generator = &TILES_GENERATOR,
    .describe = describe,
    .write_board = write_board,
    .game = as_game,
    .write_position = write_position,
    .write_replay = write_replay,
    .draw = draw_tiles,
    .create_state = create_state,
    .free_state = free_state,
};
