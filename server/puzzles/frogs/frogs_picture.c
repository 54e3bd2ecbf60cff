/* Draws frogs. On a canvas they jump through the solution, above a small copy of the goal. As text
 * it is the rows of the solution, or without one the start and the goal. */
#include "puzzled/frogs.h"

#include "puzzles/frogs/frogs_picture.h"

/* On a canvas the frogs sit on row 1, with room to jump, and the goal is shown small on row 2. */
enum { POND_ROW = 1, GOAL_ROW = 2 };

/* A jump is an arc of four keyframes, and takes several steps of the animation. */
enum { STEPS_PER_JUMP = 3, FRAMES_PER_JUMP = 4 };

static colour colour_of(char letter) {
    static const colour named[26] = {['W' - 'A'] = 0xF1F3F7FF,
                                     ['B' - 'A'] = 0x63B3FFFF,
                                     ['G' - 'A'] = 0x4FBF7FFF,
                                     ['R' - 'A'] = 0xF0736AFF,
                                     ['Y' - 'A'] = 0xFFD23FFF};
    return named[letter - 'A'] ? named[letter - 'A'] : colour_of_hue((letter - 'A') * 137, .68);
}

static void draw_frog(canvas *c, char letter, group frog) {
    shape_style skin = {.fill = colour_of(letter)};
    begin_group(c, frog);
    draw_ellipse(c, (point){0, .6}, (point){3.8, 3}, skin);
    for (int x = -2; x <= 2; x += 4) {
        draw_circle(c, (point){x, -2.3}, 1.4, skin);
        draw_circle(c, (point){x, -2.4}, .6, (shape_style){.fill = BLACK});
    }
    draw_text(c, (point){0, 2.2}, (pz_text){&letter, 1}, (text_style){.fill = BLACK, .size = 3.6});
    end_group(c);
}

/* The group of the frog that starts in `cup`. */
static group follow_frog(int cup, const user_solution *solution, keyframe *frames) {
    enum { HEIGHT = 9 };
    group frog = {.at = centre_of((pz_pos){POND_ROW, cup}), .frames = frames};
    for (size_t i = 0; i + 1 < solution->count; i++) {
        if (solution->cells[i + 1].col == cup) {
            point from = centre_of((pz_pos){POND_ROW, cup});
            cup = solution->cells[i].col;
            point to = centre_of((pz_pos){POND_ROW, cup});
            double takeoff = STEPS_PER_JUMP * (double)i;
            frames[frog.frame_count++] = (keyframe){takeoff, from};
            frames[frog.frame_count++] =
                (keyframe){takeoff + 0.8, {(2 * from.x + to.x) / 3, to.y - HEIGHT}};
            frames[frog.frame_count++] =
                (keyframe){takeoff + 1.6, {(from.x + 2 * to.x) / 3, to.y - HEIGHT}};
            frames[frog.frame_count++] = (keyframe){takeoff + 2.4, to};
        }
    }
    return frog;
}

static void draw_scene(canvas *c, const pz_frogs *frogs, const user_solution *solution) {
    keyframe *frames = canvas_allocate(c, FRAMES_PER_JUMP * solution->count * sizeof *frames);
    c->steps *= STEPS_PER_JUMP;
    for (int cup = 0; frogs->start[cup]; cup++) {
        begin_group(c, (group){.at = centre_of((pz_pos){POND_ROW, cup})});
        draw_path(c, "M-4.6 2.5h9.2l-1.4 3.5h-6.4z", (shape_style){.fill = 0x5B6785FF});
        end_group(c);
        if (frogs->goal[cup] != '*') {
            draw_frog(c, frogs->goal[cup],
                      (group){.at = centre_of((pz_pos){GOAL_ROW, cup}), .scale = .55});
        }
    }
    for (int cup = 0; frames && frogs->start[cup] && canvas_spend(c, 2 * solution->count); cup++) {
        if (frogs->start[cup] != '*') {
            draw_frog(c, frogs->start[cup], follow_frog(cup, solution, frames));
        }
    }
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
    if (is_on_canvas(p)) {
        draw_scene(&p->canvas, frogs, solution);
        return true;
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
