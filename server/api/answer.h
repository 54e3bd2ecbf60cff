/* Runs one call of any operation through the hooks of its descriptor, and writes the answer in each
 * of its forms. execution.c runs calls; the batch formats and the command line write them. */
#ifndef API_ANSWER_H
#define API_ANSWER_H

#include "api/operation.h"

/* Reads the options that all operations share, and limits the call's budget by them. The time limit
 * counts from `started_ns`, but ends no later than `latest_ns`. */
bool call_apply_options(call *c, int64_t started_ns, int64_t latest_ns);

/* Reads the input and does the work. The call's options must have been applied. */
answer answer_call(call *c);

/* The answer of a call that failed or was stopped before answer_call could be reached. */
answer answer_unread_call(call *c);

/* Writes the members of the answer's JSON object, with its warnings, and without the braces. The
 * answer must not have failed. */
bool answer_write_json(buffer *out, call *c, const answer *a);

/* Writes any answer, a failed one too, for a person at a terminal. False, with `text->out` left
 * empty, if the operation has no such form, so that the reply's body is what to print. */
bool answer_write_console(console_text *text, call *c, const answer *a);

/* Makes any answer the whole of a reply, in the format that the request asks for. An
 * answer that fails while it is written is marked as failed. */
void answer_write_reply(api_reply *reply, call *c, answer *a);

/* Adds the call's warnings to the reply's `warnings`, each after `prefix`, while there is room. */
void add_reply_warnings(api_reply *reply, const call *c, const char *prefix);

/* Adds the problem of a call that has failed, in the same way. */
void add_reply_error(api_reply *reply, call *c, const char *prefix);

#endif
