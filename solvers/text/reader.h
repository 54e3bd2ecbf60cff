/* What a reader carries around: where memory comes from, how strict to be, and where faults go. */
#ifndef PZ_TEXT_READER_H
#define PZ_TEXT_READER_H

#include "puzzled/text.h"

typedef struct {
    pz_budget *budget;
    pz_read_options options;
    pz_report *report;
    const char *field; /* copied to the faults */
    bool failed;
} pz_reader;

pz_reader pz_reader_open(pz_budget *budget, const pz_read_options *options, pz_report *report);

#define PZ_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Each fails the reader. A cell's error is dropped once the report is full of them. */
void pz_error(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...)
    PZ_PRINTF(4);
void pz_cell_error(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...)
    PZ_PRINTF(4);
void pz_limit_error(pz_reader *reader, const char *format, ...) PZ_PRINTF(2);

/* Reports a character that has no place in `cell`. `allowed` is a sentence on what has. */
void pz_character_error(pz_reader *reader, pz_pos cell, pz_text character, const char *allowed);

/* For something that the reader can put right: an error if it is strict, else at most a warning.
 * `what` completes "The cell is ...". */
void pz_untidy(pz_reader *reader, const char *code, pz_pos cell, const char *what);

void pz_warn(pz_reader *reader, const char *code, const char *detail);

static inline bool pz_report_is_full(const pz_report *report) {
    return report->errors.count >= PZ_MAX_CELL_FAULTS;
}

#endif
