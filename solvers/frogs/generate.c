/* Draws rows of frogs. The goal is a random row. The start is another, where any pair is quick to
 * prove, and else the goal scrambled by random jumps. */
#include <math.h>
#include <stdio.h>

#include "core/budget_internal.h"
#include "core/direction.h"
#include "frogs/frog_row.h"
#include "play/generate/scramble.h"

enum { VERSION = 1, MOST_SHUFFLED_ROWS = 20000000, USUAL_MOVES = 40, CUPS_PER_LEAST_MOVE = 3 };

typedef struct {
    pz_frogs frogs;
    char start[PZ_FROGS_MAX_CUPS + 1], goal[PZ_FROGS_MAX_CUPS + 1];
    char text[2 * (PZ_FROGS_MAX_CUPS + 1) + 1];
} drawn_rows;

static void shuffle(pz_random *random, const pz_game *game, void *position) {
    pz_shuffle_bytes(random, position, game->position_size - 1);
}

/* Fills a row with the colours in turn, and returns how many different orders it has. */
static double fill_row(char *row, int cups, int colours) {
    double orders = cups;
    row[0] = EMPTY_CUP;
    for (int frog = 0; frog < cups - 1; frog++) {
        int of_its_colour = frog / colours + 1;
        row[frog + 1] = (colours == 2 ? "BW" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ")[frog % colours];
        orders = orders * (frog + 1) / of_its_colour;
    }
    return orders;
}

static pz_draw_outcome draw_rows(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                                 pz_candidate *candidate) {
    drawn_rows *rows = PZ_NEW_ZEROED(&budget->kept, drawn_rows, 1);
    if (!rows) {
        return PZ_DRAW_NO_MORE;
    }
    int cups = generator->size.col;
    if (draw->options.min_cost == 0) { /* a start that is almost the goal is no puzzle */
        int least = min_int(cups, USUAL_MOVES) / CUPS_PER_LEAST_MOVE;
        draw->options.min_cost = fmin(least, draw->options.max_cost);
    }
    bool shuffles = fill_row(rows->goal, cups, generator->pieces) <= MOST_SHUFFLED_ROWS;
    pz_shuffle_bytes(&(pz_random){~draw->options.seed}, rows->goal, (size_t)cups);
    rows->frogs = (pz_frogs){rows->goal, rows->goal, 0};
    candidate->game = pz_frogs_as_game(&rows->frogs);
    pz_scrambler scrambler = {&candidate->game, rows->goal, USUAL_MOVES, shuffles ? shuffle : NULL};
    pz_next_scramble(budget, &scrambler, draw, rows->start);
    rows->frogs.start = rows->start;
    (void)snprintf(rows->text, sizeof rows->text, "%s\n%s\n", rows->start, rows->goal);
    candidate->text = rows->text;
    return PZ_DRAWN;
}

pz_generator pz_frogs_generator(int cups, int colours) {
    bool is_valid = cups >= PZ_FROGS_MIN_GENERATED_CUPS && cups <= PZ_FROGS_MAX_CUPS &&
                    colours >= 1 && colours <= min_int(cups - 1, PZ_FROGS_MAX_COLOURS);
    return (pz_generator){is_valid ? draw_rows : NULL, VERSION, SCRAMBLE_CANDIDATES / 10,
                          .size = {1, cups}, .pieces = colours};
}
