#include "store/redis/connection.h"

#include <errno.h>
#include <hiredis.h>
#include <inttypes.h>
#include <stdlib.h>

#include "store/redis/address.h"

extern const pz_named_text REDIS_SCRIPTS[];

enum { MAX_WORDS = 20 };

typedef struct {
    store_link link; /* first, so that one pointer is the other */
    redisContext *context;
    redisReply *reply;
    char script_id[64];
} connection;

decimal decimal_of(int64_t number) {
    decimal d;
    (void)snprintf(d.text, sizeof d.text, "%" PRId64, number);
    return d;
}

void drop_values(store_link *link) {
    connection *c = (connection *)link;
    if (c->reply) {
        freeReplyObject(c->reply);
        c->reply = NULL;
    }
}

static store_status explain(connection *c, const char *why) {
    (void)snprintf(c->link.why, WHY_SIZE, "%s", why);
    return strstr(why, "OOM ") || strstr(why, "MISCONF ") ? STORE_NO_SPACE : STORE_DOWN;
}

static store_status send_command(connection *c, const pz_text *words, size_t count) {
    const char *starts[MAX_WORDS];
    size_t sizes[MAX_WORDS];
    for (size_t i = 0; i < count; i++) {
        starts[i] = words[i].size ? words[i].bytes : "";
        sizes[i] = words[i].size;
    }
    drop_values(&c->link);
    c->reply = redisCommandArgv(c->context, (int)count, starts, sizes);
    if (!c->reply) {
        bool is_late = c->context->err == REDIS_ERR_IO && errno == EAGAIN;
        return explain(c, is_late ? "it does not answer" : c->context->errstr);
    }
    return c->reply->type == REDIS_REPLY_ERROR ? explain(c, c->reply->str) : STORE_OK;
}

static const redisReply *element(const store_link *link, size_t index) {
    const redisReply *reply = ((const connection *)link)->reply;
    return reply && index < reply->elements ? reply->element[index] : NULL;
}

pz_text text_at(const store_link *link, size_t place) {
    const redisReply *value = element(link, place + 1);
    return value && value->str ? (pz_text){value->str, value->len} : WORD("");
}

double number_at(const store_link *link, size_t place) {
    const redisReply *value = element(link, place + 1);
    return !value ? 0 : value->str ? strtod(value->str, NULL) : (double)value->integer;
}

static store_status status_of_reply(connection *c) {
    static const char *const names[] = {[STORE_OK] = "ok",
                                        [STORE_MISSING] = "missing",
                                        [STORE_ENDED] = "ended",
                                        [STORE_CONFLICT] = "conflict",
                                        [STORE_AT_CAP] = "at_cap"};
    const redisReply *first = element(&c->link, 0);
    for (store_status status = 0; first && first->str && status <= STORE_AT_CAP; status++) {
        if (strcmp(first->str, names[status]) == 0) {
            return status;
        }
    }
    return explain(c, "its reply makes no sense");
}

store_status run_operation(store_link *link, const char *operation, const pz_text *arguments,
                           size_t count) {
    connection *c = (connection *)link;
    decimal lease_ms = decimal_of(link->settings->lease_ms);
    decimal ttl_ms = decimal_of(link->settings->ttl_ms);
    enum { FIXED_WORDS = 6 };
    pz_text words[MAX_WORDS] = {WORD("EVALSHA"), WORD(c->script_id),  WORD("0"),
                                WORD(operation), WORD(lease_ms.text), WORD(ttl_ms.text)};
    for (size_t i = 0; i < count; i++) {
        words[FIXED_WORDS + i] = arguments[i];
    }
    store_status status = send_command(c, words, FIXED_WORDS + count);
    return status == STORE_OK ? status_of_reply(c) : status;
}

static bool dial(connection *c, const redis_address *address) {
    struct timeval timeout = {.tv_sec = STORE_TIMEOUT_MS / 1000};
    c->context = redisConnectWithTimeout(address->host, address->port, timeout);
    if (!c->context || c->context->err || redisSetTimeout(c->context, timeout) != REDIS_OK) {
        explain(c, c->context ? c->context->errstr : strerror(ENOMEM));
        return false;
    }
    return true;
}

static bool log_in(connection *c, const redis_address *address) {
    const char *password =
        c->link.settings->password ? c->link.settings->password : address->password;
    bool has_user = *address->user != '\0';
    pz_text auth[] = {WORD("AUTH"), WORD(has_user ? address->user : password), WORD(password)};
    decimal database = decimal_of(address->database);
    return (!*password || send_command(c, auth, has_user ? 3 : 2) == STORE_OK) &&
           (address->database == 0 ||
            send_command(c, (pz_text[]){WORD("SELECT"), WORD(database.text)}, 2) == STORE_OK);
}

static bool load_script(connection *c) {
    pz_text words[] = {WORD("SCRIPT"), WORD("LOAD"), REDIS_SCRIPTS[0].content};
    if (send_command(c, words, 3) != STORE_OK) {
        return false;
    }
    (void)snprintf(c->script_id, sizeof c->script_id, "%s", c->reply->str ? c->reply->str : "");
    return run_operation(&c->link, "open", NULL, 0) == STORE_OK;
}

store_link *open_redis(const store_settings *settings, char *why) {
    connection *c = calloc(1, sizeof *c);
    if (!c) {
        (void)snprintf(why, WHY_SIZE, "%s", strerror(ENOMEM));
        return NULL;
    }
    c->link.settings = settings;
    redis_address address;
    if (read_redis_address(settings->address, &address) && dial(c, &address) &&
        log_in(c, &address) && load_script(c)) {
        return &c->link;
    }
    memcpy(why, c->link.why, WHY_SIZE);
    close_redis(&c->link);
    return NULL;
}

void close_redis(store_link *link) {
    connection *c = (connection *)link;
    drop_values(link);
    redisFree(c->context);
    free(c);
}
