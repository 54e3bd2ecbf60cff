/* Reads the headers that browsers set and pages can't: Origin, Sec-Fetch-Site and Sec-Fetch-Mode.
 * Browsers send Origin with all but a plain GET or HEAD, and the other two only to HTTPS addresses
 * and to localhost. */
#include "http/origins.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <strings.h>

enum { HOST_SIZE = 256, HTTP_PORT = 80, HTTPS_PORT = 443 };

typedef struct {
    bool is_https;
    char host[HOST_SIZE]; /* an IPv6 address has no brackets; empty if it could not be read */
    long port;
} web_origin;

static bool equals(const char *header, const char *value) {
    return header && strcasecmp(header, value) == 0;
}

/* Reads "HOST[:PORT]", which may be followed by a path, or by further hosts after a comma. */
static web_origin read_authority(const char *text, bool is_https) {
    web_origin origin = {.is_https = is_https, .port = is_https ? HTTPS_PORT : HTTP_PORT};
    bool has_brackets = *text == '[';
    text += has_brackets;
    size_t size = strcspn(text, has_brackets ? "]" : ":/,");
    char *rest = (char *)text + size + (text[size] == ']');
    if (*rest == ':') {
        origin.port = strtol(rest + 1, &rest, 10);
    }
    if (size < HOST_SIZE && (!*rest || *rest == '/' || *rest == ',')) {
        memcpy(origin.host, text, size);
    }
    return origin;
}

/* The origin "null", of a local file or a sandboxed frame, has no host. */
static web_origin origin_of(const char *url) {
    bool is_https = strncasecmp(url, "https://", strlen("https://")) == 0;
    if (!is_https && strncasecmp(url, "http://", strlen("http://")) != 0) {
        return (web_origin){0};
    }
    return read_authority(strstr(url, "//") + 2, is_https);
}

static bool is_localhost(const char *host) {
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1) {
        return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    }
    const char *last_dot = strrchr(host, '.');
    return equals(last_dot ? last_dot + 1 : host, "localhost") || equals(host, "::1");
}

static bool is_ip_address(const char *host) {
    return strchr(host, ':') || inet_pton(AF_INET, host, &(struct in_addr){0}) == 1;
}

static bool is_same_place(const web_origin *origin, const char *authority) {
    web_origin place = read_authority(authority ? authority : "", origin->is_https);
    return *place.host && equals(place.host, origin->host) && place.port == origin->port;
}

/* In DNS rebinding a site points its own name at 127.0.0.1, so that its Origin and Host agree. It
 * must use the server's port and plain HTTP, where a proxy would have a port of its own. */
static bool is_rebound(const web_origin *origin, const settings *set) {
    return is_localhost(set->host) && !origin->is_https && origin->port == set->port &&
           !is_localhost(origin->host) && !is_ip_address(origin->host);
}

/* Sec-Fetch-Site comes first, because it holds whatever a proxy does to Host. */
static bool is_own_page(const exchange *x) {
    const request_headers *h = &x->received;
    web_origin origin = origin_of(h->origin);
    if (!*origin.host || is_rebound(&origin, x->server->settings)) {
        return false;
    }
    if (h->fetch_site) {
        return equals(h->fetch_site, "same-origin");
    }
    return is_same_place(&origin, h->host) || is_same_place(&origin, h->forwarded_host);
}

/* Whether `origin` is in a comma-separated list. A final slash there is ignored. */
static bool is_listed(const char *origins, pz_text origin) {
    const char *at = origins + strspn(origins, ", ");
    while (*at) {
        size_t size = strcspn(at, ", ");
        size_t without_slash = at[size - 1] == '/' ? size - 1 : size;
        if (without_slash == origin.size && strncasecmp(at, origin.bytes, origin.size) == 0) {
            return true;
        }
        at += size + strspn(at + size, ", ");
    }
    return false;
}

/* `url` is an origin, or the address of a page. */
static bool is_allowed(const settings *set, const char *url) {
    if (!set->cors_origin) {
        return is_localhost(origin_of(url).host);
    }
    const char *slashes = strstr(url, "//");
    const char *end = strchrnul(slashes ? slashes + 2 : url, '/');
    return is_listed(set->cors_origin, (pz_text){url, (size_t)(end - url)});
}

static bool allows_all(const settings *set) {
    return set->cors_origin ? equals(set->cors_origin, "*") : set->api_key_file != NULL;
}

const char *allowed_origin(const exchange *x) {
    const char *origin = x->received.origin;
    if (allows_all(x->server->settings)) {
        return "*";
    }
    return origin && is_allowed(x->server->settings, origin) ? origin : NULL;
}

bool is_from_foreign_page(const exchange *x, bool is_api) {
    const settings *set = x->server->settings;
    const request_headers *h = &x->received;
    if (set->api_key_file || allows_all(set)) {
        return false;
    }
    if (h->origin) {
        return !is_allowed(set, h->origin) && !is_own_page(x);
    }
    /* What is left is a link, or a picture or the like. A page can hide Referer, but not forge it.
     */
    bool is_from_elsewhere =
        equals(h->fetch_site, "cross-site") || equals(h->fetch_site, "same-site");
    bool is_link_to_page = !is_api && equals(h->fetch_mode, "navigate");
    return is_from_elsewhere && !is_link_to_page && !(h->referer && is_allowed(set, h->referer));
}
