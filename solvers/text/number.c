/* Reads decimal numbers, with either decimal mark and whatever the locale.
 *
 * It is here in place of strtod_l for speed, since a grid has millions of short numbers:
 * tests/bench/numbers.c compares the two, and docs/performance.md has the figure. A number of up to
 * 15 digits takes one multiplication or division (W. D. Clinger, "How to Read Floating Point
 * Numbers Accurately", 1990). One of up to 19, as programs print a double in full, takes one
 * division of integers. Longer ones are rewritten without a decimal mark and go to strtod. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "text/lines.h"

/* No double needs more digits than this to be rounded correctly. */
enum { MAX_DIGITS = 780, EXPONENT_CAP = 1000000000 };

/* Whole numbers of up to 15 digits and powers of ten up to 22 are exact doubles, so multiplying or
 * dividing one by the other rounds only once. */
enum { EXACT_DIGITS = 15, EXACT_POWER = 22, WORD_DIGITS = 19 };
static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The number digits * 10^exponent. */
typedef struct {
    char digits[MAX_DIGITS + 24];
    size_t count;
    long exponent;
    bool dropped_nonzero; /* a digit past MAX_DIGITS was not 0, which may decide the rounding */
} decimal;

/* Adds the digits from `at` on to the number, and returns where they end. */
static size_t read_digits(pz_text text, size_t at, bool fraction, decimal *number) {
    size_t start = at;
    at += number->count == 0 ? span_at_start(text_after(text, at), is_zero) : 0;
    for (; at < text.size && is_digit(text.bytes[at]) && number->count < MAX_DIGITS; at++) {
        number->digits[number->count++] = text.bytes[at];
    }
    number->exponent -= fraction ? (long)(at - start) : 0;
    if (number->count == MAX_DIGITS) {
        size_t dropped = span_at_start(text_after(text, at), is_digit);
        number->dropped_nonzero |= span_at_start(text_after(text, at), is_zero) < dropped;
        number->exponent += fraction ? 0 : (long)dropped;
        at += dropped;
    }
    return at;
}

/* Adds an exponent such as "e-3" to the number, and returns where it ends; `start` if none. */
static size_t read_exponent(pz_text text, size_t start, decimal *number) {
    if (start == text.size || to_upper(text.bytes[start]) != 'E') {
        return start;
    }
    size_t at = start + 1;
    bool negative = at < text.size && text.bytes[at] == '-';
    at += negative || (at < text.size && text.bytes[at] == '+');
    pz_text rest = text_after(text, at);
    long exponent = (long)pz_take_digits(&rest, EXPONENT_CAP);
    number->exponent += negative ? -exponent : exponent;
    return text.size - rest.size > at ? text.size - rest.size : start;
}

static double to_double(decimal *number) {
    if (number->dropped_nonzero) {
        number->digits[number->count++] = '1';
        number->exponent--;
    }
    for (; number->count > 0 && number->digits[number->count - 1] == '0'; number->count--) {
        number->exponent++;
    }
    if (number->count == 0) {
        return 0;
    }
    if (number->count > EXACT_DIGITS || labs(number->exponent) > EXACT_POWER) {
        (void)snprintf(number->digits + number->count, 23, "e%ld", number->exponent);
        return strtod(number->digits, NULL);
    }
    int64_t whole = 0;
    for (size_t i = 0; i < number->count; i++) {
        whole = whole * 10 + (number->digits[i] - '0');
    }
    double power = POWERS[labs(number->exponent)];
    return number->exponent < 0 ? (double)whole / power : (double)whole * power;
}

/* The nearest double to a quotient of numbers that are not 0. The division gives at least 61 bits,
 * and a remainder sets the last of them, so that the conversion is the only rounding. False if the
 * compiler has no integer that is wide enough. */
static bool divide_exactly(uint64_t dividend, uint64_t divisor, double *value) {
#ifdef __SIZEOF_INT128__
    int up = __builtin_clzll(dividend);
    int down = __builtin_clzll(divisor);
    unsigned __int128 wide = (unsigned __int128)(dividend << up) << 62;
    uint64_t quotient = (uint64_t)(wide / (divisor << down));
    quotient |= (uint64_t)wide != quotient * (divisor << down);
    *value = (double)(int64_t)quotient * 0x1p-62 * (double)(UINT64_C(1) << down) /
             (double)(UINT64_C(1) << up);
    return true;
#else
    (void)dividend, (void)divisor, (void)value;
    return false;
#endif
}

/* The usual case: a few digits, perhaps with a fraction. Returns 0 for any other number. */
static size_t read_short_number(pz_text text, char decimal_mark, double *value) {
    uint64_t digits = 0;
    size_t fraction_start = 0;
    size_t at = 0;
    for (; at < text.size && at <= WORD_DIGITS + 1; at++) {
        if (is_digit(text.bytes[at])) {
            digits = digits * 10 + (uint64_t)(text.bytes[at] - '0');
        } else if (text.bytes[at] == decimal_mark && at > 0 && fraction_start == 0) {
            fraction_start = at + 1;
        } else {
            break;
        }
    }
    if (at == 0 || at - (fraction_start > 0) > WORD_DIGITS ||
        (at < text.size && to_upper(text.bytes[at]) == 'E')) {
        return 0;
    }
    double power = POWERS[fraction_start ? at - fraction_start : 0];
    if (digits >= UINT64_C(1) << DBL_MANT_DIG) {
        return divide_exactly(digits, (uint64_t)power, value) ? at : 0;
    }
    *value = fraction_start ? (double)(int64_t)digits / power : (double)(int64_t)digits;
    return at;
}

static size_t read_any_number(pz_text text, char decimal_mark, double *value) {
    decimal number; /* its digits are left unset, as clearing them would cost more than the rest */
    number.count = 0;
    number.exponent = 0;
    number.dropped_nonzero = false;

    bool negative = text.size > 0 && text.bytes[0] == '-';
    size_t start = negative || (text.size > 0 && text.bytes[0] == '+');
    size_t at = read_digits(text, start, false, &number);
    bool has_mark = at < text.size && text.bytes[at] == decimal_mark;
    if (has_mark) {
        at = read_digits(text, at + 1, true, &number);
    }
    if (at == start + has_mark) {
        return 0;
    }
    at = read_exponent(text, at, &number);
    double magnitude = to_double(&number);
    *value = negative ? -magnitude : magnitude;
    return at;
}

size_t pz_text_number(pz_text text, char decimal_mark, double *value) {
    size_t size = read_short_number(text, decimal_mark, value);
    return size > 0 ? size : read_any_number(text, decimal_mark, value);
}
