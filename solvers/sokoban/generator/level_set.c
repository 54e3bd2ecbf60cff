/* The Sokoban generator as a pz_generator. It steers towards the range of costs by itself, so a
 * seed needs a second candidate only when the first is in another part. */
#include <math.h>

#include "core/budget_internal.h"
#include "core/random.h"
#include "puzzled/generate.h"
#include "puzzled/sokoban_level_set.h"

/* A part of one in n is missed by this many times n levels once in 20,000 seeds. */
enum { MOST_CANDIDATES = 10 };

static pz_draw_outcome draw_level(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                                  pz_candidate *candidate) {
    pz_random random = {~draw->options.seed + (uint64_t)draw->earlier};
    pz_sokoban_generator_options options = {
        .rows = generator->size.row,
        .cols = generator->size.col,
        .boxes = generator->pieces,
        .difficulty = (pz_difficulty)generator->difficulty,
        .seed = draw->earlier == 0 ? draw->options.seed : random_bits(&random),
        .min_cost = (size_t)fmin(ceil(draw->options.min_cost), INT32_MAX),
        .max_cost = (size_t)fmin(draw->options.max_cost, INT32_MAX)};
    pz_sokoban_generated made = pz_sokoban_generate(budget, &options);
    pz_sokoban_figures *figures = made.level ? PZ_NEW(&budget->kept, pz_sokoban_figures, 1) : NULL;
    if (!figures) {
        return PZ_DRAW_NO_MORE;
    }
    *figures = (pz_sokoban_figures){made.pushes, made.score};
    *candidate = (pz_candidate){pz_sokoban_write(budget, made.level, PZ_NOTATION_XSB),
                                pz_sokoban_as_game(made.level, NULL), (double)made.moves, figures,
                                sizeof *figures};
    return candidate->text ? PZ_DRAWN : PZ_DRAW_NO_MORE;
}

pz_generator pz_sokoban_generator(int rows, int cols, int boxes, pz_difficulty difficulty) {
    return (pz_generator){draw_level,      PZ_SOKOBAN_GENERATOR_VERSION,
                          MOST_CANDIDATES, .size = {rows, cols},
                          .pieces = boxes, .difficulty = (int)difficulty};
}

pz_sokoban_level_set pz_sokoban_generate_set(pz_budget *budget,
                                             const pz_sokoban_generator_options *options,
                                             size_t count) {
    pz_generator generator =
        pz_sokoban_generator(options->rows, options->cols, options->boxes, options->difficulty);
    pz_generate_options wanted = {.seed = options->seed,
                                  .min_cost = (double)options->min_cost,
                                  .max_cost = (double)options->max_cost};
    pz_generated_set set = pz_generate_set(budget, &generator, &wanted, count);
    size_t limit = budget->byte_limit;
    budget->byte_limit = SIZE_MAX; /* the limit must not lose what was made */
    pz_sokoban_set_member *levels = PZ_NEW(&budget->kept, pz_sokoban_set_member, set.count + 1);
    budget->byte_limit = limit;
    for (size_t i = 0; levels && i < set.count; i++) {
        const pz_generated *made = &set.items[i];
        const pz_sokoban_figures *figures = made->details;
        levels[i] =
            (pz_sokoban_set_member){made->seed,         made->text,      made->canonical_form.bytes,
                                    (size_t)made->cost, figures->pushes, figures->score};
    }
    return (pz_sokoban_level_set){levels, levels ? set.count : 0, budget->stopped_by};
}
