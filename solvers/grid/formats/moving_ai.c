/* Reads the .map files of the Moving AI benchmarks (N. Sturtevant, "Benchmarks for Grid-Based
 * Pathfinding", 2012): the lines "type octile", "height N", "width N" and "map", and then a
 * character for each cell. A note may follow the rows.
 *
 * Water can be crossed but not entered from land, which a grid of costs can't say. So it is a wall,
 * and the result lists its cells for the caller to refuse a query that starts there. */
#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"
#include "grid/formats/formats.h"

enum {
    MOST_HEADER_LINES = 16,
    MOST_HEADER_BYTES = 1 << 16,
    ASCII = 128,
    MEANS_WATER = MEANS_GOAL - 1
};

typedef struct {
    grid_reader *file;
    pz_grid_builder builder;
    double meaning_of[ASCII];
    uint8_t *water; /* NULL until there is some */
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

static double meaning_of(const pz_grid_legend *legend, pz_text character) {
    char c = to_upper(character.bytes[0]);
    double usual = c == 'W' ? MEANS_WATER : NO_MEANING;
    if (is_one_of(c, ".GS@OT")) {
        usual = is_one_of(c, ".GS");
    }
    double meaning = pz_legend_default_or(legend, usual);
    pz_legend_cost_of_text(legend, character, &meaning);
    return meaning;
}

static void add_water(map_reader *m) {
    pz_grid_builder *builder = &m->builder;
    size_t cols = (size_t)builder->cols;
    if (!m->water && !builder->failed) {
        m->water = PZ_NEW_ZEROED(&builder->budget->kept, uint8_t, (size_t)builder->rows * cols);
        builder->failed = !m->water;
    }
    if (m->water && builder->col < cols) {
        m->water[builder->row * cols + builder->col] = 1;
    }
    pz_grid_add(builder, 0);
}

static void read_cell(map_reader *m, pz_text character) {
    unsigned char first = (unsigned char)character.bytes[0];
    double meaning = first < ASCII ? m->meaning_of[first] : meaning_of(m->file->legend, character);
    if (meaning >= 0) {
        pz_grid_add(&m->builder, meaning);
    } else if (meaning == MEANS_WATER) {
        add_water(m);
    } else if (meaning != NO_MEANING) {
        pz_grid_add_meaning(&m->builder, &m->file->file, meaning);
    } else {
        pz_pos cell;
        pz_reader reader = pz_grid_skip_faulty_cell(&m->builder, &cell);
        pz_character_error(&reader, cell, character,
                           "In a Moving AI map '.GS' cost 1 and '@OTW' are walls. Name other "
                           "characters in legend.");
    }
}

/* Whether a line after the declared rows is a row too: it is all terrain, or as wide as the map and
 * mostly terrain. */
static bool is_another_row(const map_reader *m, pz_text line) {
    size_t terrain = 0;
    size_t characters = 0;
    for (; line.size > 0 && pz_spend(m->builder.budget, 8); characters++) {
        pz_text character = first_character(line);
        terrain += is_one_of(character.bytes[0], ".GS@OTW") ||
                   pz_legend_cost_of_text(m->file->legend, character, &(double){0});
        line = text_after(line, character.size);
    }
    return characters == (size_t)m->builder.cols ? 2 * terrain > characters
                                                 : terrain > 0 && terrain == characters;
}

static bool check_note(const map_reader *m, pz_text note) {
    pz_reader *reader = &m->file->reader;
    for (pz_text line; pz_next_line(&note, &line) && pz_spend(reader->budget, steps_for(line));) {
        if (pz_grid_is_moving_ai(line) || is_another_row(m, trim(line))) {
            pz_error(reader, "wrong_size", PZ_NO_CELL,
                     "The map's height is %d, but after that many rows comes %s. Correct the "
                     "height, or send one map at a time.",
                     m->builder.rows, pz_quote(line).string);
            return false;
        }
    }
    return pz_spend(reader->budget, 1);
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
    for (int code = 0; code < ASCII; code++) {
        m.meaning_of[code] = meaning_of(r->legend, (pz_text){&(char){(char)code}, 1});
    }
    for (pz_text line; m.builder.row < (size_t)size.row && pz_next_line(&text, &line);) {
        pz_text row = trim(line);
        if (!pz_spend(budget, steps_for(line)) || (row.size > 0 && !read_row(&m, row))) {
            return NULL;
        }
    }
    r->file.water = m.water;
    return check_note(&m, text) ? pz_grid_finish(&m.builder) : NULL;
}
