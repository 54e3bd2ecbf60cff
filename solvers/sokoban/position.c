#include "sokoban/position.h"

bool pz_each_start(const way *w, start_visitor *visit, void *context) {
    const board *b = w->board;
    POSITION(start, b);
    CELL_SET(left, b);
    SET_EACH(b, left, b->floor[tile] & ~w->sources[tile])
    for (int cell = w->pulls ? first_cell(b, left) : b->player; cell != NO_CELL;) {
        place_boxes(b, &start, w->sources);
        settle_player(b, &start, cell);
        SET_EACH(b, left, left[tile] & ~start.region[tile])
        if (!visit(context, &start)) {
            return false;
        }
        cell = w->pulls ? first_cell(b, left) : NO_CELL;
    }
    return true;
}
