/* An SQLite file, and a short way to run statements on it. After an error the statements of a
 * transaction do nothing, so that only its end needs a check. */
#ifndef STORE_SQLITE_DATABASE_H
#define STORE_SQLITE_DATABASE_H

#include <sqlite3.h>

#include "store/back_end.h"

/* What is only WRITING outlives the process, but perhaps not a power cut. */
typedef enum { READING, WRITING, WRITING_DURABLY } transaction_kind;

typedef struct {
    store_link link; /* first, so that one pointer is the other */
    sqlite3 *file;
    sqlite3_stmt *row; /* of the last statement */
    store_status trouble;
    transaction_kind set_up_for; /* READING while the synchronous pragma is in doubt */
    int64_t now_ms;              /* when the transaction began, in Unix time */
} database;

/* In open.c. */
store_link *open_database(const store_settings *settings, char *why);
void close_database(store_link *link);

database *begin(store_link *link, transaction_kind kind);

/* Returns `status`, unless there was an error: then nothing is changed. */
store_status commit(database *db, store_status status);

/* Notes the error, if the code is one. */
bool succeeded(database *db, int code);

typedef struct {
    int type; /* SQLITE_TEXT, SQLITE_INTEGER or SQLITE_FLOAT; 0 ends a list */
    const char *text;
    int64_t integer;
    double real;
} sql_value;

#define TEXT(value) ((sql_value){.type = SQLITE_TEXT, .text = (value)})
#define INT(value) ((sql_value){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define REAL(value) ((sql_value){.type = SQLITE_FLOAT, .real = (value)})

/* Runs a statement, with values for its parameters. True if it gave a row. */
#define SQL(db, statement, ...) run_sql(db, statement, (const sql_value[]){__VA_ARGS__, {0}})
bool run_sql(database *db, const char *statement, const sql_value *values);

static inline int64_t int_at(const database *db, int column) {
    return sqlite3_column_int64(db->row, column);
}

digest digest_at(database *db, int column);
void drop_row(database *db);

/* These move the column `bytes` of a table in place, where binding it would make a copy. The row
 * to be filled is the one just inserted, with a zeroblob of the right size. */
void fill_blob(database *db, const char *table, const pz_text *texts, size_t count);
void read_blob(database *db, const char *table, int64_t rowid, buffer *out);

#endif
