/* Parses a Redis URL. */
#include "store/redis/address.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Copies a part of the URL with its percent escapes decoded, and returns whether it fits. A "%"
 * that starts no escape stands for itself, and so does "%00", which would end the C string. */
static bool decode(const char *from, const char *end, char *to, size_t room) {
    for (; from < end && room > 1; room--) {
        bool is_escape = *from == '%' && end - from > 2 && isxdigit((unsigned char)from[1]) &&
                         isxdigit((unsigned char)from[2]) && strncmp(from, "%00", 3) != 0;
        if (is_escape) {
            *to++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 3;
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
    return from == end;
}

/* Reads USER, USER:PASSWORD or :PASSWORD. */
static bool read_credentials(const char *from, const char *end, redis_address *address) {
    const char *colon = memchr(from, ':', (size_t)(end - from));
    return decode(from, colon ? colon : end, address->user, sizeof address->user) &&
           decode(colon ? colon + 1 : end, end, address->password, sizeof address->password);
}

/* Reads a name, or an IPv6 address in brackets. Returns the text after it, or NULL if it is bad. */
static const char *read_host(const char *text, redis_address *address) {
    bool is_ipv6 = *text == '[';
    const char *start = is_ipv6 ? text + 1 : text;
    const char *end = start + strcspn(start, is_ipv6 ? "]" : ":/? ");
    if (end == start || (is_ipv6 && *end != ']') ||
        !decode(start, end, address->host, sizeof address->host)) {
        return NULL;
    }
    return is_ipv6 ? end + 1 : end;
}

/* If the text starts with `mark`, reads the digits after it; with none, `number` keeps its value.
 * Returns the rest of the text, or NULL if the number is too long or `text` is NULL. */
static const char *read_number(const char *text, char mark, int *number) {
    if (!text || *text != mark) {
        return text;
    }
    size_t digits = strspn(text + 1, "0123456789");
    if (digits > 5) {
        return NULL;
    }
    if (digits > 0) {
        *number = (int)strtol(text + 1, NULL, 10);
    }
    return text + 1 + digits;
}

bool read_redis_address(const char *url, redis_address *address) {
    *address = (redis_address){.port = 6379};
    if (strncmp(url, "redis://", 8) != 0 && strncmp(url, "valkey://", 9) != 0) {
        return false;
    }
    const char *start = strchr(url, '/') + 2;
    const char *at = strrchr(start, '@');
    if (at && !read_credentials(start, at, address)) {
        return false;
    }
    const char *rest = read_host(at ? at + 1 : start, address);
    rest = read_number(rest, ':', &address->port);
    rest = read_number(rest, '/', &address->database);
    return rest && !*rest && address->port > 0 && address->port < 65536;
}
