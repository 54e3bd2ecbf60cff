#include "puzzlescript/engine/turn.h"

#include <string.h>

#include "puzzlescript/engine/plain_board.h"

enum { NO_KEY = -1 };

typedef struct {
    ps_board board;
    const pz_puzzlescript_level *level;
    size_t object_words; /* of all the objects' planes */
    uint64_t *before;    /* the objects at the start of the turn */
    uint64_t *checkpoint;
    uint64_t *earlier;      /* objects and checkpoint at an earlier turn, to notice a cycle by */
    uint64_t *marked_cells; /* a plane: where the key found the player */
    bool is_won;
} press;

static void copy_objects(const press *self, uint64_t *to, const uint64_t *from) {
    memcpy(to, from, self->object_words * sizeof *to);
}

static bool same_objects(const press *self, const uint64_t *a, const uint64_t *b) {
    return memcmp(a, b, self->object_words * sizeof *a) == 0;
}

static void load_objects(press *self, const uint64_t *objects) {
    ps_board *board = &self->board;
    copy_objects(self, board->planes, objects);
    for (size_t object = 0; object < board->game->summary.object_count; object++) {
        const uint64_t *plane = plane_of(board, object);
        board->counts[object] = 0;
        for (size_t word = 0; word < board->plane_words; word++) {
            board->counts[object] += plane[word] ? (uint32_t)__builtin_popcountll(plane[word]) : 0;
        }
    }
    pz_count_steps(board->arena.budget, self->object_words);
}

static uint64_t cells_passing(const ps_board *board, size_t word, ps_test test) {
    pz_count_steps(board->arena.budget, 1 + test.objects.count);
    return test.needs_all ? cells_with_all(board, word, test.objects)
                          : cells_with_any(board, word, test.objects);
}

static void mark_players(press *self, int key) {
    ps_board *board = &self->board;
    const pz_puzzlescript *game = board->game;
    for (size_t word = 0; word < board->plane_words; word++) {
        self->marked_cells[word] = cells_passing(board, word, game->player);
        for (size_t i = 0; self->marked_cells[word] && i < game->player.objects.count; i++) {
            ps_fact object = game->player.objects.items[i];
            ps_fact movement = ps_movement_fact(game, game->summary.objects[object].layer, key);
            uint64_t cells = self->marked_cells[word] & plane_of(board, object)[word];
            for (; cells; cells &= cells - 1) {
                set_fact(board, first_cell_of(word, cells), movement, true);
            }
        }
    }
}

/* Whether the key found players, and none of their cells is now without one. */
static bool players_stood_still(const press *self) {
    const ps_board *board = &self->board;
    uint64_t marked = 0;
    uint64_t left = 0;
    for (size_t word = 0; word < board->plane_words; word++) {
        marked |= self->marked_cells[word];
        left |=
            self->marked_cells[word] & ~cells_with_any(board, word, board->game->player.objects);
    }
    return marked && !left;
}

static bool condition_holds(const ps_board *board, const ps_win_condition *condition) {
    uint64_t found = 0;
    for (size_t word = 0; word < board->plane_words && !found; word++) {
        uint64_t on = cells_passing(board, word, condition->on);
        found = cells_passing(board, word, condition->subject) &
                (condition->quantifier == PS_ALL ? ~on : on);
    }
    return (found != 0) == (condition->quantifier == PS_SOME);
}

static bool conditions_hold(ps_board *board) {
    for (size_t i = 0; i < board->game->win_condition_count; i++) {
        if (!board_spend(board, 1) || !condition_holds(board, &board->game->win_conditions[i])) {
            return false;
        }
    }
    return board->game->win_condition_count > 0;
}

/* Steps 1 to 6. False if the turn was undone. */
static bool run_rules(press *self, int key) {
    ps_board *board = &self->board;
    copy_objects(self, self->before, board->planes);
    for (uint32_t banned = 0; board_spend(board, 8 + self->object_words / 2);) {
        board->commands = 0;
        if (key != NO_KEY) {
            mark_players(self, key);
        }
        pz_ps_run_phase(board, &board->game->early, banned);
        uint32_t failed = pz_ps_resolve_movements(board);
        if (!(failed & ~banned)) {
            break;
        }
        banned |= failed;
        load_objects(self, self->before);
    }
    pz_ps_run_phase(board, &board->game->late, 0);
    if ((board->commands & PS_CANCEL) ||
        (key != NO_KEY && board->game->requires_player_movement && players_stood_still(self))) {
        load_objects(self, self->before);
        return false;
    }
    return true;
}

/* Steps 9 and 10. Returns whether another turn follows. */
static bool end_turn(press *self) {
    const ps_board *board = &self->board;
    if ((board->commands & PS_CHECKPOINT) && board->game->keeps_checkpoint) {
        copy_objects(self, self->checkpoint, board->planes);
    }
    return (board->commands & PS_AGAIN) && !same_objects(self, board->planes, self->before);
}

/* These two return whether another turn follows. */
static bool play_opening_turn(press *self) {
    return run_rules(self, NO_KEY) && end_turn(self);
}

static bool play_turn(press *self, int key) {
    ps_board *board = &self->board;
    if (!run_rules(self, key)) {
        return false;
    }
    if (board->commands & PS_RESTART) {
        load_objects(self, self->checkpoint);
        bool goes_on = board->game->runs_rules_on_level_start && play_opening_turn(self);
        self->is_won = conditions_hold(board);
        return goes_on && !self->is_won;
    }
    bool is_idle = key == NO_KEY && same_objects(self, board->planes, self->before);
    self->is_won = (board->commands & PS_WIN) || (!is_idle && conditions_hold(board));
    return !self->is_won && end_turn(self);
}

/* Plays the `again` turns. It finds a cycle by Brent's method, and then returns false. */
static bool play_on(press *self) {
    uint64_t *earlier_checkpoint = self->earlier + self->object_words;
    for (int turn = 1; turn <= PZ_PUZZLESCRIPT_MAX_AGAIN; turn++) {
        if ((turn & (turn - 1)) == 0) {
            copy_objects(self, self->earlier, self->board.planes);
            copy_objects(self, earlier_checkpoint, self->checkpoint);
        }
        if (!play_turn(self, NO_KEY) || self->board.stopped) {
            return true;
        }
        if (same_objects(self, self->earlier, self->board.planes) &&
            same_objects(self, earlier_checkpoint, self->checkpoint)) {
            break;
        }
    }
    return false;
}

static bool set_up(press *self, const uint64_t *position) {
    ps_board *board = &self->board;
    const pz_puzzlescript *game = board->game;
    size_t fact_words = game->fact_count * board->plane_words;
    board->planes = PZ_NEW_ZEROED(&board->arena, uint64_t, fact_words + board->plane_words);
    board->counts = PZ_NEW_ZEROED(&board->arena, uint32_t, game->fact_count);
    self->before = PZ_NEW(&board->arena, uint64_t, 4 * self->object_words);
    if (game->tag_count > 0) {
        size_t size = (size_t)board->rows * (size_t)board->cols * game->summary.layer_count;
        board->rigid_tags = PZ_NEW_ZEROED(&board->arena, uint8_t, size);
    }
    if (!board->planes || !board->counts || !self->before ||
        (game->tag_count > 0 && !board->rigid_tags)) {
        return false;
    }
    self->marked_cells = board->planes + fact_words;
    self->checkpoint = self->before + self->object_words;
    self->earlier = self->checkpoint + self->object_words;
    const uint64_t *objects = position + PS_FIRST_PLANE_WORD;
    load_objects(self, objects);
    copy_objects(self, self->checkpoint,
                 game->keeps_checkpoint
                     ? objects + self->object_words
                     : (const uint64_t *)self->level->drawn + PS_FIRST_PLANE_WORD);
    return true;
}

static ps_outcome play_key(press *self, uint64_t *position, int key) {
    bool goes_on = key == PS_OPENING ? play_opening_turn(self) : play_turn(self, key);
    bool ends = !goes_on || play_on(self);
    if (self->board.stopped || !ends) {
        return self->board.stopped ? PS_STOPPED : PS_ENDLESS;
    }
    position[PS_WON_WORD] = self->is_won;
    copy_objects(self, position + PS_FIRST_PLANE_WORD, self->board.planes);
    if (self->board.game->keeps_checkpoint) {
        copy_objects(self, position + PS_FIRST_PLANE_WORD + self->object_words, self->checkpoint);
    }
    return PS_PLAYED;
}

ps_outcome pz_ps_press(pz_budget *budget, const pz_puzzlescript_level *level, void *position,
                       int key, bool *fired_lines) {
    press self = {.board = {.arena = pz_arena_open(budget),
                            .game = level->game,
                            .rows = level->rows,
                            .cols = level->cols,
                            .plane_words = ps_plane_words(level)},
                  .level = level,
                  .object_words = level->game->summary.object_count * ps_plane_words(level)};
    self.board.fired_lines = fired_lines;
    ps_outcome outcome = set_up(&self, position) ? play_key(&self, position, key) : PS_STOPPED;
    pz_arena_close(&self.board.arena);
    return outcome;
}
