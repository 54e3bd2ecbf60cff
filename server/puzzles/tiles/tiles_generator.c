/* The sliding tiles' part in `generate`. */
#include "api/generator.h"
#include "api/service_state.h"
#include "puzzled/tiles.h"
#include "json/writer.h"

static pz_generator read_generator(call *c) {
    pz_pos size = get_rows_and_cols(c, 3, PZ_TILES_MIN_SIDE, PZ_TILES_MAX_SIDE);
    return pz_tiles_generator(size.row, size.col, api_puzzle_state(c->request->service, c->puzzle));
}

/* The text has a blank between two numbers, and a line break after each row. */
static void write_json(buffer *out, const pz_generator *generator, const pz_generated *made) {
    (void)generator;
    json_add_raw(out, "board", "[[");
    for (const char *at = made->text; at[1]; at++) {
        if (*at == ' ' || *at == '\n') {
            put(out, *at == ' ' ? "," : "],[");
        } else {
            put_char(out, *at);
        }
    }
    put(out, "]]");
}

const generator_descriptor TILES_GENERATOR = {.fields = (const char *const[]){"rows", "cols", NULL},
                                              .advice = "more cells",
                                              .read = read_generator,
                                              .write_json = write_json};
