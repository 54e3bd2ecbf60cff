/* Follows SVG's grammar of paths, but for arcs and smooth curves. */
#include "drawing/path_data.h"

#include <ctype.h>
#include <stdlib.h>

static double next_number(path_reader *reader, double relative_to) {
    char *end = NULL;
    double number = strtod(reader->rest, &end);
    reader->rest = end;
    return islower(reader->command) ? relative_to + number : number;
}

static point next_point(path_reader *reader, int command) {
    point next = reader->at;
    next.x = command == 'V' ? next.x : next_number(reader, next.x);
    next.y = command == 'H' ? next.y : next_number(reader, next.y);
    return next;
}

static segment kind_of(int command) {
    switch (command) {
    case 'M':
        return (segment){.kind = MOVE, .count = 1};
    case 'Q':
        return (segment){.kind = QUADRATIC, .count = 2};
    case 'C':
        return (segment){.kind = CUBIC, .count = 3};
    case 'Z':
        return (segment){.kind = CLOSE};
    default:
        return (segment){.kind = LINE, .count = 1};
    }
}

bool next_segment(path_reader *reader, segment *next) {
    const char *before = reader->rest;
    if (isalpha(*reader->rest)) {
        reader->command = *reader->rest++;
    }
    int command = toupper(reader->command);
    *next = kind_of(command);
    for (int i = 0; i < next->count; i++) {
        next->points[i] = next_point(reader, command);
    }
    reader->at = next->kind == CLOSE ? reader->start : next->points[next->count - 1];
    if (next->kind == MOVE) {
        reader->start = reader->at;
        reader->command = islower(reader->command) ? 'l' : 'L'; /* for any further points */
    }
    return reader->rest > before;
}
