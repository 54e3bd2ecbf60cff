/* What `grade` shares with the operation `verify`, beside that operation's writing hooks. */
#ifndef API_VERIFY_H
#define API_VERIFY_H

#include "api/puzzle.h"

/* The `read` hook of `verify`. */
const void *read_verify(call *c);

#define VERIFY_CSV_COLUMNS ",legal,solved,cost,illegal_step,illegal_code"

#endif
