/* Sokoban's portfolios: which engines work on each objective, when they start, and what share of
 * the work each gets; and what their threads share. search/portfolio.h runs them. */
#include <math.h>

#include "sokoban/engines/best_first/history.h"
#include "sokoban/engines/engines.h"
#include "sokoban/engines/fess/fess_config.h"

typedef struct {
    const engine *engine;
    unsigned needs; /* USE_* parts; with USE_BACKWARD the engine pulls */
    pz_schedule schedule;
} portfolio_entry;

/* Delays, in steps of work, of which about 200 million take a second. Most real levels are solved
 * by the first engines within the delay, and so never pay for the tables of the others. */
enum { TINY_DELAY = 100000, SHORT_DELAY = 400000, LONG_DELAY = 2000000 };

enum { UNPROVEN = FINDING | PROVING, SOLVED = PROVING | BREAKING_TIES, ALWAYS = FINDING | SOLVED };
enum { RANDOM_RESTARTS = RESTARTS | PER_THREAD };

/* clang-format off */

/* The engines that look for a first solution. */
#define FINDERS(delay) \
    {&pz_greedy,     USE_GREEDY | USE_FORWARD,      {FINDING, 8,  (delay) / 4, 0, 0}}, \
    {&pz_greedy,     USE_GREEDY | USE_BACKWARD,     {FINDING, 8,  (delay) / 4, 0, 0}}, \
    {&pz_fess,       USE_FESS | USE_FORWARD,        {FINDING, 5,  (delay),     DECAYS, EXPLORING_VARIANT}}, \
    {&pz_fess,       USE_FESS | USE_BACKWARD,       {FINDING, 2,  (delay),     DECAYS, EXPLORING_VARIANT}}, \
    {&pz_fess,       USE_FESS | USE_FORWARD,        {FINDING, 8,  (delay) * 4L, DECAYS, PLAIN_VARIANT}}, \
    {&pz_fess,       USE_FESS | USE_FORWARD,        {FINDING, 4,  (delay) * 4L, RANDOM_RESTARTS, 1}}, \
    {&pz_fess,       USE_FESS | USE_BACKWARD,       {FINDING, 2,  (delay) * 4L, RANDOM_RESTARTS, 1}}, \
    {&pz_splitting,  USE_SPLITTING,                 {FINDING, 10, (delay) * 4L, DECAYS, 0}}, \
    {&pz_dive,       USE_DIVE | USE_BACKWARD,       {FINDING, 200, (delay) * 4L, 0, 0}}, \
    {&pz_parking,    USE_PARKING | USE_FORWARD,     {FINDING, 80, (delay) * 8L, 0, 0}}, \
    {&pz_parking,    USE_PARKING | USE_BACKWARD,    {FINDING, 80, (delay) * 8L, 0, 0}}, \
    {&pz_best_first, USE_BEST_FIRST | USE_FORWARD,  {FINDING, 44, (delay) * 4L, RANDOM_RESTARTS | BRIEF, 1}}, \
    {&pz_best_first, USE_BEST_FIRST | USE_BACKWARD, {FINDING, 44, (delay) * 4L, RANDOM_RESTARTS | BRIEF, 1}}

static const portfolio_entry FOR_MOVES[MAX_PORTFOLIO_ENGINES] = {
    {&pz_move_optimal,     USE_EXACT_SEARCH,     {ALWAYS, 8,  0,               EXHAUSTIVE, 0}},
    {&pz_potential_search, USE_POTENTIAL_SEARCH, {ALWAYS, 8,  LONG_DELAY * 3L, EXHAUSTIVE | RAISES_BOUND | REPLACES_FIRST, 0}},
    {&pz_optimiser,        USE_OPTIMISER,        {SOLVED, 12, LONG_DELAY * 2L, DECAYS | TIRES | PER_THREAD, 0}},
    FINDERS(LONG_DELAY),
};

static const portfolio_entry FOR_PUSHES[MAX_PORTFOLIO_ENGINES] = {
    {&pz_push_optimal,            USE_EXACT_SEARCH | USE_FORWARD,    {UNPROVEN,      6,  0,           EXHAUSTIVE, 0}},
    {&pz_push_optimal,            USE_EXACT_SEARCH | USE_BACKWARD,   {UNPROVEN,      6,  TINY_DELAY,  EXHAUSTIVE, 0}},
    {&pz_push_meeting,            USE_PUSH_MEETING,                  {UNPROVEN,      24, SHORT_DELAY, EXHAUSTIVE | RAISES_BOUND, 0}},
    {&pz_conflict_bound,          USE_CONFLICT_BOUND | USE_FORWARD,  {UNPROVEN,      8,  SHORT_DELAY, DECAYS | RAISES_BOUND, 0}},
    {&pz_additive_conflict_bound, USE_CONFLICT_BOUND | USE_FORWARD,  {UNPROVEN,      8,  LONG_DELAY,  DECAYS | RAISES_BOUND, 0}},
    {&pz_conflict_bound,          USE_CONFLICT_BOUND | USE_BACKWARD, {UNPROVEN,      4,  SHORT_DELAY, DECAYS, 0}},
    {&pz_goal_macros,             USE_GOAL_MACROS,                   {UNPROVEN,      4,  SHORT_DELAY, DECAYS, 0}},
    {&pz_optimiser,               USE_OPTIMISER,                     {SOLVED,        40, SHORT_DELAY, DECAYS | TIRES | PER_THREAD, 0}},
    {&pz_cost_bounded_fess,       USE_FESS | USE_FORWARD,            {PROVING,       12, SHORT_DELAY, DECAYS | RANDOM_RESTARTS, 1}},
    {&pz_cost_bounded_fess,       USE_FESS | USE_BACKWARD,           {PROVING,       6,  SHORT_DELAY, DECAYS | RANDOM_RESTARTS, 1}},
    {&pz_move_optimal,            USE_EXACT_SEARCH,                  {BREAKING_TIES, 16, 0,           EXHAUSTIVE, 0}},
    FINDERS(SHORT_DELAY),
};

static const portfolio_entry FOR_ANY[MAX_PORTFOLIO_ENGINES] = {
    {&pz_fess,         USE_FESS | USE_FORWARD,          {FINDING, 2, 0, DECAYS, QUICK_VARIANT}},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_FORWARD,  {FINDING, 2, 0, EXHAUSTIVE | DECAYS, 0}},
    {&pz_push_optimal, USE_EXACT_SEARCH | USE_BACKWARD, {FINDING, 2, 0, EXHAUSTIVE | DECAYS, 0}},
    FINDERS(TINY_DELAY),
};

/* clang-format on */

static const portfolio_entry *entries_for(const solve_context *ctx) {
    if (ctx->objective == PZ_OBJECTIVE_ANY) {
        return FOR_ANY;
    }
    return pz_objective_counts_pushes(ctx->objective) ? FOR_PUSHES : FOR_MOVES;
}

static void *open_engine(void *context, pz_arena *arena, const void *settings, int variant) {
    solve_context *ctx = context;
    const portfolio_entry *entry = settings;
    const search_direction *sd =
        entry->needs & USE_BACKWARD ? &ctx->prepared->backward : &ctx->prepared->forward;
    return entry->engine->open(ctx, arena, sd, variant);
}

static void *join_engine(void *context, pz_arena *arena, const void *settings, const void *first) {
    const portfolio_entry *entry = settings;
    return entry->engine->join(context, arena, first);
}

static size_t list_engines(const solve_context *ctx, pz_engine *engines) {
    /* An engine builds its tables in one slice, so it starts later by about that work. */
    int64_t table_work = (int64_t)ctx->prepared->board.floor_count * ctx->prepared->board.box_count;
    size_t count = 0;
    for (const portfolio_entry *entry = entries_for(ctx); entry->engine; entry++) {
        if ((ctx->parts & entry->needs) == entry->needs) {
            const engine *e = entry->engine;
            engines[count] = (pz_engine){open_engine, e->run,          e->close,
                                         entry,       entry->schedule, e->join ? join_engine : NULL,
                                         e->prepare};
            if (entry->schedule.options & RESTARTS) {
                engines[count].schedule.variant += ctx->seed * VARIANTS_PER_THREAD;
            }
            engines[count++].schedule.delay =
                (ctx->parts & USE_DELAYED_START ? entry->schedule.delay : 0) +
                (e->opening_work ? e->opening_work(&ctx->prepared->forward) : 0) +
                (e == &pz_greedy ? 0 : table_work * engines[0].schedule.share);
        }
    }
    return count;
}

/* The binary logarithm of the ways to place the boxes on the live squares. */
static int position_bits(const search_direction *sd) {
    double placements = 1;
    int boxes = min_int(sd->board->box_count, sd->square_count - sd->board->box_count);
    for (int i = 0; i < min_int(boxes, MAX_POSITION_BITS); i++) {
        placements = placements * (sd->square_count - i) / (i + 1);
    }
    return ilogb(placements);
}

/* Threads share the history, the corrals that are proven dead, and where the directions meet. */
static bool share_context(void *context) {
    enum { MEETING_CHAIN_BITS = 21, DEADLOCK_CHAIN_BITS = 18 };
    solve_context *ctx = context;
    position_writer dead = {.set = PZ_NEW(ctx->arena, position_set, 1), .arena = ctx->arena};
    if (!dead.set) {
        return false;
    }
    *dead.set = (position_set){.key_words = ctx->prepared->forward.key_words};
    bool is_shared = pz_open_history(ctx) && pz_position_set_share(&dead, DEADLOCK_CHAIN_BITS) &&
                     pz_position_set_share(&ctx->reached, MEETING_CHAIN_BITS);
    ctx->corrals.shared = is_shared ? dead : (position_writer){0};
    return is_shared;
}

static pz_workspace new_workspace(void *context, pz_arena *arena) {
    const solve_context *own = context;
    solve_context *ctx = PZ_NEW(arena, solve_context, 1);
    walk_finder *walks = PZ_NEW_ZEROED(arena, walk_finder, 1);
    if (!ctx || !walks || !pz_walk_finder_open(walks, arena, own->walks->level)) {
        return (pz_workspace){0};
    }
    *ctx = (solve_context){.arena = arena,
                           .budget = arena->budget,
                           .objective = own->objective,
                           .parts = own->parts,
                           .prepared = own->prepared,
                           .walks = walks,
                           .history = own->history,
                           .reached = {.set = own->reached.set, .arena = arena}};
    bool is_open = pz_context_open(ctx);
    ctx->corrals.shared = (position_writer){.set = own->corrals.shared.set, .arena = arena};
    return (pz_workspace){ctx, is_open ? &ctx->best : NULL};
}

pz_portfolio pz_portfolio_of(solve_context *ctx, pz_engine engines[MAX_PORTFOLIO_ENGINES]) {
    return (pz_portfolio){
        .engines = engines,
        .engine_count = list_engines(ctx, engines),
        .own = {ctx, &ctx->best},
        /* Without the other engines, the exact ones have no one to give their share to. */
        .position_bits = ctx->parts & USE_FESS ? position_bits(&ctx->prepared->forward) : 0,
        .new_workspace = new_workspace,
        .share_context = share_context,
        .thread_delay = ctx->parts & USE_DELAYED_START ? SHORT_DELAY : 0};
}

void pz_run_engines(solve_context *ctx) {
    position_set reached = {.key_words = ctx->prepared->forward.key_words};
    pz_arena reached_arena = pz_arena_open(ctx->budget);
    ctx->reached = (position_writer){.set = &reached, .arena = &reached_arena};
    pz_engine engines[MAX_PORTFOLIO_ENGINES];
    pz_portfolio portfolio = pz_portfolio_of(ctx, engines);
    pz_run_portfolio(&portfolio);
    pz_arena_close(&reached_arena);
    ctx->reached = ctx->corrals.shared = (position_writer){0};
}
