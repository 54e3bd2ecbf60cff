/* The parser for Redis URLs: redis://[[USER][:PASSWORD]@]HOST[:PORT][/DATABASE], or the same with
 * valkey://. store.c uses it to recognise an address, and connection.c to connect. */
#ifndef STORE_REDIS_ADDRESS_H
#define STORE_REDIS_ADDRESS_H

#include <stdbool.h>

typedef struct {
    char user[256], password[1024], host[256]; /* with percent escapes decoded; empty if absent */
    int port, database;
} redis_address;

/* Returns false if the text is not such a URL, or if one of its parts is too long. */
bool read_redis_address(const char *url, redis_address *address);

#endif
