/* The canonical form of a level: one text for all the ways in which the same puzzle can be drawn.
 *
 * Every cell that plays no part becomes wall, and the level is cropped to the rest, with one wall
 * all round. It is then written in each of its eight rotations and mirror images, with the player
 * on the first cell that he can walk to. The text that sorts first is the canonical form. */
#include <string.h>

#include "core/budget_internal.h"
#include "play/canonical_board.h"
#include "puzzled/sokoban_analysis.h"
#include "sokoban/level/level.h"

typedef struct {
    const pz_sokoban_level *level;
    const bool *is_floor;    /* by cell: the player could walk there if there were no boxes */
    const bool *is_walkable; /* by cell: he can walk there without a push */
    pz_pos corner, size;     /* of the cropped level, without the wall round it */
} cropped_level;

/* Marks the cells that the player can reach without entering one that has a flag in `obstacles`. */
static const bool *flood_fill(pz_arena *arena, const pz_sokoban_level *level, unsigned obstacles) {
    bool *reached = PZ_NEW_ZEROED(arena, bool, (size_t)level->frame.size);
    int *stack = PZ_NEW(arena, int, (size_t)level->frame.size);
    if (!reached || !stack) {
        return NULL;
    }
    stack[0] = level->player;
    reached[level->player] = true;
    for (int count = 1; count > 0;) {
        int cell = stack[--count];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = cell + level->frame.step[direction];
            if (!reached[next] && !(level->cells[next] & obstacles)) {
                reached[next] = true;
                stack[count++] = next;
            }
        }
    }
    return reached;
}

/* A cell's character in xsb, without the player. */
static char symbol_at(const cropped_level *c, int cell) {
    bool has_box = c->level->cells[cell] & PZ_SOKOBAN_BOX;
    bool has_goal = c->level->cells[cell] & PZ_SOKOBAN_GOAL;
    if (has_box != has_goal) {
        return has_box ? '$' : '.';
    }
    if (!c->is_floor[cell]) {
        return '#';
    }
    return has_box ? '*' : ' ';
}

static void crop(cropped_level *c) {
    const pz_frame *frame = &c->level->frame;
    pz_pos first = frame_pos(frame, c->level->player);
    pz_pos last = first;
    for (int cell = 0; cell < frame->size; cell++) {
        if (symbol_at(c, cell) != '#') {
            pz_pos at = frame_pos(frame, cell);
            first = (pz_pos){min_int(first.row, at.row), min_int(first.col, at.col)};
            last = (pz_pos){max_int(last.row, at.row), max_int(last.col, at.col)};
        }
    }
    c->corner = first;
    c->size = (pz_pos){last.row - first.row + 1, last.col - first.col + 1};
}

/* The cell of the level that a symmetry shows at `at`. One step outside the cropped level is still
 * within the level's frame, and is written as wall. */
static int source_cell(const cropped_level *c, unsigned symmetry, pz_pos at) {
    at = flipped(symmetry, c->size, transposed_if(symmetry, at));
    return frame_index(&c->level->frame, (pz_pos){c->corner.row + at.row, c->corner.col + at.col});
}

static void write_symmetry(const cropped_level *c, unsigned symmetry, char *text) {
    pz_pos size = transposed_if(symmetry, c->size);
    bool has_player = false;
    for (pz_pos at = {-1, -1}; at.row <= size.row; at.row++) {
        for (at.col = -1; at.col <= size.col; at.col++) {
            int cell = source_cell(c, symmetry, at);
            char symbol = symbol_at(c, cell);
            if (c->is_walkable[cell] && !has_player) {
                symbol = symbol == '.' ? '+' : '@';
                has_player = true;
            }
            *text++ = symbol;
        }
        *text++ = '\n';
    }
    *text = '\0';
}

static const char *first_symmetry(pz_arena *scratch, const cropped_level *c) {
    size_t room = (size_t)(c->size.row + 3) * (size_t)(c->size.col + 3);
    char *first = PZ_NEW(&scratch->budget->kept, char, room);
    char *other = PZ_NEW(scratch, char, room);
    if (!first || !other) {
        return NULL;
    }
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        write_symmetry(c, symmetry, other);
        if (symmetry == 0 || strcmp(other, first) < 0) {
            memcpy(first, other, strlen(other) + 1);
        }
        if (!pz_spend(scratch->budget, room)) {
            return NULL;
        }
    }
    return first;
}

const char *pz_sokoban_canonical_form(pz_budget *budget, const pz_sokoban_level *level) {
    pz_arena scratch = pz_arena_open(budget);
    cropped_level c = {.level = level};
    c.is_floor = flood_fill(&scratch, level, PZ_SOKOBAN_WALL);
    c.is_walkable = flood_fill(&scratch, level, PZ_SOKOBAN_WALL | PZ_SOKOBAN_BOX);
    const char *form = NULL;
    if (c.is_floor && c.is_walkable) {
        crop(&c);
        form = first_symmetry(&scratch, &c);
    }
    pz_arena_close(&scratch);
    return form;
}
