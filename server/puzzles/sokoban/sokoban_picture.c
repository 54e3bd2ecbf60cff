/* Draws a Sokoban level in SVG or in characters. */
#include "puzzles/sokoban/sokoban_picture.h"

#include "api/picture.h"
#include "puzzles/sokoban/sokoban_puzzle.h"

enum {
    WALL = PZ_SOKOBAN_WALL,
    BOX = PZ_SOKOBAN_BOX,
    GOAL = PZ_SOKOBAN_GOAL,
    PLAYER = PZ_SOKOBAN_PLAYER
};

typedef struct {
    const pz_sokoban_level *level;
    pz_pos size, player;
    bool *inside; /* by cell: the player is not walled off from it */
} scene;

static int index_of(const scene *s, pz_pos cell) {
    return cell.row * s->size.col + cell.col;
}

static bool is_inside(const void *self, pz_pos cell) {
    const scene *s = self;
    return cell.row >= 0 && cell.row < s->size.row && cell.col >= 0 && cell.col < s->size.col &&
           s->inside[index_of(s, cell)];
}

static bool is_seen_wall(const void *self, pz_pos cell) {
    bool seen = false;
    for (int i = 0; i < 9; i++) {
        seen = seen || is_inside(self, (pz_pos){cell.row + i / 3 - 1, cell.col + i % 3 - 1});
    }
    return seen && pz_sokoban_cell(((const scene *)self)->level, cell) & WALL;
}

static bool find_inside(picture *p, scene *s) {
    size_t cells = (size_t)s->size.row * (size_t)s->size.col;
    pz_pos *stack = pz_budget_resize(p->call->budget, NULL, cells * (sizeof *stack + 1));
    if (!stack) {
        return false;
    }
    s->inside = memset(stack + cells, 0, cells);
    s->inside[index_of(s, stack[0] = s->player)] = true;
    for (size_t count = 1; count > 0;) {
        pz_pos cell = stack[--count];
        for (int i = 1; i < 9; i += 2) {
            pz_pos next = {cell.row + i / 3 - 1, cell.col + i % 3 - 1};
            if (!(pz_sokoban_cell(s->level, next) & WALL) && !is_inside(s, next)) {
                s->inside[index_of(s, stack[count++] = next)] = true;
            }
        }
    }
    return true;
}

static void draw_box(picture *p, const scene *s, pz_pos cell, const char *moves, const pz_pos *walk,
                     keyframe *frames) {
    begin_piece(p, cell);
    bool starts_home = pz_sokoban_cell(s->level, cell) & GOAL;
    size_t count = 0;
    for (size_t i = 0; i < p->steps; i++) {
        if (moves[i] < 'a' && walk[i + 1].row == cell.row && walk[i + 1].col == cell.col) {
            if (count == 0 || frames[count - 1].step < (double)i) {
                frames[count++] = (keyframe){(double)i, cell.row, cell.col};
            }
            cell = (pz_pos){2 * cell.row - walk[i].row, 2 * cell.col - walk[i].col};
            frames[count++] = (keyframe){(double)i + 1, cell.row, cell.col};
        }
    }
    animate_piece(p, frames, count);
    const char *const colours[] = {"#e0973c", "#4fbf7f"};
    put_format(p->out, "<rect x=\"-4\" y=\"-4\" width=\"8\" height=\"8\" rx=\"1.2\" fill=\"%s\">",
               colours[starts_home]);
    if (count > 0) {
        animate_change(p, "fill", colours[starts_home],
                       colours[(pz_sokoban_cell(s->level, cell) & GOAL) != 0],
                       (size_t)frames[count - 1].step - 1);
    }
    put(p->out, "</rect><path d=\"M-2.6-2.6h5.2v5.2h-5.2zl5.2 5.2m0-5.2l-5.2 5.2\" fill=\"none\" "
                "stroke=\"#000\" stroke-opacity=\".3\" stroke-width=\".6\"/></g>\n");
}

static bool draw_svg(picture *p, scene *s, const char *moves) {
    const pz_pos *walk = walk_of(p, s->player, moves, p->steps);
    keyframe *frames = pz_budget_resize(p->call->budget, NULL, 2 * p->steps * sizeof *frames);
    if (!walk || !frames || !find_inside(p, s)) {
        return false;
    }
    put(p->out, "<defs><pattern id=\"bricks\" width=\"10\" height=\"10\" "
                "patternUnits=\"userSpaceOnUse\"><path d=\"M0 0h10v10H0z\" fill=\"#5b6785\"/>"
                "<path d=\"M0 0h10M0 5h10M0 10h10M2.5 0v5M7.5 5v5\" stroke=\"#414b64\" "
                "stroke-width=\".6\"/></pattern></defs>\n");
    fill_cells(p, s->size, is_inside, s, "fill=\"#262e40\"");
    fill_cells(p, s->size, is_seen_wall, s, "fill=\"url(#bricks)\"");
    for (unsigned kind = GOAL; kind >= BOX; kind /= 2) {
        for (int i = 0; i < s->size.row * s->size.col; i++) {
            pz_pos cell = {i / s->size.col, i % s->size.col};
            if (pz_sokoban_cell(s->level, cell) & kind & GOAL) {
                put_format(
                    p->out,
                    "<circle cx=\"%d\" cy=\"%d\" r=\"2\" fill=\"none\" stroke=\"#4fbf7f\"/>\n",
                    10 * cell.col + 5, 10 * cell.row + 5);
            } else if (pz_sokoban_cell(s->level, cell) & kind && picture_spend(p, p->steps + 1)) {
                draw_box(p, s, cell, moves, walk, frames);
            }
        }
    }
    begin_piece(p, s->player);
    bool drawn = animate_walk(p, walk, p->steps + 1);
    put(p->out, "<circle r=\"3.7\" fill=\"#63b3ff\"/><circle cx=\"-1.3\" cy=\"-.8\" "
                "r=\".6\"/><circle cx=\"1.3\" cy=\"-.8\" r=\".6\"/>"
                "<path d=\"M-1.5 1.1q1.5 1.4 3 0\" fill=\"none\" stroke=\"#000\" "
                "stroke-width=\".5\" stroke-linecap=\"round\"/></g>\n");
    return drawn;
}

static bool draw_characters(picture *p, const pz_sokoban_level *level, pz_notation notation) {
    static const char *const styles[] = {
        [WALL] = "33;40",         [BOX] = "31;40",      [GOAL] = "37;46",
        [BOX | GOAL] = "1;37;46", [PLAYER] = "1;37;40", [PLAYER | GOAL] = "1;37;46"};
    const char *text = pz_sokoban_write(p->call->budget, level, notation);
    pz_pos at = {0, 0};
    for (const char *symbol = text; symbol && *symbol; symbol++) {
        *symbol == '\n' ? end_line(p)
                        : put_cell(p, (char[]){*symbol, '\0'}, styles[pz_sokoban_cell(level, at)]);
        at = *symbol == '\n' ? (pz_pos){at.row + 1, 0} : (pz_pos){at.row, at.col + 1};
    }
    return text != NULL;
}

/* In characters, moves are shown by the position after them, below the start. */
bool draw_sokoban(picture *p, const void *puzzle, const user_solution *a) {
    scene s = {.level = ((const sokoban_puzzle *)puzzle)->level};
    s.size = pz_sokoban_size(s.level);
    s.player = pz_sokoban_player(s.level);
    if (!begin_picture(p, s.size, a->count)) {
        return false;
    }
    if (p->format == AS_SVG) {
        return draw_svg(p, &s, a->letters);
    }
    const pz_sokoban_level *end =
        a->count ? pz_sokoban_play(p->call->budget, s.level, a->letters, a->count).level : s.level;
    pz_notation notation = pz_sokoban_notation(s.level);
    notation = end && pz_sokoban_fits(end, notation) ? notation : PZ_NOTATION_XSB;
    bool drawn = end && draw_characters(p, s.level, notation);
    put(p->out, a->count ? "\n" : "");
    return drawn && (a->count == 0 || draw_characters(p, end, notation));
}
