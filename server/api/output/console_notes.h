/* Adds errors and warnings to the text that the command line prints on standard error. Adding a
 * problem also sets the verdict. */
#ifndef API_CONSOLE_NOTES_H
#define API_CONSOLE_NOTES_H

#include "api/operation.h"

/* Adds one note, given without a line break. */
void add_note(console_text *text, const char *format, ...) PRINTF_LIKE(2);

/* Adds a note for each fault: `prefix`, and then the fault's detail. */
void add_fault_notes(console_text *text, const pz_faults *faults, const char *prefix);

/* Adds a problem's warnings and errors, and sets the verdict to suit it. */
void add_problem_notes(console_text *text, const problem *p);

#endif
