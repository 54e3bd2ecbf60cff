/* Decides when a map gets which table, and makes it, in a request or in the background. */
#include "puzzles/grid/maps/map_preparing.h"

#include <stdlib.h>

#include "puzzles/grid/maps/map_entries.h"

#define NO_TABLE ((pz_grid_table)0)

enum { TINY_STEPS = 200000 };

/* Building a table may take this many times the cache's cap, in memory that is freed afterwards. */
enum { SCRATCH_OVER_CAP = 4 };

#define UNLIMITED_STEPS INT64_MAX
#define RETRY_PAUSE_NS (2 * NS_PER_MS)

/* One run of preparing a map. */
typedef struct {
    cached_map *map;       /* held, and claimed by `is_being_prepared` */
    int64_t max_steps;     /* the most that a table may take; UNLIMITED_STEPS for a posted map */
    int64_t idle_since_ns; /* which maps it may displace */
    pz_budget *budget;     /* of the thread that does the work */
    int64_t stop_ns;       /* when to give up */
} preparation;

static bool lacks(const cached_map *map, pz_grid_table table) {
    return !((pz_grid_map_facts_of(map->map).tables | map->failed_tables) & table) &&
           pz_grid_map_forecast(map->map, table).suits;
}

static int64_t steps_for(const cached_map *map, pz_grid_table table) {
    return pz_grid_map_forecast(map->map, table).steps;
}

/* The table to make next, if one takes at most `max_steps`. Landmarks are a stage on the way only
 * if they are much quicker to make than the hierarchy, and that is not yet worth making. */
static pz_grid_table next_table(const cached_map *map, int64_t max_steps) {
    uint64_t tables = pz_grid_map_facts_of(map->map).tables;
    if (lacks(map, PZ_GRID_COMPONENTS)) {
        return steps_for(map, PZ_GRID_COMPONENTS) <= max_steps ? PZ_GRID_COMPONENTS : NO_TABLE;
    }
    if (!(tables & PZ_GRID_COMPONENTS) || tables & PZ_GRID_HIERARCHY) {
        return NO_TABLE;
    }
    if (lacks(map, PZ_GRID_HIERARCHY)) {
        int64_t steps = steps_for(map, PZ_GRID_HIERARCHY);
        if (steps <= max_steps) {
            return PZ_GRID_HIERARCHY;
        }
        if (steps < 3 * steps_for(map, PZ_GRID_LANDMARKS)) {
            return NO_TABLE;
        }
    }
    bool is_worth_it = steps_for(map, PZ_GRID_LANDMARKS) <= max_steps;
    return lacks(map, PZ_GRID_LANDMARKS) && is_worth_it ? PZ_GRID_LANDMARKS : NO_TABLE;
}

/* The work of preparing a map fully, from nothing. */
static int64_t steps_for_best_table(const cached_map *map) {
    pz_grid_table table = PZ_GRID_HIERARCHY;
    if (map->failed_tables & table || !pz_grid_map_forecast(map->map, table).suits) {
        table = PZ_GRID_LANDMARKS;
    }
    return steps_for(map, PZ_GRID_COMPONENTS) + steps_for(map, table);
}

/* Adds to a count, and returns the new total. */
static int64_t count_work(work_count *count, int64_t steps) {
    return atomic_fetch_add(&count->steps, steps) + steps;
}

static void restart_count(work_count *count) {
    count->steps = 0;
    count->since_ns = pz_now_ns();
}

static bool follow_preparation(void *context, const pz_progress *progress) {
    const preparation *p = context;
    return pz_now_ns() < p->stop_ns && follow_budget(p->budget, progress);
}

typedef enum { TABLE_MADE, TABLE_UNSUITED, MEMORY_REFUSED, NO_ROOM_NOW, INTERRUPTED } table_outcome;

static table_outcome make_table(preparation *p, pz_grid_table table) {
    cached_map *map = p->map;
    const api_service *service = map_cache_service(map->cache);
    size_t cap =
        service->puzzle_cache_bytes ? service->puzzle_cache_bytes : SIZE_MAX / SCRATCH_OVER_CAP;
    size_t bytes = pz_grid_map_forecast(map->map, table).bytes;
    if (map->bytes + bytes > cap) {
        return TABLE_UNSUITED;
    }
    pz_budget *budget =
        map_cache_has_room(map, bytes, p->idle_since_ns) ? new_budget_in(service->memory) : NULL;
    if (!budget) {
        return NO_ROOM_NOW;
    }
    pz_budget_limit_memory(budget, SCRATCH_OVER_CAP * cap);
    pz_budget_on_progress(budget, follow_preparation, p);
    const pz_grid_map *larger = pz_grid_map_add_table(budget, map->map, table);
    if (!larger || map->bytes + pz_budget_memory_used(budget) > cap) {
        pz_stop stop = pz_budget_stopped_by(budget);
        pz_budget_free(budget);
        if (stop == PZ_NOT_STOPPED) {
            return TABLE_UNSUITED;
        }
        return stop == PZ_STOPPED_BY_CANCEL ? INTERRUPTED : MEMORY_REFUSED;
    }
    return map_cache_add_table(map, larger, budget, p->idle_since_ns) ? TABLE_MADE : NO_ROOM_NOW;
}

/* Makes every table that is worth it. False if the work was interrupted. */
static bool make_tables(preparation *p) {
    for (pz_grid_table table; (table = next_table(p->map, p->max_steps)) != NO_TABLE;) {
        table_outcome outcome = make_table(p, table);
        if (outcome == INTERRUPTED) {
            return false;
        }
        if (outcome == NO_ROOM_NOW) {
            restart_count(&p->map->own_work);
            break;
        }
        p->map->failed_tables |= outcome == TABLE_MADE ? 0 : table;
        p->map->unsuited_tables |= outcome == TABLE_UNSUITED ? table : 0;
    }
    return true;
}

static bool claim(cached_map *map) {
    return !atomic_exchange(&map->is_being_prepared, true);
}

/* Puts a new entry, which may be NULL, in the place of an edited map. */
static cached_map *replace(cached_map *old, cached_map *fresh) {
    return fresh ? map_cache_add(fresh, old) : NULL;
}

static void become_base(const preparation *p, const whole_grid *whole) {
    cached_map *old = p->map;
    preparation next = *p;
    next.map = replace(old, new_whole_entry(old->cache, p->budget, old->id, whole));
    restart_count(&old->base->edited_work);
    if (next.map && !next.map->base && claim(next.map)) {
        map_cache_set_successor(old->base, old->id);
        next.max_steps = UNLIMITED_STEPS;
        next.map->failed_tables = old->base->failed_tables;
        make_tables(&next);
        restart_count(&old->base->edited_work);
        next.map->is_being_prepared = false;
    }
    map_cache_release(next.map);
}

/* Moves an edited map on to better tables if there are any, or else makes it a base. */
static void improve_edited_map(const preparation *p) {
    cached_map *old = p->map;
    whole_grid whole;
    if (!grid_with_changes(p->budget, old, NULL, 0, &whole)) {
        return;
    }
    cached_map *base = hold_nearest_base(old->base, &whole.grid);
    if (base->map != old->base_map) {
        map_cache_release(replace(old, new_edited_entry(base, p->budget, old->id, &whole)));
    } else if (p->max_steps >= steps_for_best_table(base) && claim(base)) {
        become_base(p, &whole);
        base->is_being_prepared = false;
    }
    map_cache_release(base);
}

static void prepare_in_background(void *context, pz_progress_fn *poll, void *poll_context) {
    preparation *p = context;
    p->budget = new_budget_in(map_cache_service(p->map->cache)->memory);
    if (p->budget) {
        pz_budget_on_progress(p->budget, poll, poll_context);
        if (p->map->base) {
            improve_edited_map(p);
        } else {
            make_tables(p);
        }
    }
    pz_budget_free(p->budget);
    p->map->is_being_prepared = false;
    map_cache_release(p->map);
    free(p);
}

/* Takes over the caller's claim on the map. */
static void start_in_background(cached_map *map, int64_t max_steps, int64_t idle_since_ns) {
    const background_runner *runner = &map_cache_service(map->cache)->background;
    preparation *p = runner->start ? malloc(sizeof *p) : NULL;
    map_cache_retain(map);
    if (p) {
        *p = (preparation){map, max_steps, idle_since_ns, .stop_ns = INT64_MAX};
    }
    if (!p || !runner->start(runner->pool, prepare_in_background, p)) {
        free(p);
        map->is_being_prepared = false;
        map_cache_release(map);
    }
}

/* Looking for better tables takes a pass over the grid, so an edited map does it only after its
 * queries have done about that much work. Making a new base takes the work of all its siblings. */
static void note_work_on_edited_map(cached_map *map, int64_t steps, int64_t expected_steps) {
    cached_map *base = map->base;
    int64_t own = count_work(&map->own_work, steps);
    int64_t max_steps = 2 * count_work(&base->edited_work, steps) + expected_steps / 2;
    bool is_time_to_look = own >= 4 * steps_for(base, PZ_GRID_COMPONENTS);
    bool is_worth_a_base = max_steps >= steps_for_best_table(base) && !base->is_being_prepared;
    if ((is_time_to_look || is_worth_a_base) && claim(map)) {
        restart_count(&map->own_work);
        start_in_background(map, max_steps, base->edited_work.since_ns);
    }
}

void note_map_work(cached_map *map, int64_t steps, int64_t expected_steps) {
    if (steps == 0) {
        return;
    }
    if (map->base) {
        note_work_on_edited_map(map, steps, expected_steps);
        return;
    }
    int64_t max_steps = 2 * count_work(&map->own_work, steps) + expected_steps / 2;
    if (next_table(map, max_steps) != NO_TABLE && claim(map)) {
        start_in_background(map, max_steps, map->own_work.since_ns);
    }
}

bool pause_before_retry(call *c) {
    const background_runner *runner = &c->request->service->background;
    if (runner->pause && !runner->pause(RETRY_PAUSE_NS)) {
        pz_budget_cancel(c->budget);
    }
    return !pz_budget_expired(c->budget);
}

/* A tenth of the time that is left is kept for storing the map and replying. */
void prepare_map_now(call *c, cached_map *map) {
    int64_t deadline = pz_budget_deadline(c->budget);
    preparation p = {map, UNLIMITED_STEPS, DROP_ANY_MAP, c->budget,
                     deadline - (deadline - pz_now_ns()) / 10};
    while (!claim(map)) {
        if (!pause_before_retry(c) || pz_now_ns() >= p.stop_ns) {
            return;
        }
    }
    if (make_tables(&p) || pz_budget_stopped_by(c->budget) == PZ_STOPPED_BY_CANCEL) {
        map->is_being_prepared = false;
    } else {
        start_in_background(map, UNLIMITED_STEPS, DROP_ANY_MAP);
    }
}

void prepare_map_if_tiny(call *c, cached_map *map) {
    if (!map->base && steps_for_best_table(map) <= TINY_STEPS &&
        steps_for(map, PZ_GRID_COMPONENTS) <= TINY_STEPS) {
        prepare_map_now(c, map);
    }
}
