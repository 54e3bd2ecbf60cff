/* Refuses an image whose walls may be too pale, or too thin, for the default threshold. */
#include "core/budget_internal.h"
#include "grid/formats/image.h"

enum {
    CONTRAST = 32,  /* greys that are this far apart look like different things */
    SOFT_EDGE = 2,  /* smoothing spreads a wall by at most this many pixels */
    LONG_LINE = 12, /* in pixels; the strokes of small letters are shorter */
};

/* One row or column of an image. */
typedef struct {
    size_t first, count;  /* its pixels */
    size_t along, across; /* from a pixel's index to the next in this line, and in the next line */
} pixel_line;

static int grey_at(const thresholded_image *m, size_t i) {
    return grey_of(m->image, value_at(m->image, i));
}

static bool is_wall(const thresholded_image *m, size_t i) {
    const pz_grid_image *image = m->image;
    return !(image->transparent && image->transparent[i]) && m->meaning_of[value_at(image, i)] == 0;
}

static bool touches_wall(const thresholded_image *m, size_t i, size_t col) {
    size_t cols = m->image->cols;
    return (col > 0 && is_wall(m, i - 1)) || (col + 1 < cols && is_wall(m, i + 1)) ||
           (i >= cols && is_wall(m, i - cols)) ||
           (i + cols < m->image->rows * cols && is_wall(m, i + cols));
}

/* Looks for more than `most` open pixels no lighter than `pale` that are no soft edge of a wall.
 * Returns the first, or SIZE_MAX if there are not so many. */
static size_t find_pale_area(pz_budget *budget, const thresholded_image *m, int pale, size_t most) {
    const pz_grid_image *image = m->image;
    size_t first = SIZE_MAX;
    size_t count = 0;
    for (size_t i = 0, col = 0;
         count <= most && i < image->rows * image->cols && pz_spend(budget, 4); i++) {
        if (grey_at(m, i) <= pale && !is_wall(m, i) && !touches_wall(m, i, col)) {
            first = count++ ? first : i;
        }
        col = col + 1 < image->cols ? col + 1 : 0;
    }
    return count > most ? first : SIZE_MAX;
}

/* Whether the pixel is the darkest of a thin line's width, and is open all the same. */
static bool is_gap(const thresholded_image *m, size_t i, size_t across) {
    int grey = grey_at(m, i);
    return !is_wall(m, i) && grey_at(m, i - across) >= grey && grey_at(m, i + across) >= grey &&
           grey_at(m, i - SOFT_EDGE * across) >= grey + CONTRAST &&
           grey_at(m, i + SOFT_EDGE * across) >= grey + CONTRAST;
}

/* A gap in a stroke that is partly wall, away from its soft ends; or SIZE_MAX. */
static size_t find_gap_in_stroke(const thresholded_image *m, pixel_line stroke) {
    size_t gap = SIZE_MAX;
    bool has_wall = false;
    for (size_t k = 0, i = stroke.first; k < stroke.count; k++, i += stroke.along) {
        has_wall |= is_wall(m, i);
        bool is_inner = k >= SOFT_EDGE && k + SOFT_EDGE < stroke.count;
        gap = gap == SIZE_MAX && is_inner && is_gap(m, i, stroke.across) ? i : gap;
    }
    return has_wall ? gap : SIZE_MAX;
}

/* A stroke is a long run of pixels no lighter than `pale`. */
static size_t find_gap_in_line(const thresholded_image *m, pixel_line line, int pale) {
    size_t gap = SIZE_MAX;
    pixel_line stroke = {line.first, 0, line.along, line.across};
    for (size_t k = 0; k <= line.count && gap == SIZE_MAX; k++) {
        size_t i = line.first + k * line.along;
        if (k < line.count && grey_at(m, i) <= pale) {
            stroke.count++;
            continue;
        }
        gap = stroke.count >= LONG_LINE ? find_gap_in_stroke(m, stroke) : SIZE_MAX;
        stroke.first = i + line.along;
        stroke.count = 0;
    }
    return gap;
}

/* A thin wall that is drawn between two rows or columns of pixels is pale in both. Returns a pixel
 * of one, or SIZE_MAX. */
static size_t find_thin_wall(pz_budget *budget, const thresholded_image *m, int pale) {
    size_t rows = m->image->rows;
    size_t cols = m->image->cols;
    size_t gap = SIZE_MAX;
    for (size_t row = SOFT_EDGE;
         gap == SIZE_MAX && row + SOFT_EDGE < rows && pz_spend(budget, 4 * cols); row++) {
        gap = find_gap_in_line(m, (pixel_line){row * cols, cols, 1, cols}, pale);
    }
    for (size_t col = SOFT_EDGE;
         gap == SIZE_MAX && col + SOFT_EDGE < cols && pz_spend(budget, 4 * rows); col++) {
        gap = find_gap_in_line(m, (pixel_line){col, rows, cols, 1}, pale);
    }
    return gap;
}

/* The open pixels of an image: those like its lightest, and those that are plainly darker. */
typedef struct {
    int lightest, commonest_pale; /* greys */
    size_t light, pale;           /* counts */
} open_shades;

static open_shades count_shades(const size_t *open_of_grey) {
    open_shades shades = {.lightest = UINT8_MAX};
    while (shades.lightest > 0 && open_of_grey[shades.lightest] == 0) {
        shades.lightest--;
    }
    for (int grey = 0; grey <= shades.lightest; grey++) {
        bool is_pale = grey + CONTRAST <= shades.lightest;
        *(is_pale ? &shades.pale : &shades.light) += open_of_grey[grey];
        if (is_pale && open_of_grey[grey] > open_of_grey[shades.commonest_pale]) {
            shades.commonest_pale = grey;
        }
    }
    return shades;
}

static void refuse_grey(pz_reader *reader, pz_pos cell, int grey, int lightest) {
    pz_error(
        reader, "pale_image", cell,
        "The pixel [%d, %d] and others have a grey such as %d, which may be pale or thin walls, or "
        "floor like the grey %d. Say which: threshold=%d makes it wall, and threshold=128 floor.",
        cell.row, cell.col, grey, lightest, (grey + lightest + 1) / 2);
}

/* Marks are few beside the walls. A second shade of open pixels that covers half as much as they do
 * may be pale walls, thin lines, or a ROS map's unmapped space. */
void pz_check_pale_walls(pz_reader *reader, const thresholded_image *m) {
    open_shades shades = count_shades(m->open_of_grey);
    size_t walls = m->image->rows * m->image->cols - shades.light - shades.pale;
    int pale = shades.lightest - CONTRAST;
    if (shades.pale > walls / 2 && shades.light > walls) {
        size_t first = find_pale_area(reader->budget, m, pale, walls / 2);
        if (first != SIZE_MAX) {
            refuse_grey(reader, cell_at(m->image, first), shades.commonest_pale, shades.lightest);
            return;
        }
    }
    size_t gap = shades.pale > 0 ? find_thin_wall(reader->budget, m, pale) : SIZE_MAX;
    if (gap != SIZE_MAX) {
        refuse_grey(reader, cell_at(m->image, gap), grey_at(m, gap), shades.lightest);
    }
}
