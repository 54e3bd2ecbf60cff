/* Turns cells into paths or an image, and a walk into keyframes. */
#include "drawing/cell_drawing.h"

/* So many take about half a megabyte of SVG. */
enum { MOST_SHAPES = 1 << 14 };

enum { HALF_CELL = CELL_UNITS / 2, STEPS_PER_SHAPE = 96 };

point centre_in(cell_layout layout, pz_pos cell) {
    int push = HALF_CELL * is_pushed(layout, cell);
    return (point){CELL_UNITS * cell.col + HALF_CELL + push * layout.pushes_rows,
                   CELL_UNITS * cell.row + HALF_CELL + push * layout.pushes_columns};
}

static const uint8_t *row_of(const indexed_image *cells, int row) {
    return cells->pixels + (size_t)row * (size_t)cells->width;
}

static void draw_squares_of(canvas *c, const indexed_image *cells, int index, shape_style style) {
    buffer path = {.budget = c->budget};
    for (int row = 0; row < cells->height && canvas_spend(c, (size_t)cells->width); row++) {
        const uint8_t *indices = row_of(cells, row);
        for (int col = 0, run = 0; col <= cells->width; col++) {
            bool is_filled = col < cells->width && indices[col] == index;
            if (!is_filled && run > 0 && canvas_spend(c, STEPS_PER_SHAPE)) {
                put_format(&path, "M%d %dh%dv10h-%dz", CELL_UNITS * (col - run), CELL_UNITS * row,
                           CELL_UNITS * run, CELL_UNITS * run);
            }
            run = is_filled ? run + 1 : 0;
        }
    }
    draw_written_path(c, &path, style);
}

static void draw_hexagons_of(canvas *c, cell_layout layout, const indexed_image *cells, int index) {
    const char *outline =
        layout.pushes_rows ? "m0-6.5l5 3v7l-5 3-5-3v-7z" : "m-6.5 0l3 5h7l3-5-3-5h-7z";
    buffer path = {.budget = c->budget};
    for (int i = 0; i < cells->width * cells->height; i++) {
        if (cells->pixels[i] == index && canvas_spend(c, STEPS_PER_SHAPE)) {
            point centre = centre_in(layout, (pz_pos){i / cells->width, i % cells->width});
            put_format(&path, "M%d %d%s", (int)centre.x, (int)centre.y, outline);
        }
    }
    draw_written_path(
        c, &path, (shape_style){.fill = cells->palette[index], .stroke = BACKGROUND, .width = .2});
}

/* Each hexagon is two pixels long in the direction of the push. */
static void draw_hexagons_as_image(canvas *c, cell_layout layout, const indexed_image *cells) {
    indexed_image image = *cells;
    image.width += layout.pushes_rows ? cells->width + 1 : 0;
    image.height += layout.pushes_columns ? cells->height + 1 : 0;
    size_t size = (size_t)image.width * (size_t)image.height;
    uint8_t *pixels = canvas_allocate(c, size);
    if (!pixels) {
        return;
    }
    image.pixels = memset(pixels, 0, size);
    int along = layout.pushes_rows ? 1 : image.width;
    for (pz_pos at = {0}; at.row < cells->height && canvas_spend(c, (size_t)cells->width);
         at.row++) {
        for (at.col = 0; at.col < cells->width; at.col++) {
            int first = (at.row << layout.pushes_columns) * image.width +
                        (at.col << layout.pushes_rows) + along * is_pushed(layout, at);
            pixels[first] = pixels[first + along] = row_of(cells, at.row)[at.col];
        }
    }
    draw_image(c, &image, (point){0},
               (point){CELL_UNITS * cells->width + HALF_CELL * layout.pushes_rows,
                       CELL_UNITS * cells->height + HALF_CELL * layout.pushes_columns});
}

static bool has_too_many_runs(const indexed_image *cells) {
    size_t runs = (size_t)cells->height;
    for (int i = 1; i < cells->width * cells->height && runs <= MOST_SHAPES; i++) {
        runs += cells->pixels[i] != cells->pixels[i - 1];
    }
    return runs > MOST_SHAPES;
}

static void draw_indexed_cells(canvas *c, cell_layout layout, const indexed_image *cells) {
    bool has_hexagons = layout.pushes_rows || layout.pushes_columns;
    if (has_hexagons && cells->width * cells->height > MOST_SHAPES) {
        draw_hexagons_as_image(c, layout, cells);
    } else if (!has_hexagons && has_too_many_runs(cells)) {
        draw_image(c, cells, (point){0},
                   (point){CELL_UNITS * cells->width, CELL_UNITS * cells->height});
    } else {
        for (int index = 1; index < cells->colours; index++) {
            if (has_hexagons) {
                draw_hexagons_of(c, layout, cells, index);
            } else {
                draw_squares_of(c, cells, index, (shape_style){.fill = cells->palette[index]});
            }
        }
    }
}

/* The board as an image with a pixel for each cell. False if the canvas fails. */
static bool index_cells(canvas *c, const cell_colours *board, indexed_image *cells) {
    enum { STEPS_PER_CELL = 4 };
    pz_pos size = board->size;
    uint8_t *pixel = canvas_allocate(c, (size_t)size.row * (size_t)size.col);
    *cells = (indexed_image){size.col, size.row, pixel, board->palette, board->colours};
    for (int row = 0; pixel && row < size.row && canvas_spend(c, STEPS_PER_CELL * (size_t)size.col);
         row++) {
        for (int col = 0; col < size.col; col++) {
            *pixel++ = (uint8_t)board->index_of(board->context, (pz_pos){row, col});
        }
    }
    return !c->failed;
}

void draw_cells(canvas *c, const cell_colours *board) {
    indexed_image cells;
    if (index_cells(c, board, &cells)) {
        draw_indexed_cells(c, board->layout, &cells);
    }
}

void mark_cells(canvas *c, const cell_colours *board, shape_style style) {
    indexed_image cells;
    if (index_cells(c, board, &cells)) {
        draw_squares_of(c, &cells, 1, style);
    }
}

static bool is_midway(cell_layout layout, const pz_pos *cell) {
    point before = centre_in(layout, cell[-1]);
    point at = centre_in(layout, cell[0]);
    point after = centre_in(layout, cell[1]);
    return before.x + after.x == 2 * at.x && before.y + after.y == 2 * at.y;
}

/* Steps in a straight line need no keyframe between them. */
group walker_on(canvas *c, cell_layout layout, const pz_pos *cells, size_t count) {
    keyframe *frames = canvas_allocate(c, count * sizeof *frames);
    group walker = {.at = centre_in(layout, cells[0]), .frames = frames};
    for (size_t i = 0; frames && i < count; i++) {
        if (i == 0 || i + 1 == count || !is_midway(layout, &cells[i])) {
            frames[walker.frame_count++] = (keyframe){(double)i, centre_in(layout, cells[i])};
        }
    }
    return walker;
}

void draw_trail(canvas *c, const group *walker, colour stroke) {
    if (walker->frame_count < 2) {
        return;
    }
    buffer path = {.budget = c->budget};
    put_format(&path, "M%d %dl", (int)walker->at.x, (int)walker->at.y);
    for (size_t i = 1; i < walker->frame_count && canvas_spend(c, STEPS_PER_SHAPE); i++) {
        const keyframe *to = &walker->frames[i];
        put_format(&path, "% d% d", (int)(to->at.x - to[-1].at.x), (int)(to->at.y - to[-1].at.y));
    }
    int width = 4 + longer_side(c) / 40;
    draw_written_path(c, &path, (shape_style){.stroke = stroke, .width = width, .is_round = true});
}
