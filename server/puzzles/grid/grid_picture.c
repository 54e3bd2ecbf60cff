/* Draws a grid and a path on it, on a canvas or as text, for the operation `render`. */
#include <stdio.h>

#include "api/output/picture.h"
#include "puzzles/grid/grid_operations.h"
#include "puzzles/grid/grid_puzzle.h"

/* Open cells get one of SHADES colours, by cost. A grid with a longer side shows no numbers. */
enum { WALL = 1, FIRST_SHADE = 2, SHADES = 6, MOST_LABELLED = 40 };

static const colour PALETTE[FIRST_SHADE + SHADES] = {
    BACKGROUND, 0x414B64FF, 0xEEF3E2FF, 0xE4E6BBFF, 0xE2D297FF, 0xDFB87AFF, 0xD69A66FF, 0xC77B5AFF};

typedef struct {
    const pz_grid *grid;
    const pz_grid_query *query;
    cell_layout layout;
    double least, greatest; /* of the open cells */
} scene;

static double cost_at(const pz_grid *grid, pz_pos cell) {
    return pz_grid_cost(grid, (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col);
}

static int colour_at(const void *self, pz_pos cell) {
    const scene *s = self;
    double cost = cost_at(s->grid, cell);
    if (cost == 0) {
        return WALL;
    }
    double share = cost == s->least ? 0 : (cost - s->least) / (s->greatest - s->least);
    return FIRST_SHADE + (int)(share * (2 * SHADES - 2) + 1) / 2; /* the nearest shade */
}

static cell_layout cell_layout_of(pz_hex hex) {
    return (cell_layout){.pushes_rows = hex == PZ_HEX_ODD_R || hex == PZ_HEX_EVEN_R,
                         .pushes_columns = hex == PZ_HEX_ODD_Q || hex == PZ_HEX_EVEN_Q,
                         .pushed_parity = hex == PZ_HEX_ODD_R || hex == PZ_HEX_ODD_Q};
}

/* A one-way cell has an arrowhead at its exit. */
static void draw_one_ways(canvas *c, const scene *s) {
    static const char *const ARROWHEADS[] = {/* by pz_heading */
                                             "",
                                             "m-4.8 0l2.2-1.8v3.6z",
                                             "m0-4.8l-1.8 2.2h3.6z",
                                             "m4.8 0l-2.2-1.8v3.6z",
                                             "m0 4.8l-1.8-2.2h3.6z",
                                             "m-3.4-3.4l2.8.3-2.5 2.5z",
                                             "m3.4-3.4l-2.8.3 2.5 2.5z",
                                             "m3.4 3.4l-2.8-.3 2.5-2.5z",
                                             "m-3.4 3.4l2.8-.3-2.5-2.5z"};
    buffer path = {.budget = c->budget};
    for (size_t i = 0; i < s->query->one_way_count && canvas_spend(c, FORMAT_STEPS); i++) {
        point at = centre_in(s->layout, s->query->one_way[i].at);
        put_format(&path, "M%d %d%s", (int)at.x, (int)at.y,
                   ARROWHEADS[s->query->one_way[i].direction]);
    }
    draw_written_path(c, &path, (shape_style){.fill = BACKGROUND});
}

/* A link is a dashed line that ends in a dot. */
static void draw_links(canvas *c, const scene *s) {
    for (size_t i = 0; i < s->query->link_count && !c->failed; i++) {
        point from = centre_in(s->layout, s->query->links[i].from);
        point to = centre_in(s->layout, s->query->links[i].to);
        char line[64];
        (void)snprintf(line, sizeof line, "M%d %dL%d %d", (int)from.x, (int)from.y, (int)to.x,
                       (int)to.y);
        draw_path(c, line, (shape_style){.stroke = 0x9B4DCAFF, .width = 1, .dash = 1.75});
        draw_circle(c, to, 2, (shape_style){.fill = 0x9B4DCA99});
    }
}

static void draw_labels(canvas *c, const scene *s) {
    for (int i = 0; i < s->grid->rows * s->grid->cols; i++) {
        pz_pos cell = {i / s->grid->cols, i % s->grid->cols};
        if (cost_at(s->grid, cell) > 0) {
            char label[16];
            (void)snprintf(label, sizeof label, "%.3g", cost_at(s->grid, cell));
            point at = centre_in(s->layout, cell);
            draw_text(c, (point){at.x, at.y + 1.3}, pz_text_of(label),
                      (text_style){.fill = BACKGROUND, .size = 3.6});
        }
    }
}

static void draw_marker(canvas *c, const scene *s, pz_pos cell, colour stroke, int scale) {
    if (cell.row >= 0) {
        draw_circle(c, centre_in(s->layout, cell), 4 * scale,
                    (shape_style){.stroke = stroke, .width = 1.2 * scale});
    }
}

/* The markers and the walker grow with the grid, so that they can be seen. */
static void draw_scene(canvas *c, const scene *s, const user_solution *solution) {
    pz_pos size = {s->grid->rows, s->grid->cols};
    int longer = size.row > size.col ? size.row : size.col;
    draw_cells(c, &(cell_colours){size, s->layout, PALETTE, FIRST_SHADE + SHADES, colour_at, s});
    group walker = {0};
    if (solution->count > 0) {
        walker = walker_on(c, s->layout, solution->cells, solution->count);
        draw_trail(c, &walker, 0x2F7DE18C);
    }
    draw_one_ways(c, s);
    draw_links(c, s);
    if (longer <= MOST_LABELLED) {
        draw_labels(c, s);
    }
    draw_marker(c, s, s->query->start, 0x2F7DE1FF, 1 + longer / 50);
    draw_marker(c, s, s->query->goal, 0x1D9454FF, 1 + longer / 50);
    if (solution->count > 0 && c->plays) {
        int radius = 3 + longer / 20;
        begin_group(c, walker);
        draw_circle(c, (point){0}, radius,
                    (shape_style){.fill = 0x2F7DE1FF, .stroke = 0xFFFFFFFF, .width = .8});
        end_group(c);
    }
}

static void set_mark(const pz_grid *grid, char *marks, pz_pos cell, char mark) {
    if (cell.row >= 0) {
        marks[cell.row * grid->cols + cell.col] = mark;
    }
}

static void draw_cell(picture *p, char mark, double cost, int width) {
    static const char WHITE_ON_BLUE[] = "1;37;44";
    static const char FAINT[] = "2";
    char text[32];
    const char *style = NULL;
    if (cost > 0) {
        (void)snprintf(text, sizeof text, "%c%-*.4g", mark, width, cost);
    } else {
        (void)snprintf(text, sizeof text, "%c%-*s", mark, width, "#");
        style = FAINT;
    }
    put_cell(p, text, strchr("*SG", mark) ? WHITE_ON_BLUE : style);
}

/* Pushed rows are indented. A row with pushed columns takes two lines, the second for those. */
static void draw_row(picture *p, const scene *s, const char *marks, int row, int width) {
    int lines = s->layout.pushes_columns ? 2 : 1;
    for (int line = 0; line < lines; line++) {
        int indent = lines == 1 ? is_pushed(s->layout, (pz_pos){row, 0}) * (width + 2) / 2 : 0;
        for (pz_pos at = {row, 0}; at.col < s->grid->cols && picture_spend(p, FORMAT_STEPS);
             at.col++) {
            if (lines == 2 && is_pushed(s->layout, at) != line) {
                indent += width + 2;
                continue;
            }
            for (; indent > 0; indent--) {
                put_cell(p, " ", NULL);
            }
            draw_cell(p, marks[row * s->grid->cols + at.col], cost_at(s->grid, at), width);
            indent = 1;
        }
        end_line(p);
    }
}

/* Draws each cell as a mark and its cost, in columns. */
static bool draw_characters(picture *p, const scene *s, const user_solution *solution) {
    static const char ARROWS[] = " <^>v\\/\\/"; /* by pz_heading */
    const pz_grid_query *query = s->query;
    const pz_grid *grid = s->grid;
    size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    char *marks = pz_budget_resize(p->call->budget, NULL, cells);
    if (!marks) {
        return false;
    }
    memset(marks, ' ', cells);
    for (size_t i = 0; i < query->one_way_count; i++) {
        set_mark(grid, marks, query->one_way[i].at, ARROWS[query->one_way[i].direction]);
    }
    for (size_t i = 0; i < query->link_count; i++) {
        set_mark(grid, marks, query->links[i].from, '@');
    }
    for (size_t i = 0; i < solution->count; i++) {
        set_mark(grid, marks, solution->cells[i], '*');
    }
    set_mark(grid, marks, query->start, 'S');
    set_mark(grid, marks, query->goal, 'G');
    int width = grid->costs ? 9 : snprintf(NULL, 0, "%g", s->greatest);
    for (int row = 0; row < grid->rows && picture_spend(p, 1); row++) {
        draw_row(p, s, marks, row, width);
    }
    return true;
}

bool draw_grid(picture *p, const void *self, const user_solution *solution) {
    const grid_puzzle *puzzle = self;
    cell_layout layout = cell_layout_of(puzzle->query.hex);
    pz_pos size = {puzzle->grid->rows + layout.pushes_columns,
                   puzzle->grid->cols + layout.pushes_rows};
    if (!begin_picture(p, size, solution->count ? solution->count - 1 : 0)) {
        return false;
    }
    const pz_grid *grid = current_grid(p->call->budget, puzzle);
    if (!grid) {
        return false;
    }
    scene s = {.grid = grid, .query = &puzzle->query, .layout = layout, .least = PZ_GRID_MAX_COST};
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        double cost = pz_grid_cost(grid, (size_t)i);
        s.least = cost > 0 && cost < s.least ? cost : s.least;
        s.greatest = cost > s.greatest ? cost : s.greatest;
    }
    if (!is_on_canvas(p)) {
        return draw_characters(p, &s, solution);
    }
    draw_scene(&p->canvas, &s, solution);
    return true;
}
