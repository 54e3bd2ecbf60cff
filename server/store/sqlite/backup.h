/* The online backup of an SQLite store, which store_backup in store.c offers. */
#ifndef STORE_SQLITE_BACKUP_H
#define STORE_SQLITE_BACKUP_H

#include "store/records.h"

/* Copies the database at `path`, as it is at one moment, to the single file `copy_path`. Servers
 * may go on writing meanwhile. On failure it returns false and explains in `why`. */
bool back_up_database(const char *path, const char *copy_path, char why[STORE_REASON_SIZE]);

#endif
