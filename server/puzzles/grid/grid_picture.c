#include "puzzles/grid/grid_descriptor.h"

#include <stdio.h>

#include "api/picture.h"

enum { SHADES = 6, MOST_LABELLED = 40 };

typedef struct {
    const pz_grid *grid;
    double least, greatest; /* of the open cells */
    int shade;              /* the one being filled; -1 for walls */
} scene;

static double cost_at(const pz_grid *grid, pz_pos cell) {
    return pz_grid_cost(grid, (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col);
}

static int shade_at(const scene *s, pz_pos cell) {
    double cost = cost_at(s->grid, cell);
    return cost == 0 ? -1
           : cost == s->least
               ? 0
               : (int)((cost - s->least) / (s->greatest - s->least) * (SHADES - 1) + 0.5);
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

static bool draw_svg(picture *p, scene *s, const pz_grid_query *query, const user_solution *a) {
    static const char *const fills[SHADES] = {"fill=\"#eef3e2\"", "fill=\"#e4e6bb\"",
                                              "fill=\"#e2d297\"", "fill=\"#dfb87a\"",
                                              "fill=\"#d69a66\"", "fill=\"#c77b5a\""};
    pz_pos size = {s->grid->rows, s->grid->cols};
    for (s->shade = -1; s->shade < SHADES; s->shade++) {
        fill_cells(p, size, has_shade, s, s->shade < 0 ? "fill=\"#414b64\"" : fills[s->shade]);
    }
    int longer = size.row > size.col ? size.row : size.col;
    put_format(p->out,
               "<polyline fill=\"none\" stroke=\"#2f7de1\" stroke-opacity=\".55\" "
               "stroke-width=\"%d\" stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"",
               4 + longer / 40);
    for (size_t i = 0; i < a->count && picture_spend(p, FORMAT_STEPS); i++) {
        put_format(p->out, "%d,%d ", 10 * a->cells[i].col + 5, 10 * a->cells[i].row + 5);
    }
    put(p->out, "\"/>\n");
    if (longer <= MOST_LABELLED) {
        draw_labels(p, s->grid);
    }
    draw_marker(p, query->start, "#2f7de1");
    draw_marker(p, query->goal, "#1d9454");
    if (a->count == 0) {
        return true;
    }
    begin_piece(p, a->cells[0]);
    bool drawn = animate_walk(p, a->cells, a->count);
    put_format(p->out,
               "<circle r=\"%d\" fill=\"#2f7de1\" stroke=\"#fff\" stroke-width=\".8\"/></g>\n",
               3 + longer / 20);
    return drawn;
}

/* Each cell is a mark and its cost, in columns. */
static bool draw_characters(picture *p, const scene *s, const pz_grid_query *query,
                            const user_solution *a) {
    const pz_grid *grid = s->grid;
    size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    char *marks = pz_budget_resize(p->call->budget, NULL, cells);
    if (!marks) {
        return false;
    }
    memset(marks, ' ', cells);
    for (size_t i = 0; i < a->count + 2; i++) {
        pz_pos cell = i < a->count ? a->cells[i] : i == a->count ? query->start : query->goal;
        if (cell.row >= 0) {
            marks[cell.row * grid->cols + cell.col] = "*SG"[i < a->count ? 0 : i - a->count + 1];
        }
    }
    int width = grid->costs ? 9 : snprintf(NULL, 0, "%g", s->greatest);
    for (size_t i = 0; i < cells && picture_spend(p, FORMAT_STEPS); i++) {
        double cost = pz_grid_cost(grid, i);
        char text[32];
        cost > 0 ? (void)snprintf(text, sizeof text, "%c%-*.4g", marks[i], width, cost)
                 : (void)snprintf(text, sizeof text, "%c%-*s", marks[i], width, "#");
        put_cell(p, text, marks[i] != ' ' ? "1;37;44" : cost > 0 ? NULL : "2");
        (i + 1) % (size_t)grid->cols ? put_cell(p, " ", NULL) : end_line(p);
    }
    return true;
}

bool draw_grid(picture *p, const void *self, const user_solution *a) {
    const grid_puzzle *puzzle = self;
    const pz_grid *grid = puzzle->grid;
    if (!begin_picture(p, (pz_pos){grid->rows, grid->cols}, a->count ? a->count - 1 : 0)) {
        return false;
    }
    scene s = {.grid = grid, .least = PZ_GRID_MAX_COST};
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        double cost = pz_grid_cost(grid, (size_t)i);
        s.least = cost > 0 && cost < s.least ? cost : s.least;
        s.greatest = cost > s.greatest ? cost : s.greatest;
    }
    return p->format == AS_SVG ? draw_svg(p, &s, &puzzle->query, a)
                               : draw_characters(p, &s, &puzzle->query, a);
}
