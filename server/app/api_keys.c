/* Parses the key file a line at a time, and compares keys by their hashes in constant time. */
#include "app/api_keys.h"

#include <nettle/memops.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "puzzled/text.h"

#define BLANKS " \t"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-@"
#define UNNAMED "unnamed"

enum { LARGEST_CAP = 1000000 };

static digest hash_of(const char *key) {
    return digest_of((pz_text[]){pz_text_of(key)}, 1);
}

/* Cuts the next line from `*rest`. A line ends in LF, CR LF or CR. */
static char *cut_line(char **rest) {
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    return line;
}

/* Cuts the next word from a line. NULL at the end of the line, or at a word that starts a comment.
 */
static char *cut_word(char **rest) {
    char *word = *rest + strspn(*rest, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *rest = end + (*end != '\0');
    *end = '\0';
    return *word && *word != '#' ? word : NULL;
}

static bool fits_in_a_header(const char *key) {
    while (*key > ' ' && *key < 0x7F) {
        key++;
    }
    return !*key;
}

/* Each function below that returns a string returns what is wrong, or NULL if nothing is. */

static const char *read_name(api_key *key, const char *name) {
    size_t size = strspn(name, NAME_CHARACTERS);
    if (size == 0 || size > MAX_KEY_NAME || name[size]) {
        return "a name is 1 to 64 letters, digits and characters of _.-@";
    }
    if (strcmp(name, UNNAMED) == 0 || strcmp(hash_of(name).text, key->hash.text) == 0) {
        return "a name is shown in the metrics, so it can't be \"" UNNAMED "\" or the key itself";
    }
    if (key->client[0]) {
        return "the name is given twice";
    }
    memcpy(key->client, name, size + 1);
    return NULL;
}

static const char *read_cap(int64_t *cap, const char *digits) {
    if (*cap != CAP_NOT_GIVEN) {
        return "a cap is given twice";
    }
    char *end = NULL;
    *cap = strtoll(digits, &end, 10);
    bool is_valid = end > digits && !*end && *cap >= 0 && *cap <= LARGEST_CAP;
    return is_valid ? NULL : "a cap is a whole number up to 1000000, or 0 for none";
}

static const char *read_attribute(api_key *key, char *word) {
    const char *name = strsep(&word, "=");
    if (word && strcmp(name, "name") == 0) {
        return read_name(key, word);
    }
    if (word && strcmp(name, "running") == 0) {
        return read_cap(&key->max_running, word);
    }
    if (word && strcmp(name, "waiting") == 0) {
        return read_cap(&key->max_waiting, word);
    }
    if (!word && strcmp(name, "metrics") == 0) {
        key->sees_key_metrics = true;
        return NULL;
    }
    return "a key has no blank in it, and only name=NAME, running=N, waiting=N, metrics or a "
           "# comment may follow it";
}

static const char *read_key(api_key *key, const char *secret, char *attributes) {
    if (!fits_in_a_header(secret)) {
        return "a key has a character that is not printable ASCII";
    }
    key->hash = hash_of(secret);
    for (char *word = cut_word(&attributes); word; word = cut_word(&attributes)) {
        const char *fault = read_attribute(key, word);
        if (fault) {
            return fault;
        }
    }
    if (!key->client[0]) {
        (void)snprintf(key->client, sizeof key->client, "#%s", key->hash.text);
    }
    return NULL;
}

static int by_hash(const void *a, const void *b) {
    return strcmp(((const api_key *)a)->hash.text, ((const api_key *)b)->hash.text);
}

static int by_client(const void *a, const void *b) {
    return strcmp(((const api_key *)a)->client, ((const api_key *)b)->client);
}

/* Sorts the keys by `order`, and checks that those which compare equal have one name and the same
 * caps. `equal_in` says what they share, for the message. */
static bool check_agreement(api_key *keys, size_t count, int (*order)(const void *, const void *),
                            const char *equal_in, char fault[KEY_FAULT_SIZE]) {
    qsort(keys, count, sizeof *keys, order);
    for (size_t i = 1; i < count; i++) {
        const api_key *a = &keys[i - 1];
        const api_key *b = &keys[i];
        bool same_name = by_client(a, b) == 0;
        bool same_caps = a->max_running == b->max_running && a->max_waiting == b->max_waiting;
        if (order(a, b) == 0 && !(same_name && same_caps)) {
            (void)snprintf(fault, KEY_FAULT_SIZE, "lines %zu and %zu have the same %s but other %s",
                           a->line, b->line, equal_in, same_name ? "caps" : "names");
            return false;
        }
    }
    return true;
}

bool parse_api_keys(pz_budget *budget, char *text, api_keys *found, char fault[KEY_FAULT_SIZE]) {
    buffer list = {.budget = budget};
    for (size_t number = 1; *text; number++) {
        api_key key = {.max_running = CAP_NOT_GIVEN, .max_waiting = CAP_NOT_GIVEN, .line = number};
        char *line = cut_line(&text);
        const char *secret = cut_word(&line);
        const char *cause = secret ? read_key(&key, secret, line) : NULL;
        if (cause) {
            (void)snprintf(fault, KEY_FAULT_SIZE, "line %zu: %s", number, cause);
            return false;
        }
        if (secret) {
            put_bytes(&list, (const char *)&key, sizeof key);
        }
    }
    if (list.failed || list.size == 0) {
        (void)snprintf(fault, KEY_FAULT_SIZE, list.failed ? "out of memory" : "it holds no key");
        return false;
    }
    api_key *keys = (api_key *)(void *)list.bytes;
    *found = (api_keys){keys, list.size / sizeof *keys};
    return check_agreement(keys, found->count, by_hash, "key", fault) &&
           check_agreement(keys, found->count, by_client, "name", fault);
}

/* Hashes all have one length, so comparing them reveals nothing about the length of a key. */
const api_key *find_api_key(const api_keys *keys, const char *given) {
    digest hash = hash_of(given);
    const api_key *found = NULL;
    for (size_t i = 0; i < keys->count; i++) {
        found = memeql_sec(&hash, &keys->keys[i].hash, sizeof hash) ? &keys->keys[i] : found;
    }
    return found;
}

const char *key_label(const char *client) {
    return client[0] == '#' ? UNNAMED : client;
}
