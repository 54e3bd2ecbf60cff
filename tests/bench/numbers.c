/* Reads a million numbers of each of three kinds with pz_text_number and with strtod_l, and prints
 * the nanoseconds of CPU that each takes for a number, in its quickest of five rounds.
 *
 * usage: bench_numbers */
#include <locale.h>
#include <string.h>

#include "bench.h"

enum { COUNT = 1000000, MOST_BYTES = 32, ROUNDS = 5 };

/* Returns the nanoseconds for a number, and adds the numbers to `sum`. */
static double time_reading(const char *text, locale_t locale, double *sum) {
    const char *end = text + strlen(text);
    double least = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double started = cpu_seconds();
        for (char *at = (char *)text; at < end; at++) {
            double value = 0;
            if (locale) {
                value = strtod_l(at, &at, locale);
            } else {
                at += pz_text_number((pz_text){at, (size_t)(end - at)}, '.', &value);
            }
            *sum += value;
        }
        double seconds = cpu_seconds() - started;
        least = seconds < least ? seconds : least;
    }
    return least * 1e9 / COUNT;
}

int main(void) {
    static const char *const formats[] = {"%.0f,", "%.2f,", "%.18e,"};
    static char text[COUNT * MOST_BYTES];
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    printf("format\tpz_text_number\tstrtod_l\n");
    for (size_t kind = 0; kind < sizeof formats / sizeof *formats; kind++) {
        char *end = text;
        for (int i = 0; i < COUNT; i++) {
            end += snprintf(end, MOST_BYTES, formats[kind], (double)(i % 9973 * 37 % 400) / 4);
        }
        double our_sum = 0;
        double their_sum = 0;
        double ours = time_reading(text, (locale_t)0, &our_sum);
        double theirs = time_reading(text, c_locale, &their_sum);
        if (our_sum != their_sum) {
            give_up("the sums differ", formats[kind]);
        }
        printf("%s\t%.1f\t%.1f\n", formats[kind], ours, theirs);
    }
    freelocale(c_locale);
    return 0;
}
