/* Prints the answers of a request's items in the items' order, each as soon as those before it are
 * printed, with a progress bar on a terminal. operations.c hands it answers from the workers. */
#ifndef CLI_ORDERED_PRINTER_H
#define CLI_ORDERED_PRINTER_H

#include <pthread.h>

#include "api/execution.h"
#include "console.h"

/* Start from {.lock = PTHREAD_MUTEX_INITIALIZER, .budget, .as_json}. */
typedef struct {
    pthread_mutex_t lock;
    pz_budget *budget; /* for the answers that wait their turn; used under the lock */
    bool as_json;

    console_text *waiting; /* by position; one whose `out.budget` is NULL has not come yet */
    size_t count, arrived, printed;
    bool shows_bar;
    exit_code code; /* the gravest so far */

    /* The one answer of a request that is no batch has no console form: print the reply's body. */
    bool leaves_output_to_reply;
} ordered_printer;

/* Any thread may call it. */
void print_in_order(ordered_printer *printer, item_run *item, size_t item_count);

/* Prints each note on standard error after `about`, and returns the exit code of the verdict. */
exit_code print_notes(const console_text *text, const char *about);

#endif
