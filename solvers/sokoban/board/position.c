/* Lists the start positions of a search. */
#include "sokoban/board/position.h"

bool pz_visit_starts(const search_direction *sd, start_visitor *visit, void *context) {
    const board *b = sd->board;
    DECLARE_POSITION(start, b);
    DECLARE_CELL_SET(left, b);
    set_difference(b, left, b->floor, sd->sources);
    int only = sd->pulls ? b->finish : b->player;
    for (int cell = only == NO_CELL ? first_cell(b, left) : only; cell != NO_CELL;) {
        place_boxes(b, &start, sd->sources);
        normalise_player(b, &start, cell);
        set_difference(b, left, left, start.region);
        if (!visit(context, &start)) {
            return false;
        }
        cell = only == NO_CELL ? first_cell(b, left) : NO_CELL;
    }
    return true;
}
