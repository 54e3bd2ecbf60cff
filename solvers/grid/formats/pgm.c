/* Reads a PGM image, the grey format of Netpbm in which ROS saves its maps. The header is "P2" or
 * "P5", the width, the height and the value of white. Then come the pixels: as decimal numbers
 * after P2, and after P5 as one byte each, or two if white is over 255.
 * image.c gives the pixels their meanings. */
#include "core/budget_internal.h"
#include "grid/formats/image.h"

enum { MOST_HEADER_BYTES = 1 << 16, NUMBER_CAP = 2000000000 };

typedef struct {
    bool is_raw;
    size_t cols, rows, white;
} pgm_header;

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

static size_t pixel_size(const pgm_header *header) {
    return header->white > UINT8_MAX ? 2 : 1;
}

static void refuse_count(pz_reader *reader, const pgm_header *header, size_t found, size_t expected,
                         const char *unit) {
    pz_error(reader, "wrong_size", PZ_NO_CELL,
             "The image has %zu %s after its header, but its width and height, %zu and %zu, call "
             "for %zu.",
             found, unit, header->cols, header->rows, expected);
}

/* Exactly one byte of white space follows the header. Some editors add a line break at the end. */
static const uint8_t *raw_pixels(pz_reader *reader, const pgm_header *header, pz_text rest) {
    size_t size = header->rows * header->cols * pixel_size(header);
    bool has_crlf = starts_with_word(rest, "\r\n") && rest.size == 2 + size;
    rest = text_after(rest, (size_t)(rest.size > 0) + has_crlf);
    if (rest.size < size || span_at_end(rest, is_white_space) < rest.size - size) {
        refuse_count(reader, header, rest.size, size, "bytes");
        return NULL;
    }
    return (const uint8_t *)rest.bytes;
}

/* take_number, but quick for a few digits with one byte of white space on each side. */
static bool take_pixel(pz_budget *budget, pz_text *rest, size_t *value) {
    enum { MOST_DIGITS = 5 };
    if (rest->size > MOST_DIGITS + 1 && is_white_space(rest->bytes[0])) {
        size_t end = 1;
        for (*value = 0; end <= MOST_DIGITS && is_digit(rest->bytes[end]); end++) {
            *value = *value * 10 + (size_t)(rest->bytes[end] - '0');
        }
        if (end > 1 && is_white_space(rest->bytes[end])) {
            *rest = text_after(*rest, end);
            return true;
        }
    }
    return take_number(budget, rest, value);
}

static const uint8_t *plain_pixels(pz_reader *reader, pz_arena *scratch, const pgm_header *header,
                                   pz_text rest) {
    size_t count = header->rows * header->cols;
    size_t size = pixel_size(header);
    uint8_t *pixels = PZ_NEW(scratch, uint8_t, count * size);
    size_t found = 0;
    for (size_t value = 0;
         pixels && take_pixel(reader->budget, &rest, &value) && pz_spend(reader->budget, 4);
         found++) {
        if (found < count && value > header->white) {
            pz_refuse_pixel(reader,
                            (pz_pos){(int)(found / header->cols), (int)(found % header->cols)},
                            value, header->white);
            return NULL;
        }
        if (found < count) {
            pixels[found * size] = (uint8_t)(value >> 8);
            pixels[found * size + size - 1] = (uint8_t)value;
        }
    }
    pz_text word;
    if (!pixels || !pz_spend(reader->budget, 1)) {
        return NULL;
    }
    if (next_token(&rest, is_white_space, &word)) {
        pz_error(reader, "not_a_number", PZ_NO_CELL,
                 "The pixel [%zu, %zu] is %s, which is not a whole number.", found / header->cols,
                 found % header->cols, pz_quote(word).string);
    } else if (found != count) {
        refuse_count(reader, header, found, count, "pixels");
    }
    return reader->failed ? NULL : pixels;
}

const pz_grid *pz_read_pgm(grid_reader *r, pz_text file) {
    pgm_header header = {0};
    pz_grid_builder builder;
    take_header(&file, &header);
    if (header.white == 0 || header.white > UINT16_MAX) {
        pz_error(&r->reader, "bad_header", PZ_NO_CELL,
                 "The image's header says that white is %zu; in PGM it is from 1 to 65535.",
                 header.white);
        return NULL;
    }
    if (!pz_grid_begin(&builder, r->reader.budget, header.rows, header.cols, r->reader.report)) {
        return NULL;
    }
    pz_arena scratch = pz_arena_open(r->reader.budget);
    pz_grid_image image = {.rows = header.rows, .cols = header.cols, .largest = header.white};
    image.pixels = header.is_raw ? raw_pixels(&r->reader, &header, file)
                                 : plain_pixels(&r->reader, &scratch, &header, file);
    const pz_grid *grid = image.pixels ? pz_read_pixels(r, &image, &builder) : NULL;
    pz_arena_close(&scratch);
    return grid;
}
