/* Reads the rows of a CSV text. */
#include "api/batch/csv_rows.h"

#include "puzzled/text.h"
#include "json/syntax.h"

pz_text without_blanks(pz_text text) {
    const char *end = text.bytes + text.size;
    const char *first = skip_json_space(text.bytes, end);
    while (end > first && is_json_space(end[-1])) {
        end--;
    }
    return (pz_text){first, (size_t)(end - first)};
}

/* `at` is just inside the quotes. Returns what follows them. */
static const char *read_quoted(csv_rows *rows, const char *at, const char *end) {
    while (pz_budget_spend(rows->budget, 8)) {
        const char *quote = memchr(at, '"', (size_t)(end - at));
        if (!quote) {
            rows->has_open_quote = true;
            break;
        }
        bool is_doubled = quote + 1 < end && quote[1] == '"';
        put_bytes(&rows->characters, at, (size_t)(quote - at) + is_doubled);
        at = quote + 1 + is_doubled;
        if (!is_doubled) {
            return at;
        }
    }
    return end;
}

/* Returns the separator or line break that ends the cell, or `end`. */
static const char *read_cell(csv_rows *rows, const char *at, const char *end) {
    const char *quote = at;
    while (quote < end && *quote == ' ') {
        quote++;
    }
    bool is_quoted = quote < end && *quote == '"';
    at = is_quoted ? read_quoted(rows, quote + 1, end) : at;
    const char *stop = at;
    while (stop < end && *stop != rows->separator && *stop != '\n' && *stop != '\r') {
        stop++;
    }
    pz_text plain = {at, (size_t)(stop - at)};
    plain = is_quoted ? without_blanks(plain) : plain;
    put_bytes(&rows->characters, plain.bytes, plain.size);
    return stop;
}

static bool read_row(csv_rows *rows) {
    const char *at = rows->start = rows->rest.bytes;
    const char *end = at + rows->rest.size;
    rows->characters.budget = rows->budget;
    rows->count = rows->used = rows->characters.size = 0;
    for (bool has_more = true; has_more;) {
        size_t before = rows->characters.size;
        at = read_cell(rows, at, end);
        pz_text cell = {buffer_text(&rows->characters).bytes + before,
                        rows->characters.size - before};
        if (rows->count < MAX_CSV_COLUMNS) {
            rows->ends[rows->count] = rows->characters.size;
        }
        rows->count++;
        rows->used = rows->has_open_quote || without_blanks(cell).size ? rows->count : rows->used;
        has_more = at < end && *at == rows->separator;
        at += at < end;
        if (rows->characters.failed || !pz_budget_spend(rows->budget, 8 + cell.size / 2)) {
            return false;
        }
    }
    rows->rest = (pz_text){at, (size_t)(end - at)};
    return true;
}

bool csv_next_row(csv_rows *rows) {
    while (rows->rest.size > 0 && read_row(rows)) {
        if (rows->used > 0) {
            return true;
        }
    }
    return false;
}

pz_text csv_cell(const csv_rows *rows, size_t column) {
    if (column >= rows->count || column >= MAX_CSV_COLUMNS) {
        return pz_text_of("");
    }
    size_t start = column > 0 ? rows->ends[column - 1] : 0;
    return (pz_text){buffer_text(&rows->characters).bytes + start, rows->ends[column] - start};
}
