/* Solves many systems of linear equations at once, by Cholesky's method. Their matrices are
 * symmetric and positive definite, and share one *envelope*: the first column of each row that may
 * be other than zero. Factoring fills in nothing outside it.
 *
 * Each entry of the matrix or of a vector is `width` floats, one for each system. */
#ifndef PZ_SOKOBAN_ENVELOPE_H
#define PZ_SOKOBAN_ENVELOPE_H

#include "core/arena.h"

typedef struct {
    int size;
    size_t width;
    const int *first_column; /* by row */
    size_t *diagonal;        /* by row: the number of its last entry */
    float *entries;
} envelope;

/* Makes matrices of zeros. `first_column` must outlive them. False if there is no memory. */
bool pz_envelope_open(envelope *m, pz_arena *arena, int size, size_t width,
                      const int *first_column);

/* An entry within the envelope, on or below the diagonal. */
static inline float *envelope_entry(const envelope *m, int row, int column) {
    return m->entries + (m->diagonal[row] - (size_t)(row - column)) * m->width;
}

/* The floats that are stored. Solving reads each twice. */
static inline size_t envelope_floats(const envelope *m) {
    return (m->diagonal[m->size - 1] + 1) * m->width;
}

/* Replaces the matrices with their factors. False if the budget stops the work. */
bool pz_envelope_factor(envelope *m, pz_budget *budget);

/* Replaces the right-hand sides with the solutions. The matrices must have been factored. */
void pz_envelope_solve(const envelope *m, float *vector);

#endif
