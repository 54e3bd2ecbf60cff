/* Opening and closing the SQLite file. sqlite_driver.c lists these as the driver's `open` and
 * `close`, which driver.h describes. */
#ifndef STORE_SQLITE_OPEN_H
#define STORE_SQLITE_OPEN_H

#include "store/driver.h"

store_connection *open_database(const store_settings *settings, char *why);
void close_database(store_connection *c);

/* On a full disk open_database gives a connection that can only read. This tries to replace such a
 * one, in place, by one that can write. Returns STORE_NO_SPACE while the disk is still full. */
store_status reopen_if_read_only(store_connection *c);

#endif
