/* Writes and reads the stored form of a chunk's work so far. */
#include "jobs/records/checkpoint.h"

#include <inttypes.h>
#include <stdlib.h>

#include "jobs/records/string_list.h"
#include "store/records.h"

const saved_item UNSTARTED_ITEM = {.cost = NO_COST, .solution = "", .reply = "", .file_text = ""};

void write_saved_item(buffer *checkpoint, const saved_item *item) {
    if (*item->solution || *item->reply) {
        put_format(checkpoint, "%d %.17g %.17g %" PRId64 " %" PRId64, item->is_finished, item->cost,
                   item->lower_bound, item->expanded, item->used_ns);
    }
    put_char(checkpoint, '\0');
    append_string(checkpoint, item->solution);
    append_string(checkpoint, item->reply);
    append_string(checkpoint, item->file_text);
}

saved_item take_saved_item(pz_text *checkpoint) {
    const char *numbers = take_string(checkpoint);
    saved_item item = {.solution = take_string(checkpoint)};
    item.reply = take_string(checkpoint);
    item.file_text = take_string(checkpoint);
    char *rest = NULL;
    item.is_finished = strtol(numbers, &rest, 10) == 1;
    item.cost = strtod(rest, &rest);
    item.lower_bound = strtod(rest, &rest);
    item.expanded = strtoll(rest, &rest, 10);
    item.used_ns = strtoll(rest, &rest, 10);
    bool makes_sense = *numbers && !*rest && (*item.reply == '{' || !item.is_finished);
    return makes_sense ? item : UNSTARTED_ITEM;
}
