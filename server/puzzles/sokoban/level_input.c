/* Reads Sokoban levels from a request. */
#include "puzzles/sokoban/level_input.h"

#include "api/board_input.h"
#include "puzzles/sokoban/slc.h"

static bool holds(pz_text text, const char *part) {
    return memmem(text.bytes, text.size, part, strlen(part)) != NULL;
}

static bool was_flattened(const call *c) {
    return may_be_flattened(c) && !holds(c->text, "|") && !is_xml(c->text) &&
           (holds(c->text, "###") || holds(c->text, "HHH") || holds(c->text, "hhh"));
}

const pz_sokoban_level *read_level(call *c, pz_notation notation) {
    pz_report *report = &c->problem.report;
    pz_text text = {0};
    if (was_flattened(c)) {
        refuse(c, INVALID_PUZZLE, "level",
               "The level came as one line, because curl -d drops line breaks. Send it with "
               "--data-binary.");
        return NULL;
    }
    if (!pick_board(c, &text)) {
        return NULL;
    }
    size_t known = report->errors.count;
    const pz_sokoban_level *level =
        c->board ? pz_sokoban_read_board(c->budget, c->board, notation, &c->reading, report)
                 : pz_sokoban_read(c->budget, text, notation, &c->reading, report);
    refuse_board(c, "level", known);
    if (!level || pz_sokoban_size(level).row == 1) {
        warn_if_flattened(c);
    }
    return level;
}

bool find_levels(call *c, pz_text text, pz_collection *collection) {
    return is_xml(text) ? find_in_slc(c, text, collection)
                        : pz_sokoban_find(c->budget, text, collection);
}
