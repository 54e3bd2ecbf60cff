/* Draws a Pac-Man map. On a canvas he walks through the solution and shoots. As text, `o` marks his
 * path, and `-` or `|` his tongue. */
#include "puzzled/pacman.h"

#include <stdio.h>

#include "puzzles/pacman/pacman_picture.h"

typedef struct {
    const pz_pacman_map *map;
    pz_pacman_layout layout;
    const pz_pos *walk;
    size_t walked; /* steps */
    bool shoots;
} scene;

enum { FLOOR_COLOUR = 1, OBSTACLE_COLOUR, COLOURS };
static const colour PALETTE[COLOURS] = {BACKGROUND, 0x262E40FF, 0x3F5BD1FF};

static int colour_at(const void *map, pz_pos cell) {
    return pz_pacman_cell(map, cell) == 'X' ? OBSTACLE_COLOUR : FLOOR_COLOUR;
}

/* It vanishes when he takes it. */
static void draw_prop(canvas *c, const scene *s) {
    size_t step = 0;
    while (step < s->walked && pz_pacman_cell(s->map, s->walk[step + 1]) != 'S') {
        step++;
    }
    begin_group(c, (group){.at = centre_of(s->layout.prop),
                           .fades = step < s->walked ? FADES_OUT : ALWAYS_SHOWN,
                           .fading_step = step});
    draw_path(c, "M1-4l-3.5 4.6h2.2l-.7 3.4 3.5-4.6h-2.2z", (shape_style){.fill = 0x63E0FFFF});
    end_group(c);
}

static void draw_tongue(canvas *c, const scene *s) {
    point from = centre_of(s->walk[s->walked]);
    point to = centre_of(s->layout.bean);
    char line[64];
    (void)snprintf(line, sizeof line, "M%g %gL%g %g", from.x, from.y, to.x, to.y);
    begin_group(c, (group){.fades = FADES_IN, .fading_step = s->walked});
    draw_path(c, line, (shape_style){.stroke = 0xFF6B8BFF, .width = 1.6});
    end_group(c);
}

/* A still picture keeps it, to show what he shot at. */
static void draw_bean(canvas *c, const scene *s) {
    begin_group(c, (group){.fades = s->shoots && c->plays ? FADES_OUT : ALWAYS_SHOWN,
                           .fading_step = s->walked + 1});
    draw_circle(c, centre_of(s->layout.bean), 2, (shape_style){.fill = 0xF4E9D0FF});
    end_group(c);
}

static void draw_scene(canvas *c, const scene *s) {
    draw_cells(c, &(cell_colours){s->layout.size, SQUARES, PALETTE, COLOURS, colour_at, s->map});
    group pacman = walker_on(c, SQUARES, s->walk, s->walked + 1);
    if (!c->plays) {
        draw_trail(c, &pacman, 0xFFD23F66);
    }
    if (s->layout.prop.row >= 0) {
        draw_prop(c, s);
    }
    if (s->shoots) {
        draw_tongue(c, s);
    }
    draw_bean(c, s);
    begin_group(c, pacman);
    draw_path(c,
              "M0 0L3.4-2.1C2.67-3.28 1.39-4 0-4C-2.21-4-4-2.21-4 0C-4 2.21-2.21 4 0 4C1.39 4 2.67 "
              "3.28 3.4 2.1z",
              (shape_style){.fill = 0xFFD23FFF});
    draw_circle(c, (point){0, -2.1}, .6, (shape_style){.fill = BLACK});
    end_group(c);
}

static void mark_path(const scene *s, char *symbols) {
    int cols = s->layout.size.col;
    pz_pos at = s->walk[s->walked];
    pz_pos step = {(s->layout.bean.row > at.row) - (s->layout.bean.row < at.row),
                   (s->layout.bean.col > at.col) - (s->layout.bean.col < at.col)};
    for (; s->shoots && symbols[at.row * cols + at.col] != 'B';
         at = (pz_pos){at.row + step.row, at.col + step.col}) {
        char *symbol = &symbols[at.row * cols + at.col];
        if (*symbol == '.') {
            *symbol = step.row ? '|' : '-';
        }
    }
    for (size_t i = 1; i <= s->walked; i++) {
        char *symbol = &symbols[s->walk[i].row * cols + s->walk[i].col];
        if (!strchr("PBS", *symbol)) {
            *symbol = 'o';
        }
    }
}

static bool draw_characters(picture *p, const scene *s) {
    static const char *const styles[128] = {
        ['X'] = "34;44", ['P'] = "1;33", ['o'] = "33",  ['B'] = "1;37",
        ['S'] = "1;36",  ['-'] = "1;35", ['|'] = "1;35"};
    int cols = s->layout.size.col;
    int cells = s->layout.size.row * cols;
    char *symbols = pz_budget_resize(p->call->budget, NULL, (size_t)cells);
    if (!symbols) {
        return false;
    }
    for (int i = 0; i < cells; i++) {
        symbols[i] = pz_pacman_cell(s->map, (pz_pos){i / cols, i % cols});
    }
    mark_path(s, symbols);
    for (int i = 0; i < cells && picture_spend(p, CELL_STEPS); i++) {
        put_cell(p, (char[]){symbols[i], '\0'}, styles[(unsigned char)symbols[i]]);
        if ((i + 1) % cols == 0) {
            end_line(p);
        }
    }
    return true;
}

bool draw_pacman(picture *p, const void *map, const user_solution *solution) {
    scene s = {.map = map, .layout = pz_pacman_layout_of(map), .shoots = solution->replay.solved};
    s.walked = solution->count - s.shoots;
    if (!begin_picture(p, s.layout.size, solution->count + s.shoots)) {
        return false;
    }
    s.walk = walk_of(p, s.layout.pacman, solution->letters, s.walked);
    if (!s.walk) {
        return false;
    }
    if (!is_on_canvas(p)) {
        return draw_characters(p, &s);
    }
    draw_scene(&p->canvas, &s);
    return true;
}
