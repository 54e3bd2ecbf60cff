/* Keeps the waypoints, and makes the search directions that aim at them. */
#include "sokoban/engines/best_first/waypoints.h"

enum { PERCENT_OLDER = 35 };

/* A drawn position is sometimes the waypoint, and otherwise short of it by a part of its path. */
enum { PERCENT_EXACT = 15, MAX_PERCENT_SHORT = 60 };

waypoint *pz_add_waypoint(waypoint_list *list, const position_record *record) {
    waypoint *place = &list->ring[list->added++ % MAX_WAYPOINTS];
    *place = record;
    return place;
}

/* The newest waypoint, or sometimes an older one. NULL if there is none. */
static const position_record *draw_waypoint(waypoint_list *list, pz_random *random) {
    unsigned added = list->added;
    if (added == 0) {
        return NULL;
    }
    int oldest = (int)(added < MAX_WAYPOINTS ? added : MAX_WAYPOINTS) - 1;
    int age = random_chance(random, PERCENT_OLDER) ? random_between(random, 0, oldest) : 0;
    return list->ring[(added - 1 - (unsigned)age) % MAX_WAYPOINTS];
}

/* A position on the path to a waypoint. */
static const position_record *draw_position(waypoint_list *list, pz_random *random) {
    const position_record *record = draw_waypoint(list, random);
    if (!record || random_chance(random, PERCENT_EXACT)) {
        return record;
    }
    int steps = random_between(random, 0, (int)((int64_t)record->depth * MAX_PERCENT_SHORT / 100));
    for (; steps > 0 && record->parent; steps--) {
        record = record->parent;
    }
    return record;
}

/* The boxes that must move, and the regions of the aim. */
static int difficulty_of(leg pair, const search_direction *sd) {
    const board *b = sd->board;
    DECLARE_POSITION(from, b);
    DECLARE_POSITION(to, b);
    unpack_key(sd, pair.from->key, &from);
    unpack_key(sd, pair.to->key, &to);
    set_difference(b, from.boxes, from.boxes, to.boxes);
    return set_size(b, from.boxes) + pz_count_regions(b, to.open);
}

leg pz_draw_leg(waypoint_list lists[2], const search_direction *sd, int pairs, pz_random *random) {
    leg best = {0};
    for (int least = INT32_MAX; pairs > 0; pairs--) {
        leg pair = {.from = draw_position(&lists[sd->pulls], random)};
        pair.to = draw_position(&lists[!sd->pulls], random);
        int difficulty = pair.from && pair.to ? difficulty_of(pair, sd) : INT32_MAX;
        if (difficulty <= least) {
            least = difficulty;
            best = pair;
        }
    }
    return best;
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
