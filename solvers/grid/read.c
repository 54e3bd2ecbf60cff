/* The entry to the grid readers. It tells the format of a file from its content, and passes the
 * file to that format's reader in formats/. */
#include "core/budget_internal.h"
#include "core/sized_options.h"
#include "grid/formats/formats.h"

/* Formats that people send as grids and that the library does not read, by their first bytes. */
typedef struct {
    const char *signature, *name, *remedy;
} foreign_format;

#define SAVE_AS_IMAGE "Save it as PNG or PGM."

static const foreign_format FOREIGN_FORMATS[] = {
    {"\x89PNG", "a PNG image", "The library reads PGM; the server and the command line read PNG."},
    {"\xFF\xD8\xFF", "a JPEG image", SAVE_AS_IMAGE},
    {"GIF87a", "a GIF image", SAVE_AS_IMAGE},
    {"GIF89a", "a GIF image", SAVE_AS_IMAGE},
    {"II*", "a TIFF image", "Save it as PNG, PGM or ESRI ASCII."},
    {"P1", "a PBM image", SAVE_AS_IMAGE},
    {"P3", "a PPM image", SAVE_AS_IMAGE},
    {"P4", "a PBM image", SAVE_AS_IMAGE},
    {"P6", "a PPM image", SAVE_AS_IMAGE},
    {"PK\x03\x04", "a ZIP archive, such as .xlsx or .npz", "Save the grid as CSV or .npy."},
    {"%%MatrixMarket", "in the Matrix Market format", "Save the dense matrix as CSV or .npy."},
    {"\xD0\xCF\x11\xE0", "an Office document, such as .xls", "Save the grid as CSV."},
    {"\x1F\x8B", "compressed with gzip", "Decompress it first."},
};

/* "P1" may also be the title of a table, so an image must go on with a comment or its size. */
static bool has_signature(pz_text file, const char *signature) {
    if (!skip_prefix(&file, signature)) {
        return false;
    }
    pz_text line = {0};
    if (!is_digit(signature[1])) {
        return true;
    }
    skip_prefix(&file, "\r");
    return skip_prefix(&file, "\n") && pz_next_line(&file, &line) &&
           (starts_with_word(line, "#") || pz_line_of_numbers(line, (int[2]){0}, 2));
}

static const foreign_format *foreign_format_of(pz_text file) {
    for (size_t i = 0; i < sizeof FOREIGN_FORMATS / sizeof *FOREIGN_FORMATS; i++) {
        if (has_signature(file, FOREIGN_FORMATS[i].signature)) {
            return &FOREIGN_FORMATS[i];
        }
    }
    return NULL;
}

bool pz_grid_is_binary(pz_text file) {
    return pz_is_npy(file) || pz_is_raw_pgm(file) || foreign_format_of(file) != NULL;
}

/* Only a table has a header, and to pass over the option could shift every position. */
static bool has_no_header(grid_reader *r, const char *format) {
    if (r->header != PZ_HEADER_AUTO && r->header != PZ_HEADER_NONE) {
        pz_error(&r->reader, "header", PZ_NO_CELL,
                 "The grid is %s, which has no header row or column. Leave header out.", format);
    }
    return !r->reader.failed;
}

static const pz_grid *read_text(grid_reader *r, pz_text text) {
    if (pz_grid_is_moving_ai(text)) {
        return has_no_header(r, "a Moving AI map") ? pz_read_moving_ai_map(r, text) : NULL;
    }
    if (pz_is_plain_pgm(text)) {
        return has_no_header(r, "an image") ? pz_read_pgm(r, text) : NULL;
    }
    if (pz_is_esri_ascii(text)) {
        return has_no_header(r, "an ESRI raster") ? pz_read_esri_ascii(r, text) : NULL;
    }
    if (pz_is_maze(r, text)) {
        return has_no_header(r, "a drawn maze") ? pz_read_maze(r, text) : NULL;
    }
    if (pz_is_printed_matrix(r->reader.budget, text)) {
        return pz_read_printed_matrix(r, text);
    }
    return pz_read_table(r, text);
}

static const pz_grid *read_any_format(grid_reader *r, pz_text file) {
    if (pz_is_npy(file)) {
        return has_no_header(r, "a NumPy array") ? pz_read_npy(r, file) : NULL;
    }
    if (pz_is_raw_pgm(file)) {
        return has_no_header(r, "an image") ? pz_read_pgm(r, file) : NULL;
    }
    const foreign_format *foreign = foreign_format_of(file);
    if (foreign) {
        pz_error(&r->reader, "unknown_format", PZ_NO_CELL, "The file is %s. %s", foreign->name,
                 foreign->remedy);
        return NULL;
    }
    return pz_text_tidy(r->reader.budget, &file) ? read_text(r, file) : NULL;
}

pz_grid_file pz_grid_read_file(pz_budget *budget, pz_text file, const pz_grid_file_options *options,
                               pz_report *report) {
    pz_grid_file_options own;
    bool has_valid_options = pz_copy_options(&own, sizeof own, options);
    grid_reader r = {.reader = pz_reader_open(budget, own.reading, report),
                     .header = own.header,
                     .decimal = own.decimal,
                     .threshold = own.threshold ? own.threshold : PZ_GRID_DEFAULT_THRESHOLD,
                     .file = {.start = PZ_NO_CELL, .goal = PZ_NO_CELL}};
    if (!has_valid_options) {
        pz_error(&r.reader, "bad_options", PZ_NO_CELL,
                 "The options have no size, or are from a later release of the library.");
        return r.file;
    }
    if (own.legend.count > 0) {
        r.legend = pz_grid_legend_new(budget, own.legend, report);
        if (!r.legend) {
            return r.file;
        }
    }
    const pz_grid *grid = read_any_format(&r, file);
    r.file.grid = r.reader.failed ? NULL : grid;
    return r.file;
}

const pz_grid *pz_grid_read(pz_budget *budget, pz_text text, const pz_read_options *options,
                            pz_report *report) {
    pz_grid_file_options file_options = {.size = sizeof file_options, .reading = options};
    return pz_grid_read_file(budget, text, &file_options, report).grid;
}
