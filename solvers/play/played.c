/* pz_play_list: the replay, with a record of the legal moves and of those that were skipped. */
#include "core/budget_internal.h"
#include "play/replay.h"

/* One of the two arrays is set. */
typedef struct {
    char *letters;
    pz_pos *cells;
    size_t count;
} record;

static bool record_move(void *context, size_t index, const pz_step *step) {
    (void)index;
    record *legal = context;
    if (legal->letters) {
        legal->letters[legal->count++] = step->move.letter;
    } else {
        legal->cells[legal->count++] = step->move.cell;
    }
    return true;
}

static pz_moves moves_from(pz_moves moves, size_t first) {
    return (pz_moves){moves.letters ? moves.letters + first : NULL,
                      moves.cells ? moves.cells + first : NULL, moves.count - first};
}

pz_played pz_play_list(pz_budget *budget, const pz_game *game, pz_moves moves,
                       pz_on_illegal on_illegal) {
    bool has_letters = game->rules->move_form == PZ_LETTER_MOVES;
    record legal = {has_letters ? PZ_NEW_ZEROED(&budget->kept, char, moves.count + 1) : NULL,
                    has_letters ? NULL : PZ_NEW(&budget->kept, pz_pos, moves.count + 1), 0};
    void *position = pz_new_position(budget, game, NULL);
    if (!position || (!legal.letters && !legal.cells)) {
        return (pz_played){0};
    }
    PZ_ARRAY(size_t) skipped = {0};
    pz_replay replay = pz_play(budget, game, position, moves, record_move, &legal);
    while (replay.code && on_illegal == PZ_SKIP_ILLEGAL) {
        size_t place = legal.count + skipped.count;
        if (!PZ_APPEND(&budget->kept, &skipped, place) || !pz_spend(budget, replay.step + 8)) {
            replay.code = NULL;
            break;
        }
        double cost = replay.cost;
        replay = pz_play(budget, game, position, moves_from(moves, place + 1), record_move, &legal);
        replay.cost += cost;
    }
    replay.step = legal.count;
    return (pz_played){
        replay, {legal.letters, legal.cells, legal.count}, position, skipped.items, skipped.count};
}

size_t pz_place_in_list(const pz_played *played, size_t index) {
    for (size_t i = 0; i < played->skipped_count && played->skipped[i] <= index; i++) {
        index++;
    }
    return index;
}
