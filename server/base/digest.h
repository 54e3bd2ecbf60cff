/* Names for contents: the first half of a SHA-256, in hexadecimal. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "puzzled/budget.h"

enum { DIGEST_SIZE = 32 };

typedef struct {
    char text[DIGEST_SIZE + 1];
} digest;

bool is_digest(const char *text);

/* Of the texts, joined. */
digest digest_of(const pz_text *texts, size_t count);

/* The same for long texts. It is empty if the budget stopped it. */
digest digest_under(pz_budget *budget, const pz_text *texts, size_t count);

/* One that nobody can guess. It is empty if the system has no randomness to give. */
digest random_digest(void);

#endif
