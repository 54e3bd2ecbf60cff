/* Loads Sokoban levels for viewer.c, from one file of levels or by map number. Map N is the file
 * mapNNN.txt in --levels-dir or PUZZLED_LEVELS_DIR. If neither is set, it is that file in the
 * current folder, or the built-in map if there is no such file. */
#ifndef CLI_LEVEL_SOURCE_H
#define CLI_LEVEL_SOURCE_H

#include "command.h"
#include "puzzled/draft.h"

enum { LABEL_SIZE = 300 };

typedef struct {
    const command *command;
    buffer file;         /* the file's contents; empty for the numbered maps */
    const char *charset; /* of the file, if --charset gives it; else NULL */
    bool is_file;
    int number; /* the current map's number, or the current level's place in the file, from 1 */
} level_source;

/* At most one of `level` and `faulty` is set. With neither, there is nothing to show. */
typedef struct {
    const pz_sokoban_level *level;
    const pz_draft *faulty; /* a board that breaks the rules */
    pz_report report;       /* why there is no level, and any warnings */
    char label[LABEL_SIZE]; /* where it is from */
} loaded_level;

/* Sets the source up from the command line, and reads the file if one is named. On failure it
 * prints the cause and returns false. */
bool open_level_source(level_source *s, const command *c);

/* Loads the level with this number into the budget. */
loaded_level load_level(const level_source *s, pz_budget *budget, int number);

#endif
