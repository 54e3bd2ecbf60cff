/* What makes a table's first row or first column look like labels, and not cells: it counts, or it
 * holds names. Grids and tiles share this, and differ only in how they settle a doubt. */
#ifndef PZ_TEXT_TABLE_LABELS_H
#define PZ_TEXT_TABLE_LABELS_H

#include "text/lines.h"

/* What the cells of a row or a column have been so far. {0} is a run that can be no labels. */
typedef struct {
    bool counts;    /* 0, 1, 2 and so on, or the same from 1 */
    bool are_names; /* pz_may_be_name holds for each, and none is a value */
    size_t size;
    size_t first_number; /* from which it counts */
    pz_text previous;
} label_run;

#define NEW_LABEL_RUN ((label_run){.counts = true, .are_names = true})

/* Adds the next cell, without its quotes. `is_value` says whether the puzzle could take it for one.
 */
void pz_add_label(label_run *run, pz_text cell, bool is_value);

/* A name has a letter, differs from the one before it, and is no word for a missing value. */
bool pz_may_be_name(pz_text cell, pz_text previous);

#endif
