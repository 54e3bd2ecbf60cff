#include "fuzz/fuzz.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>

static const fuzz_target TARGETS[] = {
    {"text", check_text},
    {"sokoban", check_sokoban},
    {"grid", check_grid},
    {"pacman_frogs", check_pacman_and_frogs},
    {"json", check_json},
    {"request", check_requests},
    {"server", check_server_texts},
    {"upload", check_upload},
    {"formats", check_formats},
    {"tiles", check_tiles},
    {"puzzlescript", check_puzzlescript},
};

const fuzz_target *find_fuzz_target(const char *name) {
    for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++) {
        if (strcmp(TARGETS[i].name, name) == 0) {
            return &TARGETS[i];
        }
    }
    return NULL;
}

void run_fuzz_target(const fuzz_target *target, pz_text input) {
    pz_budget *budget = pz_budget_new();
    target->check(budget, input);
    pz_budget_free(budget);
}

void fail_property(const char *file, int line, const char *property) {
    (void)fprintf(stderr, "%s:%d: expected %s\n", file, line, property);
    abort();
}

bool same_text(pz_text a, pz_text b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* The C library is the judge of encodings, as it shares no code with ours. */
static bool convert(pz_text text, bool big_endian, char *to, size_t *size) {
    static iconv_t converters[2];
    if (!converters[big_endian]) {
        converters[big_endian] = iconv_open(big_endian ? "UTF-16BE" : "UTF-16LE", "UTF-8");
    }
    size_t room = 2 * text.size;
    char *from = (char *)text.bytes;
    char *end = to;
    bool converted =
        text.size == 0 || iconv(converters[big_endian], &from, &text.size, &end, &room) == 0;
    *size = (size_t)(end - to);
    return converted;
}

bool is_valid_utf8(pz_text text) {
    char *scratch = malloc(2 * text.size + 1);
    bool valid = convert(text, false, scratch, &(size_t){0});
    free(scratch);
    return valid;
}

pz_text as_utf16(pz_budget *budget, pz_text text, bool big_endian) {
    char *bytes = pz_budget_resize(budget, NULL, 2 + 2 * text.size);
    bytes[big_endian] = '\xFF';
    bytes[!big_endian] = '\xFE';
    size_t size = 0;
    EXPECT(convert(text, big_endian, bytes + 2, &size));
    return (pz_text){bytes, 2 + size};
}

bool same_grid(const pz_grid *a, const pz_grid *b) {
    if (!a || !b || a->rows != b->rows || a->cols != b->cols || !a->costs != !b->costs) {
        return false;
    }
    size_t cells = (size_t)a->rows * (size_t)a->cols;
    return a->costs ? memcmp(a->costs, b->costs, cells * sizeof(double)) == 0
                    : memcmp(a->byte_costs, b->byte_costs, cells) == 0;
}

static void expect_showable(const pz_faults *faults) {
    for (size_t i = 0; i < faults->count; i++) {
        const pz_fault *fault = &faults->items[i];
        EXPECT(*fault->code && *fault->detail && is_valid_utf8(pz_text_of(fault->detail)));
        EXPECT(fault->cell.row >= -1 && fault->cell.col >= -1);
    }
}

void expect_fair_report(bool was_read, const pz_report *report) {
    EXPECT(was_read == (report->errors.count == 0));
    EXPECT(report->errors.count < PZ_MAX_CELL_FAULTS + 10);
    expect_showable(&report->errors);
    expect_showable(&report->warnings);
}

void expect_orderly(const pz_collection *collection) {
    for (size_t i = 0; i < collection->count; i++) {
        const pz_board_text *board = &collection->boards[i];
        EXPECT(board->rows.size > 0 && board->line > 0 && is_valid_utf8(board->title));
        EXPECT(i == 0 || (board[-1].line < board->line &&
                          board[-1].rows.bytes + board[-1].rows.size < board->rows.bytes));
    }
}

static bool count_down(void *polls_left, const pz_progress *progress) {
    (void)progress;
    return --*(int *)polls_left > 0;
}

pz_budget *brief_budget(int *polls_left) {
    pz_budget *budget = pz_budget_new();
    pz_budget_on_progress(budget, count_down, polls_left);
    return budget;
}

void expect_sound(const pz_result *result) {
    EXPECT(result->status != PZ_INVALID && result->status != PZ_FAILED_REPLAY);
    EXPECT(result->status != PZ_UNKNOWN || result->stopped_by != PZ_NOT_STOPPED);
    EXPECT(result->status != PZ_SOLVED || (result->optimal ? result->lower_bound == result->cost
                                                           : result->lower_bound <= result->cost));
}
