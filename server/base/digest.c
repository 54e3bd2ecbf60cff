/* Computes digests with Nettle's SHA-256, and random ones with getrandom. */
#include "base/digest.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <string.h>
#include <sys/random.h>

enum { HASH_CHUNK = 16384 };

bool is_digest(const char *text) {
    return strspn(text, "0123456789abcdef") == DIGEST_SIZE && !text[DIGEST_SIZE];
}

static digest in_hexadecimal(const uint8_t *bytes) {
    digest name = {0};
    base16_encode_update(name.text, DIGEST_SIZE / 2, bytes);
    return name;
}

digest digest_under(pz_budget *budget, const pz_text *texts, size_t count) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (const pz_text *text = texts; text < texts + count; text++) {
        for (size_t at = 0; at < text->size; at += HASH_CHUNK) {
            size_t size = text->size - at < HASH_CHUNK ? text->size - at : HASH_CHUNK;
            sha256_update(&hash, size, (const uint8_t *)text->bytes + at);
            if (budget && !pz_budget_spend(budget, size / 4)) {
                return (digest){0};
            }
        }
    }
    uint8_t bytes[SHA256_DIGEST_SIZE];
    sha256_digest(&hash, sizeof bytes, bytes);
    return in_hexadecimal(bytes);
}

digest digest_of(const pz_text *texts, size_t count) {
    return digest_under(NULL, texts, count);
}

digest random_digest(void) {
    uint8_t bytes[DIGEST_SIZE / 2];
    return getrandom(bytes, sizeof bytes, 0) == sizeof bytes ? in_hexadecimal(bytes) : (digest){0};
}
