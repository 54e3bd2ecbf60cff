/* The frogs for the bidirectional search (BAE*), which proves a shortest solution if its bounds are
 * consistent. Each of ours is, and so is the largest of them.
 *
 * The travel bound is worked out from the parent's in a few steps. The others need the whole row,
 * so each is used only if it beats the travel bound between the puzzle's two ends.
 *
 * If the start and the goal are each their own mirror image, with the colours exchanged in some
 * way, then a row and its image are equally far from both. They then share a key. */
#include "frogs/frog_proof.h"

#include "core/direction.h"
#include "frogs/jump_bound.h"
#include "frogs/merged_colours.h"

enum {
    SEARCH_MAX_MOVES = PZ_FROGS_MAX_CUPS,
    SEARCH_MAX_KEY_WORDS = (PZ_FROGS_MAX_CUPS + 11) / 12, /* 12 cups of 5 bits fill a word */
    ENDS = 2,
};

/* The distances that some frogs must travel, to the goal and to the start. They are added and
 * subtracted as one word, whose four parts never overflow. */
typedef union {
    struct {
        uint16_t rightward, leftward;
    } to[ENDS];
    uint64_t all;
} travel;

typedef struct {
    const frog_puzzle *frogs;
    frog_target targets[ENDS]; /* the goal, and the start */

    int bits; /* of a cup in a key */
    size_t key_words;
    uint8_t word_of[PZ_FROGS_MAX_CUPS], shift_of[PZ_FROGS_MAX_CUPS];

    bool is_symmetric; /* and its keys are one word long */
    uint8_t mirrored_colour[MAX_COLOURS + 1];

    travel *travels;     /* of one frog: by its number times the cups, plus the cup that it is in */
    uint16_t *jumps_for; /* by distance: the jumps that it takes */

    bool uses_crossings, uses_inversions, uses_databases;
    merged_database databases[ENDS];
    size_t steps_per_move;
} search_puzzle;

typedef struct {
    uint64_t key[SEARCH_MAX_KEY_WORDS];
    uint64_t image_key; /* of its mirror image, if the puzzle is symmetric */
    frog_row row;
    uint8_t frog_in[PZ_FROGS_MAX_CUPS]; /* its number in the targets */
    travel of_colour[MAX_COLOURS + 1];
    int travel_bounds[ENDS];
} search_state;

#include "search/bidirectional.h"
#include "search/empty_cell.h"

struct frog_proof {
    search_puzzle puzzle;
    bidirectional_search search;
};

static inline int empty_cell(const search_state *state) {
    return state->row.gap;
}

static inline int null_move(const search_state *state) {
    return state->row.gap;
}

static inline int list_moves(const search_puzzle *puzzle, const search_state *state,
                             uint8_t *moves) {
    return list_jumpers(puzzle->frogs, state->row.gap, moves);
}

static inline size_t steps_per_move(const search_puzzle *puzzle) {
    return puzzle->steps_per_move;
}

static inline size_t key_words(const search_puzzle *puzzle) {
    return puzzle->key_words;
}

/* The key of the row itself after a move, and never that of its mirror image. */
static inline void own_key_after_move(const search_puzzle *puzzle, const search_state *state,
                                      int move, uint64_t *key) {
    uint64_t colour = state->row.cups[move];
    memcpy(key, state->key, sizeof state->key);
    key[puzzle->word_of[move]] ^= colour << puzzle->shift_of[move];
    key[puzzle->word_of[state->row.gap]] ^= colour << puzzle->shift_of[state->row.gap];
}

/* What a frog in a cup adds to the key of the row's mirror image. */
static inline uint64_t mirrored_bits(const search_puzzle *puzzle, int colour, int cup) {
    return (uint64_t)puzzle->mirrored_colour[colour]
           << puzzle->shift_of[puzzle->frogs->cups - 1 - cup];
}

static inline int key_after_move(const search_puzzle *puzzle, const search_state *state, int move,
                                 uint64_t *key) {
    int gap = state->row.gap;
    own_key_after_move(puzzle, state, move, key);
    if (!puzzle->is_symmetric) {
        return gap;
    }
    int colour = state->row.cups[move];
    uint64_t image =
        state->image_key ^ mirrored_bits(puzzle, colour, move) ^ mirrored_bits(puzzle, colour, gap);
    bool takes_image = image < key[0];
    key[0] = takes_image ? image : key[0];
    return takes_image ? puzzle->frogs->cups - 1 - gap : gap;
}

static inline uint64_t travel_of(const search_puzzle *puzzle, int frog, int cup) {
    return puzzle->travels[frog * puzzle->frogs->cups + cup].all;
}

static inline int jumps_to(const search_puzzle *puzzle, travel distances, int end) {
    return puzzle->jumps_for[distances.to[end].rightward] +
           puzzle->jumps_for[distances.to[end].leftward];
}

static inline void read_key(const search_puzzle *puzzle, const uint64_t *key, search_state *state) {
    const int cups = puzzle->frogs->cups;
    const int colours = puzzle->frogs->colours;
    const unsigned mask = (1U << puzzle->bits) - 1;
    for (size_t word = 0; word < SEARCH_MAX_KEY_WORDS; word++) {
        state->key[word] = word < puzzle->key_words ? key[word] : 0;
    }
    uint8_t next_frog[MAX_COLOURS + 1];
    memcpy(next_frog, puzzle->targets[0].first_frog, sizeof next_frog);
    memset(state->of_colour, 0, (size_t)(colours + 1) * sizeof *state->of_colour);
    int gap = 0;
    for (int cup = 0; cup < cups; cup++) {
        uint64_t colour = key[puzzle->word_of[cup]] >> puzzle->shift_of[cup] & mask;
        uint8_t frog = next_frog[colour]++;
        state->row.cups[cup] = (uint8_t)colour;
        state->frog_in[cup] = frog;
        state->of_colour[colour].all += travel_of(puzzle, frog, cup);
        gap = colour == 0 ? cup : gap;
    }
    state->row.gap = gap;
    uint64_t image_key = 0;
    for (int cup = 0; puzzle->is_symmetric && cup < cups; cup++) {
        image_key |= mirrored_bits(puzzle, state->row.cups[cup], cup);
    }
    state->image_key = image_key;
    for (int end = 0; end < ENDS; end++) {
        int jumps = 0;
        for (int colour = 1; colour <= colours; colour++) {
            jumps += jumps_to(puzzle, state->of_colour[colour], end);
        }
        state->travel_bounds[end] = jumps;
    }
}

static inline void make_move(const search_puzzle *puzzle, const search_state *from, int move,
                             search_state *to) {
    uint64_t key[SEARCH_MAX_KEY_WORDS];
    own_key_after_move(puzzle, from, move, key);
    read_key(puzzle, key, to);
}

/* Frogs of a colour keep their order of numbers. So a jump over others of its own colour counts as
 * each of them, and then the jumper, moving up into the cup ahead of it. */
static inline travel travel_after_move(const search_puzzle *puzzle, const search_state *state,
                                       int move) {
    int colour = state->row.cups[move];
    travel after = state->of_colour[colour];
    int step = move > state->row.gap ? 1 : -1;
    int ahead = state->row.gap;
    for (int cup = ahead; cup != move;) {
        cup += step;
        bool is_alike = state->row.cups[cup] == colour;
        int frog = state->frog_in[cup];
        int new_cup = is_alike ? ahead : cup;
        after.all += travel_of(puzzle, frog, new_cup) - travel_of(puzzle, frog, cup);
        ahead = is_alike ? cup : ahead;
    }
    return after;
}

static inline int whole_row_bound(const search_puzzle *puzzle, const frog_row *row, int end) {
    int bound = puzzle->uses_databases ? merged_bound(&puzzle->databases[end], row) : 0;
    if (puzzle->uses_crossings) {
        bound = max_int(bound, pz_crossing_bound(&puzzle->targets[end], row));
    }
    if (puzzle->uses_inversions) {
        bound = max_int(bound, pz_inversion_bound(&puzzle->targets[end], row));
    }
    return bound;
}

static inline void bounds_after_move(const search_puzzle *puzzle, const search_state *state,
                                     int move, int bounds[SIDES]) {
    travel before = state->of_colour[state->row.cups[move]];
    travel after = travel_after_move(puzzle, state, move);
    for (int end = 0; end < ENDS; end++) {
        bounds[end] = state->travel_bounds[end] + jumps_to(puzzle, after, end) -
                      jumps_to(puzzle, before, end);
    }
    if (puzzle->uses_databases || puzzle->uses_crossings || puzzle->uses_inversions) {
        frog_row row = state->row;
        jump_from(&row, move);
        for (int end = 0; end < ENDS; end++) {
            bounds[end] = max_int(bounds[end], whole_row_bound(puzzle, &row, end));
        }
    }
}

static inline int bound_to_goal(const search_puzzle *puzzle, const search_state *state) {
    return max_int(state->travel_bounds[0], whole_row_bound(puzzle, &state->row, 0));
}

/* ---- Setting up ---- */

static void lay_out_keys(search_puzzle *puzzle) {
    int cups = puzzle->frogs->cups;
    puzzle->bits = 32 - __builtin_clz((unsigned)puzzle->frogs->colours | 1);
    int per_word = 64 / puzzle->bits;
    for (int cup = 0; cup < cups; cup++) {
        puzzle->word_of[cup] = (uint8_t)(cup / per_word);
        puzzle->shift_of[cup] = (uint8_t)(cup % per_word * puzzle->bits);
    }
    puzzle->key_words = (size_t)((cups + per_word - 1) / per_word);
}

/* Whether one exchange of colours turns the start and the goal each into its mirror image. */
static bool find_symmetry(const frog_puzzle *frogs, uint8_t *mirrored_colour) {
    int last = frogs->cups - 1;
    for (int cup = 0; cup <= last; cup++) {
        mirrored_colour[frogs->start.cups[cup]] = frogs->start.cups[last - cup];
    }
    for (int cup = 0; cup <= last; cup++) {
        if (mirrored_colour[frogs->start.cups[cup]] != frogs->start.cups[last - cup] ||
            mirrored_colour[frogs->goal.cups[cup]] != frogs->goal.cups[last - cup]) {
            return false;
        }
    }
    return mirrored_colour[0] == 0;
}

static bool fill_travel_tables(search_puzzle *puzzle, pz_arena *arena) {
    int cups = puzzle->frogs->cups;
    int max_jump = puzzle->frogs->max_jump;
    int longest = cups * cups / 4 + cups; /* more than any one colour travels in one direction */
    puzzle->travels = PZ_NEW(arena, travel, (size_t)cups * (size_t)cups);
    puzzle->jumps_for = PZ_NEW(arena, uint16_t, (size_t)longest);
    if (!puzzle->travels || !puzzle->jumps_for) {
        return false;
    }
    for (int distance = 0; distance < longest; distance++) {
        puzzle->jumps_for[distance] = (uint16_t)((distance + max_jump - 1) / max_jump);
    }
    for (int entry = 0; entry < cups * cups; entry++) {
        for (int end = 0; end < ENDS; end++) {
            int offset = puzzle->targets[end].home[entry / cups] - entry % cups;
            puzzle->travels[entry].to[end].rightward = (uint16_t)max_int(offset, 0);
            puzzle->travels[entry].to[end].leftward = (uint16_t)max_int(-offset, 0);
        }
    }
    return true;
}

static void choose_bounds(search_puzzle *puzzle) {
    const frog_target *goal = &puzzle->targets[0];
    const frog_row *start = &puzzle->frogs->start;
    int to_beat = pz_travel_bound(goal, start);
    if (puzzle->uses_databases) {
        to_beat = max_int(to_beat, merged_bound(&puzzle->databases[0], start));
    }
    /* A narrow lead does not pay for the time that these two take. */
    to_beat += to_beat / 16;
    puzzle->uses_crossings = pz_crossing_bound(goal, start) > to_beat;
    puzzle->uses_inversions = pz_inversion_bound(goal, start) > to_beat;
    int whole_row_bounds =
        puzzle->uses_databases + puzzle->uses_crossings + puzzle->uses_inversions;
    int steps = 16 + puzzle->frogs->cups * (1 + 4 * whole_row_bounds) / 4;
    puzzle->steps_per_move = (size_t)steps;
}

static void state_of_row(const search_puzzle *puzzle, const frog_row *row, search_state *state) {
    uint64_t key[SEARCH_MAX_KEY_WORDS] = {0};
    for (int cup = 0; cup < puzzle->frogs->cups; cup++) {
        key[puzzle->word_of[cup]] |= (uint64_t)row->cups[cup] << puzzle->shift_of[cup];
    }
    read_key(puzzle, key, state);
}

frog_proof *pz_frog_proof_new(pz_arena *arena, const frog_puzzle *puzzle, size_t merged_rows,
                              pz_incumbent *best) {
    frog_proof *proof = PZ_NEW(arena, frog_proof, 1);
    if (!proof) {
        return NULL;
    }
    search_puzzle *own = &proof->puzzle;
    *own = (search_puzzle){.frogs = puzzle, .uses_databases = merged_rows > 0};
    for (int end = 0; end < ENDS; end++) {
        const frog_row *target = end == 0 ? &puzzle->goal : &puzzle->start;
        pz_frog_target_init(&own->targets[end], puzzle, target);
        if (own->uses_databases &&
            !pz_merged_database_build(&own->databases[end], arena, puzzle, target, merged_rows)) {
            return NULL;
        }
    }
    if (!fill_travel_tables(own, arena)) {
        return NULL;
    }
    lay_out_keys(own);
    choose_bounds(own);
    /* The databases may give a row and its image different bounds. */
    own->is_symmetric =
        own->key_words == 1 && !own->uses_databases && find_symmetry(puzzle, own->mirrored_colour);
    search_state states[SIDES] = {0};
    state_of_row(own, &puzzle->start, &states[FROM_START]);
    state_of_row(own, &puzzle->goal, &states[FROM_GOAL]);
    const search_state *ends[SIDES] = {&states[FROM_START], &states[FROM_GOAL]};
    return bidirectional_open(&proof->search, arena, own, ends, best) ? proof : NULL;
}

bool pz_frog_proof_run(frog_proof *proof, int64_t pause_at) {
    return bidirectional_run(&proof->search, pause_at);
}
