/* A connection to Redis or Valkey through hiredis, on which the driver's Lua script is loaded. It
 * calls an operation of that script, and reads the values in the reply. */
#ifndef STORE_REDIS_CONNECTION_H
#define STORE_REDIS_CONNECTION_H

#include "puzzled/text.h"
#include "store/driver.h"

/* The driver's `open` and `close`, which driver.h describes. */
store_connection *open_redis(const store_settings *settings, char *why);
void close_redis(store_connection *c);

/* A number as text, which is how Redis takes every argument. */
typedef struct {
    char text[32];
} number_text;

number_text integer_text(int64_t number);
number_text real_text(double number);

/* Arguments for RUN. Each lasts until the end of the statement that it is written in. */
#define STRING(string) pz_text_of(string)
#define INTEGER(number) pz_text_of(integer_text(number).text)
#define REAL(number) pz_text_of(real_text(number).text)

/* Calls an operation of the script, and returns the status that it replies with. The macro takes
 * the arguments as a list of pz_text values. */
store_status run_operation(store_connection *c, const char *operation, const pz_text *arguments,
                           size_t count);
#define RUN(c, operation, ...)                                                                     \
    run_operation(c, operation, (const pz_text[]){__VA_ARGS__},                                    \
                  sizeof((const pz_text[]){__VA_ARGS__}) / sizeof(pz_text))

/* These read the values that follow the status in the latest reply, counted from 0. A value that is
 * not there reads as empty, or as 0. A text has a NUL after it. */
size_t value_count(const store_connection *c);
pz_text text_value(const store_connection *c, size_t index);
double number_value(const store_connection *c, size_t index);

/* Frees the latest reply now. Otherwise the next operation frees it. */
void free_reply(store_connection *c);

#endif
