/* The grid's part in `generate`. */
#include "api/generator.h"
#include "json/writer.h"

static pz_generator read_generator(call *c) {
    pz_pos size = get_rows_and_cols(c, 10, PZ_MIN_GENERATED_SIDE, PZ_MAX_GENERATED_SIDE);
    return pz_grid_generator(size.row, size.col);
}

static void write_mark(buffer *out, const char *key, const char *text, char mark, int cols) {
    int offset = (int)(strchr(text, mark) - text);
    json_add_raw(out, key, "[");
    put_format(out, "%d,%d]", offset / (cols + 1), offset % (cols + 1));
}

static void write_json(buffer *out, const pz_generator *generator, const pz_generated *made) {
    json_add_raw(out, "grid", "[[");
    for (const char *at = made->text; at[1]; at++) {
        if (*at == '\n') {
            put(out, "],[");
        } else {
            put_bytes(out, *at == '#' ? "0" : *at > '9' ? "1" : at, 1);
            put_bytes(out, ",", at[1] != '\n');
        }
    }
    put(out, "]]");
    write_mark(out, "start", made->text, 'S', generator->size.col);
    write_mark(out, "goal", made->text, 'G', generator->size.col);
}

const generator_descriptor GRID_GENERATOR = {.fields = (const char *const[]){"rows", "cols", NULL},
                                             .advice = "more cells",
                                             .read = read_generator,
                                             .write_json = write_json};
