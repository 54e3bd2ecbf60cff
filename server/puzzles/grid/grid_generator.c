/* The grid's part in `generate`. */
#include "api/generator.h"
#include "api/output/csv.h"
#include "json/writer.h"

static pz_generator read_generator(call *c) {
    pz_pos size = get_rows_and_cols(c, 10, PZ_MIN_GENERATED_SIDE, PZ_MAX_GENERATED_SIDE);
    return pz_grid_generator(size.row, size.col);
}

static void write_json(buffer *out, const pz_generator *generator, const pz_generated *made) {
    (void)generator;
    const pz_grid_ends *ends = made->details;
    json_add_raw(out, "grid", "[[");
    for (const char *at = made->text; at[1]; at++) {
        if (*at == '\n') {
            put(out, "],[");
        } else {
            put_bytes(out, (char[]){*at, ','}, at[1] == '\n' ? 1 : 2);
        }
    }
    put_format(out, "]],\"start\":[%d,%d],\"goal\":[%d,%d]", ends->start.row, ends->start.col,
               ends->goal.row, ends->goal.col);
}

static void write_csv(buffer *out, const pz_generator *generator, const pz_generated *made) {
    (void)generator;
    const pz_grid_ends *ends = made->details;
    csv_add_text(out, (pz_text){made->text, strlen(made->text) - 1});
    put_format(out, ",\"[%d,%d]\",\"[%d,%d]\"", ends->start.row, ends->start.col, ends->goal.row,
               ends->goal.col);
}

static void write_caption(buffer *out, const pz_generator *generator, const pz_generated *made) {
    (void)generator;
    const pz_grid_ends *ends = made->details;
    put_format(out, "cost %.0f with --start %d,%d --goal %d,%d", made->cost, ends->start.row,
               ends->start.col, ends->goal.row, ends->goal.col);
}

const generator_descriptor GRID_GENERATOR = {.fields = (const char *const[]){"rows", "cols", NULL},
                                             .advice = "more cells",
                                             .read = read_generator,
                                             .write_json = write_json,
                                             .csv_columns = ",grid,start,goal",
                                             .write_csv = write_csv,
                                             .write_caption = write_caption};
