/* Draws a Sokoban board in SVG or in characters. */
#include "puzzles/sokoban/sokoban_picture.h"

#include <ctype.h>

#include "api/output/picture.h"
#include "puzzles/sokoban/sokoban_puzzle.h"

enum {
    WALL = PZ_SOKOBAN_WALL,
    BOX = PZ_SOKOBAN_BOX,
    GOAL = PZ_SOKOBAN_GOAL,
    PLAYER = PZ_SOKOBAN_PLAYER
};

/* The SGR parameters of a cell in a terminal, by its flags. */
static const char *const STYLES[] = {
    [WALL] = "33;40",         [BOX] = "31;40",      [GOAL] = "37;46",
    [BOX | GOAL] = "1;37;46", [PLAYER] = "1;37;40", [PLAYER | GOAL] = "1;37;46"};
static const char FAULT_STYLE[] = "1;37;41";

/* What an SVG shows. One of `level` and `draft` is set. */
typedef struct {
    const pz_sokoban_level *level;
    const pz_draft *draft;
    pz_pos size;
    bool *inside; /* by cell: it is drawn as floor */
} scene;

static bool is_on_board(const scene *s, pz_pos cell) {
    return cell.row >= 0 && cell.row < s->size.row && cell.col >= 0 && cell.col < s->size.col;
}

static int index_of(const scene *s, pz_pos cell) {
    return cell.row * s->size.col + cell.col;
}

static pz_pos cell_at(const scene *s, int index) {
    return (pz_pos){index / s->size.col, index % s->size.col};
}

static unsigned flags_at(const scene *s, pz_pos cell) {
    if (s->level) {
        return pz_sokoban_cell(s->level, cell);
    }
    return s->draft && is_on_board(s, cell) ? s->draft->contents[index_of(s, cell)] : WALL;
}

static bool is_inside(const void *self, pz_pos cell) {
    const scene *s = self;
    return is_on_board(s, cell) && s->inside[index_of(s, cell)];
}

/* A level shows the walls that touch its floor. A draft shows all that were written. */
static bool is_shown_wall(const void *self, pz_pos cell) {
    const scene *s = self;
    bool is_shown = s->draft && s->draft->symbols[index_of(s, cell)];
    for (int i = 0; s->level && i < 9; i++) {
        is_shown = is_shown || is_inside(s, (pz_pos){cell.row + i / 3 - 1, cell.col + i % 3 - 1});
    }
    return is_shown && flags_at(s, cell) & WALL;
}

static bool is_faulty(const void *self, pz_pos cell) {
    const scene *s = self;
    return s->draft->faulty[index_of(s, cell)];
}

/* Marks the cells that a player could walk to if there were no boxes. */
static bool find_inside(picture *p, scene *s) {
    static const pz_pos steps[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    int cells = s->size.row * s->size.col;
    pz_pos *stack = call_allocate(p->call, (size_t)cells * sizeof *stack);
    s->inside = call_allocate(p->call, (size_t)cells * sizeof *s->inside);
    if (!stack || !s->inside) {
        return false;
    }
    size_t count = 0;
    for (int i = 0; i < cells; i++) {
        s->inside[i] = flags_at(s, cell_at(s, i)) & PLAYER;
        if (s->inside[i]) {
            stack[count++] = cell_at(s, i);
        }
    }
    while (count > 0) {
        pz_pos cell = stack[--count];
        for (int i = 0; i < 4; i++) {
            pz_pos next = {cell.row + steps[i].row, cell.col + steps[i].col};
            if (!(flags_at(s, next) & WALL) && !is_inside(s, next)) {
                s->inside[index_of(s, next)] = true;
                stack[count++] = next;
            }
        }
    }
    return true;
}

/* Draws all that never moves: the floor, the walls and the goals. */
static bool draw_room(picture *p, scene *s) {
    if (!find_inside(p, s)) {
        return false;
    }
    put(p->out, "<defs><pattern id=\"bricks\" width=\"10\" height=\"10\" "
                "patternUnits=\"userSpaceOnUse\"><path d=\"M0 0h10v10H0z\" fill=\"#5b6785\"/>"
                "<path d=\"M0 0h10M0 5h10M0 10h10M2.5 0v5M7.5 5v5\" stroke=\"#414b64\" "
                "stroke-width=\".6\"/></pattern></defs>\n");
    fill_cells(p, s->size, is_inside, s, "fill=\"#262e40\"");
    fill_cells(p, s->size, is_shown_wall, s, "fill=\"url(#bricks)\"");
    for (int i = 0; i < s->size.row * s->size.col; i++) {
        pz_pos cell = cell_at(s, i);
        if (flags_at(s, cell) & GOAL) {
            put_format(p->out,
                       "<circle cx=\"%d\" cy=\"%d\" r=\"2\" fill=\"none\" stroke=\"#4fbf7f\"/>\n",
                       10 * cell.col + 5, 10 * cell.row + 5);
        }
    }
    return true;
}

/* The moves that an SVG animates. */
typedef struct {
    const char *moves;
    size_t count;
    const pz_pos *walk; /* the player's cell before each move, and after the last */
    keyframe *frames;   /* room for two a move */
} animation;

/* Lists the keyframes of the box that starts on `cell`, and moves `cell` to where it ends. */
static size_t follow_box(const animation *a, pz_pos *cell) {
    size_t count = 0;
    for (size_t i = 0; i < a->count; i++) {
        pz_pos entered = a->walk[i + 1];
        if (!isupper(a->moves[i]) || entered.row != cell->row || entered.col != cell->col) {
            continue;
        }
        if (count == 0 || a->frames[count - 1].step < (double)i) {
            a->frames[count++] = (keyframe){(double)i, cell->row, cell->col};
        }
        *cell = (pz_pos){2 * cell->row - a->walk[i].row, 2 * cell->col - a->walk[i].col};
        a->frames[count++] = (keyframe){(double)i + 1, cell->row, cell->col};
    }
    return count;
}

static const char *box_colour(const scene *s, pz_pos cell) {
    return flags_at(s, cell) & GOAL ? "#4fbf7f" : "#e0973c";
}

static void draw_box(picture *p, const scene *s, pz_pos start, const animation *a) {
    pz_pos end = start;
    size_t count = follow_box(a, &end);
    begin_piece(p, start);
    animate_piece(p, a->frames, count);
    put_format(p->out, "<rect x=\"-4\" y=\"-4\" width=\"8\" height=\"8\" rx=\"1.2\" fill=\"%s\">",
               box_colour(s, start));
    if (count > 0) {
        animate_change(p, "fill", box_colour(s, start), box_colour(s, end),
                       (size_t)a->frames[count - 1].step - 1);
    }
    put(p->out, "</rect><path d=\"M-2.6-2.6h5.2v5.2h-5.2zl5.2 5.2m0-5.2l-5.2 5.2\" fill=\"none\" "
                "stroke=\"#000\" stroke-opacity=\".3\" stroke-width=\".6\"/></g>\n");
}

static void draw_boxes(picture *p, const scene *s, const animation *a) {
    for (int i = 0; i < s->size.row * s->size.col; i++) {
        if (flags_at(s, cell_at(s, i)) & BOX && picture_spend(p, p->steps + FORMAT_STEPS)) {
            draw_box(p, s, cell_at(s, i), a);
        }
    }
}

/* Draws the player's face, and closes the group of his piece. */
static void finish_player(picture *p) {
    put(p->out, "<circle r=\"3.7\" fill=\"#63b3ff\"/><circle cx=\"-1.3\" cy=\"-.8\" "
                "r=\".6\"/><circle cx=\"1.3\" cy=\"-.8\" r=\".6\"/>"
                "<path d=\"M-1.5 1.1q1.5 1.4 3 0\" fill=\"none\" stroke=\"#000\" "
                "stroke-width=\".5\" stroke-linecap=\"round\"/></g>\n");
}

static bool draw_level_svg(picture *p, const pz_sokoban_level *level, const char *moves) {
    scene s = {.level = level, .size = pz_sokoban_size(level)};
    pz_pos player = pz_sokoban_player(level);
    animation a = {.moves = moves,
                   .count = p->steps,
                   .walk = walk_of(p, player, moves, p->steps),
                   .frames = call_allocate(p->call, 2 * p->steps * sizeof *a.frames)};
    if (!a.walk || !a.frames || !draw_room(p, &s)) {
        return false;
    }
    draw_boxes(p, &s, &a);
    begin_piece(p, player);
    bool is_drawn = animate_walk(p, a.walk, p->steps + 1);
    finish_player(p);
    return is_drawn;
}

static bool draw_characters(picture *p, const pz_sokoban_level *level, pz_notation notation) {
    const char *text = pz_sokoban_write(p->call->budget, level, notation);
    pz_pos at = {0, 0};
    for (const char *symbol = text; symbol && *symbol; symbol++) {
        if (*symbol == '\n') {
            end_line(p);
            at = (pz_pos){at.row + 1, 0};
        } else {
            put_cell(p, (char[]){*symbol, '\0'}, STYLES[pz_sokoban_cell(level, at)]);
            at.col++;
        }
    }
    return text != NULL;
}

bool draw_sokoban(picture *p, const void *puzzle, const user_solution *solution) {
    const pz_sokoban_level *start = ((const sokoban_puzzle *)puzzle)->level;
    if (!begin_picture(p, pz_sokoban_size(start), solution->count)) {
        return false;
    }
    if (p->format == AS_SVG) {
        return draw_level_svg(p, start, solution->letters);
    }
    pz_notation notation = pz_sokoban_notation(start);
    if (solution->count == 0) {
        return draw_characters(p, start, notation);
    }
    const pz_sokoban_level *end =
        pz_sokoban_play(p->call->budget, start, solution->letters, solution->count).level;
    if (!end) {
        return false;
    }
    notation = pz_sokoban_fits(end, notation) ? notation : PZ_NOTATION_XSB;
    bool is_drawn = draw_characters(p, start, notation);
    put_char(p->out, '\n');
    return is_drawn && draw_characters(p, end, notation);
}

static bool draw_draft_svg(picture *p, const pz_draft *draft) {
    scene s = {.draft = draft, .size = {draft->rows, draft->cols}};
    if (!draw_room(p, &s)) {
        return false;
    }
    draw_boxes(p, &s, &(animation){0});
    for (int i = 0; i < draft->rows * draft->cols; i++) {
        if (draft->contents[i] & PLAYER && picture_spend(p, FORMAT_STEPS)) {
            begin_piece(p, cell_at(&s, i));
            finish_player(p);
        }
    }
    fill_cells(p, s.size, is_faulty, &s,
               "class=\"faults\" fill=\"#ff4d5e\" fill-opacity=\".4\" stroke=\"#ff4d5e\"");
    return true;
}

static void draw_draft_in_colour(picture *p, const pz_draft *draft) {
    for (int row = 0; row < draft->rows; row++) {
        for (int i = row * draft->cols; i < (row + 1) * draft->cols && draft->symbols[i]; i++) {
            put_cell(p, (char[]){draft->symbols[i], '\0'},
                     draft->faulty[i] ? FAULT_STYLE : STYLES[draft->contents[i]]);
        }
        end_line(p);
    }
}

void put_marked_rows(buffer *out, const pz_draft *draft) {
    size_t cols = (size_t)draft->cols;
    for (size_t start = 0; start < (size_t)draft->rows * cols; start += cols) {
        put_bytes(out, draft->symbols + start, strnlen(draft->symbols + start, cols));
        put_char(out, '\n');
        size_t marked = cols; /* up to the last fault */
        while (marked > 0 && !draft->faulty[start + marked - 1]) {
            marked--;
        }
        for (size_t col = 0; col < marked; col++) {
            put(out, draft->faulty[start + col] ? "^" : " ");
        }
        put(out, marked > 0 ? "\n" : "");
    }
}

bool draw_faulty_sokoban(picture *p, const void *draft) {
    const pz_draft *board = draft;
    if (!begin_picture(p, (pz_pos){board->rows, board->cols}, 0)) {
        return false;
    }
    if (p->format == AS_SVG) {
        return draw_draft_svg(p, board);
    }
    if (p->format == AS_ANSI) {
        draw_draft_in_colour(p, board);
    } else {
        put_marked_rows(p->out, board);
    }
    return true;
}
