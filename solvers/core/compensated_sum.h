/* A sum of doubles that also adds up its own rounding errors (Knuth's two-sum), so that its value
 * is as good as if it had been rounded once. */
#ifndef PZ_CORE_COMPENSATED_SUM_H
#define PZ_CORE_COMPENSATED_SUM_H

#include <stdbool.h>

typedef struct {
    double rounded, error;
} compensated_sum;

static inline void add_to_sum(compensated_sum *sum, double term) {
    double rounded = sum->rounded + term;
    double of_term = rounded - sum->rounded;
    sum->error += (sum->rounded - (rounded - of_term)) + (term - of_term);
    sum->rounded = rounded;
}

static inline double value_of_sum(compensated_sum sum) {
    return sum.rounded + sum.error;
}

/* A sum with one more term, none being negative. Its `rounded` is then its value. */
static inline compensated_sum sum_with(compensated_sum sum, double term) {
    add_to_sum(&sum, term);
    double value = value_of_sum(sum);
    return (compensated_sum){value, sum.error - (value - sum.rounded)};
}

/* Compares two results of sum_with, without a branch. */
static inline bool is_less_sum(compensated_sum a, compensated_sum b) {
    return (a.rounded < b.rounded) | ((a.rounded <= b.rounded) & (a.error < b.error));
}

#endif
