/* The commands `show` and `play`. A game is stored as its first position and the moves made since.
 * The current position is replayed from those, so undo and restart only shorten the moves. */
#include "viewer.h"

#include <stdio.h>

#include "level_source.h"
#include "screen.h"

enum { HINT_MS = 1000, SOLUTION_MS = 3000, STEP_MS = 120 };

#define KEYS "arrows move, u undo, r restart, h hint, s solution, n next, p previous, q quit"

typedef struct {
    level_source source;
    pz_budget *budget; /* holds the level and the moves */
    const pz_sokoban_level *level;
    buffer moves;
    char label[LABEL_SIZE], message[LABEL_SIZE];
} game;

/* Starts a new game on the level with this number. If that level can't be loaded, the game stays as
 * it was and its message says why. */
static bool go_to_level(game *g, int number) {
    pz_budget *budget = pz_budget_new();
    const pz_sokoban_level *level =
        budget ? load_level(&g->source, budget, number, g->message) : NULL;
    pz_budget_free(level ? g->budget : budget);
    if (level) {
        g->source.number = number;
        g->budget = budget;
        g->level = level;
        g->moves = (buffer){.budget = budget};
        memcpy(g->label, g->message, LABEL_SIZE);
        g->message[0] = '\0';
    }
    return level != NULL;
}

static pz_sokoban_game position_of(game *g) {
    return pz_sokoban_play(g->budget, g->level, buffer_text(&g->moves).bytes, g->moves.size);
}

static void draw(game *g, const char *keys) {
    pz_sokoban_game now = position_of(g);
    char status[2 * LABEL_SIZE];
    (void)snprintf(status, sizeof status, "%zu moves, %zu pushes. %s", g->moves.size,
                   now.replay.pushes,
                   *g->message         ? g->message
                   : now.replay.solved ? "Solved!"
                                       : "");
    draw_screen(now.level ? now.level : g->level, g->label, status, keys);
    pz_budget_release(g->budget, (void *)now.level);
}

/* Makes the move if it is legal. */
static void try_move(game *g, char letter) {
    put_char(&g->moves, letter);
    pz_sokoban_game now = position_of(g);
    g->moves.size = now.level ? (size_t)now.replay.cost : g->moves.size - 1;
    pz_budget_release(g->budget, (void *)now.level);
}

/* Plays the moves one by one on the screen, until they end or a key is pressed. */
static void animate(game *g, const char *moves, size_t count) {
    for (int key = NO_KEY; count > 0 && (key == NO_KEY || key == REDRAW); count--) {
        try_move(g, *moves++);
        draw(g, "any key stops");
        key = count > 1 ? read_key(STEP_MS) : NO_KEY;
    }
}

/* Solves from the current position, and plays the solution to its end or to its first push. */
static void ask_solver(game *g, bool to_the_end) {
    pz_budget *budget = pz_budget_new();
    if (!budget || !buffer_string(&g->moves)) {
        pz_budget_free(budget);
        return;
    }
    draw(g, "thinking...");
    pz_budget_limit_time(budget, to_the_end ? SOLUTION_MS : HINT_MS);
    pz_sokoban_advice advice = pz_sokoban_hint(budget, g->level, g->moves.bytes, NULL);
    if (advice.result.status == PZ_SOLVED) {
        animate(g, advice.result.solution, to_the_end ? advice.result.moves : advice.next);
    } else if (advice.undo > 0) {
        (void)snprintf(g->message, LABEL_SIZE, "You are stuck: take back %zu move%s.", advice.undo,
                       advice.undo == 1 ? "" : "s");
    } else {
        (void)snprintf(g->message, LABEL_SIZE, "%s",
                       advice.result.status == PZ_UNSOLVABLE ? "There is no solution from here."
                                                             : "No solution was found in time.");
    }
    pz_budget_free(budget);
}

/* Goes to the next level (`step` is 1) or the previous one (-1). Levels that can't be loaded are
 * skipped, so that those beyond them stay in reach, and the message names the first such level. */
static void go_to_neighbour(game *g, int step) {
    if (go_to_level(g, g->source.number + step)) {
        return;
    }
    char why[LABEL_SIZE];
    memcpy(why, g->message, sizeof why);
    for (int distance = 2; distance <= PZ_SOKOBAN_LAST_MAP; distance++) {
        if (go_to_level(g, g->source.number + distance * step)) {
            break;
        }
    }
    memcpy(g->message, why, sizeof why);
}

static void act_on(game *g, int key) {
    if (key != REDRAW) {
        g->message[0] = '\0';
    }
    if (key == 'L' || key == 'U' || key == 'R' || key == 'D') {
        try_move(g, (char)key);
    } else if (key == 'u' || key == 'r') {
        g->moves.size = key == 'u' && g->moves.size > 0 ? g->moves.size - 1 : 0;
    } else if (key == 'h' || key == 's') {
        ask_solver(g, key == 's');
    } else if (key == 'n' || key == 'p') {
        go_to_neighbour(g, key == 'n' ? 1 : -1);
    }
}

static void play(game *g) {
    for (int key = REDRAW; key != 'q' && key != TERMINAL_GONE; key = read_key(-1)) {
        act_on(g, key);
        draw(g, KEYS);
    }
}

static void show(const game *g) {
    for (int key = REDRAW; key == REDRAW; key = read_key(-1)) {
        draw_screen(g->level, g->label, "", "any key quits");
    }
}

static exit_code print_plainly(const game *g) {
    const char *text = pz_sokoban_write(
        g->budget, g->level,
        pz_sokoban_fits(g->level, PZ_NOTATION_HBDW) ? PZ_NOTATION_HBDW : PZ_NOTATION_XSB);
    (void)fprintf(stderr, "%s\n", g->label);
    return text && fputs(text, stdout) >= 0 ? EXIT_SOLVED : EXIT_BAD_INPUT;
}

exit_code run_viewer(const command *c) {
    game g = {0};
    if (!open_level_source(&g.source, c)) {
        return EXIT_BAD_INPUT;
    }
    if (!go_to_level(&g, g.source.number)) {
        return complain("%s", g.message);
    }
    bool plays = strcmp(c->verb, "play") == 0;
    exit_code code = EXIT_SOLVED;
    if (!open_screen()) {
        code = plays ? complain("play needs a terminal; show prints the map") : print_plainly(&g);
    } else if (plays) {
        play(&g);
        close_screen();
    } else {
        show(&g);
        close_screen();
    }
    pz_budget_free(g.budget);
    return code;
}
