/* The table of formats that are not a puzzle's text. The first row that fits a file names it. */
#include "puzzled/other_formats.h"

#include "text/lines.h"

enum { WINDOW = 4096 };

typedef struct {
    const char *signature; /* a '?' stands for any byte */
    size_t size;
    bool (*confirms)(pz_text file); /* optional */
    pz_other_format format;
} known_format;

static bool has_near_an_end(pz_text file, const char *part) {
    pz_text head = first_bytes(file, WINDOW);
    return text_holds_string(head, part) ||
           (file.size > WINDOW && text_holds_string(text_after(file, file.size - WINDOW), part));
}

static bool is_workbook(pz_text file) {
    return has_near_an_end(file, "xl/work") || has_near_an_end(file, "opendocument.spreadsheet");
}

static bool is_word_document(pz_text file) {
    return has_near_an_end(file, "word/document") || has_near_an_end(file, "opendocument.text");
}

static bool is_npz(pz_text file) {
    return has_near_an_end(file, ".npy");
}

static bool is_tar(pz_text file) {
    enum { MAGIC_AT = 257, BLOCK = 512 };
    return file.size >= BLOCK && memcmp(file.bytes + MAGIC_AT - 1, "\0ustar", 6) == 0;
}

/* "P1" may also be the title of a table, so an image must go on with a comment or its size. */
static bool is_netpbm(pz_text file) {
    pz_text line = {0};
    int numbers[3];
    file = first_bytes(text_after(file, strlen("P1")), WINDOW);
    if (!pz_next_line(&file, &line) || (line.size == 0 && !pz_next_line(&file, &line))) {
        return false;
    }
    return starts_with_word(line, "#") || pz_line_of_numbers(line, numbers, 2) ||
           (starts_with_word(line, " ") && pz_line_of_numbers(line, numbers, 3));
}

static bool is_before_markup(char c) {
    return is_blank(c) + (c == '\n') + (c == '\r');
}

static bool opens_with(pz_text file, const char *start) {
    file = first_bytes(file, WINDOW);
    skip_prefix(&file, "\xEF\xBB\xBF");
    file = text_after(file, span_at_start(file, is_before_markup));
    return file.size > 0 && file.bytes[0] == start[0] && starts_with_word(file, start);
}

static bool is_tiled(pz_text file) {
    if (opens_with(file, "{")) {
        return has_near_an_end(file, "\"tilewidth\"") && has_near_an_end(file, "\"layers\"");
    }
    return opens_with(file, "<") && has_near_an_end(file, "<map") &&
           (has_near_an_end(file, "tilewidth=") || has_near_an_end(file, "<layer"));
}

static bool is_svg(pz_text file) {
    return opens_with(file, "<") && has_near_an_end(file, "<svg");
}

static bool is_html(pz_text file) {
    return opens_with(file, "<!DOCTYPE html") || opens_with(file, "<html");
}

static bool is_xml(pz_text file) {
    return opens_with(file, "<?xml");
}

#define STARTS(bytes) bytes, sizeof(bytes) - 1
#define ARCHIVE(name)                                                                              \
    { PZ_FORMAT_ARCHIVE, name, "Unpack it, and send the puzzle's own file." }
#define DOCUMENT(name)                                                                             \
    { PZ_FORMAT_DOCUMENT, name, "Save the puzzle as plain text, or as CSV." }
#define IMAGE(name)                                                                                \
    { PZ_FORMAT_RASTER, name, "Save it as PNG or PGM." }
#define PLAIN_IMAGE(name)                                                                          \
    { PZ_FORMAT_TEXT, name, "Save it as PNG or PGM." }
#define ARRAY(name)                                                                                \
    { PZ_FORMAT_RASTER, name, "Save one array from it as CSV or .npy." }
#define TIFF                                                                                       \
    { PZ_FORMAT_RASTER, "a TIFF image", "Save it as PNG, PGM or ESRI ASCII." }

static const known_format FORMATS[] = {
    {STARTS("PK\3\4"),
     is_workbook,
     {PZ_FORMAT_ARCHIVE, "a spreadsheet, such as .xlsx or .ods", "Save the sheet as CSV."}},
    {STARTS("PK\3\4"),
     is_word_document,
     {PZ_FORMAT_ARCHIVE, "a document, such as .docx or .odt", "Save it as plain text."}},
    {STARTS("PK\3\4"),
     is_npz,
     {PZ_FORMAT_ARCHIVE, "a zip archive of NumPy arrays, .npz", "Save one array as .npy."}},
    {STARTS("PK\3\4"),
     NULL,
     {PZ_FORMAT_ARCHIVE, "a zip archive, as .xlsx files are",
      "Save a sheet as CSV; or unpack the archive, and send the puzzle's own file."}},
    {STARTS("\x1F\x8B"), NULL, ARCHIVE("compressed with gzip, perhaps more than once")},
    {STARTS("BZh?1AY"), NULL, ARCHIVE("compressed with bzip2")},
    {STARTS("BZh?\x17rE"), NULL, ARCHIVE("compressed with bzip2")},
    {STARTS("\3757zXZ"), NULL, ARCHIVE("compressed with xz")},
    {STARTS("\x28\xB5\x2F\xFD"), NULL, ARCHIVE("compressed with zstd")},
    {STARTS("\x04\x22\x4D\x18"), NULL, ARCHIVE("compressed with LZ4")},
    {STARTS("7z\xBC\xAF\x27\x1C"), NULL, ARCHIVE("a 7z archive")},
    {STARTS("Rar!\x1A\x07"), NULL, ARCHIVE("a RAR archive")},
    {STARTS(""), is_tar, ARCHIVE("a tar archive")},

    {STARTS("\xD0\xCF\x11\xE0"), NULL, DOCUMENT("an Office document, such as .xls")},
    {STARTS("%PDF-"), NULL, DOCUMENT("a PDF document")},
    {STARTS("{\\rtf"), NULL, DOCUMENT("rich text, RTF")},
    {STARTS("PAR1\x15"), NULL, DOCUMENT("a Parquet table")},
    {STARTS("SQLite format 3\0"), NULL, DOCUMENT("an SQLite database")},
    {STARTS(""),
     is_tiled,
     {PZ_FORMAT_DOCUMENT, "a Tiled map, whose numbers are ids of tiles and not costs",
      "The server and the command line read it as a grid, with legend or cost_property."}},

    {STARTS("\x89PNG"),
     NULL,
     {PZ_FORMAT_RASTER, "a PNG image",
      "Send it as the whole body; the library itself takes it through pz_grid_read_image."}},
    {STARTS("\x93NUMPY"), NULL, ARRAY("a NumPy array")},
    {STARTS("\xFF\xD8\xFF"), NULL, IMAGE("a JPEG image")},
    {STARTS("GIF87a"), NULL, IMAGE("a GIF image")},
    {STARTS("GIF89a"), NULL, IMAGE("a GIF image")},
    {STARTS("BM????\0\0\0\0"), NULL, IMAGE("a BMP image")},
    {STARTS("RIFF????WEBP"), NULL, IMAGE("a WebP image")},
    {STARTS("\0???ftypavif"), NULL, IMAGE("an AVIF image")},
    {STARTS("\0???ftyphei"), NULL, IMAGE("a HEIC image")},
    {STARTS("8BPS\0"), NULL, IMAGE("a Photoshop image")},
    {STARTS(""), is_svg, IMAGE("an SVG drawing")},
    {STARTS("II*\0"), NULL, TIFF},
    {STARTS("II+\0"), NULL, TIFF},
    {STARTS("MM\0*"), NULL, TIFF},
    {STARTS("\x89HDF"), NULL, ARRAY("in HDF5 or NetCDF")},
    {STARTS("CDF\1"), NULL, ARRAY("in NetCDF")},
    {STARTS("CDF\2"), NULL, ARRAY("in NetCDF")},
    {STARTS("MATLAB ?.? MAT-file"), NULL, ARRAY("a MATLAB .mat file")},
    {STARTS("\x80?\x95"), NULL, ARRAY("a Python pickle")},
    {STARTS("%%MatrixMarket"), NULL, ARRAY("in the Matrix Market format")},

    {STARTS("P1"), is_netpbm, PLAIN_IMAGE("a PBM image")},
    {STARTS("P4"), is_netpbm, PLAIN_IMAGE("a PBM image")},
    {STARTS("P3"), is_netpbm, PLAIN_IMAGE("a PPM image")},
    {STARTS("P6"), is_netpbm, PLAIN_IMAGE("a PPM image")},
    {STARTS(""), is_html, {PZ_FORMAT_TEXT, "an HTML page", "Save the grid as CSV."}},
    {STARTS(""), is_xml, {PZ_FORMAT_TEXT, "XML", "Save the grid as CSV."}},
};

static bool fits(const known_format *known, pz_text file) {
    if (file.size < known->size) {
        return false;
    }
    for (size_t i = 0; i < known->size; i++) {
        if (known->signature[i] != '?' && known->signature[i] != file.bytes[i]) {
            return false;
        }
    }
    return !known->confirms || known->confirms(file);
}

const pz_other_format *pz_other_format_of(pz_text file) {
    for (size_t i = 0; file.size > 0 && i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (fits(&FORMATS[i], file)) {
            return &FORMATS[i].format;
        }
    }
    return NULL;
}
