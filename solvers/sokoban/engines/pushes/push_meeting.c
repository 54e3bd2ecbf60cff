/* An exact engine for the fewest pushes: a two-sided search over single pushes and pulls, with
 * matchings as its bounds. Each side goes only half of the way, so it proves crowded levels, where
 * the matching is far too low for the A* of push_optimal.c.
 *
 * One cell stands for the player's region. PI-corrals prune the forward side alone: some solution
 * with the fewest pushes is left there, and the backward side has every step of it. */
#include "sokoban/engines/engines.h"
#include "sokoban/engines/two_sided/matched_sides.h"

static bool note_region(void *cells, position *start) {
    set_add(cells, start->player);
    return true;
}

static void find_regions(const search_direction *sd, position *p, uint64_t *cells) {
    (void)p;
    set_clear(sd->board, cells);
    pz_visit_starts(sd, note_region, cells);
}

/* The lowest cell in an image of a region. */
static int first_in_image(const child_list *list, int number, const uint64_t *region) {
    const board *b = &list->ctx->prepared->board;
    if (number == 0) {
        return first_cell(b, region);
    }
    int first = INT32_MAX;
    FOR_EACH_CELL (cell, b, region) {
        first = min_int(first, image_number(&list->symmetries, number, cell));
    }
    return first;
}

/* The image to store has the least boxes, and of those the least player. So a region's image is
 * seldom needed more than once. */
static void make_region_key(child_list *list, int index, const uint64_t *region) {
    const search_direction *sd = &list->ctx->prepared->forward;
    child *c = &list->items[index];
    uint64_t *key = child_key(list, index);
    uint64_t image[sd->key_words];
    unsigned least = 1; /* a bit for each image that has the least boxes */
    key_of_image(list, c, 0, 0, key);
    for (int number = 1; number <= list->symmetries.count; number++) {
        key_of_image(list, c, number, 0, image);
        least = keep_lesser_key(sd, key, image) ? 0 : least;
        least |= (unsigned)(memcmp(key, image, sizeof image) == 0) << number;
    }
    int player = INT32_MAX;
    for (; least; least &= least - 1) {
        int number = __builtin_ctz(least);
        int first = first_in_image(list, number, region);
        if (first < player) {
            player = first;
            c->stored = number == 0 ? IDENTITY : list->symmetries.members[number - 1];
        }
    }
    key[sd->key_words - 1] |= (uint64_t)player << sd->player_shift;
}

static void make_region_keys(child_list *list, position *parent) {
    const board *b = &list->ctx->prepared->board;
    for (int i = 0; i < list->count; i++) {
        const child *c = &list->items[i];
        move_box(parent, c->box, c->to);
        pz_flood(b, parent->open, c->player, parent->region);
        move_box(parent, c->to, c->box);
        make_region_key(list, i, parent->region);
        hash_child(list, i);
    }
    prefetch_children(list);
    pz_count_steps(list->ctx->budget, (size_t)list->count * (16 + 4 * (size_t)b->tiles));
}

static void list_steps(two_sided *s, position *p) {
    const search_direction *sd = direction_of_side(s, s->worker.side);
    const board *b = sd->board;
    child_list *list = &s->children;
    DECLARE_CELL_SET(boxes, b);
    choose_boxes(s->ctx, sd, p, true, boxes);
    list->count = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        FOR_EACH_CELL_WHERE (
            box, tile, b, boxes[tile] & movable_boxes(sd, p->boxes, p->region, tile, direction)) {
            int to = b->next[box][direction];
            if (!freezes(s->ctx, sd, p, box, to)) {
                list->items[list->count++] =
                    (child){box, to, direction, .player = player_after(sd, box, direction)};
            }
        }
    }
}

static bool expand(layer_worker *w, uint32_t id) {
    matched_sides *m = (matched_sides *)w;
    two_sided *s = &m->search;
    DECLARE_POSITION(p, s->board);
    take_parent(s, id, &p);
    pz_spend(s->ctx->budget, 48 + 16 * (size_t)s->board->box_count);
    bool went_well = true;
    if (!confirm_rank(m, &p, &went_well)) {
        return went_well;
    }
    pz_flood(s->board, p.open, p.player, p.region);
    if (pz_is_parent_corralled(s, &p)) {
        return layer_close(w, id);
    }
    begin_expansion(s);
    list_steps(s, &p);
    estimate_ranks(m);
    make_region_keys(&s->children, &p);
    return reach_children(s) && layer_close(w, id);
}

/* Every push moves a box to the other colour of a chessboard, so all solutions have one parity. */
static void *open_search(solve_context *ctx, pz_arena *arena, const search_direction *sd,
                         int variant) {
    (void)sd;
    (void)variant;
    return pz_matched_sides_open(ctx, arena,
                                 (two_sided_hooks){.cost_step = 2,
                                                   .expand = expand,
                                                   .find_starts = find_regions,
                                                   .make_keys = make_region_keys});
}

const engine pz_push_meeting = {.open = open_search,
                                .run = pz_layered_run,
                                .close = pz_two_sided_close,
                                .join = pz_matched_sides_join};
