/* redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], and the same with valkey://. */
#ifndef STORE_REDIS_ADDRESS_H
#define STORE_REDIS_ADDRESS_H

#include <stdbool.h>

typedef struct {
    char user[256], password[1024], host[256]; /* percent escapes are decoded */
    int port, database;
} redis_address;

bool read_redis_address(const char *url, redis_address *address);

#endif
