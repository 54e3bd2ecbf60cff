/* Finds a board's canonical form: a heading with its size and its marked cells, and then its
 * values. The headings nearly always decide between two symmetries, so a large board is read only
 * once. */
#include "play/canonical_board.h"

#include <stdlib.h>
#include <string.h>

#include "core/budget_internal.h"

/* A value is one byte if it is a whole number below this. If not, it is this byte and a double. */
enum { LONG_VALUE = 255 };

typedef struct {
    int *items;
    size_t count;
} heading;

static int compare_ints(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static void add_places(heading *h, pz_cells cells, pz_pos size, unsigned symmetry) {
    for (size_t i = 0; i < cells.count; i++) {
        h->items[h->count++] = place_under(symmetry, size, cells.items[i]);
    }
}

static bool write_heading(pz_arena *arena, const pz_symmetric_board *board, unsigned symmetry,
                          heading *h) {
    size_t ordered = board->ordered[0].count + board->ordered[1].count;
    pz_pos size = transposed_if(symmetry, board->size);
    const int start[] = {size.row, size.col, board->variant, (int)ordered,
                         (int)board->unordered.count};
    h->items =
        pz_resize(arena, h->items, sizeof start / sizeof *start + ordered + board->unordered.count,
                  sizeof(int));
    if (!h->items) {
        return false;
    }
    memcpy(h->items, start, sizeof start);
    h->count = sizeof start / sizeof *start;
    add_places(h, board->ordered[0], board->size, symmetry);
    add_places(h, board->ordered[1], board->size, symmetry);
    int *set = h->items + h->count;
    add_places(h, board->unordered, board->size, symmetry);
    qsort(set, board->unordered.count, sizeof *set, compare_ints);
    return pz_spend(arena->budget, 16 * h->count);
}

static double value_shown(const pz_symmetric_board *board, unsigned symmetry, pz_pos at) {
    pz_pos cell = flipped(symmetry, board->size, transposed_if(symmetry, at));
    return board->value_at(board->context, cell, symmetry);
}

/* The two symmetries show boards of one size. */
static bool has_lower_values(pz_budget *budget, const pz_symmetric_board *board, unsigned symmetry,
                             unsigned other) {
    pz_pos size = transposed_if(symmetry, board->size);
    for (pz_pos at = {0, 0}; at.row < size.row; at.row++) {
        for (at.col = 0; at.col < size.col && pz_spend(budget, 2); at.col++) {
            double difference = value_shown(board, symmetry, at) - value_shown(board, other, at);
            if (difference != 0) {
                return difference < 0;
            }
        }
    }
    return false;
}

static pz_text write_form(pz_budget *budget, const pz_symmetric_board *board, unsigned symmetry,
                          const heading *h) {
    pz_pos size = transposed_if(symmetry, board->size);
    PZ_ARRAY(uint8_t) form = {0};
    form.capacity = h->count * sizeof(int) + (size_t)size.row * (size_t)size.col + 16;
    form.items = PZ_NEW(&budget->kept, uint8_t, form.capacity);
    if (!form.items) {
        return (pz_text){0};
    }
    form.count = h->count * sizeof(int);
    memcpy(form.items, h->items, form.count);
    for (pz_pos at = {0, 0}; at.row < size.row; at.row++) {
        for (at.col = 0; at.col < size.col; at.col++) {
            double value = value_shown(board, symmetry, at);
            if (!PZ_RESERVE(&budget->kept, &form, 1 + sizeof value) || !pz_spend(budget, 1)) {
                return (pz_text){0};
            }
            bool is_short = value >= 0 && value < LONG_VALUE && value == (uint8_t)value;
            form.items[form.count++] = (uint8_t)(is_short ? value : LONG_VALUE);
            if (!is_short) {
                memcpy(form.items + form.count, &value, sizeof value);
                form.count += sizeof value;
            }
        }
    }
    return (pz_text){(const char *)form.items, form.count};
}

pz_text pz_canonical_board(pz_budget *budget, const pz_symmetric_board *board) {
    pz_arena scratch = pz_arena_open(budget);
    heading least = {0};
    heading other = {0};
    unsigned first = 0;
    bool went_well = write_heading(&scratch, board, first, &least);
    for (unsigned symmetry = 1; went_well && symmetry < SYMMETRIES; symmetry++) {
        went_well = write_heading(&scratch, board, symmetry, &other);
        int order = went_well ? memcmp(other.items, least.items, least.count * sizeof(int)) : 1;
        if (order < 0 || (order == 0 && has_lower_values(budget, board, symmetry, first))) {
            memcpy(least.items, other.items, least.count * sizeof(int));
            first = symmetry;
        }
    }
    pz_text form = went_well ? write_form(budget, board, first, &least) : (pz_text){0};
    pz_arena_close(&scratch);
    return form;
}
