/* Draws a Sokoban board on a canvas or in characters. */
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

enum { FLOOR_COLOUR = 1, WALL_COLOUR, COLOURS };
static const colour PALETTE[COLOURS] = {BACKGROUND, 0x262E40FF, 0x5B6785FF};
#define GOAL_GREEN 0x4FBF7FFFU

/* What a canvas shows. One of `level` and `draft` is set. */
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

static bool is_inside(const scene *s, pz_pos cell) {
    return is_on_board(s, cell) && s->inside[index_of(s, cell)];
}

/* A level shows the walls that touch its floor. A draft shows all that were written. */
static bool is_shown_wall(const scene *s, pz_pos cell) {
    bool is_shown = s->draft && s->draft->symbols[index_of(s, cell)];
    for (int i = 0; s->level && i < 9; i++) {
        is_shown = is_shown || is_inside(s, (pz_pos){cell.row + i / 3 - 1, cell.col + i % 3 - 1});
    }
    return is_shown && flags_at(s, cell) & WALL;
}

static int colour_at(const void *self, pz_pos cell) {
    return is_inside(self, cell) ? FLOOR_COLOUR : is_shown_wall(self, cell) ? WALL_COLOUR : 0;
}

static int is_faulty(const void *self, pz_pos cell) {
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

static void draw_mortar(canvas *c, const scene *s) {
    enum { SMALLEST_CELL = 8 }; /* in pixels, on which it can be seen */
    if (c->scale * CELL_UNITS < SMALLEST_CELL) {
        return;
    }
    buffer path = {.budget = c->budget};
    for (int i = 0; i < s->size.row * s->size.col && canvas_spend(c, FORMAT_STEPS); i++) {
        pz_pos cell = cell_at(s, i);
        if (is_shown_wall(s, cell)) {
            put_format(&path, "M%d %dh10m0 5h-10m2.5-5v5m5 0v5", CELL_UNITS * cell.col,
                       CELL_UNITS * cell.row);
        }
    }
    draw_written_path(c, &path, (shape_style){.stroke = 0x414B64FF, .width = .6});
}

/* Draws all that never moves: the floor, the walls and the goals. */
static bool draw_room(picture *p, scene *s) {
    if (!find_inside(p, s)) {
        return false;
    }
    canvas *c = &p->canvas;
    draw_cells(c, &(cell_colours){s->size, SQUARES, PALETTE, COLOURS, colour_at, s});
    draw_mortar(c, s);
    for (int i = 0; i < s->size.row * s->size.col; i++) {
        if (flags_at(s, cell_at(s, i)) & GOAL) {
            draw_circle(c, centre_of(cell_at(s, i)), 2,
                        (shape_style){.stroke = GOAL_GREEN, .width = 1});
        }
    }
    return true;
}

/* The moves that are played. */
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
            a->frames[count++] = (keyframe){(double)i, centre_of(*cell)};
        }
        *cell = (pz_pos){2 * cell->row - a->walk[i].row, 2 * cell->col - a->walk[i].col};
        a->frames[count++] = (keyframe){(double)i + 1, centre_of(*cell)};
    }
    return count;
}

static void draw_crate(canvas *c, bool is_on_goal) {
    draw_square(c, 8, 1.2, (shape_style){.fill = is_on_goal ? GOAL_GREEN : 0xE0973CFF});
}

/* A box takes its last colour with its last push. */
static void draw_box(canvas *c, const scene *s, pz_pos start, const animation *a) {
    pz_pos end = start;
    size_t count = follow_box(a, &end);
    begin_group(c, (group){.at = centre_of(start), .frames = a->frames, .frame_count = count});
    draw_crate(c, flags_at(s, start) & GOAL);
    if (count > 0 && (flags_at(s, start) ^ flags_at(s, end)) & GOAL) {
        begin_group(
            c, (group){.fades = FADES_IN, .fading_step = (size_t)a->frames[count - 1].step - 1});
        draw_crate(c, flags_at(s, end) & GOAL);
        end_group(c);
    }
    draw_path(c, "M-2.6-2.6h5.2v5.2h-5.2zl5.2 5.2m0-5.2l-5.2 5.2",
              (shape_style){.stroke = 0x0000004D, .width = .6});
    end_group(c);
}

static void draw_boxes(canvas *c, const scene *s, const animation *a) {
    for (int i = 0; i < s->size.row * s->size.col; i++) {
        if (flags_at(s, cell_at(s, i)) & BOX && canvas_spend(c, a->count)) {
            draw_box(c, s, cell_at(s, i), a);
        }
    }
}

static void draw_player(canvas *c, group player) {
    begin_group(c, player);
    draw_circle(c, (point){0}, 3.7, (shape_style){.fill = 0x63B3FFFF});
    draw_circle(c, (point){-1.3, -.8}, .6, (shape_style){.fill = BLACK});
    draw_circle(c, (point){1.3, -.8}, .6, (shape_style){.fill = BLACK});
    draw_path(c, "M-1.5 1.1q1.5 1.4 3 0",
              (shape_style){.stroke = BLACK, .width = .5, .is_round = true});
    end_group(c);
}

static bool draw_level(picture *p, const pz_sokoban_level *level, const user_solution *solution) {
    canvas *c = &p->canvas;
    scene s = {.level = level, .size = pz_sokoban_size(level)};
    animation a = {.moves = solution->letters,
                   .count = solution->count,
                   .walk = walk_of(p, pz_sokoban_player(level), solution->letters, solution->count),
                   .frames = canvas_allocate(c, 2 * solution->count * sizeof *a.frames)};
    if (!a.walk || !a.frames || !draw_room(p, &s)) {
        return false;
    }
    group player = walker_on(c, SQUARES, a.walk, a.count + 1);
    if (!c->plays) {
        draw_trail(c, &player, 0x63B3FF40);
    }
    draw_boxes(c, &s, &a);
    draw_player(c, player);
    return true;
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
    if (is_on_canvas(p)) {
        return draw_level(p, start, solution);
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

static bool draw_draft(picture *p, const pz_draft *draft) {
    scene s = {.draft = draft, .size = {draft->rows, draft->cols}};
    if (!draw_room(p, &s)) {
        return false;
    }
    canvas *c = &p->canvas;
    draw_boxes(c, &s, &(animation){0});
    for (int i = 0; i < draft->rows * draft->cols; i++) {
        if (draft->contents[i] & PLAYER) {
            draw_player(c, (group){.at = centre_of(cell_at(&s, i))});
        }
    }
    mark_cells(
        c, &(cell_colours){.size = s.size, .index_of = is_faulty, .context = &s},
        (shape_style){.fill = 0xFF4D5E66, .stroke = 0xFF4D5EFF, .width = 1, .name = "faults"});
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
    if (is_on_canvas(p)) {
        return draw_draft(p, board);
    }
    if (p->format == AS_ANSI) {
        draw_draft_in_colour(p, board);
    } else {
        put_marked_rows(p->out, board);
    }
    return true;
}
