/* Connects to Redis, logs in, migrates its format, loads the Lua script, and calls it with EVALSHA.
 */
#include "store/redis/connection.h"

#include <errno.h>
#include <hiredis.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "store/redis/address.h"

/* open.lua, which is a script of its own; and the modules of the script that has the operations. */
extern const pz_named_text REDIS_OPENING[], REDIS_MODULES[];

enum { MAX_WORDS = 32 }; /* in one command */

typedef struct {
    store_connection base; /* first, so that a pointer to it is a pointer to the whole */
    redisContext *context;
    redisReply *reply; /* the latest */
    char script_id[64];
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
        [STORE_SHARE_USED] = "share_used",
    };
    const redisReply *first = reply_element(&redis->base, 0);
    for (size_t i = 0; first && first->str && i < sizeof names / sizeof *names; i++) {
        if (strcmp(first->str, names[i]) == 0) {
            return (store_status)i;
        }
    }
    return fail_with(redis, "its reply makes no sense");
}

/* Redis has no `require`. So each file becomes a function, whose argument is a table of what the
 * files before it have returned. The last file returns the reply. */
static void write_script(buffer *out) {
    put(out, "local modules = {}\n");
    for (const pz_named_text *file = REDIS_MODULES; file->name; file++) {
        put_format(out, "modules['%s'] = (function(...)\n", file->name);
        put_bytes(out, file->content.bytes, file->content.size);
        put(out, "end)(modules)\n");
    }
    put(out, "return modules['main.lua']\n");
}

static store_status load_script(redis_connection *redis) {
    buffer script = {.budget = pz_budget_new()};
    if (!script.budget) {
        return STORE_OVERLOADED;
    }
    write_script(&script);
    pz_text words[] = {STRING("SCRIPT"), STRING("LOAD"), buffer_text(&script)};
    store_status status = script.failed ? STORE_OVERLOADED : send_command(redis, words, 3);
    pz_budget_free(script.budget);
    if (status == STORE_OK) {
        (void)snprintf(redis->script_id, sizeof redis->script_id, "%s",
                       redis->reply->str ? redis->reply->str : "");
    }
    return status;
}

/* Redis forgets its scripts at SCRIPT FLUSH, and a proxy may lead to one that never had them. */
static bool has_forgotten_script(const redis_connection *redis) {
    const redisReply *reply = redis->reply;
    return reply && reply->type == REDIS_REPLY_ERROR &&
           strncmp(reply->str, "NOSCRIPT", strlen("NOSCRIPT")) == 0;
}

store_status run_operation(store_connection *c, const char *operation, const pz_text *arguments,
                           size_t count) {
    redis_connection *redis = (redis_connection *)c;
    number_text lease_ms = integer_text(c->settings->lease_ms);
    number_text grace_ms = integer_text(lease_grace_ms(c->settings));
    number_text ttl_ms = integer_text(c->settings->ttl_ms);
    enum { FIXED_WORDS = 7 };
    pz_text words[MAX_WORDS] = {STRING("EVALSHA"),  STRING(redis->script_id), STRING("0"),
                                STRING(operation),  STRING(lease_ms.text),    STRING(grace_ms.text),
                                STRING(ttl_ms.text)};
    for (size_t i = 0; i < count; i++) {
        words[FIXED_WORDS + i] = arguments[i];
    }
    store_status status = send_command(redis, words, FIXED_WORDS + count);
    if (has_forgotten_script(redis)) {
        status = load_script(redis);
        status = status == STORE_OK ? send_command(redis, words, FIXED_WORDS + count) : status;
    }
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

static bool set_up_format(redis_connection *redis) {
    digest seed = random_digest();
    pz_text words[] = {STRING("EVAL"), REDIS_OPENING->content, STRING("0"), STRING(seed.text)};
    if (!*seed.text) {
        fail_with(redis, "the system gives no random numbers");
        return false;
    }
    if (send_command(redis, words, 4) != STORE_OK) {
        return false;
    }
    if (value_count(&redis->base) > 0) {
        log_note(redis->base.settings->log, "migrated the job store from format %s to %s",
                 text_value(&redis->base, 0).bytes, text_value(&redis->base, 1).bytes);
    }
    return true;
}

/* The volatile-* policies evict only keys that have a time to live, and the store's have none. A
 * user who may not run INFO gets no warning. */
static void warn_of_eviction(redis_connection *redis) {
    pz_text words[] = {STRING("INFO"), STRING("memory")};
    const char *info = send_command(redis, words, 2) == STORE_OK ? redis->reply->str : NULL;
    const char *line = info ? strstr(info, "maxmemory_policy:allkeys-") : NULL;
    if (line) {
        const char *policy = strchr(line, ':') + 1;
        log_note(redis->base.settings->log,
                 "Redis has the maxmemory-policy %.*s, and so can lose jobs by eviction: set it to "
                 "noeviction",
                 (int)strcspn(policy, "\r\n"), policy);
    }
}

/* A Sentinel speaks Redis's protocol, but would refuse the next command with no useful word. A user
 * who may not call INFO is let through. */
static bool check_not_sentinel(redis_connection *redis) {
    pz_text words[] = {STRING("INFO"), STRING("server")};
    if (send_command(redis, words, 2) != STORE_OK) {
        return redis->reply != NULL;
    }
    if (redis->reply->str && strstr(redis->reply->str, "_mode:sentinel")) {
        fail_with(redis,
                  "Redis Sentinel is not supported: give an address that leads to the primary");
        return false;
    }
    return true;
}

static bool set_up(redis_connection *redis) {
    redis_address address;
    if (!read_redis_address(redis->base.settings->address, &address) ||
        !connect_socket(redis, &address)) {
        return false;
    }
    if (!log_in(redis, &address) || !check_not_sentinel(redis) ||
        !select_database(redis, &address) || !set_up_format(redis)) {
        return false;
    }
    warn_of_eviction(redis);
    return load_script(redis) == STORE_OK;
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
