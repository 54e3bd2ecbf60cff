/* The typed fields of a call. A batch item's beat the body's, which beat the query string's.
 *
 * A getter leaves `value` alone when the field is absent or null, and refuses one that is wrong.
 * It returns whether it set the value. */
#ifndef API_FIELDS_H
#define API_FIELDS_H

#include "api/call.h"

/* How much of a user's text a message repeats. */
enum { MAX_QUOTED = 60 };

/* NULL where there is none. */
const json_t *field_in_json(const call *c, const char *name);
const char *field_in_query(const call *c, const char *name);

static inline bool is_given(const call *c, const char *name) {
    return field_in_json(c, name) || field_in_query(c, name);
}

/* Refuses a field that is not given. `hint` says what it should be. */
bool require(call *c, const char *name, const char *hint);

/* A boolean in a query string. A name with no value, as in "?strict", is true. */
bool read_truth(const char *text, bool *value);

bool get_bool(call *c, const char *name, bool *value);
bool get_int(call *c, const char *name, int64_t least, int64_t most, int64_t *value);
bool get_amount(call *c, const char *name, double *value); /* a number, not negative */
bool get_text(call *c, const char *name, pz_text *value);
bool get_position(call *c, const char *name, pz_pos *value);

/* An array of positions; in a query string, as in "0,0 0,1". */
bool get_positions(call *c, const char *name, const pz_pos **cells, size_t *count);

/* `value` is the place of the choice among `choices`, which end in NULL. */
bool get_choice(call *c, const char *name, const char *const *choices, int *value);

/* In milliseconds. A default above the service's limit is lowered to it. */
bool get_time_limit(call *c, const char *name, int64_t *value);

/* Refuses the names that the call's operation does not take: the item's if it has one, else the
 * body's and the query string's. */
bool check_field_names(call *c);

#endif
