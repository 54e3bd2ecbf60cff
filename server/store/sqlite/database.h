/* A connection to the SQLite file, with short forms for transactions, statements and blobs. The
 * other files of the SQLite driver use it.
 *
 * The first error in a transaction is recorded, and every later statement then does nothing. So an
 * operation checks for errors only once, through the status that commit_transaction returns. */
#ifndef STORE_SQLITE_DATABASE_H
#define STORE_SQLITE_DATABASE_H

#include <sqlite3.h>

#include "store/driver.h"

typedef enum {
    READING,
    WRITING,        /* survives a crash of the process, but perhaps not a power cut */
    WRITING_DURABLY /* is on the disk when the commit returns */
} transaction_kind;

/* What `PRAGMA application_id` is in a job store: "pzld". */
enum { APPLICATION_ID = 0x707a6c64 };

enum { MAX_CACHED_STATEMENTS = 64 };

typedef struct {
    store_connection base; /* first, so that a pointer to it is a pointer to the whole */
    sqlite3 *file;
    int writer_lock; /* a descriptor of the file PATH-lock, or -1; see database.c */
    int64_t version; /* of the schema, which each transaction checks; 0 until the file is open */
    transaction_kind synchronous; /* what that pragma is set for; READING if it is unknown */
    bool was_full;                /* a write failed for lack of space, and none was checked since */
    bool is_read_only;            /* it was opened on a full disk; see open.c */

    /* Prepared statements, found by the address of their SQL text. */
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } cache[MAX_CACHED_STATEMENTS];
    size_t cached;

    /* About the current transaction. */
    transaction_kind kind;
    int64_t now_ms;     /* when it began, in Unix time */
    store_status error; /* STORE_OK until something fails */
    sqlite3_stmt *row;  /* the latest statement, whose current row the *_at functions read */
} database;

/* Begins a transaction on the driver's connection, and returns that connection as a database. */
database *begin_transaction(store_connection *c, transaction_kind kind);

/* Commits and returns `status`. After an error it rolls back, and returns the error instead. */
store_status commit_transaction(database *db, store_status status);

/* Records an SQLite result code if it is the first error. Returns whether there is no error yet. */
bool check_code(database *db, int code);

/* Records STORE_DOWN with this cause, unless there is an error already. */
void fail_with(database *db, const char *why);

/* A busy handler for SQLite: sleeps briefly, and returns 0 once STORE_TIMEOUT_MS have passed. */
int wait_for_lock(void *unused, int waits);

/* These lock and unlock PATH-lock. A wait of more than STORE_TIMEOUT_MS is recorded as an error. */
void take_writer_lock(database *db);
void release_writer_lock(const database *db);

/* Runs statements that may write, outside a transaction, and returns SQLite's result code. */
int run_with_writer_lock(database *db, const char *sql);

/* The value of one parameter of a statement. */
typedef struct {
    int type; /* SQLITE_TEXT, SQLITE_INTEGER or SQLITE_FLOAT; 0 ends a list of values */
    const char *text;
    int64_t integer;
    double real;
} sql_value;

#define TEXT(value) ((sql_value){.type = SQLITE_TEXT, .text = (value)})
#define INT(value) ((sql_value){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define REAL(value) ((sql_value){.type = SQLITE_FLOAT, .real = (value)})

/* Runs a statement up to its first row, and returns whether there is one. `sql` must be a string
 * literal, and text values must last until the statement's last row is read. `values` may be NULL;
 * the macro takes them as arguments. */
bool run_sql(database *db, const char *sql, const sql_value *values);
#define SQL(db, sql, ...) run_sql(db, sql, (const sql_value[]){__VA_ARGS__, {0}})

/* Steps the latest statement to its next row, and returns whether there is one. */
bool next_row(database *db);

/* Resets the latest statement, which releases what it holds. */
void drop_row(database *db);

/* Whether the latest INSERT, UPDATE or DELETE changed any row. */
bool changed_a_row(const database *db);

/* These read a column of the current row. A text is cut to fit `size` with its NUL. */
int64_t int_at(const database *db, int column);
double real_at(const database *db, int column);
void copy_text_at(database *db, int column, char *to, size_t size);

/* These write and read the column `bytes` of a table in place, since binding a value would copy it.
 * fill_blob writes to the row that was just inserted, with a zeroblob of the right size. */
void fill_blob(database *db, const char *table, const pz_text *texts, size_t count);
void read_blob(database *db, const char *table, int64_t rowid, buffer *out);

#endif
