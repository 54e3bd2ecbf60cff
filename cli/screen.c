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

enum { WALL_COLOURS = 1, WORKER_COLOURS, BOX_COLOURS, DESTINATION_COLOURS, FAULT_COLOURS };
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
        init_pair(FAULT_COLOURS, COLOR_WHITE, COLOR_RED);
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

/* A faulty cell shows the character that was written. Zero is past the end of a short row. */
static chtype look_at(const shown_board *board, pz_pos cell) {
    if (board->level) {
        bool is_written = cell.col < pz_sokoban_row_length(board->level, cell.row);
        return is_written ? look_of(pz_sokoban_cell(board->level, cell)) : 0;
    }
    int index = cell.row * board->faulty->cols + cell.col;
    chtype symbol = (unsigned char)board->faulty->symbols[index];
    if (board->faulty->faulty[index]) {
        return symbol | A_BOLD |
               (in_colour ? (chtype)COLOR_PAIR(FAULT_COLOURS) : A_REVERSE | A_UNDERLINE);
    }
    return symbol ? look_of(board->faulty->contents[index]) : 0;
}

/* The cell to keep in view: the player, or the first fault. */
static pz_pos focus_of(const shown_board *board) {
    if (board->level) {
        return pz_sokoban_player(board->level);
    }
    const pz_draft *draft = board->faulty;
    for (int i = 0; i < draft->rows * draft->cols; i++) {
        if (draft->faulty[i]) {
            return (pz_pos){i / draft->cols, i % draft->cols};
        }
    }
    return (pz_pos){0, 0};
}

/* The first row or column to draw, such that the focus is as near the middle as the edges allow.
 */
static int first_shown(int focus, int size, int room) {
    int first = focus - room / 2 < size - room ? focus - room / 2 : size - room;
    return first > 0 ? first : 0;
}

static void draw_line(int row, const char *text) {
    mvaddstr(row, 0, text);
    clrtobot();
}

void draw_screen(const shown_board *board, const char *heading, const char *status,
                 const char *keys) {
    pz_pos size = board->level ? pz_sokoban_size(board->level)
                               : (pz_pos){board->faulty->rows, board->faulty->cols};
    pz_pos focus = focus_of(board);
    bool has_text = LINES >= TEXT_LINES + LEAST_BOARD_LINES;
    int room = has_text ? LINES - TEXT_LINES : LINES;
    int rows = size.row < room ? size.row : room;
    pz_pos first = {first_shown(focus.row, size.row, rows), first_shown(focus.col, size.col, COLS)};
    erase();
    if (has_text) {
        draw_line(0, heading);
        draw_line(1, "");
    }
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < COLS && first.col + col < size.col; col++) {
            chtype look = look_at(board, (pz_pos){first.row + row, first.col + col});
            if (look) {
                mvaddch(has_text + row, col, look);
            }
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
