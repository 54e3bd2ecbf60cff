/* Reads a maze that is drawn in characters: '#' is a wall, a space or '.' costs 1, 'S' is the
 * start, and 'E' or 'G' the goal. A legend adds characters, or gives these other meanings. */
#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"
#include "text/board_text.h"

enum { NOT_A_SYMBOL = -1, ASCII = 128 };

static const board_alphabet ALPHABET = {
    .symbols = "#.SEG ",
    .help =
        "In a drawn maze '#' is a wall, a space or '.' costs 1, 'S' is the start and 'E' or 'G' "
        "the goal. Name other characters in legend.",
    .wall = '#'};

typedef struct {
    pz_budget *budget;
    const pz_grid_legend *legend;
    double cost_of[ASCII];
    bool is_in_legend[ASCII];
} maze_symbols;

static void learn_symbols(maze_symbols *s, const grid_reader *r) {
    s->budget = r->reader.budget;
    s->legend = r->legend;
    for (int code = 0; code < ASCII; code++) {
        char c = (char)code;
        s->cost_of[code] = is_one_of(c, ALPHABET.symbols) ? c != ALPHABET.wall : NOT_A_SYMBOL;
        s->is_in_legend[code] =
            pz_legend_cost_of_text(r->legend, (pz_text){&c, 1}, &s->cost_of[code]);
    }
}

/* The cost of the character that `rest` starts with, or NOT_A_SYMBOL. */
static double cost_of_first(const maze_symbols *s, pz_text rest) {
    unsigned char first = (unsigned char)rest.bytes[0];
    double cost = first < ASCII ? s->cost_of[first] : NOT_A_SYMBOL;
    if (first >= ASCII) {
        pz_legend_cost_of_text(s->legend, first_character(rest), &cost);
    }
    return cost;
}

static bool is_all_symbols(const maze_symbols *s, pz_text line) {
    for (; line.size > 0 && pz_spend(s->budget, 1);
         line = text_after(line, first_character(line).size)) {
        if (cost_of_first(s, line) == NOT_A_SYMBOL) {
            return false;
        }
    }
    return true;
}

/* A maze has a line that only a maze can have, and no line of numbers after it. One such line may
 * come before it, as a size line or a title, unless that is as wide as a row. A line with
 * both a wall and the start settles the matter. */
bool pz_is_maze(const grid_reader *r, pz_text text) {
    maze_symbols symbols;
    learn_symbols(&symbols, r);
    pz_text numbers = {0};
    bool has_drawn_line = false;
    for (pz_text line;
         pz_next_line(&text, &line) && pz_spend(symbols.budget, 64 + line.size / 8);) {
        line = trim(line);
        bool is_drawn = is_all_symbols(&symbols, line);
        if (line.size == 0 || is_drawn == pz_is_mostly_values(r->legend, line)) {
            continue;
        }
        if (!is_drawn && (has_drawn_line || numbers.size > 0)) {
            return false;
        }
        if (is_drawn && line.size == numbers.size && !text_holds(numbers, ' ')) {
            return false;
        }
        if (is_drawn && text_holds(line, 'S') && text_holds(line, '#') && line.size > 3) {
            return true;
        }
        has_drawn_line = is_drawn;
        numbers = is_drawn ? (pz_text){0} : line;
    }
    return has_drawn_line;
}

/* Finding the rows. */

typedef struct {
    grid_reader *file;
    maze_symbols symbols;
    pz_board_text board;
    size_t rows, cols;
    size_t indent;      /* the spaces to drop before each row */
    bool trims_row_end; /* spaces after each row are dropped */
} maze;

/* Whether the line starts and ends with a wall, or most of its characters are symbols. */
static bool may_be_row(const maze_symbols *s, pz_text line) {
    size_t characters = 0;
    size_t known = 0;
    double cost = NOT_A_SYMBOL;
    line = trim(line);
    for (pz_text rest = line; rest.size > 0 && pz_spend(s->budget, 1);
         rest = text_after(rest, first_character(rest).size)) {
        cost = cost_of_first(s, rest);
        characters += !is_blank(rest.bytes[0]);
        known += !is_blank(rest.bytes[0]) && cost != NOT_A_SYMBOL;
    }
    return 2 * known > characters || (cost == 0 && cost_of_first(s, line) == 0);
}

static bool is_floor_row(pz_text line, pz_text neighbour) {
    return line.size > 0 && span_at_start(line, is_space) == line.size &&
           line.size == pz_count_characters(neighbour);
}

/* The rows reach from the first line that may be one to the last. Beyond those, a line of spaces is
 * a row if it is exactly as wide as the row that it touches. */
static void find_rows(maze *m, pz_text text) {
    pz_budget *budget = m->symbols.budget;
    pz_text first = {0};
    pz_text last = {0};
    pz_text line;
    pz_text rest = text;
    for (size_t number = 1; pz_next_line(&rest, &line) && pz_spend(budget, 8); number++) {
        bool touches_last = last.bytes && text_end(last) + strlen("\r\n") >= line.bytes;
        if (may_be_row(&m->symbols, line) || (touches_last && is_floor_row(line, last))) {
            m->board.line = first.bytes ? m->board.line : number;
            first = first.bytes ? first : line;
            last = line;
        }
    }
    if (!first.bytes) {
        m->board = (pz_board_text){.rows = text, .line = 1};
        return;
    }
    rest = text_between(text.bytes, first.bytes);
    while (pz_previous_line(&rest, &line) && is_floor_row(line, first) && pz_spend(budget, 8)) {
        first = line;
        m->board.line--;
    }
    m->board.rows = text_between(first.bytes, text_end(last));
}

/* What the rows look like at their two ends. */
typedef struct {
    size_t least_indent, least_trailing; /* spaces */
    size_t shortest, longest, longest_trimmed;
    bool starts_with_walls, ends_with_walls, has_adjacent_cells;
} row_survey;

static void survey_row(const maze *m, pz_text line, row_survey *s) {
    size_t indent = span_at_start(line, is_space);
    size_t trailing = span_at_end(line, is_space);
    size_t length = pz_count_characters(line);
    pz_text content = trim(line);
    s->least_indent = indent < s->least_indent ? indent : s->least_indent;
    s->least_trailing = trailing < s->least_trailing ? trailing : s->least_trailing;
    s->shortest = length < s->shortest ? length : s->shortest;
    s->longest = length > s->longest ? length : s->longest;
    if (length - trailing > s->longest_trimmed) {
        s->longest_trimmed = length - trailing;
    }
    double first_cost = content.size ? cost_of_first(&m->symbols, content) : 1;
    double last_cost = 1;
    for (bool follows_cell = false; content.size > 0 && pz_spend(m->symbols.budget, 1);
         content = text_after(content, first_character(content).size)) {
        last_cost = cost_of_first(&m->symbols, content);
        s->has_adjacent_cells |= follows_cell && content.bytes[0] != ' ';
        follows_cell = content.bytes[0] != ' ';
    }
    s->starts_with_walls &= first_cost == 0;
    s->ends_with_walls &= last_cost == 0;
}

static void warn_of_layout(const maze *m, const row_survey *s) {
    pz_reader *reader = &m->file->reader;
    bool space_is_named = m->symbols.is_in_legend[' '];
    bool has_margin = (s->least_indent > 0 && !s->starts_with_walls) ||
                      (s->least_trailing > 0 && !s->ends_with_walls);
    if (has_margin && !space_is_named && !reader->options.rows_only) {
        pz_ambiguous(reader, "margin", PZ_NO_CELL,
                     "Every row of the maze starts or ends with a space. Those spaces are read as "
                     "floor, so a path may go round the outside. Take them out; or, if they are "
                     "floor, write them as '.' or name the space in legend.");
    }
    if (!s->has_adjacent_cells && !space_is_named && m->rows > 1 && s->longest_trimmed > 2) {
        pz_ambiguous(reader, "spaced_cells", PZ_NO_CELL,
                     "Every row of the maze has a space between its cells. A space is floor, so "
                     "the maze is read as twice as wide, with gaps in its walls. Take the extra "
                     "spaces out; or, if they are floor, name the space in legend.");
    }
    if (s->shortest < s->longest && !s->ends_with_walls) {
        pz_ambiguous(reader, "ragged_rows", PZ_NO_CELL,
                     "The rows of the maze are from %zu to %zu characters long, and what is "
                     "missing is read as wall. If it is floor, fill it in with '.'.",
                     s->shortest, s->longest);
    }
}

/* Spaces outside the outer wall are an indent, except in rows that must keep their places. */
static bool measure(maze *m) {
    pz_reader *reader = &m->file->reader;
    row_survey s = {.least_indent = SIZE_MAX,
                    .least_trailing = SIZE_MAX,
                    .shortest = SIZE_MAX,
                    .starts_with_walls = true,
                    .ends_with_walls = true};
    pz_text line;
    for (pz_text rest = m->board.rows; pz_next_line(&rest, &line); m->rows++) {
        survey_row(m, line, &s);
        if (!pz_spend(reader->budget, 4 * steps_for(line))) {
            return false;
        }
        if (line.size == 0 && !reader->options.rows_only) {
            pz_error(reader, "blank_line", PZ_NO_CELL,
                     "Line %zu is empty, and has rows of a maze above and below it. Send one maze "
                     "at a time; or, if the line is a row, write its cells as '.'.",
                     m->board.line + m->rows);
            return false;
        }
    }
    warn_of_layout(m, &s);
    m->indent = s.starts_with_walls && !reader->options.rows_only ? s.least_indent : 0;
    m->trims_row_end = s.ends_with_walls;
    m->cols = (m->trims_row_end ? s.longest_trimmed : s.longest) - m->indent;
    return true;
}

static void check_size_line(const maze *m, pz_text text) {
    pz_text above = text_between(text.bytes, m->board.rows.bytes);
    pz_text line;
    int size[2];
    if (!pz_previous_line(&above, &line) || !pz_line_of_numbers(line, size, 2)) {
        return;
    }
    size_t first = (size_t)size[0];
    size_t second = (size_t)size[1];
    if ((first != m->rows || second != m->cols) && (first != m->cols || second != m->rows)) {
        pz_ambiguous(&m->file->reader, "wrong_size", PZ_NO_CELL,
                     "Line %zu, %s, looks like a size line, but the maze has %zu rows and %zu "
                     "columns. It is read as a title. Correct it, or take it out.",
                     m->board.line - 1, pz_quote(line).string, m->rows, m->cols);
    }
}

/* Reading the cells. */

static void note_marker(pz_pos cell, pz_pos *first, size_t *count) {
    if (*count == 0) {
        *first = cell;
    }
    (*count)++;
}

static void read_cell(maze *m, pz_grid_builder *builder, pz_text character) {
    pz_grid_file *file = &m->file->file;
    pz_pos cell = {(int)builder->row, (int)builder->col};
    double cost = cost_of_first(&m->symbols, character);
    char c = character.bytes[0];
    if (cost == NOT_A_SYMBOL) {
        pz_reader reader = pz_grid_skip_faulty_cell(builder, &cell);
        pz_character_error(&reader, cell, character, ALPHABET.help);
        return;
    }
    if (c == 'S' && !m->symbols.is_in_legend['S']) {
        note_marker(cell, &file->start, &file->start_count);
    } else if ((c == 'E' || c == 'G') && !m->symbols.is_in_legend[(int)c]) {
        note_marker(cell, &file->goal, &file->goal_count);
    }
    pz_grid_add(builder, cost);
}

static bool read_row(maze *m, pz_grid_builder *builder, pz_text row) {
    row.size -= m->trims_row_end ? span_at_end(row, is_space) : 0;
    row = text_after(row, m->indent);
    while (builder->col < m->cols) {
        if (row.size > 0) {
            pz_text character = first_character(row);
            read_cell(m, builder, character);
            row = text_after(row, character.size);
        } else {
            pz_grid_add(builder, 0);
        }
        if (!pz_spend(builder->budget, 4)) {
            return false;
        }
    }
    return pz_grid_end_row(builder);
}

const pz_grid *pz_read_maze(grid_reader *r, pz_text text) {
    maze m = {.file = r, .board = {.rows = text, .line = 1}};
    learn_symbols(&m.symbols, r);
    if (!r->reader.options.rows_only) {
        find_rows(&m, text);
    }
    pz_grid_builder builder;
    if (!pz_spend(r->reader.budget, 1) || !measure(&m) ||
        !pz_grid_begin(&builder, r->reader.budget, m.rows, m.cols, r->reader.report)) {
        return NULL;
    }
    check_size_line(&m, text);
    pz_check_touching_lines(&r->reader, text, &m.board, &ALPHABET);
    pz_text line;
    for (pz_text rest = m.board.rows; pz_next_line(&rest, &line);) {
        if (!read_row(&m, &builder, line)) {
            return NULL;
        }
    }
    return pz_grid_finish(&builder);
}
