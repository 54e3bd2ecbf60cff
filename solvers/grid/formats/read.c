/* The entry to the grid readers. It tells the format of a file from its content, and passes the
 * file to that format's reader in formats/. */
#include "core/budget_internal.h"
#include "grid/formats/image.h"
#include "puzzled/other_formats.h"

bool pz_grid_is_binary(pz_text file) {
    return pz_is_raw_pgm(file) || pz_other_format_of(file) != NULL;
}

static bool refuse_other_format(grid_reader *r, pz_text file) {
    const pz_other_format *format = pz_other_format_of(file);
    if (format) {
        pz_error(&r->reader, "unknown_format", PZ_NO_CELL, "The file is %s. %s", format->name,
                 format->remedy);
    }
    return format != NULL;
}

/* Only a table has a header, and to pass over the option could shift every position. */
static bool has_no_header(grid_reader *r, const char *format) {
    if (r->header != PZ_HEADER_AUTO && r->header != PZ_HEADER_NONE) {
        pz_error(&r->reader, "header", PZ_NO_CELL,
                 "The grid is %s, which has no header row or column. Leave header out.", format);
    }
    return !r->reader.failed;
}

/* To pass over this one would turn greys into costs. */
static bool has_no_threshold(grid_reader *r) {
    if (r->threshold != 0) {
        pz_error(
            &r->reader, "threshold", PZ_NO_CELL,
            "The grid is no image, so its numbers are costs. Leave threshold out, and name any "
            "walls in legend.");
    }
    return !r->reader.failed;
}

/* Only tables, mazes and printed matrices come several to a text. */
static bool find_grids(const grid_reader *r, pz_text text, pz_collection *found) {
    if (r->reader.options.rows_only || pz_grid_is_moving_ai(text) ||
        pz_is_plain_pgm(r->reader.budget, text) || pz_is_esri_ascii(r, text)) {
        return true;
    }
    if (pz_is_maze(r, text)) {
        return pz_find_mazes(r, text, found);
    }
    if (pz_holds_printed_matrices(r, text)) {
        row_format matrices = pz_printed_matrix_format(r);
        return pz_find_boards(r->reader.budget, text, &matrices, found);
    }
    row_format table = pz_table_format(r);
    return pz_is_printed_matrix(r->reader.budget, text) || /* a single column, such as "[1]\n[2]" */
           pz_find_boards(r->reader.budget, text, &table, found);
}

static const pz_grid *read_board(grid_reader *r, const pz_board_text *board) {
    pz_text text = board->rows;
    pz_check_stray_text(&r->reader, board);
    if (pz_grid_is_moving_ai(text)) {
        return has_no_header(r, "a Moving AI map") ? pz_read_moving_ai_map(r, text) : NULL;
    }
    if (pz_is_plain_pgm(r->reader.budget, text)) {
        return has_no_header(r, "an image") ? pz_read_pgm(r, text) : NULL;
    }
    if (!has_no_threshold(r)) {
        return NULL;
    }
    if (pz_is_esri_ascii(r, text)) {
        return has_no_header(r, "an ESRI raster") ? pz_read_esri_ascii(r, text) : NULL;
    }
    if (pz_is_maze(r, text)) {
        return has_no_header(r, "a drawn maze") ? pz_read_maze(r, board) : NULL;
    }
    if (pz_is_printed_matrix(r->reader.budget, text)) {
        return pz_read_printed_matrix(r, text);
    }
    pz_check_doubtful_lines(&r->reader, board);
    return r->reader.failed ? NULL : pz_read_table(r, board);
}

/* A format that the library does not read may show only once it is decoded. */
static bool tidy_text(grid_reader *r, pz_text *file) {
    return !refuse_other_format(r, *file) && pz_text_tidy(r->reader.budget, file) &&
           !refuse_other_format(r, *file);
}

static const pz_grid *read_any_format(grid_reader *r, pz_text file) {
    if (pz_is_npy(file)) {
        return has_no_header(r, "a NumPy array") && has_no_threshold(r) ? pz_read_npy(r, file)
                                                                        : NULL;
    }
    if (pz_is_raw_pgm(file)) {
        return has_no_header(r, "an image") ? pz_read_pgm(r, file) : NULL;
    }
    pz_collection found = {0};
    pz_board_text board;
    bool is_picked = tidy_text(r, &file) && find_grids(r, file, &found) &&
                     pz_pick_board(&r->reader, file, found, &board);
    return is_picked ? read_board(r, &board) : NULL;
}

static bool open_reader(grid_reader *r, pz_budget *budget, const pz_grid_file_options *options,
                        pz_report *report) {
    const pz_grid_file_options own = options ? *options : (pz_grid_file_options){0};
    *r = (grid_reader){.reader = pz_reader_open(budget, own.reading, report),
                       .header = own.header,
                       .decimal = own.decimal,
                       .threshold = own.threshold,
                       .grey_costs = own.grey_costs,
                       .file = {.start = PZ_NO_CELL, .goal = PZ_NO_CELL}};
    r->legend = own.legend.count > 0 ? pz_grid_legend_new(budget, own.legend, report) : NULL;
    return r->legend || own.legend.count == 0;
}

static pz_grid_file close_reader(grid_reader *r, const pz_grid *grid) {
    pz_grid_take_marks(r->legend, &r->file);
    r->file.grid = r->reader.failed ? NULL : grid;
    return r->file;
}

pz_grid_file pz_grid_read_file(pz_budget *budget, pz_text file, const pz_grid_file_options *options,
                               pz_report *report) {
    grid_reader r;
    bool is_open = open_reader(&r, budget, options, report);
    return close_reader(&r, is_open ? read_any_format(&r, file) : NULL);
}

bool pz_grid_find(pz_budget *budget, pz_text text, const pz_grid_file_options *options,
                  pz_collection *collection, pz_report *report) {
    grid_reader r;
    *collection = (pz_collection){0};
    return open_reader(&r, budget, options, report) &&
           (pz_grid_is_binary(text) || (tidy_text(&r, &text) && find_grids(&r, text, collection)));
}

pz_grid_file pz_grid_read_board(pz_budget *budget, const pz_board_text *board,
                                const pz_grid_file_options *options, pz_report *report) {
    grid_reader r;
    bool is_open = open_reader(&r, budget, options, report);
    return close_reader(&r, is_open ? read_board(&r, board) : NULL);
}

pz_grid_file pz_grid_read_image(pz_budget *budget, const pz_grid_image *image,
                                const pz_grid_file_options *options, pz_report *report) {
    grid_reader r;
    pz_grid_builder builder;
    if (!open_reader(&r, budget, options, report) || !has_no_header(&r, "an image") ||
        !pz_grid_begin(&builder, budget, image->rows, image->cols, report)) {
        return r.file;
    }
    if (!image->pixels || image->largest == 0 || image->largest > UINT16_MAX) {
        pz_error(&r.reader, "bad_options", PZ_NO_CELL,
                 "The image needs its pixels, and a largest value from 1 to 65535.");
        return r.file;
    }
    return close_reader(&r, pz_read_pixels(&r, image, &builder));
}

const pz_grid *pz_grid_read(pz_budget *budget, pz_text text, const pz_read_options *options,
                            pz_report *report) {
    pz_grid_file_options file_options = {.reading = options};
    pz_grid_file file = pz_grid_read_file(budget, text, &file_options, report);
    if (file.grid && file.water) {
        pz_faults_add(budget, &report->errors, "water", PZ_NO_CELL,
                      "The map has water, 'W', which is a wall from land but open to a mover that "
                      "starts in it. Read it with pz_grid_read_file, and name W in the legend.");
        return NULL;
    }
    return file.grid;
}
