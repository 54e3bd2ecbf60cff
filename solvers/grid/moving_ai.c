/* The .map text of the Moving AI benchmarks: "type octile", height, width, "map", and the rows. */
#include <strings.h>

#include "grid/cells.h"
#include "text/lines.h"
#include "text/reader.h"

enum { MOST_HEADER_LINES = 16, MOST_HEADER_BYTES = 1 << 16 };

bool pz_grid_is_moving_ai(pz_text text) {
    text.size = text.size < MOST_HEADER_BYTES ? text.size : MOST_HEADER_BYTES;
    pz_text line = {0};
    pz_text word = {0};
    for (int number = 0; number < MOST_HEADER_LINES && pz_next_line(&text, &line); number++) {
        if (pz_next_word(&line, &word) && is_word(word, "type")) {
            return is_word(trim(line), "octile");
        }
    }
    return false;
}

static bool read_header(pz_reader *reader, pz_text *text, pz_pos *size) {
    pz_text line;
    pz_text word = {0};
    for (int number = 0;
         number < 2 * MOST_HEADER_LINES && !is_word(word, "map") && pz_next_line(text, &line);
         number++) {
        pz_next_word(&line, &word);
        if (is_word(word, "height") || is_word(word, "width")) {
            pz_line_of_numbers(line, is_word(word, "height") ? &size->row : &size->col, 1);
        }
    }
    if (!is_word(word, "map") || size->row == 0 || size->col == 0) {
        pz_error(
            reader, "wrong_size", PZ_NO_CELL,
            "After \"type octile\" must come the lines \"height N\", \"width N\" and \"map\".");
    }
    return !reader->failed;
}

static bool read_row(pz_grid_builder *builder, pz_text row) {
    static const uint8_t COST_PLUS_ONE[256] = {
        ['.'] = 2, ['G'] = 2, ['S'] = 2, ['@'] = 1, ['O'] = 1, ['T'] = 1, ['W'] = 1};
    for (size_t i = 0; i < row.size && pz_spend(builder->budget, 2); i++) {
        uint8_t known = COST_PLUS_ONE[(unsigned char)to_upper(row.bytes[i])];
        if (known) {
            pz_grid_add_bytes(builder, &(uint8_t){(uint8_t)(known - 1)}, 1);
        } else if (starts_character(row.bytes[i])) {
            pz_grid_add_fault(builder, "unknown_character",
                              "none of '.GS', which cost 1, and '@OTW', which are walls");
        }
    }
    return pz_spend(builder->budget, 1) && pz_grid_end_row(builder);
}

const pz_grid *pz_read_moving_ai(pz_budget *budget, pz_text text, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    pz_pos size = {0, 0};
    pz_grid_builder builder;
    if (!read_header(&reader, &text, &size) ||
        !pz_grid_begin(&builder, budget, (size_t)size.row, (size_t)size.col, report)) {
        return NULL;
    }
    for (pz_text line; pz_next_line(&text, &line);) {
        if (trim(line).size > 0 ? !read_row(&builder, trim(line))
                                : !pz_spend(budget, steps_for(line))) {
            return NULL;
        }
    }
    return pz_grid_finish(&builder);
}
