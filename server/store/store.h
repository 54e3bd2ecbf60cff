/* One connection to a back end, which threads share by turns. While it is down every call fails at
 * once, and store_connect alone tries again. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "api/problem.h"
#include "base/log.h"
#include "store/back_end.h"

typedef struct store store;

/* Whether it is "sqlite:PATH", a Redis URL or "off". */
bool is_store_address(const char *address);

static inline bool is_store_off(const char *address) {
    return strcmp(address, "off") == 0;
}

/* It does not connect yet; calls wait for the first attempt. The settings must outlive it. */
store *store_new(const store_settings *settings, logger *log);
void store_free(store *s);

/* Connects, if the store is down and it is time to try. One thread calls it, again and again. */
void store_connect(store *s);
bool store_is_up(const store *s);

/* Calls one of the operations in back_end.h. It blocks, so never use it on the event loop. */
#define STORE_CALL(s, operation, ...)                                                               \
    (store_enter(s)   ? store_leave(s, store_back_end(s)->operation(store_link_of(s), __VA_ARGS__)) \
     : store_is_up(s) ? STORE_OVERLOADED                                                            \
                      : STORE_DOWN)

/* Makes the reply a 503 that explains a status from STORE_AT_CAP on. */
void reply_with_store_trouble(store *s, store_status status, api_reply *reply);

/* For STORE_CALL alone. */
bool store_enter(store *s);
store_status store_leave(store *s, store_status status);
const back_end *store_back_end(const store *s);
store_link *store_link_of(const store *s);

#endif
