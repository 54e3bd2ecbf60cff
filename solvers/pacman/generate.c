/* Draws Pac-Man maps: walls, the bean and the prop, and then a cell for Pac-Man from which the prop
 * saves time. After some maps with no such cell in the range, a long shot of the tongue will do. */
#include "core/budget_internal.h"
#include "pacman/pacman_map.h"
#include "play/generate/walls.h"

enum { VERSION = 1, MAPS_THAT_NEED_THE_PROP = 40, FAR = INT32_MAX / 2 };

/* Lowers each open cell's time to that of a step to a neighbour, and on from there. */
static bool spread_times(pz_arena *arena, const pz_pacman_map *map, int *times, int step_time) {
    PZ_ARRAY(int) queue = {0};
    for (int cell = 0; cell < map->frame.size; cell++) {
        if (times[cell] < FAR && !PZ_APPEND(arena, &queue, cell)) {
            return false;
        }
    }
    for (size_t next = 0; next < queue.count; next++) {
        int cell = queue.items[next];
        if (!PZ_RESERVE(arena, &queue, DIRECTIONS) || !pz_spend(arena->budget, DIRECTIONS)) {
            return false;
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int beside = cell + map->frame.step[direction];
            if (map->open[beside] && times[cell] + step_time < times[beside]) {
                times[beside] = times[cell] + step_time;
                queue.items[queue.count++] = beside;
            }
        }
    }
    return true;
}

/* By cell: the time to walk at one pace to `target`, or into a line with it and shoot across at
 * most `reach` cells. NULL if the budget stops it. */
static int *times_to(pz_arena *arena, const pz_pacman_map *map, int target, int step_time,
                     int reach) {
    int *times = PZ_NEW(arena, int, (size_t)map->frame.size);
    if (!times) {
        return NULL;
    }
    for (int cell = 0; cell < map->frame.size; cell++) {
        times[cell] = cell == target ? 0 : FAR;
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int step = map->frame.step[direction];
        for (int cells = 1; cells <= reach && map->open[target + cells * step]; cells++) {
            times[target + cells * step] = cells * TONGUE_TIME_PER_CELL;
        }
    }
    return spread_times(arena, map, times, step_time) ? times : NULL;
}

/* Returns Pac-Man's cell; -1 if none will do, or the budget stops it. */
static int choose_start(pz_arena *arena, pz_random *random, const pz_pacman_map *map,
                        pz_draw *draw) {
    const int *slow = times_to(arena, map, map->bean, STEP_TIME, FAR);
    const int *quick = times_to(arena, map, map->bean, QUICK_STEP_TIME, FAR);
    const int *short_tongue = times_to(arena, map, map->bean, STEP_TIME, 1);
    const int *to_prop = times_to(arena, map, map->prop, STEP_TIME, 0);
    int *merits = PZ_NEW_ZEROED(arena, int, (size_t)map->frame.size);
    if (!slow || !quick || !short_tongue || !to_prop || !merits) {
        return -1;
    }
    int highest = 0;
    bool needs_prop = draw->notes[1] < MAPS_THAT_NEED_THE_PROP;
    for (int cell = 0; cell < map->frame.size; cell++) {
        if (map->open[cell] && cell != map->bean && cell != map->prop) {
            int time = min_int(slow[cell], to_prop[cell] + quick[map->prop]);
            bool is_worth_playing = time < (needs_prop ? slow : short_tongue)[cell];
            bool fits = time >= draw->options.min_cost && time <= draw->options.max_cost;
            merits[cell] = is_worth_playing && fits ? time : 0;
            highest = max_int(highest, time);
        }
    }
    steer_roughness(draw, highest);
    int start = pz_choose_among_best(random, merits, map->frame.size);
    draw->notes[1] += start < 0;
    return start;
}

/* So that the prop can be of use within the range, it is put near enough to the bean. */
static int place_prop(pz_random *random, const pz_pacman_map *map, double max_cost) {
    enum { TRIES = 1000 };
    pz_pos bean = frame_pos(&map->frame, map->bean);
    int prop = map->bean;
    for (int tries = 0;
         prop == map->bean ||
         (tries < TRIES &&
          STEP_TIME + QUICK_STEP_TIME * manhattan(bean, frame_pos(&map->frame, prop)) > max_cost);
         tries++) {
        prop = pz_random_open_cell(random, &map->frame, map->open);
    }
    return prop;
}

static const char *map_text(pz_arena *arena, const pz_pacman_map *map) {
    char *symbols = PZ_NEW(arena, char, (size_t)map->frame.size);
    if (!symbols) {
        return NULL;
    }
    for (int cell = 0; cell < map->frame.size; cell++) {
        symbols[cell] = map->open[cell] ? '.' : 'X';
    }
    symbols[map->pacman] = 'P';
    symbols[map->bean] = 'B';
    symbols[map->prop] = 'S';
    return pz_map_text(arena, &map->frame, symbols);
}

static pz_draw_outcome draw_map(pz_budget *budget, const pz_generator *generator, pz_draw *draw,
                                pz_candidate *candidate) {
    pz_arena *arena = &budget->kept;
    pz_random random = {draw->random};
    pz_frame frame = frame_around(generator->size.row, generator->size.col);
    pz_pacman_map *map = PZ_NEW(arena, pz_pacman_map, 1);
    uint8_t *open = pz_draw_walls(arena, &random, &frame, roughness_of(draw));
    if (!map || !open) {
        return PZ_DRAW_NO_MORE;
    }
    *map = (pz_pacman_map){frame, open, .bean = pz_random_open_cell(&random, &frame, open)};
    map->prop = place_prop(&random, map, draw->options.max_cost);
    map->pacman = choose_start(arena, &random, map, draw);
    draw->random = random.state;
    candidate->game = pz_pacman_as_game(map);
    candidate->text = map->pacman >= 0 ? map_text(arena, map) : NULL;
    return candidate->text ? PZ_DRAWN : PZ_DRAW_AGAIN;
}

pz_generator pz_pacman_generator(int rows, int cols) {
    return (pz_generator){is_generated_size(rows, cols) ? draw_map : NULL, VERSION, MAP_CANDIDATES,
                          .size = {rows, cols}};
}
