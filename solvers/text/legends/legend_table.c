/* Splits a legend that is written on one line, checks its entries, and looks symbols up in it. */
#include "text/legends/legend_table.h"

#include <math.h>
#include <stdlib.h>

#include "core/budget_internal.h"
#include "text/lines.h"

static void refuse_size(pz_reader *reader) {
    pz_error(reader, "bad_legend", PZ_NO_CELL, "The legend has more than %d entries.",
             PZ_LEGEND_MAX_ENTRIES);
}

static const char *copy_string(pz_budget *budget, pz_text text) {
    char *copy = PZ_NEW_ZEROED(&budget->kept, char, text.size + 1);
    return copy ? memcpy(copy, text.bytes, text.size) : NULL;
}

/* Takes "symbol:meaning," off `rest`. The symbol may be empty, a colon or a comma. */
static bool take_entry(pz_reader *reader, pz_text *rest, pz_legend_entry *entry) {
    size_t skipped = starts_with_word(*rest, "::");
    const char *colon = memchr(rest->bytes + skipped, ':', rest->size - skipped);
    if (!colon) {
        pz_error(reader, "bad_legend", PZ_NO_CELL,
                 "In the legend, %s has no colon. Write each entry as symbol:meaning, with commas "
                 "between them, as in 0:1,1:wall.",
                 pz_quote(*rest).string);
        return false;
    }
    const char *comma = memchr(colon, ',', (size_t)(text_end(*rest) - colon));
    pz_text symbol = text_between(rest->bytes, colon);
    pz_text meaning = text_between(colon + 1, comma ? comma : text_end(*rest));
    entry->symbol = copy_string(reader->budget, trim(symbol).size ? trim(symbol) : symbol);
    entry->meaning = copy_string(reader->budget, trim(meaning));
    *rest = text_between(text_end(meaning) + (comma != NULL), text_end(*rest));
    return entry->symbol && entry->meaning;
}

bool pz_legend_read(pz_budget *budget, pz_text text, pz_legend *legend, pz_report *report) {
    pz_reader reader = pz_reader_open(budget, NULL, report);
    PZ_ARRAY(pz_legend_entry) entries = {0};
    if (!pz_text_decode(budget, &text)) {
        return false;
    }
    while (text.size > 0) {
        pz_legend_entry entry;
        if (entries.count == PZ_LEGEND_MAX_ENTRIES) {
            refuse_size(&reader);
            return false;
        }
        if (!take_entry(&reader, &text, &entry) || !PZ_APPEND(&budget->kept, &entries, entry)) {
            return false;
        }
    }
    *legend = (pz_legend){entries.items, entries.count};
    return true;
}

static legend_row row_for(pz_text symbol) {
    legend_row row = {.symbol = symbol};
    row.is_number = symbol.size > 0 && pz_text_number(symbol, '.', &row.number) == symbol.size;
    return row;
}

/* Numbers come first, by value, and then other symbols, by length and bytes. */
static int compare_rows(const void *first, const void *second) {
    const legend_row *a = first;
    const legend_row *b = second;
    if (a->is_number != b->is_number) {
        return a->is_number ? -1 : 1;
    }
    if (a->is_number) {
        return (a->number > b->number) - (a->number < b->number);
    }
    if (a->symbol.size != b->symbol.size) {
        return a->symbol.size < b->symbol.size ? -1 : 1;
    }
    return a->symbol.size ? memcmp(a->symbol.bytes, b->symbol.bytes, a->symbol.size) : 0;
}

static legend_row read_entry(pz_reader *reader, const pz_legend_entry *entry,
                             const legend_vocabulary *vocabulary) {
    legend_row row = row_for(pz_text_of(entry->symbol));
    bool is_character = pz_text_character_size(row.symbol) == row.symbol.size;
    if (!vocabulary->read_meaning(entry->meaning, &row.meaning)) {
        pz_error(reader, "bad_legend", PZ_NO_CELL,
                 "The legend maps %s to %s, which means nothing here. A meaning is %s.",
                 pz_quote(row.symbol).string, pz_quote(pz_text_of(entry->meaning)).string,
                 vocabulary->meanings);
    } else if (!row.is_number && !is_character && !vocabulary->allows_words) {
        pz_error(reader, "bad_legend", PZ_NO_CELL,
                 "The legend names %s, but a symbol is one character or a whole number.",
                 pz_quote(row.symbol).string);
    }
    return row;
}

static void read_default(pz_reader *reader, const char *meaning,
                         const legend_vocabulary *vocabulary, legend_row *row) {
    *row = (legend_row){0};
    if (!vocabulary->read_meaning(meaning, &row->meaning)) {
        pz_error(reader, "bad_legend", PZ_NO_CELL,
                 "The legend_default is %s, which means nothing here. A meaning is %s.",
                 pz_quote(pz_text_of(meaning)).string, vocabulary->meanings);
    }
}

bool pz_legend_table_open(pz_reader *reader, pz_legend legend, const legend_vocabulary *vocabulary,
                          legend_table *table) {
    *table = (legend_table){0};
    if (legend.count == 0) {
        return true;
    }
    bool ends_in_default =
        legend.count <= PZ_LEGEND_MAX_ENTRIES + 1 && !legend.entries[legend.count - 1].symbol;
    if (legend.count - ends_in_default > PZ_LEGEND_MAX_ENTRIES) {
        refuse_size(reader);
        return false;
    }
    legend_row *rows = PZ_NEW(&reader->budget->kept, legend_row, legend.count);
    if (!rows) {
        return false;
    }
    size_t count = 0;
    size_t number_count = 0;
    legend_row *fallback = NULL;
    for (size_t i = 0; i < legend.count; i++) {
        if (legend.entries[i].symbol) {
            rows[count] = read_entry(reader, &legend.entries[i], vocabulary);
            number_count += rows[count++].is_number;
        } else {
            fallback = &rows[legend.count - 1];
            read_default(reader, legend.entries[i].meaning, vocabulary, fallback);
        }
        if (reader->failed) {
            return false;
        }
    }
    qsort(rows, count, sizeof *rows, compare_rows);
    for (size_t i = 1; i < count; i++) {
        if (compare_rows(&rows[i - 1], &rows[i]) == 0 && rows[i - 1].meaning != rows[i].meaning) {
            pz_error(reader, "bad_legend", PZ_NO_CELL, "The legend gives %s two meanings.",
                     pz_quote(rows[i].symbol).string);
            return false;
        }
    }
    *table = (legend_table){rows, count, number_count, fallback};
    return true;
}

const legend_row *pz_legend_find_number(const legend_table *table, double number) {
    if (table->number_count == 0 || isnan(number)) {
        return NULL;
    }
    legend_row key = {.is_number = true, .number = number};
    return bsearch(&key, table->rows, table->number_count, sizeof key, compare_rows);
}

const legend_row *pz_legend_find_text(const legend_table *table, pz_text symbol) {
    if (table->count == 0) {
        return NULL;
    }
    legend_row key = row_for(symbol);
    return bsearch(&key, table->rows, table->count, sizeof key, compare_rows);
}

const legend_row *pz_legend_meaning_of(const legend_table *table, pz_text symbol) {
    const legend_row *row = pz_legend_find_text(table, symbol);
    return row ? row : table->fallback;
}

bool pz_translate_lines(pz_budget *budget, pz_text *text, const void *legend, size_t growth,
                        row_translator *translate) {
    char *copy = PZ_NEW(&budget->kept, char, growth * text->size + 1);
    char *out = copy;
    for (text_line at = {.rest = *text}; copy && pz_advance(budget, &at);) {
        char *end = translate(budget, legend, at, out);
        out = end ? end : mempcpy(out, at.text.bytes, at.text.size);
        *out++ = '\n';
    }
    *text = copy ? text_between(copy, out) : *text;
    return copy && pz_spend(budget, 1);
}
