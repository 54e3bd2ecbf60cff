/* The errors and warnings that a reader found in its input. A program passes a pz_report to any
 * function that reads a puzzle, and shows the user each fault's `detail`. */
#ifndef PUZZLED_REPORT_H
#define PUZZLED_REPORT_H

#include "puzzled/budget.h"

PZ_BEGIN_DECLS

/* A report lists at most this many faults of single cells, and every broken rule. */
#define PZ_MAX_CELL_FAULTS 100

/* The position of a fault that is not in one cell. */
#define PZ_NO_CELL ((pz_pos){-1, -1})

typedef struct {
    const char *code;   /* stable, such as "unknown_character" */
    const char *detail; /* a sentence that names the cause; valid UTF-8 if the arguments were */
    pz_pos cell;        /* row and col are each -1 when the fault has none */
    const char *field;  /* the part of the input it is in, where there are several; else NULL */
    size_t line;        /* of a program's text, from 1; else 0 */
} pz_fault;

typedef struct {
    pz_fault *items;
    size_t count;
} pz_faults;

/* Initialise it to {0}. If a reader fails and adds no error, its budget stopped it. */
typedef struct {
    pz_faults errors, warnings;
    bool over_limit; /* one of the errors is that the puzzle is too large for the library */
} pz_report;

/* Adds a fault with a printf-style detail, and returns it. NULL if the budget has no memory for it.
 */
pz_fault *pz_faults_add(pz_budget *budget, pz_faults *faults, const char *code, pz_pos cell,
                        const char *format, ...) __attribute__((format(printf, 5, 6)));

PZ_END_DECLS

#endif
