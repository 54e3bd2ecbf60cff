/* Draws frogs. In SVG they jump through the solution, above a small copy of the goal. As text it is
 * the rows of the solution, or without one the start and the goal. */
#include "puzzled/frogs.h"

#include "puzzles/frogs/frogs_picture.h"

/* In SVG the frogs sit on row 1, with room to jump, and the goal is shown small on row 2. */
enum { POND_ROW = 1, GOAL_ROW = 2 };

static void put_colour(picture *p, char letter) {
    static const char *const named[26] = {['W' - 'A'] = "#f1f3f7",
                                          ['B' - 'A'] = "#63b3ff",
                                          ['G' - 'A'] = "#4fbf7f",
                                          ['R' - 'A'] = "#f0736a",
                                          ['Y' - 'A'] = "#ffd23f"};
    if (named[letter - 'A']) {
        put(p->out, named[letter - 'A']);
    } else {
        put_format(p->out, "hsl(%d,65%%,68%%)", (letter - 'A') * 137 % 360);
    }
}

static void draw_frog(picture *p, char letter, double scale) {
    put_format(p->out, "<g transform=\"scale(%g)\"><g fill=\"", scale);
    put_colour(p, letter);
    put_format(p->out,
               "\"><ellipse cy=\".6\" rx=\"3.8\" ry=\"3\"/><circle cx=\"-2\" cy=\"-2.3\" "
               "r=\"1.4\"/><circle cx=\"2\" cy=\"-2.3\" r=\"1.4\"/></g>"
               "<circle cx=\"-2\" cy=\"-2.4\" r=\".6\"/><circle cx=\"2\" cy=\"-2.4\" "
               "r=\".6\"/><text y=\"2.2\" font-size=\"3.6\">%c</text></g></g>\n",
               letter);
}

/* Animates the frog that starts in `cup`. A jump is an arc of four keyframes, so while they are
 * written the picture counts several steps to a jump. */
static void animate_jumps(picture *p, int cup, const user_solution *solution, keyframe *frames) {
    enum { STEPS_PER_JUMP = 3 };
    size_t jumps = p->steps;
    size_t count = 0;
    for (size_t i = 0; i < jumps; i++) {
        if (solution->cells[i + 1].col == cup) {
            int landing = solution->cells[i].col;
            double takeoff = STEPS_PER_JUMP * (double)i;
            frames[count++] = (keyframe){takeoff, POND_ROW, cup};
            frames[count++] = (keyframe){takeoff + 0.8, POND_ROW - 0.9, (2 * cup + landing) / 3.0};
            frames[count++] = (keyframe){takeoff + 1.6, POND_ROW - 0.9, (cup + 2 * landing) / 3.0};
            frames[count++] = (keyframe){takeoff + 2.4, POND_ROW, landing};
            cup = landing;
        }
    }
    p->steps = STEPS_PER_JUMP * jumps;
    animate_piece(p, frames, count);
    p->steps = jumps;
}

static bool draw_svg(picture *p, const pz_frogs *frogs, const user_solution *solution) {
    keyframe *frames = pz_budget_resize(p->call->budget, NULL, 4 * p->steps * sizeof *frames);
    for (int cup = 0; frogs->start[cup]; cup++) {
        put_format(p->out, "<path d=\"M%d.4 %d.5h9.2l-1.4 3.5h-6.4z\" fill=\"#5b6785\"/>\n",
                   10 * cup, 10 * POND_ROW + 7);
        if (frogs->goal[cup] != '*') {
            begin_piece(p, (pz_pos){GOAL_ROW, cup});
            draw_frog(p, frogs->goal[cup], 0.55);
        }
    }
    for (int cup = 0; frames && frogs->start[cup] && picture_spend(p, 2 * p->steps); cup++) {
        if (frogs->start[cup] != '*') {
            begin_piece(p, (pz_pos){POND_ROW, cup});
            animate_jumps(p, cup, solution, frames);
            draw_frog(p, frogs->start[cup], 1);
        }
    }
    return frames != NULL;
}

static void draw_row(picture *p, const char *row) {
    static const char *const styles[] = {"1;35", "1;34", "1;36", "1;31", "1;33", "1;37", "1;32"};
    for (; *row; row++) {
        put_cell(p, (char[]){*row, '\0'},
                 *row == '*' ? "2" : styles[*row == 'W' ? 5 : (*row - 'A') % 7]);
    }
    end_line(p);
}

bool draw_frogs(picture *p, const void *puzzle, const user_solution *solution) {
    const pz_frogs *frogs = puzzle;
    if (!begin_picture(p, (pz_pos){GOAL_ROW + 1, (int)strlen(frogs->start)},
                       solution->count ? solution->count - 1 : 0)) {
        return false;
    }
    if (p->format == AS_SVG) {
        return draw_svg(p, frogs, solution);
    }
    pz_game game = pz_frogs_as_game(frogs);
    char row[PZ_FROGS_MAX_CUPS + 1];
    game.rules->set_start(&game, row);
    draw_row(p, row);
    for (size_t i = 1; i < solution->count && picture_spend(p, CELL_STEPS * strlen(row)); i++) {
        game.rules->make_move(p->call->budget, &game, row, (pz_move){.cell = solution->cells[i]});
        draw_row(p, row);
    }
    if (solution->count == 0) {
        draw_row(p, frogs->goal);
    }
    return true;
}
