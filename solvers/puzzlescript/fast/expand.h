/* The fast engine as an expander: it slices a batch of keys onto the board, presses the keys, and
 * reads the successors' keys from the journal.
 *
 * A full batch takes a *run* of the engine for each key. A smaller one is repeated across the
 * lanes, so that a run presses several keys. */
#ifndef PZ_PUZZLESCRIPT_EXPAND_H
#define PZ_PUZZLESCRIPT_EXPAND_H

#include "puzzlescript/fast/estimate.h"
#include "puzzlescript/fast/lane_turn.h"

enum { MOST_SUCCESSORS = LANES * PS_MOVEMENTS };

typedef struct {
    board board;
    lane_matrix matrix;
    lane_matrix estimates[PS_MOVEMENTS]; /* for each run */
    lanes is_new[PS_MOVEMENTS];          /* for each run: the lanes with a successor */
    size_t parent_count, keys_per_run, run_count;

    /* For each word of a key, a matrix for each run, of the bits that the press has flipped. */
    lane_array flips;
    size_t flip_words;

    uint16_t sources[MOST_SUCCESSORS]; /* each successor's word among the matrices of the runs */
    pz_origin origins[MOST_SUCCESSORS];
    pz_estimate estimate_list[MOST_SUCCESSORS];
    uint8_t winning_moves[LANES];
    PZ_ARRAY(uint64_t) keys;
    pz_successors successors;
} expansion;

static void *open_expansion(void *engine, pz_arena *arena) {
    expansion *e = (expansion *)new_lanes(arena, sizeof *e / sizeof(lanes), false);
    if (!e || !open_board(&e->board, engine, arena)) {
        return NULL;
    }
    e->flips = (lane_array){0};
    memset(&e->keys, 0, sizeof e->keys);
    return e;
}

static inline void load_batch(expansion *e, const pz_key *batch) {
    board *b = &e->board;
    size_t bit_count = b->engine->bit_count;
    size_t lane_count = e->parent_count * e->keys_per_run;
    lanes used = first_lanes(lane_count);
    for (size_t word = 0; word * 64 < bit_count; word++) {
        for (size_t i = 0; i < e->parent_count; i++) {
            uint64_t bits = word < batch[i].width ? batch[i].words[word] : 0;
            e->matrix.words[word_of_lane(i)] = bits;
        }
        for (size_t lane = e->parent_count; lane < lane_count; lane++) {
            e->matrix.words[word_of_lane(lane)] =
                e->matrix.words[word_of_lane(lane - e->parent_count)];
        }
        transpose(&e->matrix);
        for (size_t bit = word * 64; bit < bit_count && bit < word * 64 + 64; bit++) {
            ps_place place = b->engine->place_of_bit[bit];
            uint64_t at_start = -(uint64_t)has_bit(b->plan->start, place);
            put(b, place, (e->matrix.rows[bit % 64] ^ at_start) & used);
        }
        b->steps += 128 + lane_count / 4;
    }
}

static inline lane_matrix *flips_of(const expansion *e, size_t word) {
    return (lane_matrix *)e->flips.items + word * e->run_count;
}

static inline bool widen_flips(expansion *e, size_t words) {
    if (!reserve_lanes(e->board.arena, &e->flips, words * e->run_count * 64)) {
        e->board.is_stopped = true;
        return false;
    }
    if (words > e->flip_words) {
        memset(flips_of(e, e->flip_words), 0,
               (words - e->flip_words) * e->run_count * sizeof(lane_matrix));
        e->flip_words = words;
    }
    return true;
}

/* Returns the lanes, among `where`, that the press has changed. */
static inline lanes record_flips(expansion *e, size_t run, lanes where) {
    board *b = &e->board;
    lanes changed = NO_LANES;
    for (size_t i = 0; i < b->journal_count; i++) {
        ps_place place = b->journal[i];
        lanes flipped = (b->held[PRESS_START][i] ^ b->at[place]) & where;
        if (!any(flipped)) {
            continue;
        }
        size_t bit = b->engine->bit_of_place[place];
        bit = bit ? bit - 1 : pz_ps_key_bit(b->engine, place);
        if (bit / 64 >= e->flip_words && !widen_flips(e, bit / 64 + 1)) {
            break;
        }
        flips_of(e, bit / 64)[run].rows[bit % 64] = flipped;
        changed |= flipped;
    }
    b->steps += b->journal_count;
    return changed;
}

static inline pz_origin origin_of(const expansion *e, size_t run, size_t lane) {
    return (pz_origin){(uint16_t)(lane % e->parent_count),
                       (uint8_t)(run * e->keys_per_run + lane / e->parent_count)};
}

static inline void note_winner(expansion *e, size_t run, lanes won) {
    size_t word = 0;
    while (!won[word]) {
        word++;
    }
    e->successors.wins = true;
    e->successors.winner = origin_of(e, run, word * 64 + lowest_bit(won[word]));
}

static inline void note_every_win(expansion *e, size_t run, lanes won) {
    for (size_t word = 0; word < LANES / 64; word++) {
        for (uint64_t bits = won[word]; bits; bits &= bits - 1) {
            pz_origin origin = origin_of(e, run, word * 64 + lowest_bit(bits));
            e->winning_moves[origin.parent] = origin.move;
        }
    }
}

static inline void make_run(expansion *e, size_t run, pz_detail detail) {
    board *b = &e->board;
    key_lanes keys = {0};
    lanes used = NO_LANES;
    size_t first = run * e->keys_per_run;
    for (size_t i = 0; i < e->keys_per_run && first + i < (size_t)b->plan->key_count; i++) {
        keys.of_key[first + i] = first_lanes((i + 1) * e->parent_count) & ~used;
        used |= keys.of_key[first + i];
    }
    press_result result = play_press(b, &keys, used);
    if (any(result.endless) && !b->engine->has_endless_turn) {
        b->engine->has_endless_turn = true;
    }
    if (detail == WITH_EVERY_WIN) {
        note_every_win(e, run, result.won);
        e->is_new[run] = record_flips(e, run, used & ~result.endless & ~result.won);
    } else if (any(result.won)) {
        note_winner(e, run, result.won);
    } else if (detail != ONLY_WINS) {
        e->is_new[run] = record_flips(e, run, used & ~result.endless);
        if (detail == WITH_ESTIMATES) {
            estimate(b, &e->estimates[run], e->is_new[run]);
        }
    }
    undo_press(b);
}

/* The successors of one position come together, so that a batch of them has few places in use. */
static inline size_t list_successors(expansion *e) {
    size_t key_count = (size_t)e->board.plan->key_count;
    size_t first_lane[PS_MOVEMENTS];
    size_t run_of[PS_MOVEMENTS];
    for (size_t key = 0; key < key_count; key++) {
        first_lane[key] = key % e->keys_per_run * e->parent_count;
        run_of[key] = key / e->keys_per_run;
    }
    size_t count = 0;
    for (size_t parent = 0; parent < e->parent_count; parent++) {
        for (size_t key = 0; key < key_count; key++) {
            size_t lane = first_lane[key] + parent;
            e->origins[count] = (pz_origin){(uint16_t)parent, (uint8_t)key};
            e->sources[count] = (uint16_t)(run_of[key] * LANES + word_of_lane(lane));
            count += e->is_new[run_of[key]][lane / 64] >> lane % 64 & 1;
        }
    }
    return count;
}

static inline void write_keys(expansion *e, const pz_key *batch) {
    size_t count = e->successors.count;
    size_t width = e->successors.width;
    for (size_t word = 0; word < width; word++) {
        lane_matrix *flips = flips_of(e, word);
        for (size_t run = 0; run < e->run_count; run++) {
            transpose(&flips[run]);
        }
        uint64_t parents[LANES];
        for (size_t i = 0; i < e->parent_count; i++) {
            parents[i] = word < batch[i].width ? batch[i].words[word] : 0;
        }
        const uint64_t *flipped = (const uint64_t *)flips;
        uint64_t *keys = e->keys.items + word;
        for (size_t i = 0; i < count; i++) {
            keys[i * width] = parents[e->origins[i].parent] ^ flipped[e->sources[i]];
        }
        e->board.steps += 128 * e->run_count + count / 4;
    }
}

static inline bool write_successors(expansion *e, const pz_key *batch, pz_detail detail) {
    size_t count = list_successors(e);
    size_t width = (e->board.engine->bit_count + 63) / 64;
    if (!widen_flips(e, width) || !PZ_RESERVE(e->board.arena, &e->keys, count * width)) {
        return false;
    }
    e->successors = (pz_successors){count,
                                    width,
                                    e->keys.items,
                                    e->origins,
                                    .estimates = e->estimate_list,
                                    .winning_moves = e->winning_moves};
    write_keys(e, batch);
    for (size_t i = 0; detail == WITH_ESTIMATES && i < count; i++) {
        uint64_t counters = e->estimates[e->sources[i] / LANES].words[e->sources[i] % LANES];
        e->estimate_list[i] =
            (pz_estimate){(uint16_t)(counters >> UNMET_ROW), (uint16_t)(counters >> DISTANCE_ROW)};
    }
    return true;
}

static const pz_successors *expand(void *self, const pz_key *batch, size_t count,
                                   pz_detail detail) {
    expansion *e = self;
    board *b = &e->board;
    size_t key_count = (size_t)b->plan->key_count;
    e->parent_count = count;
    e->keys_per_run = LANES / count < key_count ? LANES / count : key_count;
    e->run_count = (key_count + e->keys_per_run - 1) / e->keys_per_run;
    e->flip_words = 0;
    e->successors = (pz_successors){0};
    b->is_stopped = b->engine->has_given_up;
    memset(e->winning_moves, NO_WINNING_MOVE, count);
    load_batch(e, batch);
    for (size_t run = 0; run < e->run_count && !e->successors.wins && poll_budget(b); run++) {
        make_run(e, run, detail);
    }
    if (b->is_stopped) {
        memset(b->waiting, 0,
               (b->plan->early.group_count + b->plan->late.group_count) * sizeof *b->waiting);
        return NULL;
    }
    bool is_done = e->successors.wins || detail == ONLY_WINS || write_successors(e, batch, detail);
    return is_done ? &e->successors : NULL;
}

static inline pz_expander expander_on(ps_fast_engine *engine) {
    return (pz_expander){engine, LANES, (size_t)engine->plan.key_count, open_expansion, expand};
}

#endif
