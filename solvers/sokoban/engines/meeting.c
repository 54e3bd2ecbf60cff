/* Records the positions that the searches reach, and joins the two halves of a solution. */
#include "sokoban/engines/meeting.h"

/* pz_trace_pushes for a record of the shared set. */
static bool trace_record(solve_context *ctx, const search_direction *sd,
                         const position_record *record, push_list *pushes) {
    for (; record->parent; record = record->parent) {
        if (!pz_trace_move(ctx, sd, record->parent->key, record->key, pushes)) {
            return false;
        }
    }
    if (!sd->pulls) {
        pz_reverse(pushes->items, pushes->count, sizeof(push));
    }
    return true;
}

static void join(solve_context *ctx, const search_direction *sd, const pz_state_table *table,
                 uint32_t id, const position_record *met) {
    const search_direction *other = sd->reverse;
    push_list pushes = {0};
    bool traced = sd->pulls ? trace_record(ctx, other, met, &pushes) &&
                                  pz_trace_pushes(ctx, sd, table, id, &pushes)
                            : pz_trace_pushes(ctx, sd, table, id, &pushes) &&
                                  trace_record(ctx, other, met, &pushes);
    if (traced) {
        pz_offer_pushes(ctx, &pushes);
    }
}

sighting pz_record_state(solve_context *ctx, const search_direction *sd,
                         const pz_state_table *table, uint32_t id) {
    const position_set *set = ctx->reached.set;
    const uint64_t *key = state_key(table, id);
    const position_record *met = pz_position_find(set, key);
    if (met && met->pulls != sd->pulls) {
        join(ctx, sd, table, id, met);
        return DIRECTIONS_MET;
    }
    if (met) {
        return SEEN_BEFORE;
    }
    uint32_t parent_id = *(const uint32_t *)state_data(table, id);
    const position_record *parent =
        parent_id == NO_STATE ? NULL : pz_position_find(set, state_key(table, parent_id));
    if (parent_id == NO_STATE || (parent && parent->pulls == sd->pulls)) {
        pz_position_add(&ctx->reached, key, parent, sd->pulls);
    }
    return FIRST_SIGHTING;
}
