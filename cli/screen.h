/* Draws a Sokoban level in the terminal and reads keys, with ncurses. The viewer (viewer.c) is its
 * only caller. */
#ifndef CLI_SCREEN_H
#define CLI_SCREEN_H

#include "puzzled/draft.h"

/* Takes over the terminal. Returns false if there is no terminal that ncurses can use. */
bool open_screen(void);

/* Restores the terminal. */
void close_screen(void);

/* A level, or else a board that breaks the rules, whose faulty cells are marked. */
typedef struct {
    const pz_sokoban_level *level;
    const pz_draft *faulty;
} shown_board;

/* Draws the heading, the board, the status and the list of keys. The board scrolls to keep the
 * player, or the first fault, in view. A window of only a few lines shows the board alone. */
void draw_screen(const shown_board *board, const char *heading, const char *status,
                 const char *keys);

/* What read_key returns other than a key: the time ran out; the screen must be drawn again, as
 * after a resize; the terminal has been closed. */
enum { NO_KEY = -1, REDRAW = -2, TERMINAL_GONE = -3 };

/* Waits for a key, for ever if `milliseconds` is negative. An arrow is returned as 'L', 'U', 'R' or
 * 'D', and a letter in lower case. */
int read_key(int milliseconds);

#endif
