/* Reads `Authorization: Bearer KEY`, and looks the key up. */
#include "http/authorization.h"

#include <strings.h>

/* The key in an Authorization header; NULL if there is no header, or it has another scheme. */
static const char *bearer_token(const char *header) {
    static const char scheme[] = "Bearer ";
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0) {
        return NULL;
    }
    const char *token = header + strlen(scheme);
    return token + strspn(token, " ");
}

static size_t cap_or_default(int64_t cap, int64_t server_default) {
    return (size_t)(cap == CAP_NOT_GIVEN ? server_default : cap);
}

static void use_key(exchange *x, const api_key *key) {
    const settings *set = x->server->settings;
    api_request *request = &x->task.request;
    memcpy(x->client, key->client, sizeof x->client);
    request->client = x->client;
    request->max_running = cap_or_default(key->max_running, set->key_running);
    request->max_waiting = cap_or_default(key->max_waiting, set->key_waiting);
}

/* A browser sends no key with a CORS preflight, and its EventSource can't send one: the job
 * service checks the token that it sends instead. */
static bool is_open_to_all(const exchange *x) {
    return (x->task.request.route.operation == &JOB_EVENTS &&
            MHD_lookup_connection_value(x->mhd, MHD_GET_ARGUMENT_KIND, "token")) ||
           strcmp(x->method, MHD_HTTP_METHOD_OPTIONS) == 0;
}

bool authorize(exchange *x) {
    const api_keys *keys = &x->server->secrets->api_keys;
    if (keys->count == 0) {
        return true;
    }
    const char *token = bearer_token(x->received.authorization);
    const api_key *key = token ? find_api_key(keys, token) : NULL;
    if (key) {
        use_key(x, key);
    }
    if (key || is_open_to_all(x)) {
        return true;
    }
    static const char *const challenge[] = {MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer", NULL};
    x->headers = challenge;
    reply_with_error(&x->task.reply, UNAUTHORIZED, "%s",
                     token ? "That is not one of this server's API keys."
                           : "This server wants an API key. Send it as Authorization: Bearer KEY.");
    return false;
}

bool may_see_key_metrics(const exchange *x) {
    const char *token = bearer_token(x->received.authorization);
    const api_key *key = token ? find_api_key(&x->server->secrets->api_keys, token) : NULL;
    return key && key->sees_key_metrics;
}
