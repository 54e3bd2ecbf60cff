/* The files of tests/fuzz/corpus. */
#ifndef UNIT_FILES_H
#define UNIT_FILES_H

#include <glob.h>

#include "puzzled/budget.h"

/* How many match the pattern. It exits if none does, as their tests would pass unseen. */
int list_corpus(const char *pattern, glob_t *found);

pz_text read_file(pz_budget *owner, const char *path);

#endif
