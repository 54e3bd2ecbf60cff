/* Turns the rows of a level into its first position. */
#include <stdlib.h>

#include "core/budget_internal.h"
#include "puzzlescript/characters.h"
#include "puzzlescript/engine/turn.h"
#include "text/lines.h"
#include "text/reader.h"

static uint64_t *word_of(const pz_puzzlescript_level *level, uint64_t *position, size_t object,
                         size_t cell) {
    return position + PS_FIRST_PLANE_WORD + object * ps_plane_words(level) + cell / 64;
}

static size_t place_of(const pz_puzzlescript_level *level, pz_pos cell) {
    return (size_t)cell.col * (size_t)level->rows + (size_t)cell.row;
}

bool pz_puzzlescript_has_object(const pz_puzzlescript_level *level, const void *position,
                                pz_pos cell, size_t object) {
    const uint64_t *planes = (const uint64_t *)position + PS_FIRST_PLANE_WORD;
    size_t place = place_of(level, cell);
    return planes[object * ps_plane_words(level) + place / 64] >> place % 64 & 1;
}

static int in_ascending_order(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

size_t pz_puzzlescript_changed_cells(const pz_puzzlescript_level *level, const void *before,
                                     const void *after, int *cells) {
    const uint64_t *old_planes = (const uint64_t *)before + PS_FIRST_PLANE_WORD;
    const uint64_t *new_planes = (const uint64_t *)after + PS_FIRST_PLANE_WORD;
    size_t words = ps_plane_words(level);
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        uint64_t changed = 0;
        for (size_t at = word; at < level->game->summary.object_count * words; at += words) {
            changed |= old_planes[at] ^ new_planes[at];
        }
        for (; changed; changed &= changed - 1) {
            int place = (int)word * 64 + __builtin_ctzll(changed);
            cells[count++] = place % level->rows * level->cols + place / level->rows;
        }
    }
    qsort(cells, count, sizeof *cells, in_ascending_order);
    return count;
}

bool pz_puzzlescript_is_player(const pz_puzzlescript *game, size_t object) {
    for (size_t i = 0; i < game->player.objects.count; i++) {
        if (game->player.objects.items[i] == object) {
            return true;
        }
    }
    return false;
}

/* The first row gives the width. */
static bool measure(pz_reader *reader, pz_puzzlescript_level *level) {
    size_t rows = 0;
    size_t cols = 0;
    pz_text rest = level->text;
    for (pz_text row; rows * cols <= PZ_PUZZLESCRIPT_MAX_CELLS && pz_next_line(&rest, &row);) {
        cols = rows++ == 0 ? pz_count_characters(row) : cols;
    }
    if (rows * cols > PZ_PUZZLESCRIPT_MAX_CELLS) {
        pz_limit_error(reader, "The level has too many cells; the limit is %d.",
                       PZ_PUZZLESCRIPT_MAX_CELLS);
        return false;
    }
    level->rows = (int)rows;
    level->cols = (int)cols;
    size_t copies = level->game->keeps_checkpoint ? 2 : 1;
    size_t words = copies * level->game->summary.object_count * ps_plane_words(level);
    level->position_size = (PS_FIRST_PLANE_WORD + words) * sizeof(uint64_t);
    return true;
}

/* As in the reference engine, a long row is cut, and a short one repeats its last character. */
static void draw_row(pz_reader *reader, const pz_puzzlescript_level *level, uint64_t *position,
                     int row, pz_text text) {
    for (int col = 0; col < level->cols; col++) {
        pz_text character = first_character(text);
        text = character.size < text.size ? text_after(text, character.size) : text;
        const ps_glyph *glyph = pz_ps_find_glyph(level->game, character);
        if (!glyph) {
            pz_character_error(reader, (pz_pos){row, col}, character,
                               "A level takes the characters that the game's legend defines "
                               "without \"or\".");
            continue;
        }
        size_t place = place_of(level, (pz_pos){row, col});
        for (size_t i = 0; i < glyph->objects.count; i++) {
            *word_of(level, position, glyph->objects.items[i], place) |= UINT64_C(1) << place % 64;
        }
        pz_count_steps(reader->budget, 4 + glyph->objects.count);
    }
}

/* The object of the background layer that comes first in column order, or else the game's. */
static size_t background_of(const pz_puzzlescript_level *level, uint64_t *position,
                            ps_facts layer) {
    size_t background = (size_t)level->game->background;
    uint64_t first = 0;
    for (size_t word = 0; word < ps_plane_words(level) && !first; word++) {
        for (size_t i = 0; i < layer.count; i++) {
            uint64_t cells = *word_of(level, position, layer.items[i], word * 64);
            uint64_t lowest = cells & -cells;
            if (lowest && (!first || lowest < first)) {
                first = lowest;
                background = layer.items[i];
            }
        }
    }
    return background;
}

static void fill_background(const pz_puzzlescript_level *level, uint64_t *position) {
    const pz_puzzlescript *game = level->game;
    ps_facts layer = game->layers[game->summary.objects[game->background].layer];
    size_t background = background_of(level, position, layer);
    size_t cells = (size_t)level->rows * (size_t)level->cols;
    for (size_t first = 0; first < cells; first += 64) {
        uint64_t bare = cells - first >= 64 ? UINT64_MAX : (UINT64_C(1) << (cells - first)) - 1;
        for (size_t i = 0; i < layer.count; i++) {
            bare &= ~*word_of(level, position, layer.items[i], first);
        }
        *word_of(level, position, background, first) |= bare;
    }
}

static bool draw(pz_reader *reader, pz_puzzlescript_level *level) {
    size_t words = level->position_size / sizeof(uint64_t);
    uint64_t *position = PZ_NEW_ZEROED(&reader->budget->kept, uint64_t, words);
    if (!position) {
        return false;
    }
    pz_text rest = level->text;
    pz_text text;
    for (int row = 0; pz_next_line(&rest, &text); row++) {
        draw_row(reader, level, position, row, text);
        if (!pz_spend(reader->budget, 1)) {
            return false;
        }
    }
    fill_background(level, position);
    if (level->game->keeps_checkpoint) {
        size_t half = (words - PS_FIRST_PLANE_WORD) / 2;
        memcpy(position + PS_FIRST_PLANE_WORD + half, position + PS_FIRST_PLANE_WORD,
               half * sizeof *position);
    }
    level->drawn = level->start = position;
    return !reader->failed;
}

static bool play_opening(pz_reader *reader, pz_puzzlescript_level *level) {
    if (!level->game->runs_rules_on_level_start || level->game->summary.chance_line) {
        return true;
    }
    char *start = PZ_NEW(&reader->budget->kept, char, level->position_size);
    if (!start) {
        return false;
    }
    level->start = memcpy(start, level->drawn, level->position_size);
    ps_outcome outcome = pz_ps_press(reader->budget, level, start, PS_OPENING, NULL);
    if (outcome == PS_ENDLESS) {
        pz_error(reader, "endless_turn", PZ_NO_CELL,
                 "The level never waits for a key: under run_rules_on_level_start, its \"again\" "
                 "turns repeat, or number over %d.",
                 PZ_PUZZLESCRIPT_MAX_AGAIN);
    }
    return outcome == PS_PLAYED;
}

static bool set_up(pz_reader *reader, pz_puzzlescript_level *level) {
    return measure(reader, level) && draw(reader, level) && play_opening(reader, level);
}

bool pz_puzzlescript_pick_level(pz_budget *budget, const pz_puzzlescript *game, size_t index,
                                pz_puzzlescript_level *level, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    size_t count = game->summary.level_count;
    if (count == 0) {
        pz_error(&reader, "no_such_index", PZ_NO_CELL, "The game has no level.");
    } else if (index > count) {
        pz_error(&reader, "no_such_index", PZ_NO_CELL,
                 "The index is %zu, but the game has only %zu.", index, count);
    } else if (index == 0 && count > 1) {
        pz_error(&reader, "many_puzzles", PZ_NO_CELL,
                 "The game has %zu levels. Pick one with index, from 1, or solve them all with "
                 "batch.",
                 count);
    } else {
        const pz_puzzlescript_level_heading *heading = &game->summary.levels[index ? index - 1 : 0];
        *level = (pz_puzzlescript_level){
            .game = game, .line = heading->line, .title = heading->title, .text = heading->text};
        return set_up(&reader, level);
    }
    return false;
}

/* Copies the rows without the blanks round them. They must be equally long, and in one block. */
static bool copy_rows(pz_reader *reader, pz_text rest, pz_text *rows) {
    char *copy = PZ_NEW(&reader->budget->kept, char, rest.size + 2);
    if (!copy) {
        return false;
    }
    char *end = copy;
    size_t width = 0;
    int count = 0;
    bool has_ended = false;
    for (pz_text row; pz_next_line(&rest, &row) && !reader->failed;) {
        row = trim(row);
        size_t length = pz_count_characters(row);
        width = count == 0 ? length : width;
        if (length == 0) {
            has_ended = count > 0;
        } else if (has_ended) {
            pz_error(reader, "many_puzzles", (pz_pos){count, 0},
                     "The level has a blank line among its rows. Send one level.");
        } else if (length != width) {
            pz_error(reader, "ragged_rows", (pz_pos){count, 0},
                     "The row %s has %zu cells, but the first has %zu.", pz_quote(row).string,
                     length, width);
        } else {
            end = stpcpy(mempcpy(end, row.bytes, row.size), "\n");
            count++;
        }
    }
    if (count == 0) {
        pz_error(reader, "empty_board", PZ_NO_CELL, "The level has no rows.");
    }
    *rows = text_between(copy, end);
    return !reader->failed;
}

bool pz_puzzlescript_read_level(pz_budget *budget, const pz_puzzlescript *game, pz_text rows,
                                pz_puzzlescript_level *level, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    if (rows.size > PZ_PUZZLESCRIPT_MAX_BYTES) {
        pz_limit_error(&reader, "The level has too many bytes; the limit is %d.",
                       PZ_PUZZLESCRIPT_MAX_BYTES);
        return false;
    }
    *level = (pz_puzzlescript_level){.game = game};
    return pz_text_decode(budget, &rows) && copy_rows(&reader, rows, &level->text) &&
           set_up(&reader, level);
}
