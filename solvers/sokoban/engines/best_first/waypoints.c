/* Keeps the waypoints, and makes the search directions that aim at them. */
#include "sokoban/engines/best_first/waypoints.h"

enum { PERCENT_OLDER = 35 };

waypoint *pz_add_waypoint(waypoint_list *list, const position_record *record) {
    waypoint *place = &list->ring[list->added++ % MAX_WAYPOINTS];
    *place = record;
    return place;
}

const position_record *pz_draw_waypoint(waypoint_list *list, pz_random *random) {
    unsigned added = list->added;
    if (added == 0) {
        return NULL;
    }
    int oldest = (int)(added < MAX_WAYPOINTS ? added : MAX_WAYPOINTS) - 1;
    int age = random_chance(random, PERCENT_OLDER) ? random_between(random, 0, oldest) : 0;
    return list->ring[(added - 1 - (unsigned)age) % MAX_WAYPOINTS];
}

const position_record *pz_draw_ancestor(const position_record *record, int percent,
                                        pz_random *random) {
    int64_t depth = 0;
    for (const position_record *at = record; at->parent; at = at->parent) {
        depth++;
    }
    int steps = random_between(random, 0, (int)(depth * percent / 100));
    for (; steps > 0 && record->parent; steps--) {
        record = record->parent;
    }
    return record;
}

const search_direction *pz_aim_at(pz_arena *arena, const search_direction *sd,
                                  const position_record *record) {
    search_direction *pair = PZ_NEW(arena, search_direction, 2);
    uint64_t *words = PZ_NEW(arena, uint64_t, position_words(sd->board));
    if (!pair || !words) {
        return NULL;
    }
    position aim = position_in(sd->board, words);
    unpack_key(sd, record->key, &aim);
    pair[0] = *sd;
    pair[1] = *sd->reverse;
    pair[0].targets = pair[1].sources = aim.boxes;
    pair[0].reverse = &pair[1];
    pair[1].reverse = &pair[0];
    return pair;
}

bool pz_path_to(pz_arena *arena, const position_record *record, record_list *path) {
    for (const position_record *at = record; at; at = at->parent) {
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        if (!PZ_APPEND(arena, path, at)) {
            return false;
        }
    }
    pz_reverse((void *)path->items, path->count, sizeof(void *));
    return true;
}
