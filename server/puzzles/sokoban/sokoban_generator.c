/* Sokoban's part in `generate`. */
#include "api/generator.h"
#include "api/input/fields.h"
#include "api/output/csv.h"
#include "puzzles/sokoban/sokoban_puzzle.h"
#include "json/writer.h"

static pz_generator read_generator(call *c) {
    pz_pos size =
        get_rows_and_cols(c, 8, PZ_SOKOBAN_MIN_GENERATED_SIDE, PZ_SOKOBAN_MAX_GENERATED_SIDE);
    int boxes = get_size(c, "boxes", 3, 1, PZ_SOKOBAN_MAX_GENERATED_BOXES);
    int difficulty = PZ_MEDIUM;
    get_choice(c, "difficulty", DIFFICULTY_NAMES, &difficulty);
    return pz_sokoban_generator(size.row, size.col, boxes, (pz_difficulty)difficulty);
}

static void write_json(buffer *out, const pz_generator *generator, const pz_generated *made) {
    const pz_sokoban_figures *figures = made->details;
    json_add_lines(out, "level", made->text);
    json_add_string(out, "difficulty", DIFFICULTY_NAMES[generator->difficulty]);
    json_add_int(out, "moves", (int64_t)made->cost);
    json_add_int(out, "pushes", (int64_t)figures->pushes);
    json_add_int(out, "score", figures->score);
}

static void write_csv(buffer *out, const pz_generator *generator, const pz_generated *made) {
    const pz_sokoban_figures *figures = made->details;
    csv_add_text(out, (pz_text){made->text, strlen(made->text) - 1});
    csv_add_string(out, DIFFICULTY_NAMES[generator->difficulty]);
    csv_add_int(out, (int64_t)made->cost);
    csv_add_int(out, (int64_t)figures->pushes);
    csv_add_int(out, figures->score);
}

static void write_caption(buffer *out, const pz_generator *generator, const pz_generated *made) {
    const pz_sokoban_figures *figures = made->details;
    put_format(out, "%s: %.0f moves, %zu pushes", DIFFICULTY_NAMES[generator->difficulty],
               made->cost, figures->pushes);
}

const generator_descriptor SOKOBAN_GENERATOR = {
    .fields = (const char *const[]){"rows", "cols", "boxes", "difficulty", NULL},
    .advice = "more cells or another number of boxes",
    .read = read_generator,
    .write_json = write_json,
    .csv_columns = ",level,difficulty,moves,pushes,score",
    .write_csv = write_csv,
    .write_caption = write_caption};
