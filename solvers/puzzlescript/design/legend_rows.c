/* Writes positions in a game's own legend. */
#include "puzzlescript/design/legend_rows.h"

#include "core/budget_internal.h"
#include "puzzled/puzzlescript_design.h"

enum { LONGEST_CHARACTER = 4 };

static char *put_utf8(char *out, uint32_t character) {
    static const uint8_t first_bytes[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(first_bytes[more] | character >> 6 * more);
    while (more-- > 0) {
        *out++ = (char)(0x80 | (character >> 6 * more & 0x3F));
    }
    return out;
}

const char *pz_ps_rows_of_glyphs(pz_budget *budget, const pz_puzzlescript_level *level,
                                 const ps_glyph *const *cells) {
    size_t row_size = (size_t)level->cols * LONGEST_CHARACTER + 1;
    char *rows = PZ_NEW_ZEROED(&budget->kept, char, (size_t)level->rows *row_size + 1);
    char *out = rows;
    for (int i = 0; rows && i < level->rows * level->cols; i++) {
        uint32_t character = cells[i] ? cells[i]->character : '?';
        out = put_utf8(out, character >= 'a' && character <= 'z' ? character - 32 : character);
        if ((i + 1) % level->cols == 0) {
            *out++ = '\n';
        }
    }
    return rows;
}

/* How well a glyph shows a cell: by its topmost object, and then by how many it has. 0 if it has an
 * object that the cell lacks. */
static size_t fit_of(const ps_glyph *glyph, const pz_puzzlescript_level *level,
                     const void *position, pz_pos cell) {
    size_t top = 0;
    for (size_t i = 0; i < glyph->objects.count; i++) {
        top = glyph->objects.items[i];
        if (!pz_puzzlescript_has_object(level, position, cell, top)) {
            return 0;
        }
    }
    return top * PZ_PUZZLESCRIPT_MAX_OBJECTS + glyph->objects.count;
}

static const ps_glyph *best_glyph(const pz_puzzlescript_level *level, const void *position,
                                  pz_pos cell) {
    const ps_glyph *best = NULL;
    size_t best_fit = 0;
    for (size_t i = 0; i < level->game->glyph_count; i++) {
        size_t fit = fit_of(&level->game->glyphs[i], level, position, cell);
        if (fit > best_fit) {
            best = &level->game->glyphs[i];
            best_fit = fit;
        }
    }
    return best;
}

const char *pz_puzzlescript_write_rows(pz_budget *budget, const pz_puzzlescript_level *level,
                                       const void *position) {
    int count = level->rows * level->cols;
    const ps_glyph **cells = PZ_NEW(&budget->kept, const ps_glyph *, (size_t)count);
    int done = 0;
    for (; cells && done < count && pz_spend(budget, 2 * level->game->glyph_count); done++) {
        cells[done] = best_glyph(level, position, (pz_pos){done / level->cols, done % level->cols});
    }
    const char *rows = cells && done == count ? pz_ps_rows_of_glyphs(budget, level, cells) : NULL;
    pz_release(&budget->kept, cells);
    return rows;
}
