/* A level's board and how each move changes it, in a form that can be drawn without the rules. A
 * "kind" is a set of objects that some cell holds. */
#ifndef PUZZLES_RECORDING_H
#define PUZZLES_RECORDING_H

#include "api/call.h"
#include "puzzled/puzzlescript.h"

enum { MAX_RECORDED_CHANGES = 1000000 };

/* Cells are numbered in reading order, and kinds in the order in which they first appear. */
typedef struct {
    int move, cell, kind;
} cell_change;

typedef struct {
    const pz_puzzlescript_level *level;
    const pz_puzzlescript_summary *summary;
    size_t kind_count;
    const uint8_t *kinds;       /* for each, a bit for each object */
    const int *first, *last;    /* the kind in each cell, before and after the moves */
    const cell_change *changes; /* in the order of their moves */
    size_t change_count, move_count;
} recording;

/* Records a position and the moves from it, which must be legal. False on failure. */
bool record_moves(call *c, const pz_puzzlescript_level *level, const void *position, pz_moves moves,
                  recording *result);

bool kind_has_object(const recording *r, int kind, size_t object);

/* Writes a JSON object with `kinds` and `cells`, and with `changes` if it is to have them. */
void write_recording(buffer *out, const char *key, const recording *r, bool with_changes);

#endif
