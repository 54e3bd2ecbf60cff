/* Makes and checks the call for one item of a batch. */
#include "api/batch/batch_item.h"

#include "api/answer.h"
#include "api/input/field_names.h"
#include "api/input/fields.h"
#include "api/puzzle.h"

call item_call(const call *batch, const item_list *items, size_t position, pz_budget *budget) {
    call c = *batch;
    c.budget = budget;
    c.problem = (problem){0};
    c.resource = NULL;
    c.release_resource = NULL;
    c.position = position;
    c.item = json_array_get(items->objects, position);
    c.item_index = c.item ? (int)position : TOP_LEVEL;
    c.board = items->boards.count ? &items->boards.boards[position] : NULL;
    /* Warnings about what the items share, such as their board, are repeated in each result. */
    if (budget && !item_has(&c, c.puzzle->board_field)) {
        copy_faults(&c, &c.problem.report.warnings, &batch->problem.report.warnings);
    }
    return c;
}

static bool check_item_object(call *c) {
    if (!json_is_object(c->item)) {
        return (takes_bare_board(c->puzzle) && item_has(c, c->puzzle->board_field)) ||
               refuse(c, INVALID_REQUEST, NULL, "An item must be an object, such as %s.",
                      c->puzzle->example);
    }
    const json_t *id = json_object_get(c->item, "id");
    if (id && !json_is_string(id) && !json_is_number(id) && !json_is_null(id)) {
        refuse(c, INVALID_REQUEST, "id", "The field id must be a string or a number.");
    }
    return check_field_names(c);
}

bool item_call_open(call *c, int64_t latest_ns) {
    if (c->item && !check_item_object(c)) {
        return false;
    }
    return call_apply_options(c, pz_now_ns(), latest_ns);
}
