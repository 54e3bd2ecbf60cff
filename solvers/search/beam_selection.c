/* Ranks a beam's candidates with a counting sort, and keeps the links between its layers. */
#include "search/beam_selection.h"

#include <string.h>

enum { SCORE_BUCKETS = 512, RECENT_LAYERS = 16, LEAST_RECENT_SLOTS = 8192 };

bool pz_beam_selection_init(beam_selection *selection, pz_arena *arena, size_t width) {
    size_t slots = LEAST_RECENT_SLOTS;
    while (slots < width * RECENT_LAYERS) {
        slots *= 2;
    }
    *selection = (beam_selection){.arena = arena,
                                  .new_links = PZ_NEW(arena, beam_link, width),
                                  .recent = PZ_NEW_ZEROED(arena, uint32_t, slots),
                                  .recent_mask = slots - 1};
    return selection->new_links && selection->recent;
}

bool pz_beam_rank(beam_selection *selection) {
    const beam_candidate *candidates = selection->candidates.items;
    size_t count = selection->candidates.count;
    if (count == 0) {
        return true;
    }
    if (!PZ_RESERVE(selection->arena, &selection->ranked, count)) {
        return false;
    }
    int lowest = INT_MAX;
    int highest = INT_MIN;
    for (size_t i = 0; i < count; i++) {
        lowest = candidates[i].score < lowest ? candidates[i].score : lowest;
        highest = candidates[i].score > highest ? candidates[i].score : highest;
    }
    /* If the scores span more than the buckets, near scores share a bucket. */
    int shift = 0;
    while ((highest - lowest) >> shift >= SCORE_BUCKETS) {
        shift++;
    }
    uint32_t starts[SCORE_BUCKETS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[((candidates[i].score - lowest) >> shift) + 1]++;
    }
    for (int bucket = 0; bucket < (highest - lowest) >> shift; bucket++) {
        starts[bucket + 1] += starts[bucket];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t place = starts[(candidates[i].score - lowest) >> shift]++;
        selection->ranked.items[place] = candidates[i].link;
    }
    return pz_spend(selection->arena->budget, count + 64);
}

bool pz_beam_keep_links(beam_selection *selection, size_t count) {
    beam_link *links = PZ_NEW(selection->arena, beam_link, count);
    if (!links) {
        return false;
    }
    memcpy(links, selection->new_links, count * sizeof *links);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    return PZ_APPEND(selection->arena, &selection->layers, links);
}

bool pz_beam_offer_path(const beam_selection *selection, beam_link link, int cost,
                        pz_incumbent *best) {
    size_t layers = selection->layers.count;
    uint8_t *path = PZ_NEW(selection->arena, uint8_t, layers + 1);
    if (!path) {
        return false;
    }
    path[layers] = link.move;
    for (size_t layer = layers; layer-- > 0;) {
        link = selection->layers.items[layer][link.parent];
        path[layer] = link.move;
    }
    return pz_offer_solution(best, path, layers + 1, cost);
}
