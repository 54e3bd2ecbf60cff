/* Reads the key file and the password file. */
#include "app/secrets.h"

#include <errno.h>
#include <stdio.h>

#include "base/buffer.h"
#include "puzzled/text.h"

enum { MAX_FILE_SIZE = 1 << 20 };

/* Reads the file's bytes into the budget, which may be NULL. Returns what went wrong, or NULL. */
static const char *read_bytes(pz_budget *budget, const char *path, pz_text *contents) {
    char *bytes = budget ? pz_budget_resize(budget, NULL, MAX_FILE_SIZE) : NULL;
    if (!bytes) {
        return strerror(ENOMEM);
    }
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return strerror(errno);
    }
    *contents = (pz_text){bytes, fread(bytes, 1, MAX_FILE_SIZE, file)};
    const char *cause = feof(file) ? NULL : "it is over 1 MiB";
    if (ferror(file)) {
        cause = strerror(errno);
    }
    (void)fclose(file);
    return cause;
}

/* Returns the file as a UTF-8 string that may be overwritten; or NULL, with the cause in `fault`.
 */
static char *read_text(pz_budget *budget, const char *path, char fault[KEY_FAULT_SIZE]) {
    pz_text text = {0};
    const char *cause = read_bytes(budget, path, &text);
    if (!cause && pz_text_decode(budget, &text)) {
        buffer copy = {.budget = budget};
        put_bytes(&copy, text.bytes, text.size);
        if (buffer_string(&copy)) {
            if (strlen(copy.bytes) == copy.size) {
                return copy.bytes;
            }
            cause = "it holds a NUL character";
        }
    }
    (void)snprintf(fault, KEY_FAULT_SIZE, "%s", cause ? cause : strerror(ENOMEM));
    return NULL;
}

bool load_api_keys(secrets *s, const char *path, char fault[KEY_FAULT_SIZE]) {
    pz_budget *memory = pz_budget_new();
    char *text = read_text(memory, path, fault);
    api_keys keys;
    if (!text || !parse_api_keys(memory, text, &keys, fault)) {
        pz_budget_free(memory);
        return false;
    }
    pz_budget_free(s->key_memory);
    s->key_memory = memory;
    s->api_keys = keys;
    return true;
}

static bool load_password(secrets *s, const char *path, char fault[KEY_FAULT_SIZE]) {
    s->password_memory = pz_budget_new();
    char *text = read_text(s->password_memory, path, fault);
    if (!text) {
        return false;
    }
    char *line = text + strspn(text, " \t\r\n");
    char *end = line + strcspn(line, "\r\n");
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    *end = '\0';
    if (!*line) {
        (void)snprintf(fault, KEY_FAULT_SIZE, "it holds no password");
        return false;
    }
    s->store_password = line;
    return true;
}

static bool report_unusable(const char *path, const char *fault) {
    (void)fprintf(stderr, "puzzled: can't use %s: %s\n", path, fault);
    return false;
}

bool read_secrets(const settings *set, secrets *found) {
    *found = (secrets){0};
    char fault[KEY_FAULT_SIZE];
    if (set->api_key_file && !load_api_keys(found, set->api_key_file, fault)) {
        return report_unusable(set->api_key_file, fault);
    }
    if (set->store_password_file && !load_password(found, set->store_password_file, fault)) {
        return report_unusable(set->store_password_file, fault);
    }
    return true;
}

void free_secrets(secrets *s) {
    pz_budget_free(s->key_memory);
    pz_budget_free(s->password_memory);
}
