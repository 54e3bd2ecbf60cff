/* The viewer's use of ncurses: colours, scrolling and keys. */
#include "screen.h"

#include <ctype.h>
#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WALL_COLOURS = 1, WORKER_COLOURS, BOX_COLOURS, DESTINATION_COLOURS };
enum { TEXT_LINES = 3, LEAST_BOARD_LINES = 3, WAIT_SLICE_MS = 500 };

static SCREEN *screen;
static bool in_colour;

bool open_screen(void) {
    const char *terminal = getenv("TERM");
    (void)setlocale(LC_CTYPE, "");
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || !terminal ||
        strcmp(terminal, "dumb") == 0 || !(screen = newterm(NULL, stdout, stdin))) {
        return false;
    }
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    curs_set(0);
    set_escdelay(50);
    const char *no_colour = getenv("NO_COLOR");
    in_colour = has_colors() && !(no_colour && *no_colour) && start_color() == OK;
    if (in_colour) {
        init_pair(WALL_COLOURS, COLOR_YELLOW, COLOR_BLACK);
        init_pair(WORKER_COLOURS, COLOR_WHITE, COLOR_BLACK);
        init_pair(BOX_COLOURS, COLOR_RED, COLOR_BLACK);
        init_pair(DESTINATION_COLOURS, COLOR_WHITE, COLOR_CYAN);
    }
    return true;
}

void close_screen(void) {
    endwin();
    delscreen(screen);
}

static chtype symbol_of(unsigned flags) {
    if (flags & PZ_SOKOBAN_WALL) {
        return 'H';
    }
    if (flags & PZ_SOKOBAN_PLAYER) {
        return 'W';
    }
    if (flags & PZ_SOKOBAN_BOX) {
        return flags & PZ_SOKOBAN_GOAL ? 'C' : 'B';
    }
    return ' ';
}

/* A cell's character with its colours. Without colour, a destination is in reverse video. */
static chtype look_of(unsigned flags) {
    bool on_goal = flags & PZ_SOKOBAN_GOAL;
    chtype symbol = symbol_of(flags);
    if (!in_colour) {
        return symbol | (on_goal ? A_REVERSE : A_NORMAL);
    }
    return symbol | (chtype)COLOR_PAIR(on_goal         ? DESTINATION_COLOURS
                                       : symbol == 'H' ? WALL_COLOURS
                                       : symbol == 'B' ? BOX_COLOURS
                                                       : WORKER_COLOURS);
}

/* The first row or column to draw, such that the player is as near the middle as the edges allow.
 */
static int first_shown(int player, int size, int room) {
    int first = player - room / 2 < size - room ? player - room / 2 : size - room;
    return first > 0 ? first : 0;
}

static void draw_line(int row, const char *text) {
    mvaddstr(row, 0, text);
    clrtobot();
}

void draw_screen(const pz_sokoban_level *level, const char *heading, const char *status,
                 const char *keys) {
    pz_pos size = pz_sokoban_size(level);
    pz_pos player = pz_sokoban_player(level);
    bool has_text = LINES >= TEXT_LINES + LEAST_BOARD_LINES;
    int room = has_text ? LINES - TEXT_LINES : LINES;
    int rows = size.row < room ? size.row : room;
    pz_pos first = {first_shown(player.row, size.row, rows),
                    first_shown(player.col, size.col, COLS)};
    erase();
    if (has_text) {
        draw_line(0, heading);
        draw_line(1, "");
    }
    for (int row = 0; row < rows; row++) {
        int length = pz_sokoban_row_length(level, first.row + row);
        for (int col = 0; col < COLS && first.col + col < length; col++) {
            mvaddch(has_text + row, col,
                    look_of(pz_sokoban_cell(level, (pz_pos){first.row + row, first.col + col})));
        }
    }
    if (has_text) {
        draw_line(rows + 1, status);
        draw_line(getcury(stdscr) + 1 < LINES ? getcury(stdscr) + 1 : LINES - 1, keys);
    }
    refresh();
}

static bool has_hung_up(void) {
    struct pollfd terminal = {.fd = STDIN_FILENO};
    return poll(&terminal, 1, 0) > 0;
}

/* A wait without a time limit is a series of short waits. ThreadSanitizer delays a signal that
 * arrives just before a wait until that wait ends, so one endless wait would lose a Ctrl-C. */
static int wait_for_key(int milliseconds) {
    int key = ERR;
    timeout(milliseconds < 0 ? WAIT_SLICE_MS : milliseconds);
    do {
        errno = 0;
        key = getch();
    } while (key == ERR && milliseconds < 0 && errno == 0 && !has_hung_up());
    return key;
}

int read_key(int milliseconds) {
    int key = wait_for_key(milliseconds);
    switch (key) {
    case KEY_LEFT:
        return 'L';
    case KEY_UP:
        return 'U';
    case KEY_RIGHT:
        return 'R';
    case KEY_DOWN:
        return 'D';
    case KEY_BACKSPACE:
        return 'u';
    case ERR:
        if (errno == EINTR) {
            return REDRAW;
        }
        return milliseconds < 0 ? TERMINAL_GONE : NO_KEY;
    default:
        return key < 128 ? tolower(key) : REDRAW;
    }
}
