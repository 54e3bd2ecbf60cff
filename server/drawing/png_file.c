/* Gives libpng a row at a time, and polls the budget between rows. libpng reports an error by a
 * longjmp back to encode_guarded. */
#include "drawing/png_file.h"

#include <zlib.h>

#include "base/png_hooks.h"

enum { INDEX_BITS = 4, STEPS_PER_BYTE = 3 };

typedef struct {
    int width, height;
    const uint8_t *pixels;
    const indexed_image *indexed; /* NULL for red, green and blue */
    char *title;                  /* optional */
} png_contents;

static void on_error(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void append(png_structp png, png_bytep bytes, size_t size) {
    put_bytes(png_get_io_ptr(png), (const char *)bytes, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void set_palette(png_structp png, png_infop info, const indexed_image *image) {
    png_color palette[MOST_IMAGE_COLOURS];
    for (int i = 0; i < image->colours; i++) {
        colour each = image->palette[i];
        palette[i] =
            (png_color){(png_byte)(each >> 24), (png_byte)(each >> 16), (png_byte)(each >> 8)};
    }
    png_set_PLTE(png, info, palette, image->colours);
}

static void write_head(png_structp png, png_infop info, const png_contents *contents) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (png_uint_32)contents->width, (png_uint_32)contents->height,
                 contents->indexed ? INDEX_BITS : 8,
                 contents->indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Flat colours gain little from filters, or from a longer search. */
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, Z_BEST_SPEED);
    if (contents->indexed) {
        png_set_compression_strategy(png, Z_RLE);
        set_palette(png, info, contents->indexed);
    }
    if (contents->title) {
        png_text title = {
            .compression = PNG_ITXT_COMPRESSION_NONE, .key = "Title", .text = contents->title};
        png_set_text(png, info, &title, 1);
    }
    png_write_info(png, info);
    png_set_packing(png);
}

static bool encode(png_structp png, png_infop info, const png_contents *contents) {
    write_head(png, info, contents);
    size_t row_bytes = (size_t)contents->width * (contents->indexed ? 1 : RGB_BYTES);
    for (size_t row = 0; row < (size_t)contents->height; row++) {
        if (!pz_budget_spend(png_get_mem_ptr(png), 16 + STEPS_PER_BYTE * row_bytes)) {
            return false;
        }
        png_write_row(png, contents->pixels + row * row_bytes);
    }
    png_write_end(png, NULL);
    return true;
}

static bool encode_guarded(png_structp png, png_infop info, const png_contents *contents) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return encode(png, info, contents);
}

static bool write_png(buffer *out, const png_contents *contents) {
    png_structp png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, on_error, ignore_png_warning,
                                  out->budget, allocate_for_png, release_for_png);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, append, flush_nothing);
    bool is_written = info && encode_guarded(png, info, contents);
    png_destroy_write_struct(&png, &info);
    return is_written && !out->failed;
}

bool write_rgb_png(buffer *out, const rgb_image *image, pz_text title) {
    buffer string = {.budget = out->budget};
    put_bytes(&string, title.bytes, title.size);
    bool is_written = buffer_string(&string) &&
                      write_png(out, &(png_contents){image->width, image->height, image->pixels,
                                                     NULL, string.bytes});
    buffer_clear(&string);
    return is_written;
}

bool write_indexed_png(buffer *out, const indexed_image *image) {
    return write_png(out, &(png_contents){image->width, image->height, image->pixels, image, NULL});
}
