/* What all readers stand on: encodings, tidying, numbers, and the letters of a solution. */
#include <ctype.h>
#include <stdlib.h>

#include "fuzz/exchange.h"
#include "fuzz/fuzz.h"
#include "text/lines.h"
#include "json/writer.h"

enum { MOST_MOVES_COMPARED = 1 << 16 };

static void check_decoding(pz_budget *budget, pz_text input) {
    pz_text decoded = input;
    EXPECT(pz_text_decode(budget, &decoded) && is_valid_utf8(decoded));
    /* The mark of UTF-16LE and a NUL are the mark of UTF-32LE. */
    bool starts_with_nul = decoded.size > 0 && decoded.bytes[0] == '\0';
    for (int big_endian = starts_with_nul; big_endian <= 1; big_endian++) {
        pz_text again = as_utf16(budget, decoded, big_endian);
        EXPECT(pz_text_decode(budget, &again) && same_text(again, decoded));
    }
    pz_text tidied = input;
    EXPECT(pz_text_tidy(budget, &tidied) && is_valid_utf8(tidied));
    EXPECT(!pz_text_find_untidy(tidied));
    EXPECT(!pz_text_find_untidy(decoded) == same_text(tidied, decoded));
}

static void check_string_writer(pz_budget *budget, pz_text input) {
    buffer out = {.budget = budget};
    json_add_text(&out, NULL, input);
    const json_t *read = parse_plainly(budget, buffer_text(&out));
    EXPECT(json_is_string(read));
    EXPECT(!is_valid_utf8(input) || memchr(input.bytes, '\0', input.size) ||
           same_text(input, pz_text_of(json_string_value(read))));
}

static void check_number(pz_budget *budget, pz_text input) {
    buffer copy = {.budget = budget};
    put_bytes(&copy, input.bytes, input.size);
    char *string = (char *)buffer_string(&copy);
    string[strspn(string, "0123456789+-.eE")] = '\0';
    char *end = NULL;
    double expected = strtod(string, &end);
    double value = 0;
    EXPECT(pz_text_number(input, '.', &value) == (size_t)(end - string) && value == expected);
}

/* The same grammar by recursive descent. False if it is broken, or gives too much to compare. */
static bool expand(const char **at, buffer *letters, int depth) { /* NOLINT(misc-no-recursion) */
    while (**at && **at != ')') {
        bool is_counted = isdigit((unsigned char)**at);
        size_t count = is_counted ? (**at == '0' ? 0 : strtoul(*at, (char **)at, 10)) : 1;
        buffer part = {.budget = letters->budget};
        char first = *(*at)++;
        if (count == 0 || count > MOST_MOVES_COMPARED || !first || first == ')') {
            return false;
        }
        if (first != '(') {
            put_char(&part, first);
        } else if (depth == 16 || !expand(at, &part, depth + 1) || *(*at)++ != ')') {
            return false;
        }
        if (letters->size + count * part.size > MOST_MOVES_COMPARED) {
            return false;
        }
        for (size_t i = 0; part.size > 0 && i < count; i++) {
            put_bytes(letters, part.bytes, part.size);
        }
        buffer_clear(&part);
    }
    return depth > 0 || !**at;
}

static const char *without_blanks(pz_budget *budget, pz_text text) {
    buffer kept = {.budget = budget};
    EXPECT(pz_text_tidy(budget, &text));
    for (size_t i = 0; i < text.size; i++) {
        if (!text.bytes[i] || !strchr(" \t\r\n", text.bytes[i])) {
            put_char(&kept, (char)(text.bytes[i] ? text.bytes[i] : '?'));
        }
    }
    return buffer_string(&kept);
}

static const char *in_lurd(buffer *letters) {
    static const char *const PAIRS[] = {"nu", "sd", "er", "wl", "NU", "SD", "ER", "WL"};
    for (size_t i = 0; i < letters->size; i++) {
        for (size_t pair = 0; pair < sizeof PAIRS / sizeof *PAIRS; pair++) {
            if (letters->bytes[i] == PAIRS[pair][0]) {
                letters->bytes[i] = PAIRS[pair][1];
            }
        }
    }
    return buffer_string(letters);
}

/* Whether the text may be a list, a saved game, or words, which `expand` does not know. */
static bool is_beyond_grammar(pz_budget *budget, pz_text input) {
    const char *joined = without_blanks(budget, input);
    const char *after_number = joined + strspn(joined, "0123456789");
    bool has_mark = *after_number && strchr(".):,;", *after_number);
    return (joined[strspn(joined, "0123456789()lurdLURD")] &&
            joined[strspn(joined, "0123456789()nsewNSEW")]) ||
           (after_number > joined &&
            (has_mark || strlen(joined) != input.size || !is_valid_utf8(input)));
}

/* Whether a count stands between a lone letter and white space, and so may belong to that letter.
 */
static bool has_count_in_doubt(pz_budget *budget, pz_text text) {
    EXPECT(pz_text_tidy(budget, &text));
    for (size_t i = 1; i < text.size; i++) {
        pz_text before = first_bytes(text, i);
        before.size -= span_at_end(before, is_digit);
        bool ends_count = before.size < i && is_white_space(text.bytes[i]);
        before.size -= span_at_end(before, is_blank);
        if (ends_count && span_at_end(before, is_letter) == 1) {
            return true;
        }
    }
    return false;
}

static void check_moves(pz_budget *budget, pz_text input) {
    pz_budget *brief = brief_budget(&(int){8});
    pz_report report = {0};
    const char *moves = pz_moves_read(brief, input, &report);
    if (pz_budget_stopped_by(brief) == PZ_NOT_STOPPED) {
        expect_fair_report(moves != NULL, &report);
        buffer expected = {.budget = budget};
        if (is_beyond_grammar(budget, input)) {
            EXPECT(!moves || !moves[strspn(moves, "lurdLURD")]);
        } else if (expand(&(const char *){without_blanks(budget, input)}, &expected, 0)) {
            EXPECT(moves ? strcmp(moves, in_lurd(&expected)) == 0
                         : has_count_in_doubt(budget, input));
        } else {
            /* Only an empty group can be counted past what is compared, and give little. */
            EXPECT(!moves || strlen(moves) > MOST_MOVES_COMPARED ||
                   strstr(without_blanks(budget, input), "()"));
        }
    }
    pz_budget_free(brief);
}

void check_text(pz_budget *budget, pz_text input) {
    check_decoding(budget, input);
    check_string_writer(budget, input);
    check_number(budget, input);
    check_moves(budget, input);
}
