/* Draws a Pac-Man map. In SVG he walks through the solution and shoots. As text, `o` marks his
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

static bool is_obstacle(const void *map, pz_pos cell) {
    return pz_pacman_cell(map, cell) == 'X';
}

/* Draws the bean or the prop. It vanishes during the given step, if the animation has that many. */
static void draw_item(picture *p, pz_pos cell, const char *shape, size_t taken_in) {
    begin_piece(p, cell);
    if (taken_in < p->steps) {
        animate_change(p, "opacity", "1", "0", taken_in);
    }
    put_format(p->out, "%s</g>\n", shape);
}

static void draw_tongue(picture *p, const scene *s) {
    pz_pos from = s->walk[s->walked];
    char drawn_in[64];
    char shot_out[64];
    (void)snprintf(drawn_in, sizeof drawn_in, "%d,%d %d,%d", 10 * from.col + 5, 10 * from.row + 5,
                   10 * from.col + 5, 10 * from.row + 5);
    (void)snprintf(shot_out, sizeof shot_out, "%d,%d %d,%d", 10 * from.col + 5, 10 * from.row + 5,
                   10 * s->layout.bean.col + 5, 10 * s->layout.bean.row + 5);
    put_format(p->out, "<polyline points=\"%s\" stroke=\"#ff6b8b\" stroke-width=\"1.6\">",
               drawn_in);
    animate_change(p, "points", drawn_in, shot_out, s->walked);
    put(p->out, "</polyline>\n");
}

static bool draw_svg(picture *p, const scene *s) {
    put_format(p->out, "<path d=\"M0 0h%dv%dH0z\" fill=\"#262e40\"/>\n", 10 * s->layout.size.col,
               10 * s->layout.size.row);
    fill_cells(p, s->layout.size, is_obstacle, s->map, "fill=\"#3f5bd1\"");
    size_t to_prop = 0;
    while (to_prop < s->walked && pz_pacman_cell(s->map, s->walk[to_prop + 1]) != 'S') {
        to_prop++;
    }
    if (s->layout.prop.row >= 0) {
        draw_item(p, s->layout.prop,
                  "<path d=\"M1-4l-3.5 4.6h2.2l-.7 3.4 3.5-4.6h-2.2z\" fill=\"#63e0ff\"/>",
                  to_prop < s->walked ? to_prop : SIZE_MAX);
    }
    if (s->shoots) {
        draw_tongue(p, s);
    }
    draw_item(p, s->layout.bean, "<circle r=\"2\" fill=\"#f4e9d0\"/>",
              s->shoots ? s->walked + 1 : SIZE_MAX);
    begin_piece(p, s->layout.pacman);
    bool drawn = animate_walk(p, s->walk, s->walked + 1);
    put(p->out, "<path d=\"M0 0l3.4-2.1a4 4 0 1 0 0 4.2z\" fill=\"#ffd23f\"/><circle cy=\"-2.1\" "
                "r=\".6\"/></g>\n");
    return drawn;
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
    return p->format == AS_SVG ? draw_svg(p, &s) : draw_characters(p, &s);
}
