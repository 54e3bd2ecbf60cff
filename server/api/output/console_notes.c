/* Writes the notes of a console_text. */
#include "api/output/console_notes.h"

#include <stdarg.h>
#include <stdio.h>

void add_note(console_text *text, const char *format, ...) {
    char note[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    put_bytes(&text->notes, note, strlen(note) + 1);
}

void add_fault_notes(console_text *text, const pz_faults *faults, const char *prefix) {
    for (size_t i = 0; i < faults->count; i++) {
        add_note(text, "%s%s", prefix, faults->items[i].detail);
    }
}

void add_problem_notes(console_text *text, const problem *p) {
    add_fault_notes(text, &p->report.warnings, "warning: ");
    add_fault_notes(text, &p->report.errors, "");
    if (p->report.errors.count == 0) {
        add_note(text, "%s", problem_detail(p));
    }
    text->verdict = p->code->status < 500 ? VERDICT_BAD_INPUT : VERDICT_UNKNOWN;
}
