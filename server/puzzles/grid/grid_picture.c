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
    const pz_grid_query *query;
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

static bool pushes_rows(pz_hex hex) {
    return hex == PZ_HEX_ODD_R || hex == PZ_HEX_EVEN_R;
}

/* 1 if a hexagon's row is pushed right or its column down, by half a cell; else 0. */
static int push_of(pz_hex hex, pz_pos cell) {
    int line = pushes_rows(hex) ? cell.row : cell.col;
    return hex && line % 2 == (hex == PZ_HEX_ODD_R || hex == PZ_HEX_ODD_Q);
}

typedef struct {
    int x, y;
} point;

static point centre_of(const scene *s, pz_pos cell) {
    int push = 5 * push_of(s->query->hex, cell);
    bool right = pushes_rows(s->query->hex);
    return (point){10 * cell.col + 5 + (right ? push : 0), 10 * cell.row + 5 + (right ? 0 : push)};
}

static void begin_piece_at(picture *p, const scene *s, pz_pos cell) {
    point centre = centre_of(s, cell);
    put_format(p->out, "<g transform=\"translate(%d %d)\">", centre.x, centre.y);
}

/* They are a little stretched, so that their rows and columns are as far apart as those of squares.
 */
static void fill_hexagons(picture *p, const scene *s, const char *fill) {
    const char *outline =
        pushes_rows(s->query->hex) ? "m0-6.5l5 3v7l-5 3-5-3v-7z" : "m-6.5 0l3 5h7l3-5-3-5h-7z";
    put_format(p->out, "<path %s stroke=\"#171c28\" stroke-width=\".2\" d=\"M0 0", fill);
    for (int i = 0; i < s->grid->rows * s->grid->cols && picture_spend(p, 32); i++) {
        pz_pos cell = {i / s->grid->cols, i % s->grid->cols};
        if (has_shade(s, cell)) {
            put_format(p->out, "M%d %d%s", centre_of(s, cell).x, centre_of(s, cell).y, outline);
        }
    }
    put(p->out, "\"/>\n");
}

static void draw_cells(picture *p, scene *s) {
    static const char *const fills[SHADES] = {"fill=\"#eef3e2\"", "fill=\"#e4e6bb\"",
                                              "fill=\"#e2d297\"", "fill=\"#dfb87a\"",
                                              "fill=\"#d69a66\"", "fill=\"#c77b5a\""};
    for (s->shade = WALL_SHADE; s->shade < SHADES; s->shade++) {
        const char *fill = s->shade < 0 ? "fill=\"#414b64\"" : fills[s->shade];
        if (s->query->hex) {
            fill_hexagons(p, s, fill);
        } else {
            fill_cells(p, (pz_pos){s->grid->rows, s->grid->cols}, has_shade, s, fill);
        }
    }
}

/* A one-way cell has an arrowhead at its exit. A link is a dashed line that ends in a dot. */
static void draw_passages(picture *p, const scene *s) {
    static const int DEGREES[] = {0, 180, 270, 0, 90, 225, 315, 45, 135}; /* by pz_heading */
    const pz_grid_query *query = s->query;
    for (size_t i = 0; i < query->one_way_count && picture_spend(p, 2 * (size_t)FORMAT_STEPS);
         i++) {
        begin_piece_at(p, s, query->one_way[i].at);
        put_format(p->out,
                   "<path d=\"M2.6-1.8l2.2 1.8-2.2 1.8z\" fill=\"#171c28\" "
                   "transform=\"rotate(%d)\"/></g>\n",
                   DEGREES[query->one_way[i].direction]);
    }
    for (size_t i = 0; i < query->link_count && picture_spend(p, 2 * (size_t)FORMAT_STEPS); i++) {
        point from = centre_of(s, query->links[i].from);
        point to = centre_of(s, query->links[i].to);
        put_format(p->out,
                   "<path d=\"M%d %dL%d %d\" stroke=\"#9b4dca\" stroke-dasharray=\"2 1.5\"/>"
                   "<circle cx=\"%d\" cy=\"%d\" r=\"2\" fill=\"#9b4dca\" fill-opacity=\".6\"/>\n",
                   from.x, from.y, to.x, to.y, to.x, to.y);
    }
}

static void draw_marker(picture *p, const scene *s, pz_pos cell, const char *colour) {
    if (cell.row >= 0) {
        begin_piece_at(p, s, cell);
        put_format(p->out,
                   "<circle r=\"4\" fill=\"none\" stroke=\"%s\" stroke-width=\"1.2\"/></g>\n",
                   colour);
    }
}

static void draw_labels(picture *p, const scene *s) {
    put(p->out, "<g fill=\"#171c28\" font-size=\"3.6\">");
    for (int i = 0; i < s->grid->rows * s->grid->cols; i++) {
        pz_pos cell = {i / s->grid->cols, i % s->grid->cols};
        if (cost_at(s->grid, cell) > 0) {
            put_format(p->out, "<text x=\"%d\" y=\"%d.3\">%.3g</text>", centre_of(s, cell).x,
                       centre_of(s, cell).y + 1, cost_at(s->grid, cell));
        }
    }
    put(p->out, "</g>\n");
}

static bool animate_on_hexagons(picture *p, const scene *s, const user_solution *solution) {
    keyframe *frames = pz_budget_resize(p->call->budget, NULL, solution->count * sizeof *frames);
    for (size_t i = 0; frames && i < solution->count; i++) {
        point centre = centre_of(s, solution->cells[i]);
        frames[i] = (keyframe){(double)i, (centre.y - 5) / 10.0, (centre.x - 5) / 10.0};
    }
    animate_piece(p, frames, frames ? solution->count : 0);
    return frames != NULL;
}

static bool draw_svg(picture *p, scene *s, const user_solution *solution) {
    draw_cells(p, s);
    int longer = s->grid->rows > s->grid->cols ? s->grid->rows : s->grid->cols;
    put_format(p->out,
               "<polyline fill=\"none\" stroke=\"#2f7de1\" stroke-opacity=\".55\" "
               "stroke-width=\"%d\" stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"",
               4 + longer / 40);
    for (size_t i = 0; i < solution->count && picture_spend(p, FORMAT_STEPS); i++) {
        point centre = centre_of(s, solution->cells[i]);
        put_format(p->out, "%d,%d ", centre.x, centre.y);
    }
    put(p->out, "\"/>\n");
    draw_passages(p, s);
    if (longer <= MOST_LABELLED) {
        draw_labels(p, s);
    }
    draw_marker(p, s, s->query->start, "#2f7de1");
    draw_marker(p, s, s->query->goal, "#1d9454");
    if (solution->count == 0) {
        return true;
    }
    begin_piece_at(p, s, solution->cells[0]);
    bool drawn = s->query->hex ? animate_on_hexagons(p, s, solution)
                               : animate_walk(p, solution->cells, solution->count);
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
    put_cell(p, text, strchr("*SG", mark) ? WHITE_ON_BLUE : style);
}

/* Pushed rows are indented. A row with pushed columns takes two lines, the second for those. */
static void draw_row(picture *p, const scene *s, const char *marks, int row, int width) {
    pz_hex hex = s->query->hex;
    int lines = hex && !pushes_rows(hex) ? 2 : 1;
    for (int line = 0; line < lines; line++) {
        int indent = lines == 1 ? push_of(hex, (pz_pos){row, 0}) * (width + 2) / 2 : 0;
        for (pz_pos at = {row, 0}; at.col < s->grid->cols && picture_spend(p, FORMAT_STEPS);
             at.col++) {
            if (lines == 2 && push_of(hex, at) != line) {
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
    pz_hex hex = puzzle->query.hex;
    pz_pos size = {puzzle->grid->rows + (hex && !pushes_rows(hex)),
                   puzzle->grid->cols + pushes_rows(hex)};
    if (!begin_picture(p, size, solution->count ? solution->count - 1 : 0)) {
        return false;
    }
    const pz_grid *grid = current_grid(p->call->budget, puzzle);
    if (!grid) {
        return false;
    }
    scene s = {.grid = grid, .query = &puzzle->query, .least = PZ_GRID_MAX_COST};
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        double cost = pz_grid_cost(grid, (size_t)i);
        s.least = cost > 0 && cost < s.least ? cost : s.least;
        s.greatest = cost > s.greatest ? cost : s.greatest;
    }
    return p->format == AS_SVG ? draw_svg(p, &s, solution) : draw_characters(p, &s, solution);
}
