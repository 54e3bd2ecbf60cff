/* Reads the path data that draw_path takes, a segment at a time. It is the program's own text, so
 * no fault in it is reported. */
#ifndef DRAWING_PATH_DATA_H
#define DRAWING_PATH_DATA_H

#include "drawing/canvas.h"

typedef enum { MOVE, LINE, QUADRATIC, CUBIC, CLOSE } segment_kind;

typedef struct {
    segment_kind kind;
    int count;       /* of `points` */
    point points[3]; /* absolute: the control points, and then the end */
} segment;

/* Start from {.rest = data}. */
typedef struct {
    const char *rest;
    char command;
    point at, start; /* of the subpath */
} path_reader;

/* False at the end of the data. */
bool next_segment(path_reader *reader, segment *next);

#endif
