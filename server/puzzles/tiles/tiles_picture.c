/* Draws sliding tiles. On a canvas the tiles slide through the solution. As text it is the board,
 * and with a solution the board after it too, in the form that the reader takes. */
#include "puzzles/tiles/tiles_picture.h"

#include <stdio.h>

#include "puzzled/tiles.h"

typedef struct {
    const pz_tiles *tiles;
    const pz_pos *blank_cells; /* one more than `moves` */
    size_t moves;
} scene;

static pz_pos position_of(const pz_tiles *tiles, int cell) {
    return (pz_pos){cell / tiles->cols, cell % tiles->cols};
}

static int cell_at(const pz_tiles *tiles, pz_pos at) {
    return at.row * tiles->cols + at.col;
}

/* A tile's colour tells the row that the goal has it in. */
static int hue_of(const pz_tiles *tiles, int number) {
    int home = 0;
    while (pz_tiles_goal_at(tiles, home) != number) {
        home++;
    }
    return (210 + 300 * (home / tiles->cols) / tiles->rows) % 360;
}

/* The group of the tile that starts in `cell`. */
static group follow_tile(const scene *s, int cell, keyframe *frames) {
    group tile = {.at = centre_of(position_of(s->tiles, cell)), .frames = frames};
    for (size_t move = 0; move < s->moves; move++) {
        pz_pos from = s->blank_cells[move + 1];
        pz_pos to = s->blank_cells[move];
        if (cell_at(s->tiles, from) == cell) {
            frames[tile.frame_count++] = (keyframe){(double)move, centre_of(from)};
            frames[tile.frame_count++] = (keyframe){(double)move + 0.9, centre_of(to)};
            cell = cell_at(s->tiles, to);
        }
    }
    return tile;
}

static void draw_tile(canvas *c, const pz_tiles *tiles, int number, group tile) {
    char label[8];
    (void)snprintf(label, sizeof label, "%d", number);
    begin_group(c, tile);
    draw_square(c, 9.2, 1.4, (shape_style){.fill = colour_of_hue(hue_of(tiles, number), .74)});
    draw_text(c, (point){0, 1.6}, pz_text_of(label), (text_style){BLACK, 4.6, .is_bold = true});
    end_group(c);
}

static void draw_scene(canvas *c, const scene *s) {
    const pz_tiles *tiles = s->tiles;
    keyframe *frames = canvas_allocate(c, 2 * s->moves * sizeof *frames);
    char tray[32];
    (void)snprintf(tray, sizeof tray, "M0 0h%dv%dH0z", CELL_UNITS * tiles->cols,
                   CELL_UNITS * tiles->rows);
    draw_path(c, tray, (shape_style){.fill = 0x262E40FF});
    for (int cell = 0; frames && cell < tiles->rows * tiles->cols && canvas_spend(c, s->moves);
         cell++) {
        if (tiles->board[cell] != 0) {
            draw_tile(c, tiles, tiles->board[cell], follow_tile(s, cell, frames));
        }
    }
}

/* In colour, a tile that is in its place is green. */
static void put_board(picture *p, const pz_tiles *tiles, const uint8_t *numbers) {
    int cells = tiles->rows * tiles->cols;
    int width = cells > 10 ? 2 : 1;
    for (int cell = 0; cell < cells; cell++) {
        char word[8];
        if (numbers[cell] == 0) {
            (void)snprintf(word, sizeof word, "%*s", width, "_");
            put_cell(p, word, "2");
        } else {
            (void)snprintf(word, sizeof word, "%*d", width, numbers[cell]);
            put_cell(p, word, numbers[cell] == pz_tiles_goal_at(tiles, cell) ? "1;32" : "1;37");
        }
        if ((cell + 1) % tiles->cols == 0) {
            end_line(p);
        } else {
            put_char(p->out, ' ');
        }
    }
}

static void draw_characters(picture *p, const scene *s) {
    const pz_tiles *tiles = s->tiles;
    put_board(p, tiles, tiles->board);
    if (s->moves == 0) {
        return;
    }
    uint8_t numbers[PZ_TILES_MAX_SIDE * PZ_TILES_MAX_SIDE];
    memcpy(numbers, tiles->board, (size_t)tiles->rows * (size_t)tiles->cols);
    for (size_t move = 0; move < s->moves; move++) {
        int from = cell_at(tiles, s->blank_cells[move + 1]);
        numbers[cell_at(tiles, s->blank_cells[move])] = numbers[from];
        numbers[from] = 0;
    }
    end_line(p);
    put_board(p, tiles, numbers);
}

bool draw_tiles(picture *p, const void *puzzle, const user_solution *solution) {
    const pz_tiles *tiles = puzzle;
    if (!begin_picture(p, (pz_pos){tiles->rows, tiles->cols}, solution->count)) {
        return false;
    }
    int blank = 0;
    while (tiles->board[blank] != 0) {
        blank++;
    }
    scene s = {tiles, walk_of(p, position_of(tiles, blank), solution->letters, solution->count),
               solution->count};
    if (!s.blank_cells) {
        return false;
    }
    if (is_on_canvas(p)) {
        draw_scene(&p->canvas, &s);
    } else {
        draw_characters(p, &s);
    }
    return true;
}
