/* The frogs' part in `generate`. A puzzle's text is two lines: the start and the goal. */
#include "api/generator.h"
#include "api/output/csv.h"
#include "puzzled/frogs.h"
#include "json/writer.h"

static pz_generator read_generator(call *c) {
    int cups = get_size(c, "cups", 7, PZ_FROGS_MIN_GENERATED_CUPS, PZ_FROGS_MAX_CUPS);
    int colours = get_size(c, "colours", 2, 1, PZ_FROGS_MAX_COLOURS);
    if (colours >= cups && !has_problem(c)) {
        refuse(c, INVALID_REQUEST, "colours", "%d cups hold frogs of at most %d colours, not %d.",
               cups, cups - 1, colours);
    }
    return pz_frogs_generator(cups, colours);
}

static pz_text row_of(const pz_generator *generator, const pz_generated *made, size_t line) {
    size_t cups = (size_t)generator->size.col;
    return (pz_text){made->text + line * (cups + 1), cups};
}

static void write_json(buffer *out, const pz_generator *generator, const pz_generated *made) {
    json_add_text(out, "start", row_of(generator, made, 0));
    json_add_text(out, "goal", row_of(generator, made, 1));
}

static void write_csv(buffer *out, const pz_generator *generator, const pz_generated *made) {
    csv_add_text(out, row_of(generator, made, 0));
    csv_add_text(out, row_of(generator, made, 1));
}

const generator_descriptor FROGS_GENERATOR = {.fields =
                                                  (const char *const[]){"cups", "colours", NULL},
                                              .advice = "more cups or colours",
                                              .read = read_generator,
                                              .write_json = write_json,
                                              .csv_columns = ",start,goal",
                                              .write_csv = write_csv};
