/* The API keys that clients may use, each with its name and its caps on work. secrets.c reads them
 * from the key file, and the HTTP layer looks up the key of each request.
 *
 * A line of the file is `KEY [name=NAME] [running=N] [waiting=N] [metrics] [# comment]`. Keys that
 * have the same name are one client, so that a key can be replaced without the client losing its
 * jobs. */
#ifndef APP_API_KEYS_H
#define APP_API_KEYS_H

#include "base/digest.h"

enum { MAX_KEY_NAME = 64, KEY_FAULT_SIZE = 200, CAP_NOT_GIVEN = -1 };

typedef struct {
    digest hash; /* the key itself is not kept */

    /* Who uses the key: its name, or else "#" and its hash. Show it only through key_label. */
    char client[MAX_KEY_NAME + 1];

    /* The most long work that the client may have running and waiting: 0 for no cap, or
     * CAP_NOT_GIVEN where the server's default applies. */
    int64_t max_running, max_waiting;
    bool sees_key_metrics; /* it is marked `metrics` */
    size_t line;           /* in the key file, from 1 */
} api_key;

typedef struct {
    const api_key *keys;
    size_t count;
} api_keys;

/* Parses the text of a key file, which it overwrites. The keys belong to the budget. On failure
 * `fault` names the line and the cause, but never quotes the file, which holds secrets. */
bool parse_api_keys(pz_budget *budget, char *text, api_keys *found, char fault[KEY_FAULT_SIZE]);

/* Returns the entry for the key that a client sent, or NULL. The time that it takes does not depend
 * on which key was sent, or on how much of one is right. */
const api_key *find_api_key(const api_keys *keys, const char *given);

/* What the log and the metrics call a client: its name, or "unnamed". A hash is never shown, since
 * a weak key could be guessed from it. */
const char *key_label(const char *client);

#endif
