/* Dijkstra's search, once for each speed. Every step costs the same, so the cells that it reaches
 * wait in a plain queue, which is merged with a sorted list of the cells that it starts from. */
#include "pacman/times_to_go.h"

#include <stdlib.h>
#include <string.h>

#include "core/budget_internal.h"

typedef struct {
    int cell;
    uint32_t time;
} timed_cell;

typedef PZ_ARRAY(timed_cell) cell_list;

static int by_time(const void *a, const void *b) {
    uint32_t one = ((const timed_cell *)a)->time;
    uint32_t other = ((const timed_cell *)b)->time;
    return (one > other) - (one < other);
}

static bool list_shots(pz_arena *arena, const pz_pacman_map *map, cell_list *starts) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        timed_cell shot = {map->bean, 0};
        for (; map->open[shot.cell]; shot.cell += map->frame.step[direction]) {
            if (!PZ_APPEND(arena, starts, shot) || !pz_spend(arena->budget, 16)) {
                return false;
            }
            shot.time += TONGUE_TIME_PER_CELL;
        }
    }
    return true;
}

/* Cells are taken in order of time, so the first neighbour to reach a cell is its best one. Only
 * its own time as a start can be less. */
static uint32_t *spread(pz_arena *arena, const pz_pacman_map *map, cell_list starts,
                        uint32_t step_time) {
    size_t size = (size_t)map->frame.size;
    uint32_t *times = PZ_NEW(arena, uint32_t, size);
    timed_cell *queue = PZ_NEW(arena, timed_cell, size);
    if (!times || !queue || !pz_spend(arena->budget, size / 8)) {
        return NULL;
    }
    memset(times, 0xFF, size * sizeof *times);
    qsort(starts.items, starts.count, sizeof *starts.items, by_time);
    for (size_t start = 0, head = 0, tail = 0; start < starts.count || head < tail;) {
        bool takes_start =
            start < starts.count && (head == tail || starts.items[start].time <= queue[head].time);
        timed_cell at = takes_start ? starts.items[start++] : queue[head++];
        times[at.cell] = at.time < times[at.cell] ? at.time : times[at.cell];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = at.cell + map->frame.step[direction];
            if (map->open[next] && times[next] == NO_WAY_TO_BEAN) {
                times[next] = at.time + step_time;
                queue[tail++] = (timed_cell){next, times[next]};
            }
        }
        if (!pz_spend(arena->budget, 4)) {
            return NULL;
        }
    }
    pz_release(arena, queue);
    return times;
}

/* A slow way over the prop is in truth quicker, so it does no harm to count it as slow too. */
bool pz_pacman_times_to_bean(pz_arena *arena, const pz_pacman_map *map, pz_pacman_times *times) {
    cell_list starts = {0};
    times->quick =
        list_shots(arena, map, &starts) ? spread(arena, map, starts, QUICK_STEP_TIME) : NULL;
    if (!times->quick) {
        return false;
    }
    bool has_prop = map->prop != NO_PROP && times->quick[map->prop] != NO_WAY_TO_BEAN;
    for (int direction = 0; has_prop && direction < DIRECTIONS; direction++) {
        timed_cell beside = {map->prop + map->frame.step[direction],
                             times->quick[map->prop] + STEP_TIME};
        if (map->open[beside.cell] && !PZ_APPEND(arena, &starts, beside)) {
            return false;
        }
    }
    times->slow = spread(arena, map, starts, STEP_TIME);
    return times->slow != NULL;
}
