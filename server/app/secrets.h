/* Files that hold API keys, or a password. Blanks round a line and a byte-order mark are dropped,
 * so it does not matter what saved them. */
#ifndef APP_SECRETS_H
#define APP_SECRETS_H

#include "app/settings.h"
#include "puzzled/budget.h"

typedef struct api_keys api_keys;

typedef struct {
    const api_keys *api_keys;   /* a key a line; "#" starts a comment line */
    const char *store_password; /* the first line that is not blank */
} secrets;

/* Reads the files that the settings name, under the budget. The rest is NULL. On failure it has
 * said why on standard error. */
bool read_secrets(pz_budget *budget, const settings *set, secrets *found);

/* Cuts the text into its lines. NULL on failure, with the cause in `fault`. */
const api_keys *api_keys_in(pz_budget *budget, char *text, const char **fault);

/* Takes the same time whichever key it is, and however much of one is right. */
bool is_api_key(const api_keys *keys, const char *given);

#endif
