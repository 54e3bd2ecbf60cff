/* Reads a PNG a row at a time, with libpng's memory and time under the request's budget. libpng
 * reports an error by a longjmp back to decode_guarded. */
#include "puzzles/grid/png_image.h"

#include <stdio.h>
#include <string.h>

#include "base/png_hooks.h"

enum {
    RGBA = 4,
    /* libpng inflates whatever data follows the last row, and a byte can stand for a thousand. So
     * the last row may take only this much input beyond twice its own size. */
    LAST_ROW_SLACK = 24 << 10
};

typedef struct {
    pz_budget *budget;
    png_greys greys;
    int64_t threshold;
    pz_text rest;
    size_t allowance; /* the bytes that libpng may still read */
    char fault[128];  /* empty if it was the budget that stopped libpng */

    png_structp png;
    png_infop info;
    pz_grid_image *image;
    uint8_t *pixels, *transparent; /* the image's */
    /* Where a pixel is an index. Greys of under 8 bits are read as indices too. */
    uint8_t *palette;
    bool is_transparent_index[UINT8_MAX + 1];
    int transparent_grey; /* in a grey image without an alpha channel; else -1 */
    size_t channels, sample_size;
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

/* The luma is that of ITU-R BT.601, as most programs use to make an image grey. */
static uint32_t grey_of(const png_reader *r, uint32_t red, uint32_t green, uint32_t blue) {
    return r->greys == AS_ROS_READS ? (red + green + blue + 1) / 3
                                    : (299 * red + 587 * green + 114 * blue + 500) / 1000;
}

static uint32_t laid_on_white(uint32_t grey, uint32_t alpha, uint32_t white) {
    return (grey * alpha + white * (white - alpha) + white / 2) / white;
}

static bool is_dark(const png_reader *r, uint32_t grey, uint32_t white) {
    return (grey * UINT8_MAX + white / 2) / white < r->threshold;
}

/* The soft edge of a wall is light only by the white behind it, so it is no opaque floor. */
static bool counts_as_transparent(const png_reader *r, uint32_t grey, uint32_t alpha,
                                  uint32_t white) {
    if (r->greys == AS_ROS_READS || alpha == 0 || alpha == white) {
        return alpha < white;
    }
    return !is_dark(r, laid_on_white(grey, alpha, white), white) &&
           (alpha <= white / 2 || is_dark(r, grey, white));
}

static uint32_t sample_of(const png_reader *r, const png_byte *pixel, size_t channel) {
    return r->sample_size == 2 ? png_get_uint_16(pixel + 2 * channel) : pixel[channel];
}

static void store_pixel(png_reader *r, const png_byte *pixel, size_t at) {
    uint32_t value = sample_of(r, pixel, 0);
    bool is_transparent =
        (r->palette && r->is_transparent_index[value]) || (int)value == r->transparent_grey;
    if (r->channels > 2) {
        value = grey_of(r, value, sample_of(r, pixel, 1), sample_of(r, pixel, 2));
    }
    if (r->channels % 2 == 0) {
        uint32_t white = (uint32_t)r->image->largest;
        uint32_t alpha = sample_of(r, pixel, r->channels - 1);
        is_transparent = counts_as_transparent(r, value, alpha, white);
        value = laid_on_white(value, alpha, white);
    }
    if (value > r->image->largest) {
        png_error(r->png, "a pixel is not in its palette");
    }
    r->pixels[at * r->sample_size] = (uint8_t)(value >> 8);
    r->pixels[(at + 1) * r->sample_size - 1] = (uint8_t)value;
    if (r->transparent) {
        r->transparent[at] = is_transparent;
    }
}

/* Where the pixels of one pass lie in the image. An image that is not interlaced has one pass. */
typedef struct {
    size_t first_row, first_col, row_step, col_step;
} pass_layout;

static void read_pass(png_reader *r, pass_layout pass, png_bytep row_of_pixels) {
    size_t rows = r->image->rows;
    size_t cols = r->image->cols;
    for (size_t row = pass.first_row; pass.first_col < cols && row < rows; row += pass.row_step) {
        bool is_last = row + pass.row_step >= rows;
        r->allowance = is_last ? cols * 4 * RGBA + LAST_ROW_SLACK : SIZE_MAX;
        png_read_row(r->png, row_of_pixels, NULL);
        const png_byte *pixel = row_of_pixels;
        for (size_t col = pass.first_col; col < cols; col += pass.col_step) {
            store_pixel(r, pixel, row * cols + col);
            pixel += r->channels * r->sample_size;
        }
        spend(r, 64 + 2 * cols);
    }
}

static void read_palette(png_reader *r) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int count = 0;
    int alpha_count = 0;
    png_get_PLTE(r->png, r->info, &colours, &count);
    png_get_tRNS(r->png, r->info, &alphas, &alpha_count, NULL);
    r->palette = png_calloc(r->png, UINT8_MAX + 1);
    r->image->largest = count > 1 ? (size_t)count - 1 : 1;
    for (int i = 0; i < count; i++) {
        uint32_t alpha = i < alpha_count ? alphas[i] : UINT8_MAX;
        uint32_t grey = grey_of(r, colours[i].red, colours[i].green, colours[i].blue);
        r->palette[i] = (uint8_t)laid_on_white(grey, alpha, UINT8_MAX);
        r->is_transparent_index[i] = counts_as_transparent(r, grey, alpha, UINT8_MAX);
    }
}

static void read_greys(png_reader *r) {
    png_color_16p colour = NULL;
    if (png_get_tRNS(r->png, r->info, NULL, NULL, &colour)) {
        r->transparent_grey = colour->gray;
    }
    size_t white = r->image->largest;
    r->palette = white < UINT8_MAX ? png_malloc(r->png, white + 1) : NULL;
    for (size_t value = 0; r->palette && value <= white; value++) {
        r->palette[value] = (uint8_t)(value * UINT8_MAX / white);
    }
}

/* Has libpng give one or two bytes a sample, and learns what the samples stand for. */
static void choose_samples(png_reader *r) {
    int type = png_get_color_type(r->png, r->info);
    r->image->largest = ((size_t)1 << png_get_bit_depth(r->png, r->info)) - 1;
    if (type == PNG_COLOR_TYPE_PALETTE) {
        read_palette(r);
    } else if (type == PNG_COLOR_TYPE_GRAY) {
        read_greys(r);
    } else {
        png_set_tRNS_to_alpha(r->png);
    }
    png_set_packing(r->png);
    png_read_update_info(r->png, r->info);
    r->channels = png_get_channels(r->png, r->info);
    r->sample_size = r->image->largest > UINT8_MAX ? 2 : 1;
}

static void read_pixels(png_reader *r) {
    choose_samples(r);
    size_t count = r->image->rows * r->image->cols;
    png_bytep row = png_malloc(r->png, png_get_rowbytes(r->png, r->info));
    r->pixels = png_malloc(r->png, count * r->sample_size);
    if (r->channels % 2 == 0 || png_get_valid(r->png, r->info, PNG_INFO_tRNS)) {
        r->transparent = png_malloc(r->png, count);
    }
    if (png_get_interlace_type(r->png, r->info) == PNG_INTERLACE_NONE) {
        read_pass(r, (pass_layout){0, 0, 1, 1}, row);
    } else {
        for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
            pass_layout pass = {(size_t)PNG_PASS_START_ROW(i), (size_t)PNG_PASS_START_COL(i),
                                (size_t)PNG_PASS_ROW_OFFSET(i), (size_t)PNG_PASS_COL_OFFSET(i)};
            read_pass(r, pass, row);
        }
    }
    png_free(r->png, row);
    r->image->pixels = r->pixels;
    r->image->palette = r->palette;
    r->image->transparent = r->transparent;
}

static void decode(png_reader *r) {
    png_set_read_fn(r->png, r, read_bytes);
    png_set_user_limits(r->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_benign_errors(r->png, 1);
    /* Texts and colour profiles are skipped, and so are never inflated. */
    png_set_keep_unknown_chunks(r->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(r->png, r->info);
    r->image->rows = png_get_image_height(r->png, r->info);
    r->image->cols = png_get_image_width(r->png, r->info);
    if ((uint64_t)r->image->rows * r->image->cols <= PZ_GRID_MAX_CELLS) {
        read_pixels(r);
    }
}

static bool decode_guarded(png_reader *r) {
    if (setjmp(png_jmpbuf(r->png))) {
        return false;
    }
    decode(r);
    return true;
}

bool decode_png(pz_budget *budget, pz_text file, png_greys greys, int64_t threshold,
                pz_grid_image *image, pz_report *report) {
    *image = (pz_grid_image){0};
    png_reader r = {.budget = budget,
                    .greys = greys,
                    .threshold = threshold ? threshold : PZ_GRID_DEFAULT_THRESHOLD,
                    .rest = file,
                    .allowance = SIZE_MAX,
                    .image = image,
                    .transparent_grey = -1};
    r.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &r, on_error, ignore_png_warning,
                                     budget, allocate_for_png, release_for_png);
    r.info = r.png ? png_create_info_struct(r.png) : NULL;
    bool is_decoded = r.info && decode_guarded(&r);
    png_destroy_read_struct(&r.png, &r.info, NULL);
    if (r.fault[0]) {
        pz_faults_add(budget, &report->errors, "bad_image", PZ_NO_CELL,
                      "The PNG image can't be read: %s. Send the file unchanged, as curl "
                      "--data-binary does.",
                      r.fault);
    }
    return is_decoded;
}
