/* Formats the errors and warnings of the readers, and adds them to a report. */
#include "text/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/budget_internal.h"
#include "text/lines.h"

static const char *format_detail(pz_budget *budget, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *detail = PZ_NEW(&budget->kept, char, size);
    if (detail) {
        (void)vsnprintf(detail, size, format, arguments);
    }
    return detail;
}

static pz_fault *add_fault(pz_budget *budget, pz_faults *faults, pz_fault fault, const char *format,
                           va_list arguments) {
    fault.detail = format_detail(budget, format, arguments);
    pz_fault *items = fault.detail
                          ? pz_resize(&budget->kept, faults->items, faults->count + 1, sizeof fault)
                          : NULL;
    if (!items) {
        return NULL;
    }
    faults->items = items;
    items[faults->count] = fault;
    return &items[faults->count++];
}

pz_fault *pz_faults_add(pz_budget *budget, pz_faults *faults, const char *code, pz_pos cell,
                        const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pz_fault *fault =
        add_fault(budget, faults, (pz_fault){.code = code, .cell = cell}, format, arguments);
    va_end(arguments);
    return fault;
}

pz_reader pz_reader_open(pz_budget *budget, const pz_read_options *options, pz_report *report) {
    return (pz_reader){
        .budget = budget, .options = options ? *options : (pz_read_options){0}, .report = report};
}

static void add_error(pz_reader *reader, const char *code, pz_pos cell, const char *format,
                      va_list arguments) {
    pz_fault fault = {.code = code, .cell = cell, .field = reader->field};
    add_fault(reader->budget, &reader->report->errors, fault, format, arguments);
    reader->failed = true;
}

void pz_error(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_error(reader, code, cell, format, arguments);
    va_end(arguments);
}

void pz_cell_error(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...) {
    reader->failed = true;
    if (!pz_report_is_full(reader->report)) {
        va_list arguments;
        va_start(arguments, format);
        add_error(reader, code, cell, format, arguments);
        va_end(arguments);
    }
}

void pz_limit_error(pz_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_error(reader, "limit_exceeded", PZ_NO_CELL, format, arguments);
    va_end(arguments);
    reader->report->over_limit = true;
}

void pz_character_error(pz_reader *reader, pz_pos cell, pz_text character, const char *allowed) {
    unsigned char first = (unsigned char)character.bytes[0];
    size_t size = pz_text_character_size(character);
    if (first == '\t') {
        pz_cell_error(reader, "tab", cell,
                      "There is a tab at [%d, %d], and its width is unknown: write the cells out.",
                      cell.row, cell.col);
    } else if (first < ' ' || first == 0x7f || size == 0) {
        pz_cell_error(reader, "unknown_character", cell,
                      "The byte 0x%02X at [%d, %d] is not allowed. %s", first, cell.row, cell.col,
                      allowed);
    } else {
        pz_cell_error(reader, "unknown_character", cell,
                      "The character '%.*s' at [%d, %d] is not allowed. %s", (int)size,
                      character.bytes, cell.row, cell.col, allowed);
    }
}

static bool has_code(const pz_faults *faults, const char *code) {
    for (size_t i = 0; i < faults->count; i++) {
        if (strcmp(faults->items[i].code, code) == 0) {
            return true;
        }
    }
    return false;
}

void pz_untidy(pz_reader *reader, const char *code, pz_pos cell, const char *what) {
    if (reader->options.strict) {
        pz_cell_error(reader, code, cell, "The cell [%d, %d] is %s, which strict reading refuses.",
                      cell.row, cell.col, what);
    } else if (reader->options.notes_tidying && !has_code(&reader->report->warnings, code)) {
        reader->failed |=
            !pz_faults_add(reader->budget, &reader->report->warnings, code, cell,
                           "The cell [%d, %d] is %s. It was tidied, as were any more like it.",
                           cell.row, cell.col, what);
    }
}

void pz_ambiguous(pz_reader *reader, const char *code, pz_pos cell, const char *format, ...) {
    reader->failed = true;
    if (!has_code(&reader->report->errors, code)) {
        va_list arguments;
        va_start(arguments, format);
        add_error(reader, code, cell, format, arguments);
        va_end(arguments);
    }
}

pz_quotation pz_quote(pz_text text) {
    enum { MOST_BYTES = 40 };
    pz_quotation quotation = {"\""};
    char *out = quotation.string + 1;
    while (text.size > 0 && out - quotation.string <= MOST_BYTES) {
        pz_text character = first_character(text);
        unsigned char first = (unsigned char)character.bytes[0];
        if (character.size == 1 && (first < ' ' || first > '~')) {
            *out++ = first == '\t' ? ' ' : '?';
        } else {
            out = mempcpy(out, character.bytes, character.size);
        }
        text = text_after(text, character.size);
    }
    stpcpy(out, text.size > 0 ? "...\"" : "\"");
    return quotation;
}
