/* 128-bit identifiers in hexadecimal: the first half of a SHA-256, or random. They serve as the ids
 * of stored objects and of jobs, and to compare API keys and repeated requests. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "puzzled/budget.h"

enum { DIGEST_SIZE = 32 };

typedef struct {
    char text[DIGEST_SIZE + 1];
} digest;

/* Whether the text has the form of a digest: 32 lower-case hexadecimal digits. */
bool is_digest(const char *text);

/* The digest of the concatenation of `count` texts. */
digest digest_of(const pz_text *texts, size_t count);

/* The same for long texts: it polls the budget, and returns an empty digest if that stops it. */
digest digest_under(pz_budget *budget, const pz_text *texts, size_t count);

/* A digest that nobody can guess. It is empty if the system's random source fails. */
digest random_digest(void);

#endif
