/* Counts the lines and the puzzles of a text as it is decompressed, so that one with far too many
 * is refused before it is held in memory. The exact limits are checked when the text is read. */
#ifndef API_UPLOAD_LIMITS_H
#define API_UPLOAD_LIMITS_H

#include "api/call.h"

/* Start with `call` set, and `window` given a budget. */
typedef struct {
    call *call; /* gets the refusal */
    size_t size, lines, boards;
    bool is_json;
    bool has_few_boards; /* too few for their count to be worth following */
    buffer window;
} upload_counter;

/* Takes the next part of the text. Returns false if it refuses the text, or memory runs out. */
bool count_upload(void *counter, pz_text part);

/* For a text that is already in memory: counts it likewise, if it is large. */
bool count_large_text(call *c, pz_text text);

#endif
