/* Fills buckets by a counting sort of the labels, and reads them. */
#include "grid/prepared/hierarchy/buckets.h"

#include <math.h>

typedef struct {
    uint32_t first, count;
} bucket;

typedef struct {
    bucket_entry entry;
    uint32_t bucket_id;
} unsorted_entry;

typedef PZ_ARRAY(unsorted_entry) unsorted_entries;

static bool search_from(const map_hierarchy *h, upward_search *search, pz_pos cell) {
    search->seeds.count = 0;
    return pz_add_seeds(h, search, cell, 0) && pz_search_upward(search);
}

static bool collect_labels(bucket_table *table, pz_arena *scratch, const map_hierarchy *h,
                           unsorted_entries *all) {
    upward_search search = upward_search_in(h, scratch, table->direction);
    for (uint32_t cell = 0; cell < table->cells.count; cell++) {
        if (!search_from(h, &search, table->cells.items[cell]) || !pz_extend_across_core(&search) ||
            !PZ_RESERVE(scratch, all, search.labels.count)) {
            return false;
        }
        for (size_t i = 0; i < search.labels.count; i++) {
            label l = search.labels.items[i];
            uint32_t id = pz_state_table_enter(&table->by_node, &(uint64_t){l.node});
            if (id == NO_STATE || !pz_spend(scratch->budget, 8)) {
                return false;
            }
            ((bucket *)state_data(&table->by_node, id))->count++;
            all->items[all->count++] = (unsorted_entry){{l.cost, cell}, id};
        }
    }
    return true;
}

static void sort_into_buckets(bucket_table *table, const unsorted_entries *all) {
    uint32_t first = 0;
    for (uint32_t id = 0; id < table->by_node.count; id++) {
        bucket *b = state_data(&table->by_node, id);
        b->first = first;
        first += b->count;
        b->count = 0;
    }
    for (size_t i = 0; i < all->count; i++) {
        bucket *b = state_data(&table->by_node, all->items[i].bucket_id);
        table->entries[b->first + b->count++] = all->items[i].entry;
    }
}

bool pz_fill_buckets(bucket_table *table, pz_arena *arena, const map_hierarchy *h, pz_cells cells,
                     search_direction direction) {
    *table = (bucket_table){.cells = cells, .direction = direction};
    pz_arena scratch = pz_arena_open(arena->budget);
    unsorted_entries all = {0};
    if (pz_state_table_init(&table->by_node, arena, 1, sizeof(bucket)) &&
        collect_labels(table, &scratch, h, &all)) {
        table->entries = PZ_NEW(arena, bucket_entry, all.count);
    }
    if (table->entries) {
        sort_into_buckets(table, &all);
    }
    pz_arena_close(&scratch);
    return table->entries != NULL;
}

static bool add_direct_lines(const bucket_table *table, const map_hierarchy *h, pz_budget *budget,
                             pz_pos origin, double *costs) {
    for (size_t i = 0; i < table->cells.count; i++) {
        pz_pos cell = table->cells.items[i];
        costs[i] = table->direction == BACKWARD
                       ? pz_cost_with_direct_line(h, origin, cell, costs[i])
                       : pz_cost_with_direct_line(h, cell, origin, costs[i]);
        if (!pz_spend(budget, 16)) {
            return false;
        }
    }
    return true;
}

bool pz_read_buckets(const bucket_table *table, const map_hierarchy *h, const upward_search *search,
                     pz_cells origins, double *costs) {
    pz_budget *budget = search->arena->budget;
    for (size_t i = 0; i < table->cells.count; i++) {
        costs[i] = INFINITY;
    }
    for (size_t i = 0; i < search->labels.count; i++) {
        label l = search->labels.items[i];
        uint64_t key = l.node;
        uint32_t id = state_find(&table->by_node, &key, state_hash(&table->by_node, &key));
        bucket b = id == NO_STATE ? (bucket){0} : *(const bucket *)state_data(&table->by_node, id);
        for (const bucket_entry *e = table->entries + b.first, *end = e + b.count; e < end; e++) {
            costs[e->cell] = min_double(l.cost + e->cost, costs[e->cell]);
        }
        if (!pz_spend(budget, 4 + b.count / 2)) {
            return false;
        }
    }
    for (size_t i = 0; h->has_subgoals && i < origins.count; i++) {
        if (!add_direct_lines(table, h, budget, origins.items[i], costs)) {
            return false;
        }
    }
    return true;
}

bool pz_costs_by_buckets(const bucket_table *table, const map_hierarchy *h, upward_search *search,
                         pz_pos origin, double *costs) {
    return search_from(h, search, origin) &&
           pz_read_buckets(table, h, search, (pz_cells){&origin, 1}, costs);
}
