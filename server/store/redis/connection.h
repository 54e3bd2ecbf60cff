/* A connection to Redis or Valkey, with operations.lua loaded. */
#ifndef STORE_REDIS_CONNECTION_H
#define STORE_REDIS_CONNECTION_H

#include "puzzled/text.h"
#include "store/back_end.h"

store_link *open_redis(const store_settings *settings, char *why);
void close_redis(store_link *link);

typedef struct {
    char text[24];
} decimal;

decimal decimal_of(int64_t number);

#define WORD(string) pz_text_of(string)
#define NUMBER(number) pz_text_of(decimal_of(number).text)

/* Runs an operation of the script, on texts. */
#define RUN(link, operation, ...)                                                                  \
    run_operation(link, operation, (const pz_text[]){__VA_ARGS__},                                 \
                  sizeof((const pz_text[]){__VA_ARGS__}) / sizeof(pz_text))
store_status run_operation(store_link *link, const char *operation, const pz_text *arguments,
                           size_t count);

/* The values that the last operation returned, from 0. One that is not there is empty, or 0. */
pz_text text_at(const store_link *link, size_t place);
double number_at(const store_link *link, size_t place);

/* Frees them before the next operation would. */
void drop_values(store_link *link);

#endif
