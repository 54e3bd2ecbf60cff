/* Reads a PNG a row at a time, with libpng's memory and time under the request's budget. libpng
 * reports an error by a longjmp back to decode_guarded. */
#include "puzzles/grid/png_image.h"

#include <png.h>
#include <stdio.h>

#include "base/buffer.h"
#include "puzzled/grid.h"

enum {
    RGBA = 4,
    /* libpng inflates whatever data follows the last row, and a byte can stand for a thousand. So
     * the last row may take only this much input beyond twice its own size. */
    LAST_ROW_SLACK = 24 << 10
};

typedef struct {
    pz_budget *budget;
    pz_text rest;
    size_t allowance; /* the bytes that libpng may still read */
    char fault[128];  /* empty if it was the budget that stopped libpng */

    png_structp png;
    png_infop info;
    png_uint_32 rows, cols;
    buffer pgm;
    bool hides_dark_pixels; /* some transparent pixel would be dark if it were opaque */
} png_reader;

bool is_png(pz_text file) {
    return file.size >= 4 && memcmp(file.bytes, "\x89PNG", 4) == 0;
}

static void on_error(png_structp png, png_const_charp message) {
    png_reader *r = png_get_error_ptr(png);
    if (pz_budget_stopped_by(r->budget) == PZ_NOT_STOPPED) {
        (void)snprintf(r->fault, sizeof r->fault, "%s", message);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    return pz_budget_resize(png_get_mem_ptr(png), NULL, size);
}

static void release(png_structp png, png_voidp block) {
    pz_budget_release(png_get_mem_ptr(png), block);
}

static void spend(png_reader *r, size_t steps) {
    if (!pz_budget_spend(r->budget, steps)) {
        png_longjmp(r->png, 1);
    }
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_reader *r = png_get_io_ptr(png);
    if (size > r->rest.size) {
        png_error(png, "the file is cut short");
    }
    if (size > r->allowance) {
        png_error(png, "it has more data than its width and height call for");
    }
    memcpy(bytes, r->rest.bytes, size);
    r->rest = (pz_text){r->rest.bytes + size, r->rest.size - size};
    r->allowance -= size;
    spend(r, 32 + size);
}

/* The luma of ITU-R BT.601, as most programs use to make an image grey. */
static char grey_of(png_reader *r, const png_byte pixel[RGBA]) {
    unsigned luma = (299U * pixel[0] + 587U * pixel[1] + 114U * pixel[2] + 500) / 1000;
    unsigned alpha = pixel[3];
    unsigned grey = (luma * alpha + UINT8_MAX * (UINT8_MAX - alpha) + UINT8_MAX / 2) / UINT8_MAX;
    r->hides_dark_pixels |= luma < 128 && grey >= 128;
    return (char)grey;
}

/* Where the pixels of one pass lie in the image. An image that is not interlaced has one pass. */
typedef struct {
    size_t first_row, first_col, row_step, col_step;
} pass_layout;

static void read_pass(png_reader *r, pass_layout pass, png_bytep row_of_pixels, char *greys) {
    for (size_t row = pass.first_row; pass.first_col < r->cols && row < r->rows;
         row += pass.row_step) {
        bool is_last = row + pass.row_step >= r->rows;
        r->allowance = is_last ? (size_t)r->cols * 4 * RGBA + LAST_ROW_SLACK : SIZE_MAX;
        png_read_row(r->png, row_of_pixels, NULL);
        const png_byte *pixel = row_of_pixels;
        for (size_t col = pass.first_col; col < r->cols; col += pass.col_step, pixel += RGBA) {
            greys[row * r->cols + col] = grey_of(r, pixel);
        }
        spend(r, 64 + 2 * (size_t)r->cols);
    }
}

static bool read_pixels(png_reader *r) {
    png_set_expand(r->png);
    png_set_scale_16(r->png);
    png_set_gray_to_rgb(r->png);
    png_set_add_alpha(r->png, UINT16_MAX, PNG_FILLER_AFTER);
    png_read_update_info(r->png, r->info);
    size_t count = (size_t)r->rows * r->cols;
    png_bytep row = png_malloc(r->png, png_get_rowbytes(r->png, r->info));
    if (!buffer_resize(&r->pgm, r->pgm.size + count + 1)) {
        return false;
    }
    char *greys = r->pgm.bytes + r->pgm.size;
    if (png_get_interlace_type(r->png, r->info) == PNG_INTERLACE_NONE) {
        read_pass(r, (pass_layout){0, 0, 1, 1}, row, greys);
    } else {
        for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
            pass_layout pass = {(size_t)PNG_PASS_START_ROW(i), (size_t)PNG_PASS_START_COL(i),
                                (size_t)PNG_PASS_ROW_OFFSET(i), (size_t)PNG_PASS_COL_OFFSET(i)};
            read_pass(r, pass, row, greys);
        }
    }
    r->pgm.size += count;
    png_free(r->png, row);
    return true;
}

static bool decode(png_reader *r) {
    png_set_read_fn(r->png, r, read_bytes);
    png_set_user_limits(r->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_benign_errors(r->png, 1);
    /* Texts and colour profiles are skipped, and so are never inflated. */
    png_set_keep_unknown_chunks(r->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(r->png, r->info);
    r->rows = png_get_image_height(r->png, r->info);
    r->cols = png_get_image_width(r->png, r->info);
    put_format(&r->pgm, "P5 %lu %lu 255\n", (unsigned long)r->cols, (unsigned long)r->rows);
    return (uint64_t)r->rows * r->cols > PZ_GRID_MAX_CELLS || read_pixels(r);
}

static bool decode_guarded(png_reader *r) {
    if (setjmp(png_jmpbuf(r->png))) {
        return false;
    }
    return decode(r);
}

bool convert_png(pz_budget *budget, pz_text *file, bool strict, pz_report *report) {
    png_reader r = {.budget = budget, .rest = *file, .allowance = SIZE_MAX, .pgm.budget = budget};
    r.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &r, on_error, on_warning, budget,
                                     allocate, release);
    r.info = r.png ? png_create_info_struct(r.png) : NULL;
    bool is_decoded = r.info && decode_guarded(&r) && !r.pgm.failed;
    png_destroy_read_struct(&r.png, &r.info, NULL);
    if (r.fault[0]) {
        pz_faults_add(budget, &report->errors, "bad_image", PZ_NO_CELL,
                      "The PNG image can't be read: %s. Send the file unchanged, as curl "
                      "--data-binary does.",
                      r.fault);
    }
    *file = buffer_text(&r.pgm);
    if (!is_decoded || !r.hides_dark_pixels) {
        return is_decoded;
    }
    const pz_fault *added = pz_faults_add(
        budget, strict ? &report->errors : &report->warnings, "transparent", PZ_NO_CELL,
        "The image has dark pixels that are transparent. They are read as on a white "
        "page, and so are no walls. To settle it, save the image without "
        "transparency.%s",
        strict ? " Strict reading refuses what has two readings." : "");
    return added && !strict;
}
