/* Steps 3 and 4 of a turn: movement, and what comes of a rigid move that fails. */
#include "puzzlescript/engine/plain_board.h"

/* The movements that some cell has, in the order of their layers. */
static ps_facts list_movements(const ps_board *board, ps_fact *facts) {
    size_t count = 0;
    for (size_t fact = board->game->summary.object_count; fact < board->game->fact_count; fact++) {
        if (board->counts[fact] > 0) {
            facts[count++] = (ps_fact)fact;
        }
    }
    return (ps_facts){facts, count};
}

static size_t layer_of_movement(const ps_board *board, ps_fact fact) {
    return (fact - board->game->summary.object_count) / PS_MOVEMENTS;
}

/* Carries out one of a cell's movements, if it can be. */
static bool try_movement(ps_board *board, size_t from, ps_fact fact) {
    int movement = (int)((fact - board->game->summary.object_count) % PS_MOVEMENTS);
    if (movement == PS_ACTION) {
        return set_fact(board, from, fact, false);
    }
    pz_pos next = neighbour((pz_pos){(int)from % board->rows, (int)from / board->rows}, movement);
    if (next.row < 0 || next.row >= board->rows || next.col < 0 || next.col >= board->cols) {
        return false;
    }
    size_t to = (size_t)next.col * (size_t)board->rows + (size_t)next.row;
    ps_facts objects = board->game->layers[layer_of_movement(board, fact)];
    pz_count_steps(board->arena.budget, 4 + objects.count);
    if (cells_with_any(board, to / 64, objects) >> to % 64 & 1) {
        return false;
    }
    for (size_t i = 0; i < objects.count; i++) {
        if (set_fact(board, from, objects.items[i], false)) {
            set_fact(board, to, objects.items[i], true);
        }
    }
    return set_fact(board, from, fact, false);
}

static bool sweep(ps_board *board, ps_facts movements) {
    bool moved = false;
    for (size_t word = 0; word < board->plane_words && board_spend(board, movements.count);
         word++) {
        for (uint64_t cells = cells_with_any(board, word, movements); cells; cells &= cells - 1) {
            size_t cell = first_cell_of(word, cells);
            pz_count_steps(board->arena.budget, movements.count);
            for (size_t i = 0; i < movements.count; i++) {
                if (cell_has(board, cell, movements.items[i])) {
                    moved |= try_movement(board, cell, movements.items[i]);
                }
            }
        }
    }
    return moved;
}

/* The tag of the first layer of a cell that has both a movement and a tag; 0 if there is none. */
static int failed_tag(const ps_board *board, size_t cell, ps_facts movements) {
    const uint8_t *tags = board->rigid_tags + cell * board->game->summary.layer_count;
    for (size_t i = 0; i < movements.count; i++) {
        int tag = tags[layer_of_movement(board, movements.items[i])];
        if (tag && cell_has(board, cell, movements.items[i])) {
            return tag;
        }
    }
    return 0;
}

static uint32_t take_failed_tags(ps_board *board, ps_facts movements) {
    uint32_t failed = 0;
    for (size_t word = 0; word < board->plane_words; word++) {
        for (uint64_t cells = cells_with_any(board, word, movements); cells; cells &= cells - 1) {
            int tag = failed_tag(board, first_cell_of(word, cells), movements);
            failed |= tag > 0 && tag <= board->game->tag_count ? UINT32_C(1) << tag : 0;
        }
    }
    size_t size = (size_t)board->rows * (size_t)board->cols * board->game->summary.layer_count;
    memset(board->rigid_tags, 0, size);
    pz_count_steps(board->arena.budget, size / 32);
    return failed;
}

uint32_t pz_ps_resolve_movements(ps_board *board) {
    ps_fact facts[PS_MOVEMENTS * PZ_PUZZLESCRIPT_MAX_LAYERS];
    ps_facts movements = list_movements(board, facts);
    bool moved = movements.count > 0;
    while (moved) {
        moved = sweep(board, movements);
    }
    uint32_t failed = board->rigid_tags ? take_failed_tags(board, movements) : 0;
    for (size_t i = 0; i < movements.count; i++) {
        memset(plane_of(board, facts[i]), 0, board->plane_words * sizeof(uint64_t));
        board->counts[facts[i]] = 0;
    }
    return failed;
}
