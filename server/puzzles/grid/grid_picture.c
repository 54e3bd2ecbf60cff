/* Draws a grid and a path on it, as SVG or as text, for the operation `render`. */
#include <math.h>
#include <stdio.h>

#include "api/output/picture.h"
#include "puzzles/grid/grid_operations.h"
#include "puzzles/grid/grid_puzzle.h"

/* Open cells get one of SHADES fills, by cost. A grid with a longer side shows no numbers. */
enum { WALL_SHADE = -1, SHADES = 6, MOST_LABELLED = 40 };

typedef struct {
    const pz_grid *grid;
    double least, greatest; /* of the open cells */
    int shade;              /* the one being filled */
} scene;

static double cost_at(const pz_grid *grid, pz_pos cell) {
    return pz_grid_cost(grid, (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col);
}

static int shade_at(const scene *s, pz_pos cell) {
    double cost = cost_at(s->grid, cell);
    if (cost == 0) {
        return WALL_SHADE;
    }
    double share = cost == s->least ? 0 : (cost - s->least) / (s->greatest - s->least);
    return (int)lround(share * (SHADES - 1));
}

static bool has_shade(const void *self, pz_pos cell) {
    return shade_at(self, cell) == ((const scene *)self)->shade;
}

static void draw_marker(picture *p, pz_pos cell, const char *colour) {
    if (cell.row >= 0) {
        begin_piece(p, cell);
        put_format(p->out,
                   "<circle r=\"4\" fill=\"none\" stroke=\"%s\" stroke-width=\"1.2\"/></g>\n",
                   colour);
    }
}

static void draw_labels(picture *p, const pz_grid *grid) {
    put(p->out, "<g fill=\"#171c28\" font-size=\"3.6\">");
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        pz_pos cell = {i / grid->cols, i % grid->cols};
        if (cost_at(grid, cell) > 0) {
            put_format(p->out, "<text x=\"%d\" y=\"%d.3\">%.3g</text>", 10 * cell.col + 5,
                       10 * cell.row + 6, cost_at(grid, cell));
        }
    }
    put(p->out, "</g>\n");
}

static bool draw_svg(picture *p, scene *s, const pz_grid_query *query,
                     const user_solution *solution) {
    static const char *const fills[SHADES] = {"fill=\"#eef3e2\"", "fill=\"#e4e6bb\"",
                                              "fill=\"#e2d297\"", "fill=\"#dfb87a\"",
                                              "fill=\"#d69a66\"", "fill=\"#c77b5a\""};
    pz_pos size = {s->grid->rows, s->grid->cols};
    for (s->shade = WALL_SHADE; s->shade < SHADES; s->shade++) {
        fill_cells(p, size, has_shade, s, s->shade < 0 ? "fill=\"#414b64\"" : fills[s->shade]);
    }
    int longer = size.row > size.col ? size.row : size.col;
    put_format(p->out,
               "<polyline fill=\"none\" stroke=\"#2f7de1\" stroke-opacity=\".55\" "
               "stroke-width=\"%d\" stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"",
               4 + longer / 40);
    for (size_t i = 0; i < solution->count && picture_spend(p, FORMAT_STEPS); i++) {
        put_format(p->out, "%d,%d ", 10 * solution->cells[i].col + 5,
                   10 * solution->cells[i].row + 5);
    }
    put(p->out, "\"/>\n");
    if (longer <= MOST_LABELLED) {
        draw_labels(p, s->grid);
    }
    draw_marker(p, query->start, "#2f7de1");
    draw_marker(p, query->goal, "#1d9454");
    if (solution->count == 0) {
        return true;
    }
    begin_piece(p, solution->cells[0]);
    bool drawn = animate_walk(p, solution->cells, solution->count);
    put_format(p->out,
               "<circle r=\"%d\" fill=\"#2f7de1\" stroke=\"#fff\" stroke-width=\".8\"/></g>\n",
               3 + longer / 20);
    return drawn;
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
    put_cell(p, text, mark == ' ' ? style : WHITE_ON_BLUE);
}

/* Draws each cell as a mark and its cost, in columns. */
static bool draw_characters(picture *p, const scene *s, const pz_grid_query *query,
                            const user_solution *solution) {
    const pz_grid *grid = s->grid;
    size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    char *marks = pz_budget_resize(p->call->budget, NULL, cells);
    if (!marks) {
        return false;
    }
    memset(marks, ' ', cells);
    for (size_t i = 0; i < solution->count; i++) {
        set_mark(grid, marks, solution->cells[i], '*');
    }
    set_mark(grid, marks, query->start, 'S');
    set_mark(grid, marks, query->goal, 'G');
    int width = grid->costs ? 9 : snprintf(NULL, 0, "%g", s->greatest);
    for (size_t i = 0; i < cells && picture_spend(p, FORMAT_STEPS); i++) {
        draw_cell(p, marks[i], pz_grid_cost(grid, i), width);
        if ((i + 1) % (size_t)grid->cols == 0) {
            end_line(p);
        } else {
            put_cell(p, " ", NULL);
        }
    }
    return true;
}

bool draw_grid(picture *p, const void *self, const user_solution *solution) {
    const grid_puzzle *puzzle = self;
    pz_pos size = {puzzle->grid->rows, puzzle->grid->cols};
    if (!begin_picture(p, size, solution->count ? solution->count - 1 : 0)) {
        return false;
    }
    const pz_grid *grid = current_grid(p->call->budget, puzzle);
    if (!grid) {
        return false;
    }
    scene s = {.grid = grid, .least = PZ_GRID_MAX_COST};
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        double cost = pz_grid_cost(grid, (size_t)i);
        s.least = cost > 0 && cost < s.least ? cost : s.least;
        s.greatest = cost > s.greatest ? cost : s.greatest;
    }
    return p->format == AS_SVG ? draw_svg(p, &s, &puzzle->query, solution)
                               : draw_characters(p, &s, &puzzle->query, solution);
}
