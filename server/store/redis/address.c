#include "store/redis/address.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A "%" that starts no escape stands for itself, and so does "%00", which would cut the text. */
static bool decode(const char *from, const char *end, char *to, size_t room) {
    for (; from < end && room > 1; room--) {
        bool is_escape = *from == '%' && end - from > 2 && isxdigit((unsigned char)from[1]) &&
                         isxdigit((unsigned char)from[2]) && strncmp(from, "%00", 3) != 0;
        *to++ = (char)(is_escape ? strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from);
        from += is_escape ? 3 : 1;
    }
    *to = '\0';
    return from == end;
}

/* With no colon, all of it is the password. */
static bool read_credentials(const char *from, const char *end, redis_address *address) {
    const char *colon = memchr(from, ':', (size_t)(end - from));
    return decode(from, colon ? colon : from, address->user, sizeof address->user) &&
           decode(colon ? colon + 1 : from, end, address->password, sizeof address->password);
}

/* These return what follows, or NULL if it is wrong. */

static const char *read_host(const char *text, redis_address *address) {
    bool is_ipv6 = *text == '[';
    const char *end = text + strcspn(text, is_ipv6 ? "]" : ":/? ");
    bool is_read = end > text + is_ipv6 && (!is_ipv6 || *end) &&
                   decode(text + is_ipv6, end, address->host, sizeof address->host);
    return is_read ? end + is_ipv6 : NULL;
}

static const char *read_number(const char *text, char mark, int *number) {
    if (!text || *text != mark) {
        return text;
    }
    size_t digits = strspn(text + 1, "0123456789");
    *number = digits > 0 && digits <= 5 ? (int)strtol(text + 1, NULL, 10) : *number;
    return digits <= 5 ? text + 1 + digits : NULL;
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
    rest = read_number(read_number(rest, ':', &address->port), '/', &address->database);
    return rest && !*rest && address->port > 0 && address->port < 65536;
}
