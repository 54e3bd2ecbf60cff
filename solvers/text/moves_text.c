/* Reads the letters of a solution as people save them: with line breaks, with run lengths, and in
 * LURD or in the points of the compass. */
#include <string.h>

#include "core/budget_internal.h"
#include "text/lines.h"
#include "text/reader.h"

enum { MAX_GROUP_DEPTH = 16 };

/* An open bracket: where its letters start, and how often they are to stand. */
typedef struct {
    size_t start, count;
} group;

typedef struct {
    pz_reader reader;
    PZ_ARRAY(char) letters;
    group groups[MAX_GROUP_DEPTH];
    size_t depth;
    size_t count; /* the run length that has been read for what comes next; 0 for none */
} moves_reader;

/* Repeats the letters from `start` on, so that they are there `count` times. */
static bool repeat(moves_reader *r, size_t start, size_t count) {
    size_t size = r->letters.count - start;
    if (size > 0 && count > (PZ_MAX_MOVES - start) / size) {
        pz_limit_error(&r->reader, "There are at least %zu moves; the limit is %d.",
                       start + size * count, PZ_MAX_MOVES);
        return false;
    }
    if (!PZ_RESERVE(&r->reader.budget->kept, &r->letters, size * count)) {
        return false;
    }
    for (size_t done = size; done < size * count; done *= 2) {
        char *first = r->letters.items + start;
        memcpy(first + done, first, done < size * count - done ? done : size * count - done);
    }
    r->letters.count = start + size * count;
    return pz_spend(r->reader.budget, 2 + size * count / 16);
}

static bool refuse(moves_reader *r, const char *fault) {
    pz_error(&r->reader, "run_length", PZ_NO_CELL, "After move %zu there is %s.", r->letters.count,
             fault);
    return false;
}

static bool read_character(moves_reader *r, char c) {
    size_t count = r->count ? r->count : 1;
    if (is_digit(c)) {
        r->count = r->count > PZ_MAX_MOVES ? r->count : r->count * 10 + (size_t)(c - '0');
        return r->count > 0 || refuse(r, "a count of 0");
    }
    if (c == ')') {
        if (r->count || r->depth == 0) {
            return refuse(r, r->count ? "a count with nothing to repeat"
                                      : "a ')' that closes nothing");
        }
        r->depth--;
        return repeat(r, r->groups[r->depth].start, r->groups[r->depth].count);
    }
    r->count = 0;
    if (c == '(') {
        if (r->depth == MAX_GROUP_DEPTH) {
            return refuse(r, "a group nested over 16 deep");
        }
        r->groups[r->depth++] = (group){r->letters.count, count};
        return true;
    }
    return PZ_APPEND(&r->reader.budget->kept, &r->letters, c ? c : '?') &&
           repeat(r, r->letters.count - 1, count);
}

/* Turns NSEW into LURD, in the same case. A solution that also has a letter of LURD or the A of
 * WASD is left alone, for the replay to refuse: its S and W may mean something else. */
static bool translate_compass(pz_budget *budget, char *letters) {
    static const char compass[] = "nsewNSEW";
    static const char lurd[] = "udrlUDRL";
    if (strpbrk(letters, "lurdaLURDA")) {
        return true;
    }
    for (size_t i = 0; letters[i]; i++) {
        const char *point = strchr(compass, letters[i]);
        if (point) {
            letters[i] = lurd[point - compass];
        }
        if (!pz_spend(budget, 2)) {
            return false;
        }
    }
    return true;
}

const char *pz_moves_read(pz_budget *budget, pz_text text, pz_report *report) {
    moves_reader r = {.reader = pz_reader_open(budget, NULL, report)};
    if (!pz_text_tidy(budget, &text)) {
        return NULL;
    }
    for (size_t i = 0; i < text.size; i++) {
        char c = text.bytes[i];
        if (!pz_spend(budget, 1) ||
            (!is_blank(c) && c != '\n' && c != '\r' && !read_character(&r, c))) {
            return NULL;
        }
    }
    if (r.count || r.depth) {
        refuse(&r, r.count ? "a count with nothing to repeat" : "a '(' that is still open");
        return NULL;
    }
    if (!PZ_APPEND(&budget->kept, &r.letters, '\0')) {
        return NULL;
    }
    return translate_compass(budget, r.letters.items) ? r.letters.items : NULL;
}
