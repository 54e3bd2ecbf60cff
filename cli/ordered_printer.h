/* Prints the answers of a request's items in the items' order, each as soon as those before it are
 * printed, with a progress bar on a terminal. run_operation.c hands it answers from the workers. */
#ifndef CLI_ORDERED_PRINTER_H
#define CLI_ORDERED_PRINTER_H

#include <pthread.h>

#include "api/execution.h"
#include "console.h"

/* Start from {.lock = PTHREAD_MUTEX_INITIALIZER, .budget, .as_json, .held_output}. */
typedef struct {
    pthread_mutex_t lock;
    pz_budget *budget; /* for the answers that wait their turn; used under the lock */
    bool as_json;
    buffer *held_output; /* if set, it gets what would be printed on standard output */

    console_text *waiting; /* by position; one whose `out.budget` is NULL has not come yet */
    size_t count, arrived, printed;
    bool shows_bar;
    exit_code code; /* the most serious so far */

    /* The one answer of a request that is no batch has no console form: print the reply's body. */
    bool leaves_output_to_reply;
} ordered_printer;

/* Takes the final answer of one item, and prints all answers whose turn has come. Any thread may
 * call it. */
void print_in_order(ordered_printer *printer, item_run *item, size_t item_count);

/* Prints text where the answers go. Call it only while no worker is running. */
void print_answer_text(ordered_printer *printer, pz_text text);

/* Prints each note on standard error, and returns the exit code of the verdict. */
exit_code print_notes(const console_text *text);

#endif
