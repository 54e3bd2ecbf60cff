/* Gives the fields of a call as C values, checking their types. The `read` hooks of operations and
 * puzzles call it. A field is looked for in the batch item, then in the JSON body, and then in the
 * query string.
 *
 * Each get_* function returns whether it has set `value`. It leaves `value` alone if the field is
 * absent or null, so set a default first; a field that is wrong is refused. */
#ifndef API_FIELDS_H
#define API_FIELDS_H

#include "api/call.h"

/* The field as it was sent; NULL if it is not there. */
const json_t *field_in_json(const call *c, const char *name);
const char *field_in_query(const call *c, const char *name);

/* Most fields that are looked for are absent. These bits, of which each name has one, show that
 * without a search: no key of the object has any of them. */
uint64_t absent_field_bits(json_t *object);

static inline bool is_given(const call *c, const char *name) {
    return field_in_json(c, name) || field_in_query(c, name);
}

/* Whether the batch item itself gives the field, whatever the top level does. */
bool item_has(const call *c, const char *name);

/* Refuses a field that is not given. `hint` completes "The field is missing: give ...". */
bool require(call *c, const char *name, const char *hint);

/* Reads a boolean of a query string, where a name with no value, as in "?strict", is true. False
 * if the text is no boolean. */
bool read_truth(const char *text, bool *value);

bool get_bool(call *c, const char *name, bool *value);
bool get_int(call *c, const char *name, int64_t least, int64_t most, int64_t *value);
bool get_amount(call *c, const char *name, double *value); /* a number that is not negative */
bool get_text(call *c, const char *name, pz_text *value);
bool get_position(call *c, const char *name, pz_pos *value);
bool get_xy(call *c, const char *name, double *x, double *y); /* a point, with x first */

/* An array of positions, or in a query string a text such as "0,0 0,1". */
bool get_positions(call *c, const char *name, const pz_pos **cells, size_t *count);

/* One of the words in `choices`, which end in NULL. `value` gets the word's index. */
bool get_choice(call *c, const char *name, const char *const *choices, int *value);

/* A time in milliseconds. A default above the service's limit is lowered to that limit. */
bool get_time_limit(call *c, const char *name, int64_t *value);

/* Lets the call's solvers use as many threads as its field `threads`, or the service, allows.
 * If neither gives a number, a solve that proves long may use one for each CPU. */
void apply_threads_field(call *c);

#endif
