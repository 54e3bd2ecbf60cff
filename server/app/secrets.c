#include "app/secrets.h"

#include <errno.h>
#include <nettle/memops.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/digest.h"
#include "puzzled/text.h"

enum { MAX_FILE_SIZE = 1 << 20 };

/* Digests are all of one length, so comparing them tells nothing of a key's. */
struct api_keys {
    size_t count;
    const digest *digests;
};

static void complain(const char *path, const char *why) {
    (void)fprintf(stderr, "puzzled: can't use %s: %s\n", path, why);
}

/* The text, which may be changed, with a NUL after it. */
static char *read_file(pz_budget *budget, const char *path) {
    char *bytes = pz_budget_resize(budget, NULL, MAX_FILE_SIZE);
    FILE *file = bytes ? fopen(path, "rbe") : NULL;
    if (!file) {
        complain(path, strerror(errno));
        return NULL;
    }
    pz_text text = {bytes, fread(bytes, 1, MAX_FILE_SIZE, file)};
    const char *fault = ferror(file) ? strerror(errno) : feof(file) ? NULL : "it is over 1 MiB";
    (void)fclose(file);
    buffer copy = {.budget = budget};
    copy.failed = fault || !pz_text_decode(budget, &text);
    put_bytes(&copy, text.bytes, text.size);
    if (!buffer_string(&copy)) {
        complain(path, fault ? fault : strerror(ENOMEM));
        return NULL;
    }
    return copy.bytes;
}

/* Cuts the next line that is not blank from `*rest`. NULL at the end. */
static char *next_line(char **rest) {
    char *line = *rest + strspn(*rest, " \t\r\n");
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0');
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    *end = '\0';
    return *line ? line : NULL;
}

static bool fits_in_a_header(const char *key) {
    while (*key > ' ' && *key < 0x7F) {
        key++;
    }
    return !*key;
}

const api_keys *api_keys_in(pz_budget *budget, char *text, const char **fault) {
    buffer digests = {.budget = budget};
    for (const char *line = next_line(&text); line; line = next_line(&text)) {
        if (*line != '#' && !fits_in_a_header(line)) {
            *fault = "a key has a blank in it, or a character that is not ASCII";
            return NULL;
        }
        digest of_key = digest_of((pz_text[]){pz_text_of(line)}, 1);
        put_bytes(&digests, (const char *)&of_key, *line == '#' ? 0 : sizeof of_key);
    }
    api_keys *keys = digests.failed ? NULL : pz_budget_resize(budget, NULL, sizeof *keys);
    if (!keys || digests.size == 0) {
        *fault = keys ? "it holds no key" : strerror(ENOMEM);
        return NULL;
    }
    *keys = (api_keys){digests.size / sizeof(digest), (const digest *)digests.bytes};
    return keys;
}

static const api_keys *read_api_keys(pz_budget *budget, const char *path) {
    const char *fault = NULL;
    char *text = read_file(budget, path);
    const api_keys *keys = text ? api_keys_in(budget, text, &fault) : NULL;
    if (fault) {
        complain(path, fault);
    }
    return keys;
}

bool is_api_key(const api_keys *keys, const char *given) {
    digest of_given = digest_of((pz_text[]){pz_text_of(given)}, 1);
    int matches = 0;
    for (size_t i = 0; i < keys->count; i++) {
        matches |= memeql_sec(&of_given, &keys->digests[i], sizeof of_given);
    }
    return matches;
}

static const char *read_password(pz_budget *budget, const char *path) {
    char *rest = read_file(budget, path);
    const char *password = rest ? next_line(&rest) : NULL;
    if (rest && !password) {
        complain(path, "it holds no password");
    }
    return password;
}

bool read_secrets(pz_budget *budget, const settings *set, secrets *found) {
    *found = (secrets){0};
    return (!set->api_key_file || (found->api_keys = read_api_keys(budget, set->api_key_file))) &&
           (!set->store_password_file ||
            (found->store_password = read_password(budget, set->store_password_file)));
}
