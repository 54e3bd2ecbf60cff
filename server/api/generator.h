/* What the operation `generate` needs to know of a puzzle. The fields that all puzzles share, the
 * sets, the formats and the caching are in operations/generate.c. */
#ifndef API_GENERATOR_H
#define API_GENERATOR_H

#include "api/operation.h"
#include "puzzled/generate.h"

typedef struct generator_descriptor {
    const char *const *fields; /* its own request fields; ends in NULL */
    const char *advice;        /* what to ask for if nothing is found, such as "more cells" */
    bool takes_board; /* it starts from a board, which may be a text body; so it has no GET */
    bool has_bracketed_comments; /* in its files; otherwise they start with a semicolon */

    /* Reads its own fields. On failure it notes the errors, and what it returns is not used. */
    pz_generator (*read)(call *c);

    /* Writes the fields of the puzzle's solve request, and any figures of its own. */
    void (*write_json)(buffer *out, const pz_generator *generator, const pz_generated *made);

    /* Optional: the same as cells, with their columns as in an operation. Without them, the text is
     * the one cell, under the name of the puzzle's board field. */
    const char *csv_columns;
    void (*write_csv)(buffer *out, const pz_generator *generator, const pz_generated *made);

    /* Optional: what the command line says of a puzzle after its seed, in place of its cost. */
    void (*write_caption)(buffer *out, const pz_generator *generator, const pz_generated *made);
} generator_descriptor;

extern const operation GENERATE, GENERATE_BY_GET;

static inline bool is_generate(const operation *op) {
    return op == &GENERATE || op == &GENERATE_BY_GET;
}

/* Reads a whole number from `least` up. One above `limit` is refused as past a limit. */
int get_size(call *c, const char *name, int by_default, int least, int limit);

/* Reads `rows` and `cols` in that way. */
pz_pos get_rows_and_cols(call *c, int by_default, int least, int limit);

/* Writes the lines of a text, each of which ends in a line break, as a JSON array. */
void json_add_lines(buffer *out, const char *key, const char *text);

#endif
