/* Plays known solutions, and checks every position along them against each deadlock test, the
 * matching bound and the potentials for moves. The conflict bounds take much longer, and are
 * checked after every STRIDE pushes. It prints how many positions there were, and fails if any was
 * misjudged.
 *
 * usage: bench_sokoban_solutions LEVELS SOLUTIONS_TSV STRIDE */
#include "bench.h"
#include "sokoban/bounds/move_potentials.h"
#include "sokoban/deadlocks/freeze.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/matching_bound.h"
#include "text/lines.h"

static bool is_misjudged(matching_bound *lb, const position *p, int moved, int pushes_left) {
    const search_direction *sd = lb->search_dir;
    return !has(sd->live, moved) || is_freeze_deadlock(sd, p->boxes, moved) ||
           pz_bound_of(lb, p) > pushes_left || is_corral_deadlock(lb->ctx, sd, p, moved);
}

/* The potential bounds the moves that are left, and its fall those that have been made. */
static bool is_overestimated(const move_potentials *mp, const uint64_t *boxes, int player, int made,
                             int left) {
    int squares[mp->search_dir->board->box_count];
    list_squares(mp->search_dir, boxes, squares);
    int potential = in_moves(weight_of(mp, squares, player));
    return potential > left || mp->at_start - potential > made;
}

/* Refitting to the solution's own positions makes the bounds as tight there as it can. */
static void check_potentials(const prepared_level *prepared, pz_arena *arena, const char *moves) {
    const board *b = &prepared->board;
    symmetry_group symmetries;
    move_potentials potentials;
    if (!pz_find_symmetries(&symmetries, arena, &prepared->forward) ||
        !pz_move_potentials_open(&potentials, arena, &prepared->forward, &symmetries) ||
        !pz_fit_potentials(&potentials, INT64_MAX)) {
        give_up("can't find potentials for", moves);
    }
    int count = (int)strlen(moves);
    for (int refits = 0; refits < 2; refits++) {
        if (!pz_refit_potentials(&potentials)) {
            give_up("can't refit potentials for", moves);
        }
        DECLARE_POSITION(p, b);
        place_boxes(b, &p, b->boxes);
        p.player = b->player;
        for (int made = 1; made <= count; made++) {
            int direction = direction_of(moves[made - 1]);
            p.player = b->next[p.player][direction];
            if (has(p.boxes, p.player)) {
                move_box(&p, p.player, b->next[p.player][direction]);
            }
            if (is_overestimated(&potentials, p.boxes, p.player, made, count - made)) {
                give_up("a potential is too high before", moves + made);
            }
            pz_note_sample(&potentials, made > count / 2, &p);
        }
    }
}

static bool count_down(void *polls_left, const pz_progress *progress) {
    (void)progress;
    return --*(int *)polls_left > 0;
}

/* The bound that the conflict engines reach in about 0.1 s, after `count` of the moves. */
static double conflict_bound_after(const pz_sokoban_level *level, const char *moves, size_t count) {
    const unsigned parts = USE_CONFLICT_BOUND | USE_FORWARD | USE_BACKWARD | USE_FREEZE |
                           USE_PI_CORRALS | USE_CORRAL_SEARCH;
    pz_budget *budget = pz_budget_new();
    int polls_left = 600;
    pz_budget_on_progress(budget, count_down, &polls_left);
    pz_result result = pz_sokoban_solve_by_parts(
        budget, pz_sokoban_play(budget, level, moves, count).level, PZ_OBJECTIVE_PUSHES, parts);
    pz_budget_free(budget);
    return result.status == PZ_UNSOLVABLE ? NO_SOLUTION : result.lower_bound;
}

static size_t check_solution(pz_budget *budget, const pz_sokoban_level *level, pz_sokoban_game game,
                             int stride) {
    prepared_level prepared;
    solve_context ctx = {.arena = &budget->kept,
                         .budget = budget,
                         .parts = USE_FIXED_BOXES | USE_CORRAL_SEARCH,
                         .prepared = &prepared};
    matching_bound forward;
    matching_bound backward;
    if (!game.replay.solved || !pz_prepare_level(&prepared, ctx.arena, level) ||
        !pz_context_open(&ctx) || !pz_bound_open(&forward, &ctx, ctx.arena, &prepared.forward) ||
        !pz_bound_open(&backward, &ctx, ctx.arena, &prepared.backward)) {
        give_up("can't check", game.moves);
    }
    check_potentials(&prepared, ctx.arena, game.moves);
    const board *b = &prepared.board;
    DECLARE_POSITION(p, b);
    place_boxes(b, &p, b->boxes);
    int pushes = 0;
    int player = b->player;
    for (const char *letter = game.moves; *letter; letter++) {
        int direction = direction_of(*letter);
        player = b->next[player][direction];
        if (has(p.boxes, player)) {
            int to = b->next[player][direction];
            move_box(&p, player, to);
            normalise_player(b, &p, player);
            pushes++;
            int left = (int)game.pushes - pushes;
            size_t played = (size_t)(letter - game.moves) + 1;
            if ((pushes % stride == 0 && conflict_bound_after(level, game.moves, played) > left) ||
                is_misjudged(&forward, &p, to, left) || is_misjudged(&backward, &p, to, pushes)) {
                give_up("a position was misjudged before", letter + 1);
            }
        }
    }
    return game.pushes;
}

int main(int argc, char **argv) {
    pz_budget *budget = pz_budget_new();
    pz_collection levels = {0};
    if (argc != 4 || number_in(argv[3]) < 1 ||
        !pz_sokoban_find(budget, read_file(budget, argv[1]), &levels)) {
        give_up("usage", "bench_sokoban_solutions LEVELS SOLUTIONS_TSV STRIDE");
    }
    size_t positions = 0;
    pz_text rest = read_file(budget, argv[2]);
    for (pz_text line, word; pz_next_line(&rest, &line);) {
        int number = 0;
        if (pz_next_word(&line, &word) && pz_line_of_numbers(word, &number, 1) && number >= 1 &&
            (size_t)number <= levels.count && pz_next_word(&line, &word)) {
            pz_budget *own = pz_budget_new();
            const pz_sokoban_level *level = pz_sokoban_read_board(
                own, &levels.boards[number - 1], PZ_NOTATION_DETECT, NULL, &(pz_report){0});
            positions += level ? check_solution(own, level,
                                                pz_sokoban_play(own, level, word.bytes, word.size),
                                                number_in(argv[3]))
                               : 0;
            pz_budget_free(own);
        }
    }
    printf("%zu\n", positions);
    pz_budget_free(budget);
    return 0;
}
