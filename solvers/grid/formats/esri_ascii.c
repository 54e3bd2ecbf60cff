/* Reads an ESRI ASCII raster (.asc): lines such as "ncols 7", "nrows 5" and "NODATA_value -9999",
 * and then the values, from the top row down. Cells with no data are walls. The raster's place on
 * the earth and the size of its cells play no part in a cost. */
#include <float.h>
#include <math.h>

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"

enum { DEFAULT_NO_DATA = -9999, MOST_HEADER_BYTES = 1 << 16, MOST_TITLE_LINES = 16 };

typedef struct {
    double rows, cols;
    double no_data;       /* NaN if it is a word */
    pz_text no_data_text; /* as the header spells it */
} raster_header;

static bool is_header_key(pz_text word) {
    static const char *const keys[] = {"ncols",     "nrows",        "xllcorner", "yllcorner",
                                       "xllcenter", "yllcenter",    "cellsize",  "dx",
                                       "dy",        "nodata_value", NULL};
    return is_any_word(word, keys);
}

/* Programs in some locales write a decimal comma. No thousands are grouped in this format. */
static bool read_number(pz_text text, double *number) {
    return pz_text_number(text, '.', number) == text.size ||
           pz_text_number(text, ',', number) == text.size;
}

static bool starts_with_header(pz_text text) {
    pz_text key;
    pz_text value;
    return next_token(&text, is_white_space, &key) && is_header_key(key) &&
           next_token(&text, is_white_space, &value) && read_number(value, &(double){0}) &&
           next_token(&text, is_white_space, &key) && is_header_key(key);
}

/* Takes any title off the text. False if no header comes after it. */
static bool skip_to_header(pz_text *text) {
    pz_text rest = first_bytes(*text, MOST_HEADER_BYTES);
    pz_text line;
    for (int number = 0; !starts_with_header(rest); number++) {
        if (number == MOST_TITLE_LINES || !pz_next_line(&rest, &line)) {
            return false;
        }
    }
    *text = text_between(rest.bytes, text_end(*text));
    return true;
}

/* A header in another form would pass for a table's title, and its cells with no data for costs. */
static bool names_no_data(pz_text text) {
    text = first_bytes(text, MOST_HEADER_BYTES);
    pz_text line;
    for (int number = 0; number < MOST_TITLE_LINES && pz_next_line(&text, &line); number++) {
        skip_prefix(&line, "\"");
        if ((starts_with_word(line, "nodata_value") || starts_with_word(line, "null:")) &&
            text_holds_any(line, "123456789")) {
            return true;
        }
    }
    return false;
}

bool pz_is_esri_ascii(const grid_reader *r, pz_text text) {
    return skip_to_header(&text) || (!r->legend && names_no_data(text));
}

static bool is_minus_infinity(pz_text word) {
    return is_word(word, "-inf") || is_word(word, "-infinity") || starts_with_word(word, "-1.#INF");
}

static bool is_count(double number) {
    return number >= 1 && number <= UINT32_MAX && number == floor(number);
}

/* Takes the header off the text. */
static bool read_header(pz_reader *reader, pz_text *text, raster_header *header) {
    *header = (raster_header){.no_data = DEFAULT_NO_DATA, .no_data_text = pz_text_of("")};
    pz_text key;
    pz_text value;
    for (pz_text rest = *text; next_token(&rest, is_white_space, &key) && is_header_key(key);
         *text = rest) {
        double number = NAN;
        if (!pz_spend(reader->budget, 64)) {
            return false;
        }
        bool has_value = next_token(&rest, is_white_space, &value);
        bool is_number = has_value && read_number(value, &number);
        if (!is_number && !(has_value && is_word(key, "nodata_value"))) {
            pz_error(reader, "bad_header", PZ_NO_CELL,
                     "In the raster's header, %s is followed by %s and not by a number.",
                     pz_quote(key).string, pz_quote(value).string);
            return false;
        }
        if (is_word(key, "nrows")) {
            header->rows = number;
        } else if (is_word(key, "ncols")) {
            header->cols = number;
        } else if (is_word(key, "nodata_value")) {
            header->no_data = is_number ? number : NAN;
            header->no_data_text = value;
        }
    }
    if (!is_count(header->rows) || !is_count(header->cols)) {
        pz_error(reader, "wrong_size", PZ_NO_CELL,
                 "The raster's header must give ncols and nrows, as whole numbers from 1, in lines "
                 "such as \"ncols 7\". To read the rows as a table, name the value for no data in "
                 "legend, as legend=255:wall.");
    }
    return !reader->failed;
}

/* The header is often written as a double and the cells as floats, so the two are compared as
 * floats. The lowest float, -3.4028235e38, is also spelt with fewer digits than it has; no cost is
 * that far from 0, so there a near match is enough. */
static bool is_no_data(double number, double no_data) {
    if (fabs(no_data) > 1e30) {
        return number == no_data || fabs(number / no_data - 1) < 1e-5;
    }
    return number == no_data ||
           (fabs(no_data) >= FLT_MIN && fabs(number) <= FLT_MAX && (float)number == (float)no_data);
}

static bool is_no_data_word(pz_text word, const raster_header *header) {
    return texts_equal(word, header->no_data_text) ||
           (is_minus_infinity(word) && is_minus_infinity(header->no_data_text));
}

/* A cell with no data is a wall unless the legend names it, in either spelling. */
static void read_cell(grid_reader *r, pz_grid_builder *builder, pz_text value,
                      const raster_header *header) {
    double number = 0;
    bool is_number = read_number(value, &number);
    if (is_number ? is_no_data(number, header->no_data) : is_no_data_word(value, header)) {
        double meaning = 0;
        pz_legend_cost_of_number(r->legend, header->no_data, &meaning);
        pz_legend_cost_of_text(r->legend, value, &meaning);
        pz_grid_add_meaning(builder, pz_legend_marks(r->legend), meaning);
    } else if (is_number) {
        pz_grid_add_number(builder, r->legend, number, value);
    } else {
        pz_grid_add_word(builder, r->legend, value, "");
    }
}

const pz_grid *pz_read_esri_ascii(grid_reader *r, pz_text text) {
    pz_budget *budget = r->reader.budget;
    raster_header header;
    pz_grid_builder builder;
    skip_to_header(&text);
    if (!read_header(&r->reader, &text, &header) ||
        !pz_grid_begin(&builder, budget, (size_t)header.rows, (size_t)header.cols,
                       r->reader.report)) {
        return NULL;
    }
    size_t expected = (size_t)builder.rows * (size_t)builder.cols;
    size_t count = 0;
    for (pz_text value; next_token(&text, is_white_space, &value); count++) {
        if (count < expected) {
            read_cell(r, &builder, value, &header);
        }
        if (!pz_spend(budget, steps_for(value)) ||
            (builder.col == (size_t)builder.cols && !pz_grid_end_row(&builder))) {
            return NULL;
        }
    }
    if (count != expected) {
        pz_error(&r->reader, "wrong_size", PZ_NO_CELL,
                 "The raster has %zu values, but its nrows and ncols, %d and %d, call for %zu.",
                 count, builder.rows, builder.cols, expected);
        return NULL;
    }
    return pz_grid_finish(&builder);
}
