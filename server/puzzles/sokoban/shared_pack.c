/* Keeps the pack of a call, and finds a level's entry in it. */
#include "puzzles/sokoban/shared_pack.h"

#include "api/board_input.h"
#include "api/fields.h"
#include "api/operation.h"
#include "puzzles/sokoban/level_input.h"
#include "puzzles/sokoban/slc.h"

typedef struct {
    pz_sokoban_pack pack;
    pack_source source;
    bool was_tidied; /* the text had no-break spaces or invisible characters */
} shared_pack;

bool find_and_keep_pack(call *c, pz_text text, pz_collection *collection) {
    shared_pack *shared = call_allocate(c, sizeof *shared);
    if (!shared || !find_pack(c, text, &shared->pack)) {
        return false;
    }
    bool is_batch = c->request->route.operation->split != NULL;
    if (is_batch && !find_pack_source(c, &shared->pack, is_xml(text), &shared->source)) {
        return false;
    }
    const json_t *sent = field_in_json(c, "level");
    shared->was_tidied =
        json_is_string(sent) && pz_text_find_untidy(pz_text_of(json_string_value(sent)));
    c->shared = shared;
    *collection = shared->pack.collection;
    return true;
}

/* An error in the pack is left for each item that uses the pack to find and report. */
bool read_shared_pack(call *c) {
    call trial = *c;
    pz_collection boards = {0};
    if (find_all_boards(&trial, &boards) && boards.count > 0) {
        c->shared = trial.shared;
        c->board_source = trial.board_source;
    }
    return pz_budget_stopped_by(c->budget) == PZ_NOT_STOPPED;
}

bool pick_from_shared_pack(call *c) {
    const shared_pack *shared = c->shared;
    if (c->board || !shared || shared->pack.collection.count == 0 || item_has(c, "legend") ||
        item_has(c, "legend_default") ||
        field_in_json(c, "level") != json_object_get(c->root, "level")) {
        return true;
    }
    /* Strict reading and `validate` must report what was tidied, so they read the text itself. */
    if (shared->was_tidied && (c->reading.strict || c->reading.notes_tidying)) {
        return true;
    }
    int64_t index = 0;
    if (is_given(c, "index") && !get_int(c, "index", 1, INT32_MAX, &index)) {
        return false;
    }
    pz_report report = {0};
    c->board = pz_collection_pick(c->budget, &shared->pack.collection, (size_t)index, &report);
    if (report.errors.count > 0) {
        refuse(c, INVALID_PUZZLE, index ? "index" : "level", "%s", report.errors.items[0].detail);
    }
    return c->board != NULL;
}

const pz_sokoban_pack *pack_of(const call *c) {
    return c->board && c->shared ? &((const shared_pack *)c->shared)->pack : NULL;
}

const pack_source *pack_source_of(const call *c) {
    return pack_of(c) ? &((const shared_pack *)c->shared)->source : NULL;
}

const pz_sokoban_pack_entry *pack_entry_of(const call *c) {
    const pz_sokoban_pack *pack = pack_of(c);
    return pack ? &pack->entries[c->board - pack->collection.boards] : NULL;
}
