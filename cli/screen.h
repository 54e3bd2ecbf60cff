/* Draws a level in the terminal, with ncurses. */
#ifndef CLI_SCREEN_H
#define CLI_SCREEN_H

#include "puzzled/sokoban.h"

/* False if there is no terminal that it can use. */
bool open_screen(void);
void close_screen(void);

/* The board scrolls to keep the player in view. In a small window the text gives way to it. */
void draw_screen(const pz_sokoban_level *level, const char *heading, const char *status,
                 const char *keys);

enum { NO_KEY = -1, REDRAW = -2, TERMINAL_GONE = -3 };

/* An arrow comes as the capital of its direction, and a letter in lower case. Waits for ever if
 * `milliseconds` is negative. */
int read_key(int milliseconds);

#endif
