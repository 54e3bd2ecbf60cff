/* A key press in all the lanes at once: its turn, and the `again` turns that follow. The steps are
 * those of program.h. */
#ifndef PZ_PUZZLESCRIPT_LANE_TURN_H
#define PZ_PUZZLESCRIPT_LANE_TURN_H

#include "puzzlescript/fast/lane_movement.h"
#include "puzzlescript/fast/lane_rules.h"

enum { FIRST_CYCLE_TEST = 8 }; /* a power of two */

static inline void keep_commands(commands *given, lanes where) {
    given->again &= where;
    given->cancel &= where;
    given->checkpoint &= where;
    given->restart &= where;
    given->win &= where;
}

/* Steps 1 to 5. `keys` is NULL for a turn without one. */
static inline void run_rules_and_move(board *b, const key_lanes *keys, lanes where) {
    const ps_plan *plan = b->plan;
    for (lanes trying = where; any(trying) && !b->is_stopped;) {
        if (keys) {
            mark_player(b, keys, trying);
        }
        run_phase(b, &plan->early, trying);
        move_objects(b);
        trying = plan->tag_bits ? ban_failed_groups(b) : NO_LANES;
        remove_movements(b);
        if (any(trying)) {
            undo_turn(b, trying);
            keep_commands(&b->given, ~trying);
        }
    }
    if (plan->tag_bits) {
        memset(b->banned, 0, sizeof b->banned);
    }
    run_phase(b, &plan->late, where);
    remove_movements(b);
}

static inline void note_player_cells(board *b) {
    for (size_t word = 0; word < b->plan->words; word++) {
        b->player_cells[word] = may_pass(b, b->plan->player, word);
    }
    size_t count = list_cells(b, b->player_cells);
    for (size_t i = 0; i < count; i++) {
        cell_set(b, 0)[i] = passing(b, b->plan->player, b->cell_list[i]);
    }
}

/* The lanes in which note_player_cells found some cells, and each still has a part of a player. */
static inline lanes player_has_stayed(board *b) {
    plan_test any_part = {b->plan->player.planes, false};
    lanes was_marked = NO_LANES;
    lanes has_left = NO_LANES;
    size_t count = list_cells(b, b->player_cells);
    for (size_t i = 0; i < count; i++) {
        was_marked |= cell_set(b, 0)[i];
        has_left |= cell_set(b, 0)[i] & ~passing(b, any_part, b->cell_list[i]);
    }
    return was_marked & ~has_left;
}

/* Steps 1 to 6. Returns the lanes in which the turn stands; the others have no commands. */
static lanes play_unless_cancelled(board *b, const key_lanes *keys, lanes where) {
    bool must_move = keys && b->plan->game->requires_player_movement;
    b->given = (commands){0};
    mark_moment(b, TURN_START);
    if (must_move) {
        note_player_cells(b);
    }
    run_rules_and_move(b, keys, where);
    lanes cancelled = where & (b->given.cancel | (must_move ? player_has_stayed(b) : NO_LANES));
    if (any(cancelled)) {
        undo_turn(b, cancelled);
        keep_commands(&b->given, ~cancelled);
    }
    return where & ~cancelled;
}

/* Copies the objects' planes that start at `from` over those that start at `to`. */
static void copy_planes(board *b, ps_place from, ps_place to, lanes where) {
    size_t count = any(where) ? b->plan->to_checkpoint : 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t bits = bits_at(b->occupied, from + first) | bits_at(b->occupied, to + first);
        for (; bits && first + lowest_bit(bits) < count; bits &= bits - 1) {
            ps_place offset = (ps_place)(first + lowest_bit(bits));
            lanes differing = (b->at[from + offset] ^ b->at[to + offset]) & where;
            if (any(differing)) {
                enter_in_journal(b, to + offset);
                put(b, to + offset, b->at[to + offset] ^ differing);
            }
            b->steps++;
        }
    }
}

static inline void restore_checkpoint(board *b, lanes where) {
    copy_planes(b, b->plan->objects_end, (ps_place)b->plan->stride, where);
}

static inline void save_checkpoint(board *b, lanes where) {
    if (b->plan->game->keeps_checkpoint) {
        copy_planes(b, (ps_place)b->plan->stride, b->plan->objects_end, where);
    }
}

static inline lanes meeting_condition(board *b, const plan_condition *condition, lanes where) {
    lanes found = NO_LANES; /* a cell that settles it */
    for (size_t word = 0; word < b->plan->words && any(where & ~found); word++) {
        uint64_t cells = may_pass(b, condition->subject, word);
        cells &= condition->quantifier == PS_ALL ? UINT64_MAX : may_pass(b, condition->on, word);
        for (; cells && any(where & ~found); cells &= cells - 1) {
            size_t cell = word * 64 + lowest_bit(cells);
            lanes on = passing(b, condition->on, cell);
            found |=
                passing(b, condition->subject, cell) & (condition->quantifier == PS_ALL ? ~on : on);
            b->steps += 2;
        }
    }
    return where & (condition->quantifier == PS_SOME ? found : ~found);
}

static inline lanes meeting_conditions(board *b, lanes where) {
    for (size_t i = 0; i < b->plan->condition_count && any(where) && poll_budget(b); i++) {
        where = meeting_condition(b, &b->plan->conditions[i], where);
    }
    return b->plan->condition_count > 0 ? where : NO_LANES;
}

/* What came of a turn, in the lanes that it was played in. */
typedef struct {
    lanes won;
    lanes had_effect; /* it changed an object, or gave `win` or `restart` */
    lanes goes_on;    /* with an `again` turn */
    lanes doubtful;   /* it goes on only if it has changed something that the plan leaves out */
} turn_result;

/* Step 7, in the lanes that restart. */
static inline void restart(board *b, lanes where, turn_result *result) {
    restore_checkpoint(b, where);
    if (b->plan->game->runs_rules_on_level_start) {
        play_unless_cancelled(b, NULL, where);
        lanes changed = changed_since(b, TURN_START);
        keep_commands(&b->given, ~b->given.restart);
        save_checkpoint(b, b->given.checkpoint);
        result->goes_on |= b->given.again & changed;
        result->doubtful |= b->given.again & ~changed;
    }
}

static inline turn_result play_turn(board *b, const key_lanes *keys, lanes where) {
    lanes standing = play_unless_cancelled(b, keys, where);
    commands given = b->given;
    lanes restarting = given.restart;
    keep_commands(&given, ~restarting);
    bool needs_change = !keys || any(given.again);
    lanes changed = needs_change ? changed_since(b, TURN_START) : NO_LANES;
    turn_result result = {.had_effect = changed | given.win | restarting,
                          .goes_on = given.again & changed,
                          .doubtful = keys ? given.again & ~changed : NO_LANES};
    if (any(restarting)) {
        restart(b, restarting, &result);
    }
    result.won = given.win | meeting_conditions(b, keys ? standing : standing & result.had_effect);
    save_checkpoint(b, given.checkpoint & standing);
    result.goes_on &= ~result.won;
    result.doubtful &= b->plan->may_omit_objects ? ~result.won : NO_LANES;
    return result;
}

typedef struct {
    lanes won, endless;
} press_result;

/* Endless turns are found by Brent's method: the board is compared with what it was at the last
 * power of two. */
static inline press_result play_press(board *b, const key_lanes *keys, lanes where) {
    b->held_count[CYCLE_START] = 0;
    turn_result turn = play_turn(b, keys, where);
    press_result result = {turn.won, NO_LANES};
    for (int turns = 1; any(turn.goes_on | turn.doubtful) && poll_budget(b); turns++) {
        if (turns > PZ_PUZZLESCRIPT_MAX_AGAIN) {
            result.endless |= turn.goes_on;
            break;
        }
        if ((turns & (turns - 1)) == 0 && turns >= FIRST_CYCLE_TEST) {
            mark_moment(b, CYCLE_START);
        }
        lanes doubtful = turn.doubtful;
        turn = play_turn(b, NULL, turn.goes_on | doubtful);
        if (any(doubtful & turn.had_effect)) {
            give_up(b);
        }
        result.won |= turn.won;
        if (turns >= FIRST_CYCLE_TEST) {
            lanes repeating = turn.goes_on & ~changed_since(b, CYCLE_START);
            result.endless |= repeating;
            turn.goes_on &= ~repeating;
        }
    }
    return result;
}

#endif
