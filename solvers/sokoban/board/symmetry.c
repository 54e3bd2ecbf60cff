/* Finds the symmetries of a level, and maps keys by them. */
#include "sokoban/board/symmetry.h"

/* The row and column of the far corner of the floor's bounding box, counted from `origin`. */
static pz_pos far_corner(const board *b) {
    pz_pos corner = {0, 0};
    FOR_EACH_CELL (cell, b, b->floor) {
        pz_pos pos = pz_board_pos(b, cell);
        corner.row = max_int(corner.row, pos.row - b->origin.row);
        corner.col = max_int(corner.col, pos.col - b->origin.col);
    }
    return corner;
}

/* NO_CELL if the image is not floor. */
static int image_of_cell(const board *b, pz_pos corner, symmetry s, int cell) {
    pz_pos pos = pz_board_pos(b, cell);
    pos = (pz_pos){pos.row - b->origin.row, pos.col - b->origin.col};
    if (s & MIRRORED) {
        pos.row = corner.row - pos.row;
    }
    for (unsigned quarter = 0; quarter < s % DIRECTIONS; quarter++) {
        pos = (pz_pos){pos.col, corner.row - pos.row};
        corner = (pz_pos){corner.col, corner.row};
    }
    return pz_board_cell(b, (pz_pos){b->origin.row + pos.row, b->origin.col + pos.col});
}

static bool keeps_set(const board *b, pz_pos corner, symmetry s, const uint64_t *set) {
    FOR_EACH_CELL (cell, b, set) {
        int image = image_of_cell(b, corner, s, cell);
        if (image == NO_CELL || !has(set, image)) {
            return false;
        }
    }
    return true;
}

static bool keeps_level(const search_direction *sd, pz_pos corner, symmetry s) {
    const board *b = sd->board;
    if (!keeps_set(b, corner, s, b->goals) || !keeps_set(b, corner, s, b->boxes) ||
        !keeps_set(b, corner, s, b->floor)) {
        return false;
    }
    int player = image_of_cell(b, corner, s, b->player);
    FOR_EACH_CELL (box, b, b->boxes) {
        if (box_state_of(sd->box_states, box, player) !=
            box_state_of(sd->box_states, box, b->player)) {
            return false;
        }
    }
    return true;
}

bool pz_find_symmetries(symmetry_group *group, pz_arena *arena, const search_direction *sd) {
    const board *b = sd->board;
    pz_pos corner = far_corner(b);
    *group = (symmetry_group){0};
    for (symmetry s = IDENTITY + 1; s < SYMMETRIES; s++) {
        if (!keeps_level(sd, corner, s)) {
            continue;
        }
        int *images = PZ_NEW(arena, int, cell_count(b));
        if (!images) {
            return false;
        }
        FOR_EACH_CELL (cell, b, b->floor) {
            images[cell] = image_of_cell(b, corner, s, cell);
        }
        group->image_of[s] = images;
        group->members[group->count++] = s;
    }
    return true;
}

void pz_image_of_key(const symmetry_group *group, const search_direction *sd, symmetry s,
                     const uint64_t *key, uint64_t *image) {
    if (s == IDENTITY) {
        memcpy(image, key, sd->key_words * sizeof *key);
        return;
    }
    const int *image_of = group->image_of[s];
    size_t last = sd->key_words - 1;
    int player = key_player(sd, key);
    memset(image, 0, last * sizeof *image);
    image[last] = (uint64_t)image_of[player] << sd->player_shift;
    for (size_t word = 0; word <= last; word++) {
        uint64_t squares = key[word] ^ (word < last ? 0 : (uint64_t)player << sd->player_shift);
        for (; squares; squares &= squares - 1) {
            key_flip(sd, image,
                     image_of[sd->cell_of[word * 64 + (size_t)__builtin_ctzll(squares)]]);
        }
    }
}
