/* Where the viewer (viewer.c) gets its Sokoban levels: the numbered maps, or one file of levels. */
#ifndef CLI_LEVEL_SOURCE_H
#define CLI_LEVEL_SOURCE_H

#include "command.h"
#include "puzzled/sokoban.h"

enum { LABEL_SIZE = 300 };

typedef struct {
    const command *command;
    buffer file; /* the file's contents; empty for the numbered maps */
    bool is_file;
    int number; /* the current map's number, or the current level's place in the file, from 1 */
} level_source;

/* Sets the source up from the command line, and reads the file if one is named. On failure it
 * prints the cause and returns false. */
bool open_level_source(level_source *s, const command *c);

/* Loads the level with this number, and sets `label` to a line that says where it is from. Returns
 * NULL if it can't be loaded; `label` then says why. */
const pz_sokoban_level *load_level(const level_source *s, pz_budget *budget, int number,
                                   char label[LABEL_SIZE]);

#endif
