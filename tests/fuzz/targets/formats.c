/* Files of every format under every reading option. The input's first byte chooses the options, the
 * rest of its first line is a legend, and the file follows. */
#include <zlib.h>

#include "fuzz/fuzz.h"
#include "puzzles/grid/png_image.h"

enum { MOST_BOARDS_READ = 4 };

/* A fuzzer can't guess a checksum, so each chunk of a PNG is given its right one. */
static pz_text with_right_checksums(pz_budget *budget, pz_text file) {
    uint8_t *bytes = memcpy(pz_budget_resize(budget, NULL, file.size), file.bytes, file.size);
    for (size_t at = 8; at + 12 <= file.size;) {
        size_t size = 0;
        for (size_t i = 0; i < 4; i++) {
            size = size << 8 | bytes[at + i];
        }
        if (size > file.size - at - 12) {
            break;
        }
        uLong checksum = crc32(0, bytes + at + 4, (uInt)size + 4);
        for (size_t i = 0; i < 4; i++) {
            bytes[at + 8 + size + i] = (uint8_t)(checksum >> (24 - 8 * i));
        }
        at += 12 + size;
    }
    return (pz_text){(const char *)bytes, file.size};
}

static bool is_inside(const pz_grid *grid, pz_pos cell) {
    return cell.row >= 0 && cell.row < grid->rows && cell.col >= 0 && cell.col < grid->cols;
}

static const pz_grid *read_grid_file(pz_budget *budget, pz_text bytes,
                                     const pz_grid_file_options *options, pz_report *report) {
    pz_grid_file file = {0};
    pz_grid_image image;
    if (!is_png(bytes)) {
        file = pz_grid_read_file(budget, bytes, options, report);
    } else if (decode_png(budget, bytes, AS_PEOPLE_SEE, 0, &image, report)) {
        file = pz_grid_read_image(budget, &image, options, report);
    }
    expect_fair_report(file.grid != NULL, report);
    for (int i = 0; file.grid && i < file.grid->rows * file.grid->cols; i++) {
        double cost = pz_grid_cost(file.grid, (size_t)i);
        EXPECT(cost >= 0 && cost <= PZ_GRID_MAX_COST);
    }
    EXPECT(!file.grid || file.start_count == 0 || is_inside(file.grid, file.start));
    EXPECT(!file.grid || file.goal_count == 0 || is_inside(file.grid, file.goal));
    return file.grid;
}

/* Strict reading gives the same grid or none, and none if there was a warning. */
static void check_as_grid(pz_budget *budget, pz_text file, pz_legend legend, unsigned choice) {
    pz_read_options reading = {.rows_only = choice / 15 % 2};
    pz_grid_file_options options = {.reading = &reading,
                                    .legend = legend,
                                    .header = (pz_header)(choice % 5),
                                    .decimal = (pz_decimal)(choice / 5 % 3),
                                    .threshold = choice};
    file = is_png(file) ? with_right_checksums(budget, file) : file;
    pz_report report = {0};
    const pz_grid *grid = read_grid_file(budget, file, &options, &report);
    reading.strict = true;
    const pz_grid *strict = read_grid_file(budget, file, &options, &(pz_report){0});
    EXPECT(!strict || (same_grid(strict, grid) && report.warnings.count == 0));
}

static void check_as_pack(pz_budget *budget, pz_text text) {
    pz_sokoban_pack pack;
    EXPECT(pz_sokoban_find_pack(budget, text, &pack));
    const char *end = pack.preamble.bytes + pack.preamble.size;
    for (size_t i = 0; i < pack.collection.count; i++) {
        const pz_board_text *board = &pack.collection.boards[i];
        pz_text own = pack.entries[i].text;
        EXPECT(own.bytes == end && own.bytes <= board->rows.bytes);
        end = own.bytes + own.size;
        EXPECT(board->rows.bytes + board->rows.size <= end);
        if (i < MOST_BOARDS_READ) {
            pz_report report = {0};
            const pz_draft *draft =
                pz_sokoban_draft(budget, board, PZ_NOTATION_DETECT, NULL, &report);
            EXPECT(draft || report.errors.count > 0);
            EXPECT(!draft || report.errors.count > 0 ||
                   !memchr(draft->faulty, true, (size_t)draft->rows * (size_t)draft->cols));
        }
    }
}

static void check_as_boards(pz_budget *budget, pz_text file, pz_legend legend, unsigned choice) {
    pz_read_options options = {.rows_only = choice / 15 % 2};
    pz_report report = {0};
    pz_text text = file;
    bool is_applied = pz_sokoban_apply_legend(budget, &text, legend, (pz_notation)(choice % 4),
                                              &options, &report);
    expect_fair_report(is_applied, &report);
    if (is_applied) {
        EXPECT(is_valid_utf8(text));
        check_as_pack(budget, text);
    }
    report = (pz_report){0};
    bool is_read = pz_pacman_apply_legend(budget, &file, legend, &options, &report) &&
                   pz_pacman_read(budget, file, &options, &report);
    expect_fair_report(is_read, &report);
}

void check_formats(pz_budget *budget, pz_text input) {
    const char *line_end = input.size > 1 ? memchr(input.bytes + 1, '\n', input.size - 1) : NULL;
    if (!line_end) {
        return;
    }
    unsigned choice = (unsigned char)input.bytes[0];
    pz_text legend_text = {input.bytes + 1, (size_t)(line_end - input.bytes) - 1};
    pz_text file = {line_end + 1, input.size - legend_text.size - 2};
    pz_report report = {0};
    pz_legend legend = {0};
    expect_fair_report(pz_legend_read(budget, legend_text, &legend, &report), &report);
    check_as_grid(budget, file, legend, choice);
    check_as_boards(budget, file, legend, choice);
}
