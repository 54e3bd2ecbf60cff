/* The commands `show` and `play`. A game is stored as its first position and the moves made since.
 * The current position is replayed from those, so undo and restart only shorten the moves. */
#include "viewer.h"

#include <stdio.h>

#include "level_source.h"
#include "puzzles/sokoban/sokoban_picture.h"
#include "screen.h"

enum { HINT_MS = 1000, SOLUTION_MS = 3000, STEP_MS = 120, MESSAGE_SIZE = 600 };

#define KEYS "arrows move, u undo, r restart, h hint, s solution, n next, p previous, q quit"
#define KEYS_WHEN_FAULTY "this map can't be played: n next, p previous, q quit"

typedef struct {
    level_source source;
    pz_budget *budget; /* holds the level and the moves */
    loaded_level start;
    buffer moves;
    char message[MESSAGE_SIZE];
} game;

/* Appends the details of as many faults as there is room for. */
static void append_details(char message[MESSAGE_SIZE], const pz_faults *faults) {
    for (size_t i = 0; i < faults->count; i++) {
        size_t used = strlen(message);
        (void)snprintf(message + used, MESSAGE_SIZE - used, "%s%s", used ? " " : "",
                       faults->items[i].detail);
    }
    make_printable(message);
}

/* Starts a new game on the level with this number, or shows its board if that is faulty. If there
 * is nothing to show, the game stays as it was, and its message says why. */
static bool go_to_level(game *g, int number) {
    pz_budget *budget = pz_budget_new();
    if (!budget) {
        (void)snprintf(g->message, MESSAGE_SIZE, "out of memory");
        return false;
    }
    loaded_level loaded = load_level(&g->source, budget, number);
    if (!loaded.level && !loaded.faulty) {
        (void)snprintf(g->message, MESSAGE_SIZE, "%s:%s", loaded.label,
                       loaded.report.errors.count ? "" : " There is no time or memory to read it.");
        append_details(g->message, &loaded.report.errors);
        pz_budget_free(budget);
        return false;
    }
    pz_budget_free(g->budget);
    g->source.number = number;
    *g =
        (game){.source = g->source, .budget = budget, .start = loaded, .moves = {.budget = budget}};
    append_details(g->message, &loaded.report.warnings);
    return true;
}

static void draw_faulty(const game *g, const char *keys) {
    char faults[MESSAGE_SIZE] = "";
    append_details(faults, &g->start.report.errors);
    draw_screen(&(shown_board){.faulty = g->start.faulty}, g->start.label,
                *g->message ? g->message : faults, keys);
}

static pz_sokoban_game position_of(game *g) {
    return pz_sokoban_play(g->budget, g->start.level, buffer_text(&g->moves).bytes, g->moves.size);
}

static void draw(game *g, const char *keys) {
    pz_sokoban_game now = position_of(g);
    char status[2 * MESSAGE_SIZE];
    (void)snprintf(status, sizeof status, "%zu moves, %zu pushes. %s", g->moves.size, now.pushes,
                   *g->message         ? g->message
                   : now.replay.solved ? "Solved!"
                                       : "");
    draw_screen(&(shown_board){.level = now.level ? now.level : g->start.level}, g->start.label,
                status, keys);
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
    pz_hint hint = pz_sokoban_hint(budget, g->start.level, g->moves.bytes, NULL);
    if (hint.result.status == PZ_SOLVED) {
        animate(g, hint.result.solution, to_the_end ? strlen(hint.result.solution) : hint.next);
    } else if (hint.undo > 0) {
        (void)snprintf(g->message, MESSAGE_SIZE, "You are stuck: take back %zu move%s.", hint.undo,
                       hint.undo == 1 ? "" : "s");
    } else {
        (void)snprintf(g->message, MESSAGE_SIZE, "%s",
                       hint.result.status == PZ_UNSOLVABLE ? "There is no solution from here."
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
    char why[MESSAGE_SIZE];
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
    if (key == 'n' || key == 'p') {
        go_to_neighbour(g, key == 'n' ? 1 : -1);
    } else if (g->start.faulty) {
        return;
    } else if (key == 'L' || key == 'U' || key == 'R' || key == 'D') {
        try_move(g, (char)key);
    } else if (key == 'u' || key == 'r') {
        g->moves.size = key == 'u' && g->moves.size > 0 ? g->moves.size - 1 : 0;
    } else if (key == 'h' || key == 's') {
        ask_solver(g, key == 's');
    }
}

static void play(game *g) {
    for (int key = REDRAW; key != 'q' && key != TERMINAL_GONE; key = read_key(-1)) {
        act_on(g, key);
        if (g->start.faulty) {
            draw_faulty(g, KEYS_WHEN_FAULTY);
        } else {
            draw(g, KEYS);
        }
    }
}

static void show(const game *g) {
    for (int key = REDRAW; key == REDRAW; key = read_key(-1)) {
        if (g->start.faulty) {
            draw_faulty(g, "any key quits");
        } else {
            draw_screen(&(shown_board){.level = g->start.level}, g->start.label, g->message,
                        "any key quits");
        }
    }
}

/* Prints the label on standard error, and the board on standard output. */
static exit_code print_plainly(const game *g) {
    const pz_sokoban_level *level = g->start.level;
    buffer marked = {.budget = g->budget};
    const char *text = NULL;
    if (level) {
        bool fits = pz_sokoban_fits(level, PZ_NOTATION_HBDW);
        text = pz_sokoban_write(g->budget, level, fits ? PZ_NOTATION_HBDW : PZ_NOTATION_XSB);
    } else {
        put_marked_rows(&marked, g->start.faulty);
        text = buffer_string(&marked);
    }
    (void)fprintf(stderr, "%s\n", g->start.label);
    return text && fputs(text, stdout) >= 0 ? EXIT_SOLVED : EXIT_BAD_INPUT;
}

/* The screen may have had room for only some of them. */
static exit_code print_report(const loaded_level *loaded) {
    for (size_t i = 0; i < loaded->report.warnings.count; i++) {
        complain("warning: %s", loaded->report.warnings.items[i].detail);
    }
    for (size_t i = 0; i < loaded->report.errors.count; i++) {
        complain("%s", loaded->report.errors.items[i].detail);
    }
    return loaded->level ? EXIT_SOLVED : EXIT_BAD_INPUT;
}

static exit_code run_play(game *g) {
    if (!open_screen()) {
        return complain("play needs a terminal; show prints the map");
    }
    play(g);
    close_screen();
    return EXIT_SOLVED;
}

static exit_code run_show(const game *g) {
    if (open_screen()) {
        show(g);
        close_screen();
    } else if (print_plainly(g) != EXIT_SOLVED) {
        return EXIT_BAD_INPUT;
    }
    return print_report(&g->start);
}

exit_code run_viewer(const command *c) {
    game g = {0};
    if (!open_level_source(&g.source, c)) {
        return EXIT_BAD_INPUT;
    }
    if (!go_to_level(&g, g.source.number)) {
        return complain("%s", g.message);
    }
    exit_code code = strcmp(c->verb, "play") == 0 ? run_play(&g) : run_show(&g);
    pz_budget_free(g.budget);
    return code;
}
