/* What a reader found wrong with its input, and what it tidied. */
#ifndef PUZZLED_REPORT_H
#define PUZZLED_REPORT_H

#include "puzzled/budget.h"

PZ_BEGIN_DECLS

/* A report lists at most this many faults of single cells, and every broken rule. */
#define PZ_MAX_CELL_FAULTS 100

#define PZ_NO_CELL ((pz_pos){-1, -1})

typedef struct {
    const char *code;   /* stable, such as "unknown_character" */
    const char *detail; /* a sentence that names the cause; valid UTF-8 if the arguments were */
    pz_pos cell;        /* row and col are each -1 when the fault has none */
    const char *field;  /* the part of the input it is in, where there are several; else NULL */
} pz_fault;

typedef struct {
    pz_fault *items;
    size_t count;
} pz_faults;

/* Start from {0}. A reader that fails and adds no error was stopped by its budget. */
typedef struct {
    pz_faults errors, warnings;
    bool over_limit; /* an error is that the puzzle is larger than the library takes */
} pz_report;

/* Adds a fault with a printf-style detail. NULL when the budget has no memory for it. */
pz_fault *pz_faults_add(pz_budget *budget, pz_faults *faults, const char *code, pz_pos cell,
                        const char *format, ...) __attribute__((format(printf, 5, 6)));

PZ_END_DECLS

#endif
