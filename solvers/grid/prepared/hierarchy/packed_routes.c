/* Packs and unpacks the words of a route table. */
#include "grid/prepared/hierarchy/packed_routes.h"

#include "grid/terrain/octile_line.h"

/* The top two bits of a word give its kind. The rest is:
 *   STEPS  the count at COUNT_SHIFT, and below it 3 bits for each heading, the first step lowest
 *   LINE   rows and columns from start to end, as two halves, each raised by LINE_BIAS
 *   PAIR   the first and the second route_id, as two halves */
enum { STEPS, LINE, PAIR };
enum { KIND_SHIFT = 62, COUNT_SHIFT = 57, MOST_STEPS = 19, HALF_BITS = 31, LINE_BIAS = 1 << 30 };

static int kind_of(uint64_t word) {
    return (int)(word >> KIND_SHIFT);
}

static uint64_t halves_word(int kind, uint32_t first, uint32_t second) {
    return (uint64_t)kind << KIND_SHIFT | (uint64_t)first << HALF_BITS | second;
}

static uint32_t first_half(uint64_t word) {
    return (uint32_t)(word >> HALF_BITS) & INT32_MAX;
}

static uint32_t second_half(uint64_t word) {
    return (uint32_t)word & INT32_MAX;
}

static int step_count(uint64_t word) {
    return (int)(word >> COUNT_SHIFT);
}

static int heading_at(uint64_t word, int step) {
    return (int)(word >> 3 * step & 7);
}

static uint64_t with_step(uint64_t word, int heading) {
    return (word | (uint64_t)heading << 3 * step_count(word)) + (UINT64_C(1) << COUNT_SHIFT);
}

static route_id add_word(route_table *table, uint64_t word) {
    if (table->words.count >= INT32_MAX / 2 || !PZ_APPEND(table->arena, &table->words, word)) {
        table->failed = true;
        return 0;
    }
    return 2 * (route_id)(table->words.count - 1);
}

void pz_route_table_open(route_table *table, pz_arena *arena) {
    *table = (route_table){.arena = arena};
    for (int heading = 0; heading < HEADINGS; heading++) {
        add_word(table, with_step(0, heading));
    }
}

route_id pz_add_line_route(route_table *table, pz_pos from, pz_pos to) {
    return add_word(table, halves_word(LINE, (uint32_t)(to.row - from.row + LINE_BIAS),
                                       (uint32_t)(to.col - from.col + LINE_BIAS)));
}

static bool is_reversed(route_id route) {
    return route & 1;
}

static uint64_t with_steps_of(uint64_t word, uint64_t steps, bool reversed) {
    for (int i = 0, count = step_count(steps); i < count; i++) {
        word = with_step(word, reversed ? opposite(heading_at(steps, count - 1 - i))
                                        : heading_at(steps, i));
    }
    return word;
}

route_id pz_join_routes(route_table *table, route_id first, route_id second) {
    uint64_t one = table->words.items[first / 2];
    uint64_t other = table->words.items[second / 2];
    if (kind_of(one) != STEPS || kind_of(other) != STEPS ||
        step_count(one) + step_count(other) > MOST_STEPS) {
        return add_word(table, halves_word(PAIR, first, second));
    }
    uint64_t start = with_steps_of(0, one, is_reversed(first));
    return add_word(table, with_steps_of(start, other, is_reversed(second)));
}

static bool unpack_steps(pz_arena *kept, pz_hex hex, uint64_t word, bool reversed,
                         cell_list *path) {
    if (!PZ_RESERVE(kept, path, MOST_STEPS)) {
        return false;
    }
    int count = step_count(word);
    pz_pos *out = path->items + path->count;
    pz_pos cell = out[-1];
    path->count += (size_t)count;
    if (hex) {
        for (int i = 0; i < count; i++) {
            int heading =
                reversed ? opposite(heading_at(word, count - 1 - i)) : heading_at(word, i);
            *out++ = cell = step_on(hex, cell, heading);
        }
    } else if (reversed) {
        for (int i = count - 1; i >= 0; i--) {
            *out++ = cell = step_from(cell, opposite(heading_at(word, i)));
        }
    } else {
        for (int i = 0; i < count; i++) {
            *out++ = cell = step_from(cell, heading_at(word, i));
        }
    }
    return true;
}

static bool unpack_line(pz_arena *kept, uint64_t word, bool reversed, cell_list *path) {
    int sign = reversed ? -1 : 1;
    pz_pos from = path->items[path->count - 1];
    pz_pos to = {from.row + sign * ((int)first_half(word) - LINE_BIAS),
                 from.col + sign * ((int)second_half(word) - LINE_BIAS)};
    return append_octile_line(kept, path, to, reversed);
}

bool pz_unpack_routes(const uint64_t *words, pz_hex hex, pz_arena *scratch, route_list *stack,
                      cell_list *path) {
    pz_budget *budget = scratch->budget;
    while (stack->count > 0) {
        route_id route = stack->items[--stack->count];
        uint64_t word = words[route / 2];
        while (kind_of(word) == PAIR) {
            bool reversed = is_reversed(route);
            route_id later = reversed ? reversed_route(first_half(word)) : second_half(word);
            __builtin_prefetch(&words[later / 2]);
            if (!PZ_APPEND(scratch, stack, later)) {
                return false;
            }
            route = reversed ? reversed_route(second_half(word)) : first_half(word);
            word = words[route / 2];
        }
        bool unpacked = kind_of(word) == STEPS
                            ? unpack_steps(&budget->kept, hex, word, is_reversed(route), path)
                            : unpack_line(&budget->kept, word, is_reversed(route), path);
        if (!unpacked || !pz_spend(budget, 16)) {
            return false;
        }
    }
    return true;
}
