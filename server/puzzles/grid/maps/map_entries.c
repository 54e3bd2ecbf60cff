/* Makes whole and edited entries, and decides which of the two an edited grid gets. */
#include "puzzles/grid/maps/map_entries.h"

#include <math.h>

bool follow_budget(void *leader, const pz_progress *progress) {
    (void)progress;
    return pz_budget_spend(leader, INT32_MAX);
}

whole_grid whole_grid_of(const cached_map *base) {
    pz_grid_map_facts facts = pz_grid_map_facts_of(base->map);
    return (whole_grid){*facts.grid, {facts.diagonal, facts.hex}};
}

bool grid_with_changes(pz_budget *budget, cached_map *map, const pz_grid_change *changes,
                       size_t count, whole_grid *whole) {
    *whole = whole_grid_of(base_of(map));
    size_t total = map->change_count + count;
    if (total == 0) {
        return true;
    }
    pz_grid_change *all = pz_budget_resize(budget, NULL, total * sizeof *all);
    for (size_t i = 0; all && i < total; i++) {
        all[i] = i < map->change_count ? map->changes[i] : changes[i - map->change_count];
    }
    const pz_grid *grid = all ? pz_grid_with_changes(budget, &whole->grid, all, total) : NULL;
    pz_budget_release(budget, all);
    if (grid) {
        whole->grid = *grid;
    }
    return grid != NULL;
}

static cached_map *discard_if_empty(cached_map *fresh) {
    if (fresh && fresh->map) {
        return fresh;
    }
    map_cache_discard(fresh);
    return NULL;
}

cached_map *new_whole_entry(map_cache *cache, pz_budget *budget, digest id,
                            const whole_grid *whole) {
    cached_map *fresh = map_cache_new_entry(cache, id, follow_budget, budget);
    if (fresh) {
        fresh->map = map_without_tables(fresh->budgets[0], whole);
    }
    return discard_if_empty(fresh);
}

/* Each edited map stores all its changes since the base, and a new base stores the whole grid. For
 * a long chain of small edits, a limit near the square root of the cells makes the sum least. The
 * changes must also be much smaller than the grid, or sharing saves nothing. */
static size_t most_changes(const pz_grid *grid) {
    double cells = (double)grid->rows * grid->cols;
    return (size_t)fmin(2 * sqrt(cells), cells / 32);
}

static bool are_equal_rows(const pz_grid *a, const pz_grid *b, size_t first) {
    size_t cols = (size_t)a->cols;
    if (a->costs && b->costs) {
        return memcmp(a->costs + first, b->costs + first, cols * sizeof(double)) == 0;
    }
    return a->byte_costs && b->byte_costs &&
           memcmp(a->byte_costs + first, b->byte_costs + first, cols) == 0;
}

/* Counts the cells in which `to` differs from `from`, up to one more than most_changes. If
 * `changes` is not NULL, it lists them there. */
static size_t find_differences(const pz_grid *from, const pz_grid *to, pz_grid_change *changes) {
    size_t most = most_changes(from);
    size_t count = 0;
    for (int row = 0; row < from->rows && count <= most; row++) {
        size_t first = (size_t)row * (size_t)from->cols;
        int cols = are_equal_rows(from, to, first) ? 0 : from->cols;
        for (int col = 0; col < cols && count <= most; col++) {
            double cost = pz_grid_cost(to, first + (size_t)col);
            bool differs = cost != pz_grid_cost(from, first + (size_t)col);
            if (differs && changes) {
                changes[count] = (pz_grid_change){{row, col}, cost};
            }
            count += differs;
        }
    }
    return count;
}

cached_map *new_edited_entry(cached_map *base, pz_budget *budget, digest id,
                             const whole_grid *whole) {
    const pz_grid from = whole_grid_of(base).grid;
    size_t count = find_differences(&from, &whole->grid, NULL);
    if (count == 0 || count > most_changes(&from)) {
        return new_whole_entry(base->cache, budget, id, whole);
    }
    cached_map *fresh = map_cache_new_entry(base->cache, id, follow_budget, budget);
    pz_grid_change *changes =
        fresh ? pz_budget_resize(fresh->budgets[0], NULL, count * sizeof *changes) : NULL;
    if (changes) {
        fresh->base = base;
        fresh->base_map = base->map;
        fresh->changes = changes;
        fresh->change_count = find_differences(&from, &whole->grid, changes);
        fresh->map = pz_grid_map_edit(fresh->budgets[0], fresh->base_map, changes, count);
    }
    return discard_if_empty(fresh);
}

static size_t distance_to(const cached_map *base, const pz_grid *grid) {
    const pz_grid from = whole_grid_of(base).grid;
    return find_differences(&from, grid, NULL);
}

cached_map *hold_nearest_base(cached_map *base, const pz_grid *grid) {
    cached_map *successor = map_cache_find_successor(base);
    if (successor && distance_to(successor, grid) < distance_to(base, grid)) {
        return successor;
    }
    map_cache_release(successor);
    map_cache_retain(base);
    return base;
}
