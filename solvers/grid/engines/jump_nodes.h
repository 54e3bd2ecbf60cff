/* The nodes of a jump point search, found by their cell. Jump points are too sparse for
 * cell_pages.h, and looking them up is much of the work, so this is a leaner hash table than
 * core/state_table.h. */
#ifndef PZ_GRID_JUMP_NODES_H
#define PZ_GRID_JUMP_NODES_H

#include "grid/terrain/cells.h"

typedef struct {
    uint64_t key;    /* of its cell */
    uint64_t length; /* of the best path to it so far; UINT64_MAX in a new node */
    uint32_t parent; /* an index of the nodes */
    int8_t heading;  /* of its last step; NO_HEADING for the start */
    bool is_expanded;
} jump_node;

typedef struct {
    pz_arena *arena;
    jump_node *items;
    uint32_t count;
    uint32_t *slots; /* 1 + an index of `items`, or 0; open addressing, at most a quarter full */
    int slot_bits;
} jump_nodes;

static inline uint32_t *jump_node_slot(const jump_nodes *nodes, uint64_t key) {
    size_t at = key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - nodes->slot_bits);
    while (nodes->slots[at] && nodes->items[nodes->slots[at] - 1].key != key) {
        at = (at + 1) & (((size_t)1 << nodes->slot_bits) - 1);
    }
    return &nodes->slots[at];
}

/* Gives the table 2^slot_bits slots. False if the budget stops it. */
static inline bool jump_nodes_resize(jump_nodes *nodes, int slot_bits) {
    size_t slot_count = (size_t)1 << slot_bits;
    jump_node *items = pz_resize(nodes->arena, nodes->items, slot_count / 4, sizeof *items);
    uint32_t *slots = items ? PZ_NEW_ZEROED(nodes->arena, uint32_t, slot_count) : NULL;
    nodes->items = items ? items : nodes->items;
    if (!slots) {
        return false;
    }
    pz_release(nodes->arena, nodes->slots);
    nodes->slots = slots;
    nodes->slot_bits = slot_bits;
    for (uint32_t i = 0; i < nodes->count; i++) {
        *jump_node_slot(nodes, items[i].key) = i + 1;
        if (!pz_spend(nodes->arena->budget, 2)) {
            return false;
        }
    }
    return true;
}

/* Makes an empty table, sized for about so many nodes. False when the budget refuses the memory. */
static inline bool jump_nodes_open(jump_nodes *nodes, pz_arena *arena, size_t likely_count) {
    int slot_bits = 7;
    while (slot_bits < 12 && (size_t)1 << slot_bits < 4 * likely_count) {
        slot_bits++;
    }
    *nodes = (jump_nodes){.arena = arena};
    return jump_nodes_resize(nodes, slot_bits);
}

/* The node of a cell, which is added if it is new. Other nodes may move. NULL if the budget stops
 * it. */
static inline jump_node *jump_node_at(jump_nodes *nodes, uint64_t key) {
    bool is_full = nodes->count == (size_t)1 << (nodes->slot_bits - 2);
    if (is_full && !jump_nodes_resize(nodes, nodes->slot_bits + (nodes->slot_bits < 16 ? 2 : 1))) {
        return NULL;
    }
    uint32_t *slot = jump_node_slot(nodes, key);
    if (*slot == 0) {
        nodes->items[nodes->count] = (jump_node){.key = key, .length = UINT64_MAX};
        *slot = ++nodes->count;
    }
    return &nodes->items[*slot - 1];
}

#endif
