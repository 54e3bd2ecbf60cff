/* Connects to Redis, logs in, loads the Lua scripts, and calls them with EVALSHA. */
#include "store/redis/connection.h"

#include <errno.h>
#include <hiredis.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "store/redis/address.h"

extern const pz_named_text REDIS_SCRIPTS[];

enum { MAX_WORDS = 24 }; /* in one command */

typedef struct {
    store_connection base; /* first, so that a pointer to it is a pointer to the whole */
    redisContext *context;
    redisReply *reply; /* the latest */
    char script_ids[SCRIPT_COUNT][64];
} redis_connection;

number_text integer_text(int64_t number) {
    number_text written;
    (void)snprintf(written.text, sizeof written.text, "%" PRId64, number);
    return written;
}

number_text real_text(double number) {
    number_text written;
    (void)snprintf(written.text, sizeof written.text, "%.17g", number);
    return written;
}

void free_reply(store_connection *c) {
    redis_connection *redis = (redis_connection *)c;
    if (redis->reply) {
        freeReplyObject(redis->reply);
        redis->reply = NULL;
    }
}

/* Records the cause of a failure, and returns the status for it. A read-only replica counts as
 * down, so that the server connects again and finds the new primary after a failover. */
static store_status fail_with(redis_connection *redis, const char *why) {
    const char *shown = strstr(why, "READONLY ") ? "it is a read-only replica" : why;
    (void)snprintf(redis->base.why, STORE_REASON_SIZE, "%s", shown);
    return strstr(why, "OOM ") || strstr(why, "MISCONF ") ? STORE_NO_SPACE : STORE_DOWN;
}

static store_status send_command(redis_connection *redis, const pz_text *words, size_t count) {
    const char *starts[MAX_WORDS];
    size_t sizes[MAX_WORDS];
    for (size_t i = 0; i < count; i++) {
        starts[i] = words[i].size ? words[i].bytes : "";
        sizes[i] = words[i].size;
    }
    free_reply(&redis->base);
    redis->reply = redisCommandArgv(redis->context, (int)count, starts, sizes);
    if (!redis->reply) {
        bool timed_out = redis->context->err == REDIS_ERR_IO && errno == EAGAIN;
        return fail_with(redis, timed_out ? "it does not answer" : redis->context->errstr);
    }
    return redis->reply->type == REDIS_REPLY_ERROR ? fail_with(redis, redis->reply->str) : STORE_OK;
}

static const redisReply *reply_element(const store_connection *c, size_t index) {
    const redisReply *reply = ((const redis_connection *)c)->reply;
    return reply && index < reply->elements ? reply->element[index] : NULL;
}

size_t value_count(const store_connection *c) {
    const redisReply *reply = ((const redis_connection *)c)->reply;
    return reply && reply->elements > 0 ? reply->elements - 1 : 0;
}

pz_text text_value(const store_connection *c, size_t index) {
    const redisReply *value = reply_element(c, index + 1);
    return value && value->str ? (pz_text){value->str, value->len} : STRING("");
}

double number_value(const store_connection *c, size_t index) {
    const redisReply *value = reply_element(c, index + 1);
    if (!value) {
        return 0;
    }
    return value->str ? strtod(value->str, NULL) : (double)value->integer;
}

static store_status status_in_reply(redis_connection *redis) {
    static const char *const names[] = {
        [STORE_OK] = "ok",
        [STORE_MISSING] = "missing",
        [STORE_CANCELLED] = "cancelled",
        [STORE_CONFLICT] = "conflict",
        [STORE_AT_CAP] = "at_cap",
        [STORE_CLIENT_AT_CAP] = "client_at_cap",
    };
    const redisReply *first = reply_element(&redis->base, 0);
    for (size_t i = 0; first && first->str && i < sizeof names / sizeof *names; i++) {
        if (strcmp(first->str, names[i]) == 0) {
            return (store_status)i;
        }
    }
    return fail_with(redis, "its reply makes no sense");
}

store_status run_operation(store_connection *c, redis_script script, const char *operation,
                           const pz_text *arguments, size_t count) {
    redis_connection *redis = (redis_connection *)c;
    number_text lease_ms = integer_text(c->settings->lease_ms);
    number_text grace_ms = integer_text(lease_grace_ms(c->settings));
    number_text ttl_ms = integer_text(c->settings->ttl_ms);
    enum { FIXED_WORDS = 7 };
    pz_text words[MAX_WORDS] = {STRING("EVALSHA"),     STRING(redis->script_ids[script]),
                                STRING("0"),           STRING(operation),
                                STRING(lease_ms.text), STRING(grace_ms.text),
                                STRING(ttl_ms.text)};
    for (size_t i = 0; i < count; i++) {
        words[FIXED_WORDS + i] = arguments[i];
    }
    store_status status = send_command(redis, words, FIXED_WORDS + count);
    return status == STORE_OK ? status_in_reply(redis) : status;
}

static bool connect_socket(redis_connection *redis, const redis_address *address) {
    struct timeval timeout = {.tv_sec = STORE_TIMEOUT_MS / 1000};
    redisContext *context = redisConnectWithTimeout(address->host, address->port, timeout);
    redis->context = context;
    if (!context || context->err || redisSetTimeout(context, timeout) != REDIS_OK) {
        fail_with(redis, context ? context->errstr : strerror(ENOMEM));
        return false;
    }
    return true;
}

/* A user without a password logs in with an empty one, which Redis accepts of a `nopass` user. */
static bool log_in(redis_connection *redis, const redis_address *address) {
    const char *from_file = redis->base.settings->password;
    const char *password = from_file ? from_file : address->password;
    if (!*address->user) {
        pz_text words[] = {STRING("AUTH"), STRING(password)};
        return !*password || send_command(redis, words, 2) == STORE_OK;
    }
    pz_text words[] = {STRING("AUTH"), STRING(address->user), STRING(password)};
    if (send_command(redis, words, 3) == STORE_OK) {
        return true;
    }
    if (!*password && redis->reply) {
        fail_with(redis, "it refuses the URL's user, who has no password there. A password alone "
                         "is written redis://:PASSWORD@HOST");
    }
    return false;
}

static bool select_database(redis_connection *redis, const redis_address *address) {
    number_text database = integer_text(address->database);
    pz_text words[] = {STRING("SELECT"), STRING(database.text)};
    return address->database == 0 || send_command(redis, words, 2) == STORE_OK;
}

static bool load_scripts(redis_connection *redis) {
    for (redis_script script = 0; script < SCRIPT_COUNT; script++) {
        pz_text words[] = {STRING("SCRIPT"), STRING("LOAD"), REDIS_SCRIPTS[script].content};
        if (send_command(redis, words, 3) != STORE_OK) {
            return false;
        }
        (void)snprintf(redis->script_ids[script], sizeof redis->script_ids[script], "%s",
                       redis->reply->str ? redis->reply->str : "");
    }
    return true;
}

static bool set_up(redis_connection *redis) {
    redis_address address;
    if (!read_redis_address(redis->base.settings->address, &address) ||
        !connect_socket(redis, &address)) {
        return false;
    }
    if (!log_in(redis, &address) || !select_database(redis, &address) || !load_scripts(redis)) {
        return false;
    }
    return run_operation(&redis->base, OPEN_SCRIPT, "open", NULL, 0) == STORE_OK;
}

store_connection *open_redis(const store_settings *settings, char *why) {
    redis_connection *redis = calloc(1, sizeof *redis);
    if (!redis) {
        (void)snprintf(why, STORE_REASON_SIZE, "%s", strerror(ENOMEM));
        return NULL;
    }
    redis->base.settings = settings;
    if (!set_up(redis)) {
        memcpy(why, redis->base.why, STORE_REASON_SIZE);
        close_redis(&redis->base);
        return NULL;
    }
    return &redis->base;
}

void close_redis(store_connection *c) {
    redis_connection *redis = (redis_connection *)c;
    free_reply(c);
    redisFree(redis->context);
    free(redis);
}
