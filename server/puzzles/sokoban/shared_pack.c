/* Keeps the pack of a call, and finds a level's entry in it. */
#include "puzzles/sokoban/shared_pack.h"

#include "api/operation.h"
#include "puzzles/sokoban/level_input.h"
#include "puzzles/sokoban/slc.h"

typedef struct {
    pz_sokoban_pack pack;
    pack_source source;
} shared_pack;

bool find_and_keep_pack(call *c, pz_text text, pz_collection *collection) {
    shared_pack *shared = call_allocate(c, sizeof *shared);
    if (!shared || !find_pack(c, text, &shared->pack)) {
        return false;
    }
    bool is_batch = c->request->route.operation->split != NULL;
    if (is_batch && shared->pack.collection.count <= PZ_MAX_BOARDS &&
        !find_pack_source(c, &shared->pack, is_xml(text), &shared->source)) {
        return false;
    }
    c->shared = shared;
    *collection = shared->pack.collection;
    return true;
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
