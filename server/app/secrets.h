/* Reads the files that hold secrets: the API keys and the store's password. main.c reads them at
 * start-up, and the event loop reads the keys again on SIGHUP. Any common encoding and line ending
 * is accepted, so it does not matter which editor saved a file. */
#ifndef APP_SECRETS_H
#define APP_SECRETS_H

#include "app/api_keys.h"
#include "app/settings.h"

typedef struct {
    api_keys api_keys;          /* none if the server needs no key */
    const char *store_password; /* the file's first line that is not blank; or NULL */
    pz_budget *key_memory, *password_memory;
} secrets;

/* Reads the files that the settings name. On failure it has said why on standard error. Either way,
 * call free_secrets later. */
bool read_secrets(const settings *set, secrets *found);
void free_secrets(secrets *s);

/* Replaces the API keys with those in the file. On failure the old keys stay, and `fault` says why.
 */
bool load_api_keys(secrets *s, const char *path, char fault[KEY_FAULT_SIZE]);

#endif
