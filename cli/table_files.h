/* Keeps the solvers' large tables between runs, as files in puzzled/tables in the user's cache
 * folder. The files only save time: one that can't be read or written, or is not exactly as it was
 * saved, is passed over in silence, and its table is built. */
#ifndef CLI_TABLE_FILES_H
#define CLI_TABLE_FILES_H

#include "puzzled/table_cache.h"

extern const pz_table_storage TABLE_FILES;

#endif
