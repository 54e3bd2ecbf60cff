/* The levels that the viewer can turn to: the numbered maps, or those of a file. */
#ifndef CLI_SHELF_H
#define CLI_SHELF_H

#include "command.h"
#include "puzzled/sokoban.h"

enum { LABEL_SIZE = 300 };

typedef struct {
    const command *command;
    buffer file; /* empty for the numbered maps */
    bool is_file;
    int number; /* of the map, or from 1 of the file's level */
} shelf;

/* It complains if it can't. */
bool open_shelf(shelf *s, const command *c);

/* `label` gets where the level is from; or, with NULL, why there is none. */
const pz_sokoban_level *take_level(const shelf *s, pz_budget *budget, int number,
                                   char label[LABEL_SIZE]);

#endif
