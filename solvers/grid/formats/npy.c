/* Reads a two-dimensional array in NumPy's .npy format, versions 1 to 3. The file is a signature,
 * the length of a header, the header, and the values. The header is a Python dictionary, such as
 *
 *     {'descr': '<i8', 'fortran_order': False, 'shape': (5, 7), }
 *
 * where descr gives the byte order, the kind and the size of a value. Booleans, integers and floats
 * are read; True costs 1, and False is a wall. */
#include <float.h>
#include <math.h>

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"

#define SIGNATURE "\x93NUMPY"

enum {
    MOST_HEADER_BYTES = 1 << 16,
    NUMBER_CAP = 2000000000,
    LARGEST_VALUE = 16, /* in bytes */
    CHUNK = 256,        /* the values that are converted at once */
    TILE = 64           /* the side of the squares in which an array is transposed */
};

/* Converts `count` values in this machine's byte order, which lie one after another. */
typedef void converter(const char *from, size_t count, double *to);

/* The same to bytes. Returns false unless all the values are whole numbers from 0 to 255. */
typedef bool narrower(const char *from, size_t count, uint8_t *to);

#define DEFINE_CONVERTER(name, type)                                                               \
    static void convert_##name(const char *from, size_t count, double *to) {                       \
        for (size_t i = 0; i < count; i++) {                                                       \
            type value;                                                                            \
            memcpy(&value, from + i * sizeof value, sizeof value);                                 \
            to[i] = (double)value;                                                                 \
        }                                                                                          \
    }

#define DEFINE_NARROWER(name, type)                                                                \
    static bool narrow_##name(const char *restrict from, size_t count, uint8_t *restrict to) {     \
        type all_bits = 0;                                                                         \
        for (size_t i = 0; i < count; i++) {                                                       \
            type value;                                                                            \
            memcpy(&value, from + i * sizeof value, sizeof value);                                 \
            all_bits |= value;                                                                     \
            to[i] = (uint8_t)value;                                                                \
        }                                                                                          \
        return all_bits == (type)(uint8_t)all_bits;                                                \
    }

DEFINE_CONVERTER(int8, int8_t)
DEFINE_CONVERTER(int16, int16_t)
DEFINE_CONVERTER(int32, int32_t)
DEFINE_CONVERTER(int64, int64_t)
DEFINE_CONVERTER(uint8, uint8_t)
DEFINE_CONVERTER(uint16, uint16_t)
DEFINE_CONVERTER(uint32, uint32_t)
DEFINE_CONVERTER(uint64, uint64_t)
DEFINE_CONVERTER(float, float)
DEFINE_CONVERTER(double, double)
DEFINE_CONVERTER(long_double, long double)

/* A negative integer has a high bit set too, so these serve signed types of over one byte. */
DEFINE_NARROWER(8_bits, uint8_t)
DEFINE_NARROWER(16_bits, uint16_t)
DEFINE_NARROWER(32_bits, uint32_t)
DEFINE_NARROWER(64_bits, uint64_t)

/* IEEE 754 half precision: a sign, 5 bits of exponent and 10 of fraction. */
static void convert_half(const char *from, size_t count, double *to) {
    for (size_t i = 0; i < count; i++) {
        uint16_t bits;
        memcpy(&bits, from + i * sizeof bits, sizeof bits);
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        double value =
            exponent ? (0x400 + fraction) * (double)(1U << exponent) * 0x1p-25 : fraction * 0x1p-24;
        if (exponent == 0x1F) {
            value = fraction ? NAN : INFINITY;
        }
        to[i] = bits & 0x8000 ? -value : value;
    }
}

typedef struct {
    char kind;
    size_t size;
    converter *convert;
    narrower *narrow; /* optional: quicker than converting first */
} value_type;

static const value_type TYPES[] = {
    {'b', 1, convert_uint8, narrow_8_bits},
    {'u', 1, convert_uint8, narrow_8_bits},
    {'u', 2, convert_uint16, narrow_16_bits},
    {'u', 4, convert_uint32, narrow_32_bits},
    {'u', 8, convert_uint64, narrow_64_bits},
    {'i', 1, convert_int8, NULL},
    {'i', 2, convert_int16, narrow_16_bits},
    {'i', 4, convert_int32, narrow_32_bits},
    {'i', 8, convert_int64, narrow_64_bits},
    {'f', 2, convert_half, NULL},
    {'f', 4, convert_float, NULL},
    {'f', 8, convert_double, NULL},
    {'f', sizeof(long double), convert_long_double, NULL},
};

typedef struct {
    const value_type *type;
    bool is_swapped;   /* its byte order is not this machine's */
    bool is_by_column; /* Fortran order */
    size_t rows, cols;
    const char *values;
} npy_array;

/* The header. */

bool pz_is_npy(pz_text file) {
    return skip_prefix(&file, SIGNATURE);
}

/* Takes the signature and the header off the file. False if the file ends within them. */
static bool take_header(pz_text *file, pz_text *header) {
    skip_prefix(file, SIGNATURE);
    const uint8_t *bytes = (const uint8_t *)file->bytes;
    size_t length_size = file->size > 0 && bytes[0] == 1 ? 2 : 4;
    size_t start = 2 + length_size; /* the version takes two bytes */
    if (file->size < start) {
        return false;
    }
    size_t length = 0;
    for (size_t i = start; i-- > 2;) {
        length = length << 8 | bytes[i];
    }
    if (length > file->size - start || length > MOST_HEADER_BYTES) {
        return false;
    }
    *header = (pz_text){file->bytes + start, length};
    *file = text_after(*file, start + length);
    return true;
}

/* The header from the value of a key on; empty if it lacks the key. */
static pz_text value_of(pz_text header, const char *key) {
    const char *found = memmem(header.bytes, header.size, key, strlen(key));
    const char *colon = found ? memchr(found, ':', (size_t)(text_end(header) - found)) : NULL;
    return colon ? trim_start(text_between(colon + 1, text_end(header))) : first_bytes(header, 0);
}

static bool read_type(pz_reader *reader, pz_text descr, npy_array *array) {
    pz_text rest = descr;
    if ((skip_prefix(&rest, "'") || skip_prefix(&rest, "\"")) && rest.size > 2 &&
        is_one_of(rest.bytes[0], "<>|=")) {
        char foreign_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<';
        array->is_swapped = rest.bytes[0] == foreign_order;
        char kind = rest.bytes[1];
        rest = text_after(rest, 2);
        size_t size = pz_take_digits(&rest, NUMBER_CAP);
        for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
            if (TYPES[i].kind == kind && TYPES[i].size == size) {
                array->type = &TYPES[i];
                return true;
            }
        }
    }
    const char *comma = memchr(descr.bytes, ',', descr.size);
    pz_error(reader, "bad_header", PZ_NO_CELL,
             "The array's dtype, %s, is not a plain boolean, integer or float. Convert the array "
             "with astype(float).",
             pz_quote(comma ? text_between(descr.bytes, comma) : descr).string);
    return false;
}

static bool read_shape(pz_reader *reader, pz_text shape, npy_array *array) {
    pz_text rest = shape;
    size_t sides[2] = {0};
    size_t dimensions = 0;
    skip_prefix(&rest, "(");
    for (rest = trim_start(rest); rest.size > 0 && is_digit(rest.bytes[0]); dimensions++) {
        sides[dimensions % 2] = pz_take_digits(&rest, NUMBER_CAP);
        skip_prefix(&rest, "L"); /* Python 2 wrote that after a long integer */
        skip_prefix(&rest, ",");
        rest = trim_start(rest);
    }
    if (dimensions != 2 || !skip_prefix(&rest, ")")) {
        skip_prefix(&rest, ")");
        pz_error(reader, "bad_header", PZ_NO_CELL,
                 "The array's shape is %s, but a grid has two dimensions. Reshape the array, or "
                 "take one layer of it.",
                 pz_quote(text_between(shape.bytes, rest.bytes)).string);
        return false;
    }
    array->rows = sides[0];
    array->cols = sides[1];
    return true;
}

static bool read_header(pz_reader *reader, pz_text *file, npy_array *array) {
    pz_text header = first_bytes(*file, 0);
    pz_text order = take_header(file, &header) ? value_of(header, "fortran_order") : header;
    array->is_by_column = skip_prefix(&order, "True");
    if (!array->is_by_column && !skip_prefix(&order, "False")) {
        pz_error(reader, "bad_header", PZ_NO_CELL,
                 "The header of the .npy file is cut short or damaged. Send the file unchanged, as "
                 "curl --data-binary does.");
        return false;
    }
    array->values = file->bytes;
    return read_type(reader, value_of(header, "descr"), array) &&
           read_shape(reader, value_of(header, "shape"), array);
}

/* The values. */

/* Returns `count` values, which lie `stride` values apart from the one numbered `first`, as a run
 * in this machine's byte order. They are copied to `room` if they are not so already. */
static const char *gather(const npy_array *array, size_t first, size_t stride, size_t count,
                          char *room) {
    size_t size = array->type->size;
    const char *from = array->values + first * size;
    if (stride == 1 && !array->is_swapped) {
        return from;
    }
    for (size_t i = 0; i < count; i++, from += stride * size) {
        if (size == sizeof(double) && !array->is_swapped) {
            memcpy(room + i * size, from, sizeof(double));
            continue;
        }
        for (size_t byte = 0; byte < size; byte++) {
            room[i * size + byte] = from[array->is_swapped ? size - 1 - byte : byte];
        }
    }
    return room;
}

/* Adding 2^52 leaves a whole number from 0 to 255 in the lowest byte of the sum, where it is
 * quicker to reach than by a conversion, and this loop is vectorised. */
static bool narrow_doubles(const double *restrict values, size_t count, uint8_t *restrict to) {
    static const uint64_t bits_of_2_to_52 = UINT64_C(0x4330000000000000);
    uint64_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        double sum = values[i] + 0x1p52;
        double rounding_error = (sum - 0x1p52) - values[i];
        uint64_t sum_bits;
        uint64_t error_bits;
        memcpy(&sum_bits, &sum, sizeof sum);
        memcpy(&error_bits, &rounding_error, sizeof rounding_error);
        faults |= error_bits | (sum_bits ^ bits_of_2_to_52) >> 8;
        to[i] = (uint8_t)sum_bits;
    }
    return faults == 0;
}

/* Most grids hold small whole numbers. If this one does, writes them as bytes, in the order of the
 * file, and returns true. */
static bool narrow_all(pz_budget *budget, const npy_array *array, uint8_t *bytes) {
    size_t total = array->rows * array->cols;
    for (size_t first = 0; first < total; first += CHUNK) {
        char room[CHUNK * LARGEST_VALUE];
        double values[CHUNK];
        size_t count = total - first < CHUNK ? total - first : CHUNK;
        const char *run = gather(array, first, 1, count, room);
        if (!array->type->narrow) {
            array->type->convert(run, count, values);
        }
        bool fits = array->type->narrow ? array->type->narrow(run, count, bytes + first)
                                        : narrow_doubles(values, count, bytes + first);
        if (!fits || !pz_spend(budget, CHUNK / 4)) {
            return false;
        }
    }
    return true;
}

/* Copies up to TILE rows, from `first_row` on, out of bytes that are stored by column. */
static void copy_rows(const npy_array *array, const uint8_t *restrict bytes, size_t first_row,
                      size_t count, uint8_t *restrict rows) {
    size_t height = array->rows;
    size_t width = array->cols;
    for (size_t first_col = 0; first_col < width; first_col += TILE) {
        size_t end_col = first_col + TILE < width ? first_col + TILE : width;
        for (size_t row = 0; row < count; row++) {
            for (size_t col = first_col; col < end_col; col++) {
                rows[row * width + col] = bytes[col * height + first_row + row];
            }
        }
    }
}

static bool add_bytes(const grid_reader *r, pz_arena *scratch, const npy_array *array,
                      const uint8_t *bytes, pz_grid_builder *builder) {
    size_t band_rows = array->rows < TILE ? array->rows : TILE;
    uint8_t *band = array->is_by_column ? PZ_NEW(scratch, uint8_t, band_rows * array->cols) : NULL;
    if (array->is_by_column && !band) {
        return false;
    }
    for (size_t row = 0; row < array->rows; row++) {
        if (band && row % TILE == 0) {
            copy_rows(array, bytes, row, array->rows - row < TILE ? array->rows - row : TILE, band);
        }
        const uint8_t *values = band ? band + row % TILE * array->cols : bytes + row * array->cols;
        pz_grid_add_byte_values(builder, r->legend, values, array->cols);
        if (!pz_grid_end_row(builder)) {
            return false;
        }
    }
    return true;
}

static bool add_any_values(const grid_reader *r, const npy_array *array, pz_grid_builder *builder) {
    size_t row_stride = array->is_by_column ? 1 : array->cols;
    size_t col_stride = array->is_by_column ? array->rows : 1;
    for (size_t row = 0; row < array->rows; row++) {
        for (size_t col = 0; col < array->cols; col += CHUNK) {
            char room[CHUNK * LARGEST_VALUE];
            double values[CHUNK];
            size_t count = array->cols - col < CHUNK ? array->cols - col : CHUNK;
            size_t first = row * row_stride + col * col_stride;
            array->type->convert(gather(array, first, col_stride, count, room), count, values);
            pz_grid_add_values(builder, r->legend, values, count);
            if (!pz_spend(builder->budget, 4 * count)) {
                return false;
            }
        }
        if (!pz_grid_end_row(builder)) {
            return false;
        }
    }
    return true;
}

static bool add_values(const grid_reader *r, const npy_array *array, pz_grid_builder *builder) {
    pz_budget *budget = r->reader.budget;
    pz_arena scratch = pz_arena_open(budget);
    uint8_t *bytes = PZ_NEW(&scratch, uint8_t, array->rows * array->cols);
    bool added = false;
    if (bytes && narrow_all(budget, array, bytes)) {
        added = add_bytes(r, &scratch, array, bytes, builder);
    } else if (bytes) {
        added = pz_spend(budget, 1) && add_any_values(r, array, builder);
    }
    pz_arena_close(&scratch);
    return added;
}

/* A legend must name the values as the array holds them: its 0.1 is the float32 nearest to 0.1. */
static bool fit_legend(grid_reader *r, const value_type *type) {
    enum { HALF_MANT_DIG = 11 };
    static const char *const truths[] = {"true", "True", "false", "False"};
    for (size_t i = 0; type->kind == 'b' && i < sizeof truths / sizeof *truths; i++) {
        if (pz_legend_cost_of_text(r->legend, pz_text_of(truths[i]), &(double){0})) {
            pz_error(&r->reader, "bad_legend", PZ_NO_CELL,
                     "The legend names %s, but in a .npy array True is 1 and False is 0. Name "
                     "those, as in legend=0:1,1:wall.",
                     truths[i]);
            return false;
        }
    }
    if (!r->legend || type->kind != 'f' || type->size > sizeof(float)) {
        return true;
    }
    int bits = type->size == sizeof(float) ? FLT_MANT_DIG : HALF_MANT_DIG;
    r->legend = pz_legend_rounded(r->reader.budget, r->legend, bits);
    return r->legend != NULL;
}

const pz_grid *pz_read_npy(grid_reader *r, pz_text file) {
    npy_array array = {0};
    pz_grid_builder builder;
    if (!read_header(&r->reader, &file, &array) || !fit_legend(r, array.type) ||
        !pz_grid_begin(&builder, r->reader.budget, array.rows, array.cols, r->reader.report)) {
        return NULL;
    }
    size_t expected = array.rows * array.cols * array.type->size;
    if (file.size != expected) {
        pz_error(&r->reader, "wrong_size", PZ_NO_CELL,
                 "The .npy file has %zu bytes of values, but its shape, (%zu, %zu), calls for %zu. "
                 "Send one whole array, as curl --data-binary does.",
                 file.size, array.rows, array.cols, expected);
        return NULL;
    }
    return add_values(r, &array, &builder) ? pz_grid_finish(&builder) : NULL;
}
