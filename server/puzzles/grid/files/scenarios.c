/* After the line "version 1", each line is: a bucket, the map's name, its width and height, the
 * start's x and y, the goal's x and y, and the least cost. The lines are written out as JSON. */
#include "puzzles/grid/files/scenarios.h"

#include "api/input/board_input.h"
#include "api/input/fields.h"
#include "text/lines.h"

enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, NUMBER_COUNT };
enum { HEAD = 4096 };

typedef struct {
    pz_text map;
    size_t numbers[NUMBER_COUNT];
} scenario;

typedef struct {
    pz_text rest;
    size_t number; /* of the line that was taken last */
} scenario_lines;

static bool next_full_line(scenario_lines *lines, pz_text *line) {
    while (pz_next_line(&lines->rest, line)) {
        lines->number++;
        *line = trim(*line);
        if (line->size > 0) {
            return true;
        }
    }
    return false;
}

static bool skip_version(scenario_lines *lines) {
    pz_text line = {0};
    double version = 0;
    skip_prefix(&lines->rest, "\xEF\xBB\xBF");
    if (!next_full_line(lines, &line) || !skip_prefix(&line, "version")) {
        return false;
    }
    line = trim(line);
    return pz_text_number(line, '.', &version) == line.size && version == 1;
}

/* From the end, since the map's name may have spaces. */
static pz_text take_last_word(pz_text *line) {
    const char *end = text_end(*line);
    while (line->size > 0 && !is_blank(line->bytes[line->size - 1])) {
        line->size--;
    }
    pz_text word = text_between(text_end(*line), end);
    *line = trim(*line);
    return word;
}

static bool parse_line(pz_text line, scenario *s) {
    pz_text cost = take_last_word(&line);
    bool is_valid = cost.size > 0 && is_digit(cost.bytes[0]);
    for (int i = NUMBER_COUNT - 1; is_valid && i >= 0; i--) {
        pz_text word = take_last_word(&line);
        is_valid = word.size > 0;
        s->numbers[i] = pz_take_digits(&word, INT32_MAX);
        is_valid = is_valid && word.size == 0;
    }
    size_t bucket_size = span_at_start(line, is_digit);
    s->map = trim(text_after(line, bucket_size));
    return is_valid && bucket_size > 0 && s->map.size > 0 && is_blank(line.bytes[bucket_size]);
}

/* "version 1" alone might be the title of a table, and so the next line must fit too. */
static bool parse_first(pz_text text, scenario *first) {
    scenario_lines lines = {.rest = text};
    pz_text line = {0};
    return skip_version(&lines) && next_full_line(&lines, &line) && parse_line(line, first);
}

static bool is_in_numbers(char c) {
    return is_digit(c) + is_blank(c) + (c == '.');
}

bool is_scenario_file(pz_text text) {
    scenario first;
    return text.size > 0 && parse_first(first_bytes(text, HEAD), &first) &&
           span_at_start(first.map, is_in_numbers) < first.map.size;
}

static bool has_same_map(const scenario *a, const scenario *b) {
    return texts_equal(a->map, b->map) && a->numbers[WIDTH] == b->numbers[WIDTH] &&
           a->numbers[HEIGHT] == b->numbers[HEIGHT];
}

static bool write_items(call *c, scenario_lines *lines, buffer *json) {
    scenario first = {0};
    size_t count = 0;
    for (pz_text line; next_full_line(lines, &line); count++) {
        scenario s;
        if (!parse_line(line, &s)) {
            return refuse(c, INVALID_PUZZLE, "scen",
                          "Line %zu of the .scen file must have a bucket, a map, its width and "
                          "height, the x and y of a start and of a goal, and a length.",
                          lines->number);
        }
        first = count == 0 ? s : first;
        if (!has_same_map(&first, &s)) {
            return refuse(c, INVALID_PUZZLE, "scen",
                          "Line %zu of the .scen file is for another map than the lines above it. "
                          "Send each map's lines as a batch of their own.",
                          lines->number);
        }
        if (count == MAX_BATCH_ITEMS) {
            return refuse_many_boards(c);
        }
        put_format(json, "%c{\"start\":\"%zu,%zu\",\"goal\":\"%zu,%zu\"}", count ? ',' : '[',
                   s.numbers[START_Y], s.numbers[START_X], s.numbers[GOAL_Y], s.numbers[GOAL_X]);
        if (!pz_budget_spend(c->budget, 256 + line.size)) {
            return false;
        }
    }
    put(json, count ? "]" : "[]");
    return !json->failed;
}

static bool check_other_fields(call *c) {
    static const char *const REPLACED[] = {"items", "start", "goal", "goals", "start_m", "goal_m"};
    for (size_t i = 0; i < sizeof REPLACED / sizeof *REPLACED; i++) {
        if (is_given(c, REPLACED[i])) {
            return refuse(
                c, INVALID_REQUEST, REPLACED[i],
                "The .scen file gives the items, with their starts and goals. Leave %s out.",
                REPLACED[i]);
        }
    }
    return has_text_body(c) || is_given(c, "grid") || is_given(c, "map_id") ||
           refuse(c, INVALID_PUZZLE, "scen",
                  "The file is a Moving AI .scen, which holds queries but not their map. %s",
                  c->request->is_from_command_line
                      ? "Give that with --map FILE."
                      : "Send that as a second file of a form, or give map_id.");
}

bool read_scenarios(call *c) {
    scenario_lines lines = {0};
    if (!is_given(c, "scen")) {
        return true;
    }
    if (!get_text(c, "scen", &lines.rest) || !check_other_fields(c)) {
        return false;
    }
    if (!skip_version(&lines)) {
        return refuse(c, INVALID_PUZZLE, "scen", "A .scen file must start with \"version 1\".");
    }
    buffer json = {.budget = c->budget};
    if (write_items(c, &lines, &json)) {
        c->file_items =
            parse_document(c->budget, buffer_text(&json), &(json_prescan){0}, &(syntax_error){0});
    }
    buffer_clear(&json);
    return c->file_items != NULL;
}

bool check_scenario_size(call *c, const pz_grid *grid) {
    pz_text text = {0};
    scenario first;
    if (!get_text(c, "scen", &text) || !parse_first(text, &first) ||
        (first.numbers[WIDTH] == (size_t)grid->cols &&
         first.numbers[HEIGHT] == (size_t)grid->rows)) {
        return true;
    }
    return refuse(c, INVALID_PUZZLE, "scen",
                  "The .scen file is for a map %zu wide and %zu high, but this one is %d wide and "
                  "%d high. Send the map that it names.",
                  first.numbers[WIDTH], first.numbers[HEIGHT], grid->cols, grid->rows);
}
