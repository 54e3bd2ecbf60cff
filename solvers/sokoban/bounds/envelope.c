/* Cholesky's method within an envelope. A factor's diagonal is stored as its reciprocal. */
#include "sokoban/bounds/envelope.h"

#include <math.h>

#include "core/budget_internal.h"
#include "core/direction.h"

bool pz_envelope_open(envelope *m, pz_arena *arena, int size, size_t width,
                      const int *first_column) {
    *m = (envelope){size, width, first_column, PZ_NEW(arena, size_t, (size_t)size), NULL};
    if (!m->diagonal) {
        return false;
    }
    size_t count = 0;
    for (int row = 0; row < size; row++) {
        count += (size_t)(row - first_column[row] + 1);
        m->diagonal[row] = count - 1;
    }
    m->entries = PZ_NEW_ZEROED(arena, float, count *width);
    return m->entries != NULL;
}

static inline void subtract_product(float *restrict from, const float *one, const float *other,
                                    size_t width) {
    for (size_t i = 0; i < width; i++) {
        from[i] -= one[i] * other[i];
    }
}

static inline void multiply(float *restrict entry, const float *by, size_t width) {
    for (size_t i = 0; i < width; i++) {
        entry[i] *= by[i];
    }
}

static void factor_entry(envelope *m, int row, int column) {
    float *entry = envelope_entry(m, row, column);
    for (int k = max_int(m->first_column[row], m->first_column[column]); k < column; k++) {
        subtract_product(entry, envelope_entry(m, row, k), envelope_entry(m, column, k), m->width);
    }
    if (column < row) {
        multiply(entry, envelope_entry(m, column, column), m->width);
        return;
    }
    for (size_t i = 0; i < m->width; i++) {
        entry[i] = 1 / sqrtf(entry[i]);
    }
}

bool pz_envelope_factor(envelope *m, pz_budget *budget) {
    for (int row = 0; row < m->size; row++) {
        for (int column = m->first_column[row]; column <= row; column++) {
            factor_entry(m, row, column);
            if (!pz_spend(budget, (size_t)(column - m->first_column[row] + 1) * m->width / 16)) {
                return false;
            }
        }
    }
    return true;
}

void pz_envelope_solve(const envelope *m, float *vector) {
    size_t width = m->width;
    for (int row = 0; row < m->size; row++) {
        float *own = vector + (size_t)row * width;
        for (int column = m->first_column[row]; column < row; column++) {
            subtract_product(own, envelope_entry(m, row, column), vector + (size_t)column * width,
                             width);
        }
        multiply(own, envelope_entry(m, row, row), width);
    }
    for (int row = m->size - 1; row >= 0; row--) {
        float *own = vector + (size_t)row * width;
        multiply(own, envelope_entry(m, row, row), width);
        for (int column = m->first_column[row]; column < row; column++) {
            subtract_product(vector + (size_t)column * width, envelope_entry(m, row, column), own,
                             width);
        }
    }
}
