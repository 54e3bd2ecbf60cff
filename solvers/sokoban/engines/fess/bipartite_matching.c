/* Maximum bipartite matching on bitsets. */
#include "sokoban/engines/fess/bipartite_matching.h"

#include "core/budget_internal.h"

bool pz_bipartite_open(bipartite_matching *p, pz_arena *arena, const board *b) {
    size_t size = (size_t)b->box_count;
    *p = (bipartite_matching){.budget = arena->budget,
                              .words = slot_words(b),
                              .allowed_slots = PZ_NEW(arena, const uint64_t *, size),
                              .slot_of = PZ_NEW(arena, int, size),
                              .box_in = PZ_NEW(arena, int, size),
                              .offered = PZ_NEW_ZEROED(arena, uint64_t, slot_words(b)),
                              .vacant = PZ_NEW_ZEROED(arena, uint64_t, slot_words(b)),
                              .tried = PZ_NEW_ZEROED(arena, uint64_t, slot_words(b))};
    return p->allowed_slots && p->slot_of && p->box_in && p->offered && p->vacant && p->tried;
}

static bool assign_slot(bipartite_matching *p, int box, int slot) {
    set_remove(p->vacant, slot);
    p->slot_of[box] = slot;
    p->box_in[slot] = box;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as there are boxes */
static bool find_slot(bipartite_matching *p, int box) {
    const uint64_t *allowed_slots = p->allowed_slots[box];
    pz_count_steps(p->budget, 1 + p->words);
    for (size_t word = 0; word < p->words; word++) {
        if (allowed_slots[word] & p->vacant[word]) {
            return assign_slot(
                p, box, (int)word * 64 + __builtin_ctzll(allowed_slots[word] & p->vacant[word]));
        }
    }
    for (size_t word = 0; word < p->words; word++) {
        for (uint64_t left = 0;
             (left = allowed_slots[word] & p->offered[word] & ~p->tried[word]);) {
            int slot = (int)word * 64 + __builtin_ctzll(left);
            set_add(p->tried, slot);
            if (find_slot(p, p->box_in[slot])) {
                return assign_slot(p, box, slot);
            }
        }
    }
    return false;
}

void pz_bipartite_change(bipartite_matching *p, int box, const uint64_t *allowed_slots) {
    if (p->slot_of[box] != NO_SLOT) {
        set_add(p->vacant, p->slot_of[box]);
    }
    p->slot_of[box] = NO_SLOT;
    p->allowed_slots[box] = allowed_slots;
}

/* `tried` is cleared only after a success: until the matching changes, a slot that gave one box
 * no augmenting path gives the next box none. */
int pz_bipartite_maximise(bipartite_matching *p) {
    int left_over = 0;
    bool assigned = true;
    for (int box = 0; box < p->count; box++) {
        if (p->slot_of[box] == NO_SLOT && p->allowed_slots[box]) {
            for (size_t word = 0; assigned && word < p->words; word++) {
                p->tried[word] = 0;
            }
            assigned = find_slot(p, box);
            left_over += !assigned;
        }
    }
    return left_over;
}

void pz_bipartite_spare_slots(const bipartite_matching *p, uint64_t *spare) {
    for (size_t word = 0; word < p->words; word++) {
        spare[word] = p->vacant[word];
    }
    for (bool grew = true; grew;) {
        grew = false;
        for (int box = 0; box < p->count; box++) {
            int slot = p->slot_of[box];
            if (slot != NO_SLOT && !has(spare, slot) &&
                slots_intersect(p, p->allowed_slots[box], spare)) {
                set_add(spare, slot);
                grew = true;
            }
        }
        pz_count_steps(p->budget, (size_t)p->count * p->words / 2);
    }
}
