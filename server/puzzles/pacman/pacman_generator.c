/* Pac-Man's part in `generate`. */
#include "api/generator.h"

static pz_generator read_generator(call *c) {
    pz_pos size = get_rows_and_cols(c, 10, PZ_MIN_GENERATED_SIDE, PZ_MAX_GENERATED_SIDE);
    return pz_pacman_generator(size.row, size.col);
}

static void write_json(buffer *out, const pz_generator *generator, const pz_generated *made) {
    (void)generator;
    json_add_lines(out, "map", made->text);
}

const generator_descriptor PACMAN_GENERATOR = {.fields =
                                                   (const char *const[]){"rows", "cols", NULL},
                                               .advice = "more cells",
                                               .read = read_generator,
                                               .write_json = write_json};
