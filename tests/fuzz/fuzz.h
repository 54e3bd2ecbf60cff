/* A fuzz target takes any bytes, and aborts if a property does not hold of them. */
#ifndef FUZZ_H
#define FUZZ_H

#include "base/buffer.h"
#include "puzzled/puzzled.h"

typedef struct {
    const char *name; /* also that of its folder in the corpus */
    void (*check)(pz_budget *budget, pz_text input);
} fuzz_target;

/* NULL if there is none of that name. */
const fuzz_target *find_fuzz_target(const char *name);

/* Call api_init first. */
void run_fuzz_target(const fuzz_target *target, pz_text input);

void check_text(pz_budget *budget, pz_text input);
void check_sokoban(pz_budget *budget, pz_text input);
void check_grid(pz_budget *budget, pz_text input);
void check_formats(pz_budget *budget, pz_text input);
void check_pacman_and_frogs(pz_budget *budget, pz_text input);
void check_tiles(pz_budget *budget, pz_text input);
void check_puzzlescript(pz_budget *budget, pz_text input);
void check_json(pz_budget *budget, pz_text input);
void check_requests(pz_budget *budget, pz_text input);
void check_upload(pz_budget *budget, pz_text input);
void check_server_texts(pz_budget *budget, pz_text input);

/* What the targets share. */

#define EXPECT(property) ((property) ? (void)0 : fail_property(__FILE__, __LINE__, #property))
_Noreturn void fail_property(const char *file, int line, const char *property);

bool same_text(pz_text a, pz_text b);
bool is_valid_utf8(pz_text text);
bool same_grid(const pz_grid *a, const pz_grid *b);

/* A reader gives a puzzle or errors, never both nor neither, and its faults can be shown. */
void expect_fair_report(bool was_read, const pz_report *report);

/* The boards are in order, and apart. */
void expect_orderly(const pz_collection *collection);

/* UTF-8 as UTF-16, with a byte order mark. */
pz_text as_utf16(pz_budget *budget, pz_text text, bool big_endian);

/* A budget that is cancelled after a little work, at the same point on every run. */
pz_budget *brief_budget(int *polls_left);

/* The search ended in one of the ways that a valid puzzle allows. */
void expect_sound(const pz_result *result);

#endif
