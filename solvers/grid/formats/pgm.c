/* Reads a PGM image, the grey format of Netpbm in which ROS saves its maps. The header is "P2" or
 * "P5", the width, the height and the value of white. Then come the pixels: as decimal numbers
 * after P2, and after P5 as one byte each, or two if white is over 255.
 * image.c gives the pixels their meanings. */
#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/image.h"
#include "text/boards/titles.h"

enum { MOST_HEADER_BYTES = 1 << 16, MOST_TITLE_LINES = 16, NUMBER_CAP = 2000000000 };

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

/* Below other text, "P2" may as well be a table's title or a row's name. So there the value of
 * white must have a line to itself, or the count of the pixels must fit. */
static bool is_plainly_image(pz_budget *budget, pz_text text) {
    pgm_header header;
    pz_text rest = text;
    if (!take_header(&rest, &header) || header.is_raw) {
        return false;
    }
    pz_text above = text_between(text.bytes, rest.bytes);
    pz_text line;
    size_t count = 0;
    for (size_t value; take_number(budget, &rest, &value) && pz_spend(budget, 4);) {
        count++;
    }
    return count > 0 && (count == header.rows * header.cols ||
                         (header.white > 0 && pz_previous_line(&above, &line) &&
                          pz_line_of_numbers(line, &(int){0}, 1)));
}

/* Takes any title off the text. False if no plain image comes after it. */
static bool skip_to_header(pz_budget *budget, pz_text *text) {
    pgm_header header;
    pz_text rest = *text;
    if (take_header(&rest, &header)) {
        return true;
    }
    for (text_line at = {.rest = first_bytes(*text, MOST_HEADER_BYTES)};
         at.number < MOST_TITLE_LINES && pz_advance(budget, &at);) {
        rest = text_between(at.text.bytes, text_end(*text));
        if (at.text.size > 0 && is_plainly_image(budget, rest)) {
            *text = rest;
            return true;
        }
    }
    return false;
}

bool pz_is_plain_pgm(pz_budget *budget, pz_text text) {
    return !pz_is_raw_pgm(text) && skip_to_header(budget, &text);
}

static void check_note(grid_reader *r, text_line at) {
    if (trim(at.text).size == 0 || pz_is_comment_line(at.text)) {
        return;
    }
    bool is_title = pz_is_numbered_title(at.text) || pz_line_of_numbers(at.text, &(int){0}, 1);
    if (!is_title && (pz_is_mostly_values(NULL, at.text) || pz_is_maze(r, at.text))) {
        pz_error(&r->reader, "stray_text", PZ_NO_CELL,
                 "Line %zu, %s, may be a note on the image, or a row of another grid. Start a note "
                 "with \"; \", and send another grid on its own.",
                 at.number, pz_quote(at.text).string);
    } else {
        pz_check_stray_text(&r->reader, &(pz_board_text){.stray_line = at.number});
    }
}

/* Another grid in the file must not pass for a title above the image, or a note below it. */
static void check_notes(grid_reader *r, pz_text file, pz_text image) {
    const char *end = text_end(image) < text_end(file) ? text_end(file) : image.bytes;
    for (text_line at = {.rest = text_between(file.bytes, end)};
         !r->reader.failed && pz_advance(r->reader.budget, &at);) {
        if (text_end(at.text) <= image.bytes || text_end(at.text) > text_end(image)) {
            check_note(r, at);
        }
    }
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

/* Takes the pixels off `rest`, and leaves any lines of text after them. */
static const uint8_t *plain_pixels(pz_reader *reader, pz_arena *scratch, const pgm_header *header,
                                   pz_text *rest) {
    size_t count = header->rows * header->cols;
    size_t size = pixel_size(header);
    uint8_t *pixels = PZ_NEW(scratch, uint8_t, count * size);
    const char *start = rest->bytes;
    size_t found = 0;
    for (size_t value = 0;
         pixels && take_pixel(reader->budget, rest, &value) && pz_spend(reader->budget, 4);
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
    bool is_line_end =
        is_one_of(text_end(trim_end(text_between(start - 1, rest->bytes)))[-1], "\r\n");
    if (found == count && is_line_end) {
        return pixels;
    }
    if (next_token(rest, is_white_space, &word)) {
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
    pz_text rest = file;
    skip_to_header(r->reader.budget, &rest);
    const char *start = rest.bytes;
    take_header(&rest, &header);
    if (!pz_spend(r->reader.budget, 1)) {
        return NULL;
    }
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
    image.pixels = header.is_raw ? raw_pixels(&r->reader, &header, rest)
                                 : plain_pixels(&r->reader, &scratch, &header, &rest);
    if (image.pixels && !header.is_raw) {
        check_notes(r, file, text_between(start, rest.bytes));
    }
    const pz_grid *grid =
        image.pixels && !r->reader.failed ? pz_read_pixels(r, &image, &builder) : NULL;
    pz_arena_close(&scratch);
    return grid;
}
