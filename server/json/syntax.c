/* Checks the syntax of matrices. Most are plain numbers with a comma and at most one space between
 * them. A loop that the compiler vectorises checks those; a plain one checks the rest. */
#include "json/syntax.h"

#include <string.h>

#include "base/text_position.h"

enum { VECTOR = 16, LOOK_BACK = 4, BYTES_BETWEEN_POLLS = 16 << 10 };

const char *skip_long_json_space(const char *at, const char *end) {
    for (uint8_t others = 0; end - at >= LONG_SPACE; at += LONG_SPACE) {
        for (size_t i = 0; i < LONG_SPACE; i++) {
            /* A sum, since is_json_space compiles to a bit test that can't be vectorised. */
            others |=
                (uint8_t)((at[i] == ' ') + (at[i] == '\n') + (at[i] == '\r') + (at[i] == '\t') - 1);
        }
        if (others) {
            break;
        }
    }
    return at;
}

static const char *skip_digits(const char *at, const char *end) {
    while (at < end && is_json_digit(*at)) {
        at++;
    }
    return at;
}

const char *skip_json_number(const char *at, const char *end) {
    const char *digits = at + (at < end && *at == '-');
    if (digits == end || !is_json_digit(*digits)) {
        return at;
    }
    at = *digits == '0' ? digits + 1 : skip_digits(digits, end);
    if (end - at >= 2 && *at == '.' && is_json_digit(at[1])) {
        at = skip_digits(at + 1, end);
    }
    if (end - at >= 2 && (*at == 'e' || *at == 'E')) {
        digits = at + 1 + (at[1] == '+' || at[1] == '-');
        at = digits < end && is_json_digit(*digits) ? skip_digits(digits, end) : at;
    }
    return at;
}

/* Whether each of `count` bytes fits in a list like "1,20, 3", judged by its two neighbours. The
 * operators are bitwise so that the loop has no branch. */
static bool are_in_integer_list(const char *bytes, size_t count) {
    uint8_t misfits = 0;
    for (const char *at = bytes; at < bytes + count; at++) {
        uint8_t follows_digit = is_json_digit(at[-1]);
        uint8_t is_leading_zero = (*at == '0') & !follows_digit & is_json_digit(at[1]);
        uint8_t is_good_digit = is_json_digit(*at) & !is_leading_zero;
        uint8_t is_good_comma = (*at == ',') & follows_digit;
        uint8_t is_good_space = (*at == ' ') & (at[-1] == ',');
        misfits |= !(is_good_digit | is_good_comma | is_good_space);
    }
    return !misfits;
}

/* True of a comma, a bracket and white space, and not of a digit or a point. */
static inline uint8_t is_before_number(char c) {
    return (uint8_t)(c - '.') > '9' - '.';
}

/* The same for a list like "1,20.5, 0.25". A point must be among the first LOOK_BACK bytes of its
 * number, which shows that it is the only one. */
static bool are_in_decimal_list(const char *bytes, size_t count) {
    uint8_t misfits = 0;
    for (const char *at = bytes; at < bytes + count; at++) {
        uint8_t follows_digit = is_json_digit(at[-1]);
        uint8_t is_leading_zero = (*at == '0') & is_before_number(at[-1]) & is_json_digit(at[1]);
        uint8_t is_good_digit = is_json_digit(*at) & !is_leading_zero;
        uint8_t is_good_comma = (*at == ',') & follows_digit;
        uint8_t is_good_space = (*at == ' ') & (at[-1] == ',');
        uint8_t is_third =
            is_before_number(at[-3]) | (is_json_digit(at[-3]) & is_before_number(at[-4]));
        uint8_t is_early = is_before_number(at[-2]) | (is_json_digit(at[-2]) & is_third);
        uint8_t is_good_point = (*at == '.') & follows_digit & is_json_digit(at[1]) & is_early;
        misfits |= !(is_good_digit | is_good_comma | is_good_space | is_good_point);
    }
    return !misfits;
}

/* The fast check, of a row from just after its opening bracket to its closing one. False means only
 * that the row needs the full check. */
static bool is_plain_row(pz_budget *budget, const char *cells, const char *close,
                         bool (*are_in_list)(const char *bytes, size_t count)) {
    if (close - cells < VECTOR || !is_json_digit(close[-1]) || !are_in_list(cells, VECTOR)) {
        return false;
    }
    while (close - cells >= VECTOR) {
        size_t left = (size_t)(close - cells) / VECTOR * VECTOR;
        size_t count = left < BYTES_BETWEEN_POLLS ? left : BYTES_BETWEEN_POLLS;
        if (!are_in_list(cells, count) || !pz_budget_spend(budget, count / VECTOR)) {
            return false;
        }
        cells += count;
    }
    return are_in_list(close - VECTOR, VECTOR);
}

typedef struct {
    pz_budget *budget;
    const char *start, *at, *end;
    matrix_check result; /* its kind is OTHER_VALUE until the check has found otherwise */
} checker;

static bool is_at(const checker *c, const char *word) {
    size_t size = strlen(word);
    return (size_t)(c->end - c->at) >= size && memcmp(c->at, word, size) == 0;
}

/* Steps over `symbol` and the white space after it, if it comes next. */
static inline bool skip_symbol(checker *c, char symbol) {
    if (c->at == c->end || *c->at != symbol) {
        return false;
    }
    c->at = skip_json_space(c->at + 1, c->end);
    return true;
}

static bool report_broken(checker *c, const char *message) {
    c->result.kind = BROKEN_MATRIX;
    bool is_truncated = c->at == c->end;
    c->result.end = is_truncated ? c->end - 1 : c->at;
    c->result.message = is_truncated ? "the text ends inside an array" : message;
    return false;
}

static bool check_cell(checker *c) {
    const char *after = skip_json_number(c->at, c->end);
    if (after > c->at) {
        if (after < c->end && is_json_digit(*after)) {
            return report_broken(c, "a number has a leading zero");
        }
        c->at = after;
    } else if (is_at(c, "null") || is_at(c, "true")) {
        c->at += strlen("null");
    } else if (is_at(c, "false")) {
        c->at += strlen("false");
    } else if (is_at(c, "\"") || is_at(c, "[") || is_at(c, "{")) {
        return false;
    } else if (is_at(c, "NaN") || is_at(c, "Infinity") || is_at(c, "-Infinity")) {
        return report_broken(c, "a number expected; JSON has no NaN or Infinity, so write null");
    } else {
        return report_broken(c, "a number expected");
    }
    c->at = skip_json_space(c->at, c->end);
    return true;
}

/* Moves from a row's first cell to its closing bracket. */
static bool check_cells(checker *c) {
    const char *close = memchr(c->at, ']', (size_t)(c->end - c->at));
    if (!pz_budget_spend(c->budget, (size_t)((close ? close : c->end) - c->at) / 64)) {
        return false;
    }
    if (close && (close == c->at || is_plain_row(c->budget, c->at, close, are_in_integer_list) ||
                  (c->at - c->start >= LOOK_BACK &&
                   is_plain_row(c->budget, c->at, close, are_in_decimal_list)))) {
        c->at = close;
        return true;
    }
    do {
        const char *cell = c->at;
        if (!check_cell(c) || !pz_budget_spend(c->budget, 1 + (size_t)(c->at - cell) / 4)) {
            return false;
        }
    } while (skip_symbol(c, ','));
    return is_at(c, "]") || report_broken(c, "',' or ']' expected");
}

static bool check_row(checker *c) {
    if (!skip_symbol(c, '[')) {
        bool follows_comma = c->result.rows > 0;
        if (follows_comma && (c->at == c->end || is_at(c, "]") || is_at(c, ","))) {
            report_broken(c, "a row expected after ','");
        }
        return false;
    }
    const char *cells = c->at;
    if (!check_cells(c)) {
        return false;
    }
    if (c->result.rows++ == 0) {
        c->result.cols = c->at == cells ? 0 : 1 + count_byte(cells, c->at, ',');
    }
    skip_symbol(c, ']');
    return pz_budget_spend(c->budget, 8);
}

matrix_check check_matrix(pz_budget *budget, const char *at, const char *end) {
    checker c = {budget, at, at, end, {.kind = OTHER_VALUE}};
    if (!skip_symbol(&c, '[')) {
        return c.result;
    }
    do {
        if (!check_row(&c)) {
            return c.result;
        }
    } while (skip_symbol(&c, ','));
    if (is_at(&c, "]")) {
        c.result.kind = PLAIN_MATRIX;
        c.result.end = c.at + 1;
    } else {
        report_broken(&c, "',' or ']' expected");
    }
    return c.result;
}
