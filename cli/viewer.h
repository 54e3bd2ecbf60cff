/* The commands `show` and `play`, which put a Sokoban level on the terminal. main.c calls it. */
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "command.h"
#include "console.h"

/* Runs the command until the user quits. With no terminal, `show` prints the level as text. */
exit_code run_viewer(const command *c);

#endif
