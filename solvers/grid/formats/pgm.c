/* Reads a PGM image, the grey format of Netpbm in which ROS saves its maps. The header is "P2" or
 * "P5", the width, the height and the value of white. Then come the pixels: as decimal numbers
 * after P2, and after P5 as one byte each, or two if white is over 255.
 *
 * A pixel darker than the threshold is a wall, and any other costs 1, unless the legend names its
 * value. */
#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"
#include "grid/formats/value_stream.h"

enum { MOST_HEADER_BYTES = 1 << 16, NUMBER_CAP = 2000000000 };

typedef struct {
    bool is_raw;
    size_t cols, rows, white;
} pgm_header;

typedef struct {
    grid_reader *file;
    pgm_header header;
    pz_grid_builder builder;
    double *cost_of; /* by a pixel's value */
    size_t lightest; /* of the pixels so far */
} image_reader;

/* Skips white space, and comments from '#' to the end of the line. */
static void skip_space(pz_budget *budget, pz_text *rest) {
    pz_text comment;
    *rest = text_after(*rest, span_at_start(*rest, is_white_space));
    while (starts_with_word(*rest, "#") && (!budget || pz_spend(budget, 8))) {
        pz_next_line(rest, &comment);
        *rest = text_after(*rest, span_at_start(*rest, is_white_space));
    }
}

/* Takes a whole number off `rest`. False if something else comes next. `budget` may be NULL. */
static bool take_number(pz_budget *budget, pz_text *rest, size_t *number) {
    skip_space(budget, rest);
    pz_text after = *rest;
    *number = pz_take_digits(&after, NUMBER_CAP);
    bool is_number = after.size < rest->size &&
                     (after.size == 0 || is_white_space(after.bytes[0]) || after.bytes[0] == '#');
    if (is_number) {
        *rest = after;
    }
    return is_number;
}

/* Takes the header off the file, up to the end of its last number. */
static bool take_header(pz_text *file, pgm_header *header) {
    pz_text rest = first_bytes(*file, MOST_HEADER_BYTES);
    header->is_raw = skip_prefix(&rest, "P5");
    if (!header->is_raw) {
        rest = text_after(rest, span_at_start(rest, is_white_space));
    }
    if ((!header->is_raw && !skip_prefix(&rest, "P2")) || rest.size == 0 ||
        is_digit(rest.bytes[0])) {
        return false;
    }
    bool is_whole = take_number(NULL, &rest, &header->cols) &&
                    take_number(NULL, &rest, &header->rows) &&
                    take_number(NULL, &rest, &header->white);
    *file = text_between(rest.bytes, text_end(*file));
    return is_whole;
}

bool pz_is_raw_pgm(pz_text file) {
    pgm_header header;
    return take_header(&file, &header) && header.is_raw;
}

bool pz_is_plain_pgm(pz_text text) {
    pgm_header header;
    return take_header(&text, &header) && !header.is_raw;
}

static bool learn_costs(image_reader *image) {
    size_t white = image->header.white;
    image->cost_of = PZ_NEW(&image->builder.budget->kept, double, white + 1);
    for (size_t value = 0; image->cost_of && value <= white; value++) {
        int64_t grey = (int64_t)((value * UINT8_MAX + white / 2) / white);
        image->cost_of[value] = grey >= image->file->threshold;
        pz_legend_cost_of_number(image->file->legend, (double)value, &image->cost_of[value]);
    }
    return image->cost_of != NULL;
}

static bool add_pixel(image_reader *image, size_t value) {
    pz_grid_builder *builder = &image->builder;
    image->lightest = value > image->lightest ? value : image->lightest;
    if (value <= image->header.white) {
        pz_grid_add(builder, image->cost_of[value]);
    } else {
        pz_pos cell;
        pz_reader reader = pz_grid_skip_faulty_cell(builder, &cell);
        pz_cell_error(&reader, "bad_pixel", cell,
                      "The pixel [%d, %d] is %zu, but the image's header says that white is %zu.",
                      cell.row, cell.col, value, image->header.white);
    }
    return pz_spend(builder->budget, 2) &&
           (builder->col < (size_t)builder->cols || pz_grid_end_row(builder));
}

static bool refuse_count(image_reader *image, size_t found, size_t expected, const char *unit) {
    pz_error(&image->file->reader, "wrong_size", PZ_NO_CELL,
             "The image has %zu %s after its header, but its width and height, %zu and %zu, call "
             "for %zu.",
             found, unit, image->header.cols, image->header.rows, expected);
    return false;
}

/* Exactly one byte of white space follows the header. Some editors add a line break at the end. */
static bool read_raw_pixels(image_reader *image, pz_text rest, size_t count) {
    size_t width = image->header.white > UINT8_MAX ? 2 : 1;
    bool has_crlf = starts_with_word(rest, "\r\n") && rest.size == 2 + count * width;
    rest = text_after(rest, (size_t)(rest.size > 0) + has_crlf);
    if (rest.size < count * width ||
        span_at_end(rest, is_white_space) < rest.size - count * width) {
        return refuse_count(image, rest.size, count * width, "bytes");
    }
    const uint8_t *bytes = (const uint8_t *)rest.bytes;
    for (size_t i = 0; i < count; i++, bytes += width) {
        if (!add_pixel(image, width == 2 ? (size_t)bytes[0] << 8 | bytes[1] : bytes[0])) {
            return false;
        }
    }
    return true;
}

static bool read_plain_pixels(image_reader *image, pz_text rest, size_t count) {
    pz_budget *budget = image->builder.budget;
    size_t found = 0;
    for (size_t value = 0; take_number(budget, &rest, &value); found++) {
        if (!pz_spend(budget, 4) || (found < count && !add_pixel(image, value))) {
            return false;
        }
    }
    pz_text word;
    if (!pz_spend(budget, 1)) {
        return false;
    }
    if (next_value(&rest, &word)) {
        pz_error(&image->file->reader, "not_a_number", PZ_NO_CELL,
                 "The pixel [%zu, %zu] is %s, which is not a whole number.",
                 found / image->header.cols, found % image->header.cols, pz_quote(word).string);
        return false;
    }
    return found == count || refuse_count(image, found, count, "pixels");
}

const pz_grid *pz_read_pgm(grid_reader *r, pz_text file) {
    image_reader image = {.file = r};
    take_header(&file, &image.header);
    if (image.header.white == 0 || image.header.white > UINT16_MAX) {
        pz_error(&r->reader, "bad_header", PZ_NO_CELL,
                 "The image's header says that white is %zu; in PGM it is from 1 to 65535.",
                 image.header.white);
        return NULL;
    }
    if (!pz_grid_begin(&image.builder, r->reader.budget, image.header.rows, image.header.cols,
                       r->reader.report) ||
        !learn_costs(&image)) {
        return NULL;
    }
    size_t count = image.header.rows * image.header.cols;
    if (!(image.header.is_raw ? read_raw_pixels : read_plain_pixels)(&image, file, count)) {
        return NULL;
    }
    const pz_grid *grid = pz_grid_finish(&image.builder);
    if (grid && !r->legend && image.cost_of[image.lightest] == 0) {
        pz_ambiguous(&r->reader, "dark_image", PZ_NO_CELL,
                     "Every pixel is darker than the threshold, and so is a wall: the lightest is "
                     "%zu of %zu. Lower threshold, or give the values their meanings in legend.",
                     image.lightest, image.header.white);
    }
    return grid;
}
