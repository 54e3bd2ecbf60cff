/* The state of one reading of a puzzle, and the ways in which it reports errors and warnings. The
 * read.c of every puzzle opens a pz_reader and passes it to the code in this folder. */
#ifndef PZ_TEXT_READER_H
#define PZ_TEXT_READER_H

#include "puzzled/text.h"

typedef struct {
    pz_budget *budget;
    pz_read_options options;
    pz_report *report;
    const char *field; /* the part of the input that is being read; it is copied to each error */
    bool failed;       /* an error was reported, or there was no memory for a warning */
} pz_reader;

/* `options` may be NULL. */
pz_reader pz_reader_open(pz_budget *budget, const pz_read_options *options, pz_report *report);

#define PZ_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Adds an error to the report, and fails the reader. */
void pz_error(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...)
    PZ_PRINTF(4);

/* The same for an error that many cells may have: it is dropped once the report is full. */
void pz_cell_error(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...)
    PZ_PRINTF(4);

/* The same for a puzzle that is larger than the library takes. */
void pz_limit_error(pz_reader *reader, const char *format, ...) PZ_PRINTF(2);

/* Reports a character that is not allowed in `cell`. `allowed` is a sentence on those that are. */
void pz_character_error(pz_reader *reader, pz_pos cell, pz_text character, const char *allowed);

/* Reports something that has one meaning but is not in the standard form, such as lower case. It
 * is an error if the reader is strict, and a warning if it notes tidying. `what` completes the
 * sentence "The cell is ...". */
void pz_untidy(pz_reader *reader, const char *code, pz_pos cell, const char *what);

/* Refuses something that has two readings which can give different answers. The message quotes it,
 * says both readings, and names the option that settles it. Only the first of each code is kept. */
void pz_ambiguous(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...)
    PZ_PRINTF(4);

static inline bool pz_report_is_full(const pz_report *report) {
    return report->errors.count >= PZ_MAX_CELL_FAULTS;
}

/* A piece of the user's text that is fit for a message: in double quotes, cut short if it is long,
 * and with '?' for control characters. Pass pz_quote(text).string to a "%s". */
typedef struct {
    char string[56];
} pz_quotation;

pz_quotation pz_quote(pz_text text);

#endif
