/* Reads a maze that is drawn in characters: '#' is a wall, a space or '.' costs 1, 'S' is the
 * start, and 'E' or 'G' the goal. Without those three, one 'A' and one 'B' are the start and goal.
 * A legend adds characters, or gives these other meanings.
 *
 * A space may also be a margin, or stand between cells. The reader decides that from the whole
 * drawing, and refuses a maze in which it could be either. */
#include "core/budget_internal.h"
#include "core/direction.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"
#include "text/boards/board_text.h"

enum { ASCII = 128 };

/* The places beside a row: before its first character, after its last, and beyond its line. */
typedef enum { LEFT_SIDE, RIGHT_SIDE, MISSING_CELLS } side;

static const board_alphabet ALPHABET = {
    .symbols = "#.SEG ",
    .help =
        "In a drawn maze '#' is a wall, a space or '.' costs 1, 'S' is the start and 'E' or 'G' "
        "the goal. Name other characters in legend.",
    .wall = '#'};

typedef struct {
    pz_budget *budget;
    const pz_grid_legend *legend;
    double cost_of[ASCII]; /* a meaning, without regard to the legend's default */
    bool is_in_legend[ASCII];
    bool is_symbol[256];
} maze_symbols;

static double usual_meaning(char c, bool is_from_a_to_b) {
    if (c == 'S' || (c == 'A' && is_from_a_to_b)) {
        return MEANS_START;
    }
    if (c == 'E' || c == 'G' || (c == 'B' && is_from_a_to_b)) {
        return MEANS_GOAL;
    }
    return c == ALPHABET.wall ? 0 : c == '.' || c == ' ' ? 1 : NO_MEANING;
}

static void learn_symbols(maze_symbols *s, const grid_reader *r, bool is_from_a_to_b) {
    *s = (maze_symbols){.budget = r->reader.budget, .legend = r->legend};
    for (int code = 0; code < ASCII; code++) {
        char c = (char)code;
        s->cost_of[code] = usual_meaning(c, is_from_a_to_b);
        s->is_in_legend[code] =
            r->legend && pz_legend_cost_of_text(r->legend, (pz_text){&c, 1}, &s->cost_of[code]);
        s->is_symbol[code] = s->cost_of[code] != NO_MEANING;
    }
}

static bool holds_once(pz_text text, char c) {
    return text_holds(text, c) &&
           memchr(text.bytes, c, text.size) == memrchr(text.bytes, c, text.size);
}

static bool is_from_a_to_b(pz_text rows) {
    return holds_once(rows, 'A') && holds_once(rows, 'B') && !text_holds_any(rows, "SEG");
}

/* The meaning of the character that `rest` starts with, or NO_MEANING. */
static double cost_of_first(const maze_symbols *s, pz_text rest) {
    unsigned char first = (unsigned char)rest.bytes[0];
    double cost = first < ASCII ? s->cost_of[first] : NO_MEANING;
    if (first >= ASCII) {
        pz_legend_cost_of_text(s->legend, first_character(rest), &cost);
    }
    return cost;
}

/* The same with the legend's default. A start or a goal stays one if the default is its cost. */
static double meaning_of_first(const maze_symbols *s, pz_text rest) {
    unsigned char first = (unsigned char)rest.bytes[0];
    double meaning = cost_of_first(s, rest);
    if (!s->legend || first == '\t' ||
        (first < ASCII ? s->is_in_legend[first] : meaning != NO_MEANING)) {
        return meaning;
    }
    double fallback = pz_legend_default_or(s->legend, meaning);
    return fallback == 1 && meaning < NO_MEANING ? meaning : fallback;
}

static bool is_all_symbols(const maze_symbols *s, pz_text line) {
    for (; line.size > 0 && pz_spend(s->budget, 1);
         line = text_after(line, first_character(line).size)) {
        if (cost_of_first(s, line) == NO_MEANING) {
            return false;
        }
    }
    return true;
}

/* Whether a line could be a table's row. A legend's symbols are values in both, but only a maze has
 * a start or a wall that the legend does not name, or a floor that it does not name. */
static bool is_table_row(const maze_symbols *s, pz_text line, bool is_drawn) {
    if (!pz_is_mostly_values(s->legend, line) || pz_is_numbered_title(line)) {
        return false;
    }
    if (!s->legend) {
        return true;
    }
    bool has_digits = text_holds_any(line, "0123456789");
    for (const char *c = has_digits ? "SG" : "SEG#."; is_drawn && *c; c++) {
        if (!s->is_in_legend[(int)*c] && text_holds(line, *c)) {
            return false;
        }
    }
    bool has_default = pz_legend_default_or(s->legend, NO_MEANING) != NO_MEANING;
    bool has_unnamed_floor = has_default || (is_drawn && !pz_legend_names_floor(s->legend));
    return !has_unnamed_floor || has_digits || pz_legend_has_words(s->legend) ||
           text_holds_any(line, ",;|\t");
}

typedef struct {
    bool has_start, has_goal; /* in the drawn lines so far */
} marks;

/* Only a maze has a wall and the start on one line, or the start and the goal in several. */
static bool settles_maze(marks *seen, pz_text line, bool follows_drawn_line) {
    seen->has_start |= text_holds(line, 'S');
    seen->has_goal |= text_holds_any(line, "EG");
    return (seen->has_start && seen->has_goal && follows_drawn_line) ||
           (text_holds(line, 'S') && text_holds(line, '#') && line.size > 3);
}

/* A maze has a line that only a maze can have, and no line of numbers after it. Before it may come
 * a count and a size line, unless that is as wide as a row. */
bool pz_is_maze(const grid_reader *r, pz_text text) {
    maze_symbols symbols;
    learn_symbols(&symbols, r, text_holds(text, 'A') && text_holds(text, 'B'));
    pz_text numbers = {0};
    int lines_of_numbers = 0;
    bool has_drawn_line = false;
    marks seen = {0};
    for (pz_text line;
         pz_next_line(&text, &line) && pz_spend(symbols.budget, 64 + line.size / 8);) {
        line = trim(line);
        bool is_drawn = is_all_symbols(&symbols, line);
        if (line.size == 0 || is_drawn == is_table_row(&symbols, line, is_drawn)) {
            continue;
        }
        bool is_size = !is_drawn && pz_read_size_line(line, &(pz_pos){0}) > 0;
        lines_of_numbers = is_drawn ? 0 : lines_of_numbers + 1;
        if (!is_drawn && (lines_of_numbers > 1 + is_size || (has_drawn_line && !is_size))) {
            return false;
        }
        if (is_drawn && r->legend && line.size == numbers.size && !text_holds(numbers, ' ')) {
            return false;
        }
        if (is_drawn && settles_maze(&seen, line, has_drawn_line)) {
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
    size_t margin;     /* the blanks to drop before each row */
    bool is_unsure[2]; /* by side: the spaces that are dropped there may be floor */
    size_t step;       /* from one cell to the next: over 1 if spaces stand between them */
} maze;

/* Whether the line starts and ends with a wall, or most of its characters are symbols. */
static bool is_row(const void *context, pz_text line) {
    const maze_symbols *s = context;
    size_t characters = 0;
    size_t known = 0;
    double cost = NO_MEANING;
    line = trim(line);
    for (pz_text rest = line; rest.size > 0 && pz_spend(s->budget, 1);
         rest = text_after(rest, first_character(rest).size)) {
        cost = cost_of_first(s, rest);
        characters += !is_blank(rest.bytes[0]);
        known += !is_blank(rest.bytes[0]) && cost != NO_MEANING;
    }
    return 2 * known > characters || (cost == 0 && cost_of_first(s, line) == 0);
}

/* Under a legend's default, any line as wide as a row is one, but for a title or a size line. */
static bool may_be_row(const void *context, pz_text line, pz_text row) {
    const maze_symbols *s = context;
    bool has_default = s->legend && pz_legend_default_or(s->legend, NO_MEANING) != NO_MEANING;
    bool is_as_wide = pz_count_characters(line) == pz_count_characters(row);
    bool is_text = pz_is_comment_line(line) || pz_is_numbered_title(line) ||
                   pz_line_of_numbers(line, (int[2]){0}, 2);
    return (is_as_wide && has_default && !is_text) ||
           pz_resembles_row(s->budget, s->is_symbol, line, row);
}

bool pz_find_mazes(const grid_reader *r, pz_text text, pz_collection *found) {
    maze_symbols symbols;
    learn_symbols(&symbols, r, text_holds(text, 'A') && text_holds(text, 'B'));
    row_format format = {.context = &symbols,
                         .is_row = is_row,
                         .may_be_row = may_be_row,
                         .may_be_double_spaced = true};
    return pz_find_boards(symbols.budget, text, &format, found);
}

/* Measuring the rows. Columns count characters. */

/* The finder leaves empty lines in a maze only if there is one after every row. */
static bool next_row(const maze *m, pz_text *rest, pz_text *row) {
    while (pz_next_line(rest, row) && pz_spend(m->symbols.budget, 8)) {
        if (row->size > 0 || m->file->reader.options.rows_only) {
            return true;
        }
    }
    return false;
}

/* One row, from its first character that is not a blank to its last. */
typedef struct {
    size_t start, end; /* equal if it is all blanks */
    size_t length;     /* with the blanks */
    bool starts_with_wall, ends_with_wall;
} row_extent;

static row_extent extent_of(const maze *m, pz_text row) {
    pz_text content = trim(row);
    row_extent e = {.length = pz_count_characters(row)};
    if (content.size > 0) {
        const char *last = text_end(content) - 1;
        while (last > content.bytes && !starts_character(*last)) {
            last--;
        }
        e.start = (size_t)(content.bytes - row.bytes);
        e.end = e.length - (size_t)(text_end(row) - text_end(content));
        e.starts_with_wall = meaning_of_first(&m->symbols, content) == 0;
        e.ends_with_wall =
            meaning_of_first(&m->symbols, text_between(last, text_end(content))) == 0;
    }
    return e;
}

typedef struct {
    size_t left, right;                 /* the least `start` and the greatest `end` */
    bool has_left_wall, has_right_wall; /* every row has a wall just there */
    size_t longest;
    size_t tabs;          /* that every row starts with */
    bool has_inner_space; /* a row has a space between its characters, or is only spaces */
    bool has_drawn_floor; /* some cell is open, and is not a space, a start or a goal */
} row_survey;

static bool has_drawn_floor(const maze *m, pz_text row) {
    for (; row.size > 0 && pz_spend(m->symbols.budget, 1);
         row = text_after(row, first_character(row).size)) {
        if (row.bytes[0] != ' ' && meaning_of_first(&m->symbols, row) > 0) {
            return true;
        }
    }
    return false;
}

static bool is_tab(char c) {
    return c == '\t';
}

static bool survey_rows(maze *m, row_survey *s) {
    *s = (row_survey){.left = SIZE_MAX, .tabs = SIZE_MAX};
    pz_text row;
    for (pz_text rest = m->board.rows; next_row(m, &rest, &row); m->rows++) {
        row_extent e = extent_of(m, row);
        s->longest = e.length > s->longest ? e.length : s->longest;
        s->has_inner_space |= e.end == 0 || text_holds(trim(row), ' ');
        s->has_drawn_floor = s->has_drawn_floor || has_drawn_floor(m, row);
        s->tabs = span_at_start(first_bytes(row, s->tabs), is_tab);
        s->has_left_wall =
            e.starts_with_wall && (m->rows == 0 || (s->has_left_wall && e.start == s->left));
        s->has_right_wall =
            e.ends_with_wall && (m->rows == 0 || (s->has_right_wall && e.end == s->right));
        s->left = e.end > 0 && e.start < s->left ? e.start : s->left;
        s->right = e.end > s->right ? e.end : s->right;
        if (!pz_spend(m->symbols.budget, 4 * steps_for(row))) {
            return false;
        }
    }
    s->left = s->right > 0 ? s->left : 0;
    return true;
}

/* Spaces beside all the rows are a margin if the floor is drawn in another character; else that is
 * checked once the cells are read. Where the legend names the space, or rows must keep their
 * places, a space is a cell unless it is beyond a straight and solid wall. */
static bool measure(maze *m) {
    bool keeps_places = m->file->reader.options.rows_only;
    bool space_is_named = m->symbols.is_in_legend[' '];
    row_survey s;
    if (!survey_rows(m, &s)) {
        return false;
    }
    m->step =
        space_is_named ? 1 : pz_cell_pitch(&m->file->reader, m->board.rows, s.has_drawn_floor);
    bool drops_margins = m->step > 1 || (!space_is_named && !keeps_places);
    size_t end = drops_margins || s.has_right_wall ? s.right : s.longest;
    m->margin = drops_margins || (s.has_left_wall && !keeps_places) ? s.left : 0;
    if (drops_margins && !(s.has_drawn_floor && (m->step > 1 || !s.has_inner_space))) {
        m->is_unsure[LEFT_SIDE] = s.left / m->step > s.tabs / m->step;
        m->is_unsure[RIGHT_SIDE] = (s.longest - s.right) / m->step > 0;
    }
    m->cols = (end - m->margin + m->step - 1) / m->step;
    return !m->file->reader.failed;
}

/* How many cells of a row lie before a column of the text. */
static size_t cells_before(const maze *m, size_t column) {
    size_t cells = column > m->margin ? (column - m->margin + m->step - 1) / m->step : 0;
    return cells < m->cols ? cells : m->cols;
}

/* Whether a row has an open cell, other than the spaces round it, above or below one side of the
 * row `other`. */
static bool is_open_beside(const maze *m, const pz_grid *grid, size_t row, row_extent e,
                           row_extent other, side where) {
    size_t first = where == LEFT_SIDE ? 0 : where == RIGHT_SIDE ? other.end : other.length;
    size_t end = cells_before(m, where == LEFT_SIDE && other.start < e.end ? other.start : e.end);
    for (size_t col = cells_before(m, first > e.start ? first : e.start); col < end; col++) {
        if (pz_grid_cost(grid, row * m->cols + col) > 0) {
            return true;
        }
    }
    return false;
}

/* Finds the first row at whose side a path could step out of the drawing. Its `number` is from 1,
 * and 0 if there is none. */
static text_line find_way_out(const maze *m, const pz_grid *grid, side where) {
    row_extent above = {0};
    text_line line_above = {0};
    pz_text rest = m->board.rows;
    for (text_line at = {.number = 1};
         next_row(m, &rest, &at.text) && pz_spend(m->symbols.budget, 8 + m->cols / 2);
         at.number++) {
        size_t row = at.number - 1;
        row_extent e = extent_of(m, at.text);
        bool is_open =
            !(where == LEFT_SIDE ? e.starts_with_wall : e.ends_with_wall) &&
            (where != MISSING_CELLS || (e.end > 0 && cells_before(m, e.length) < m->cols));
        if (is_open || (row > 0 && is_open_beside(m, grid, row - 1, above, e, where))) {
            return at;
        }
        if (row > 0 && is_open_beside(m, grid, row, e, above, where)) {
            return line_above;
        }
        above = e;
        line_above = at;
    }
    return (text_line){0};
}

/* An outer wall has its corners, and may have a gap. With more, a path could leave by one and come
 * back by another, so the top and the bottom must be solid to show that it is no wall to go round.
 */
static bool is_outer_wall(const maze *m, const pz_grid *grid, size_t col) {
    size_t walls = 0;
    size_t gaps = 0;
    bool is_wall = false;
    for (size_t row = 0; row < m->rows && pz_spend_in_loop(m->symbols.budget, row); row++) {
        gaps += is_wall && pz_grid_cost(grid, row * m->cols + col) > 0;
        is_wall = pz_grid_cost(grid, row * m->cols + col) == 0;
        walls += is_wall;
    }
    bool is_framed = m->cols > 2;
    for (size_t i = 0; is_framed && i < m->cols && pz_spend_in_loop(m->symbols.budget, i); i++) {
        is_framed =
            pz_grid_cost(grid, i) == 0 && pz_grid_cost(grid, (m->rows - 1) * m->cols + i) == 0;
    }
    return pz_grid_cost(grid, col) == 0 && is_wall && 2 * walls > m->rows &&
           (gaps < 2 || is_framed);
}

/* Spaces that may be floor are a margin only outside a wall. What short rows leave out has been
 * read as wall, but may be floor whose spaces an editor dropped. Both matter if a path could get
 * there. */
static bool check_sides(const maze *m, const pz_grid *grid, bool missing_is_named) {
    for (side where = LEFT_SIDE; where <= RIGHT_SIDE; where++) {
        text_line at = m->is_unsure[where] ? find_way_out(m, grid, where) : (text_line){0};
        if (at.number && !is_outer_wall(m, grid, where == LEFT_SIDE ? 0 : m->cols - 1)) {
            pz_error(&m->file->reader, "margin", PZ_NO_CELL,
                     "The maze has spaces to the %s of all its cells, as in row %zu, %s. They may "
                     "be a margin, or floor on which a path can go round. If they are floor, "
                     "%sname the space in legend, as legend=%%20:1; if not, take them out.",
                     where == LEFT_SIDE ? "left" : "right", at.number - 1, pz_quote(at.text).string,
                     m->step > 1 ? "take out those between the cells, and " : "");
            return false;
        }
    }
    text_line at = missing_is_named ? (text_line){0} : find_way_out(m, grid, MISSING_CELLS);
    if (at.number) {
        pz_error(&m->file->reader, "ragged_rows", (pz_pos){(int)at.number - 1, -1},
                 "Row %zu of the maze, %s, is shorter than the longest, and what is missing may "
                 "be wall or floor. Fill it in, or say which: legend=:wall or legend=:1.",
                 at.number - 1, pz_quote(at.text).string);
    }
    return !at.number && pz_spend(m->symbols.budget, 1);
}

/* Reading the cells. */

static void read_cell(maze *m, pz_grid_builder *builder, pz_text character) {
    double meaning = meaning_of_first(&m->symbols, character);
    if (meaning == NO_MEANING) {
        pz_pos cell;
        pz_reader reader = pz_grid_skip_faulty_cell(builder, &cell);
        pz_character_error(&reader, cell, character, ALPHABET.help);
    } else {
        pz_grid_add_meaning(builder, &m->file->file, meaning);
    }
}

/* `missing` is the meaning of what a short row leaves out. */
static bool read_row(maze *m, pz_grid_builder *builder, pz_text row, double missing) {
    row = text_after(row, first_bytes(row, m->margin).size);
    while (builder->col < m->cols) {
        if (row.size > 0) {
            pz_text character = first_character(row);
            read_cell(m, builder, character);
            row = text_after(row, first_bytes(row, character.size + m->step - 1).size);
        } else {
            pz_grid_add_meaning(builder, &m->file->file, missing);
        }
        if (!pz_spend(builder->budget, 4)) {
            return false;
        }
    }
    return pz_grid_end_row(builder);
}

const pz_grid *pz_read_maze(grid_reader *r, const pz_board_text *board) {
    maze m = {.file = r, .board = *board};
    learn_symbols(&m.symbols, r, is_from_a_to_b(m.board.rows));
    pz_grid_builder builder;
    if (!pz_spend(r->reader.budget, 1) || !measure(&m) ||
        !pz_grid_begin(&builder, r->reader.budget, m.rows, m.cols, r->reader.report)) {
        return NULL;
    }
    pz_check_size_line(&r->reader, board, (pz_pos){(int)m.rows, (int)m.cols}, true);
    if (!r->legend) {
        pz_check_outer_rows(&r->reader, m.symbols.is_symbol, board);
    }
    double missing = 0;
    bool missing_is_named = pz_legend_cost_of_text(r->legend, pz_text_of(""), &missing);
    pz_text line;
    for (pz_text rest = m.board.rows; next_row(&m, &rest, &line);) {
        if (!read_row(&m, &builder, line, missing)) {
            return NULL;
        }
    }
    const pz_grid *grid = pz_grid_finish(&builder);
    return grid && check_sides(&m, grid, missing_is_named) ? grid : NULL;
}
