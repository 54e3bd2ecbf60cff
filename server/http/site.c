/* The files that are built into the program. */
#include "http/exchange.h"
#include "web/assets.h"

bool answer_site(exchange *x, const char *path) {
    for (const pz_named_text *a = ASSETS; a->name; a++) {
        if (*path == '/' && strcmp(a->name, path + 1) == 0) {
            answer_with(x, "application/yaml", a->content);
            return true;
        }
    }
    return false;
}
