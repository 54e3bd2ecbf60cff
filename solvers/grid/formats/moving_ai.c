/* Reads the .map files of the Moving AI benchmarks (N. Sturtevant, "Benchmarks for Grid-Based
 * Pathfinding", 2012): the lines "type octile", "height N", "width N" and "map", and then a
 * character for each cell. */
#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"

enum { MOST_HEADER_LINES = 16, MOST_HEADER_BYTES = 1 << 16, NOT_TERRAIN = -1 };

typedef struct {
    grid_reader *file;
    pz_grid_builder builder;
    double cost_of[128]; /* by ASCII character */
    bool water_is_named; /* in the legend */
    bool has_seen_water;
} map_reader;

bool pz_grid_is_moving_ai(pz_text text) {
    text = first_bytes(text, MOST_HEADER_BYTES);
    pz_text line = {0};
    pz_text word = {0};
    for (int number = 0; number < MOST_HEADER_LINES && pz_next_line(&text, &line); number++) {
        if (pz_next_word(&line, &word) && is_word(word, "type")) {
            return is_word(trim(line), "octile");
        }
    }
    return false;
}

/* Takes the lines up to "map" off the text. */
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

static void learn_terrain(map_reader *m) {
    const pz_grid_legend *legend = m->file->legend;
    for (int code = 0; code < 128; code++) {
        char c = (char)code;
        m->cost_of[code] = NOT_TERRAIN;
        if (is_one_of(to_upper(c), ".GS@OTW")) {
            m->cost_of[code] = is_one_of(to_upper(c), ".GS");
        }
        pz_legend_cost_of_text(legend, (pz_text){&c, 1}, &m->cost_of[code]);
    }
    m->water_is_named = pz_legend_cost_of_text(legend, pz_text_of("W"), &(double){0});
}

/* In the format, water can be crossed but not entered from land. A grid of costs can't say that. */
static void warn_of_water(map_reader *m) {
    pz_pos cell = {(int)m->builder.row, (int)m->builder.col};
    m->has_seen_water = true;
    pz_ambiguous(&m->file->reader, "water", cell,
                 "The map has water, 'W', first at [%d, %d], and it is read as wall. The Moving AI "
                 "format lets a mover that starts in water travel through it. Say which you mean "
                 "with legend: W:wall, or W:1,.:wall,G:wall,S:wall for a mover in water.",
                 cell.row, cell.col);
}

static void read_cell(map_reader *m, pz_text character) {
    unsigned char first = (unsigned char)character.bytes[0];
    double cost = first < 128 ? m->cost_of[first] : NOT_TERRAIN;
    if (to_upper(character.bytes[0]) == 'W' && !m->water_is_named && !m->has_seen_water) {
        warn_of_water(m);
    }
    if (cost != NOT_TERRAIN || pz_legend_cost_of_text(m->file->legend, character, &cost)) {
        pz_grid_add(&m->builder, cost);
        return;
    }
    pz_pos cell;
    pz_reader reader = pz_grid_skip_faulty_cell(&m->builder, &cell);
    pz_character_error(&reader, cell, character,
                       "In a Moving AI map '.GS' cost 1 and '@OTW' are walls. Name other "
                       "characters in legend.");
}

static bool read_row(map_reader *m, pz_text row) {
    while (row.size > 0) {
        pz_text character = first_character(row);
        read_cell(m, character);
        row = text_after(row, character.size);
        if (!pz_spend(m->builder.budget, 2)) {
            return false;
        }
    }
    return pz_grid_end_row(&m->builder);
}

const pz_grid *pz_read_moving_ai_map(grid_reader *r, pz_text text) {
    pz_budget *budget = r->reader.budget;
    map_reader m = {.file = r};
    pz_pos size = {0, 0};
    r->file.diagonal = PZ_DIAGONAL_BOTH_SIDES_OPEN;
    if (!read_header(&r->reader, &text, &size) ||
        !pz_grid_begin(&m.builder, budget, (size_t)size.row, (size_t)size.col, r->reader.report)) {
        return NULL;
    }
    learn_terrain(&m);
    for (pz_text line; pz_next_line(&text, &line);) {
        pz_text row = trim(line);
        if (!pz_spend(budget, steps_for(line)) || (row.size > 0 && !read_row(&m, row))) {
            return NULL;
        }
    }
    return pz_grid_finish(&m.builder);
}
