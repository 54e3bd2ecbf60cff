/* Shares one budget among the engines. Turns are measured in steps of work, not in time, so that a
 * solve goes the same way on every run. */
#include "sokoban/line_ups.h"

enum { TURN = 20000 };

/* A role stops starting over after so many refusals of memory, or ends that brought nothing. */
enum { MOST_REFUSALS = 3, MOST_DEAD_ENDS = 200 };

/* A role that starts over lives this long the first time, and a tenth longer each time after. */
#define FIRST_LIFE INT64_C(20000000)

/* A role that fades has half its share once it has worked this long for nothing. */
#define FADING_WORK INT64_C(100000000)

typedef struct {
    const role *role;
    pz_arena arena;
    void *self;  /* NULL until its first turn */
    int64_t due; /* the player with the lowest goes next */
    int64_t age, fruitless_work;
    int restarts, refusals, dead_ends;
    bool retired;
} player;

static bool may_play(const task *t, const player *p) {
    return !p->retired && p->role->phase != (t->cost == NO_SOLUTION ? ONCE_SOLVED : UNTIL_SOLVED);
}

static void close_engine(task *t, player *p) {
    pz_hide_states(t, &p->arena);
    pz_arena_close(&p->arena);
    p->self = NULL;
    p->age = 0;
}

/* One that has to wait for a solution does not save up its turns. */
static player *next_player(task *t, player *players, size_t count) {
    player *next = NULL;
    for (player *p = players; p < players + count; p++) {
        next = may_play(t, p) && (!next || p->due < next->due) ? p : next;
    }
    for (player *p = players; next && p < players + count; p++) {
        if (!may_play(t, p)) {
            p->due = p->due > next->due ? p->due : next->due;
            close_engine(t, p);
        }
    }
    return next;
}

static turn_end run_engine(task *t, player *p) {
    const role *r = p->role;
    int64_t until = pz_work_done(t->budget) + TURN;
    if (!p->self) {
        const way *w = r->needs & USE_BACKWARD ? &t->ways.backward : &t->ways.forward;
        p->self = r->engine->open(t, &p->arena, w, r->variant + p->restarts);
    }
    return p->self ? r->engine->run(p->self, until) : RETIRED;
}

static void give_turn(task *t, player *p) {
    const role *r = p->role;
    int64_t before = pz_work_done(t->budget);
    int64_t gap = (int64_t)t->cost - t->lower_bound;
    t->budget->stopped_by = PZ_NOT_STOPPED;
    bool ended = run_engine(t, p) == RETIRED;
    p->refusals += ended && t->budget->stopped_by == PZ_STOPPED_BY_MEMORY;

    int64_t work = pz_work_done(t->budget) - before + 100;
    p->age += work;
    p->fruitless_work = (int64_t)t->cost - t->lower_bound < gap ? 0 : p->fruitless_work + work;
    p->due += (work + (r->fades ? work * (p->fruitless_work / 1000) / (FADING_WORK / 1000) : 0)) /
              r->share;
    if (ended || (r->starts_over && p->age > FIRST_LIFE / 10 * (10 + p->restarts))) {
        close_engine(t, p);
        p->restarts++;
        p->dead_ends += ended && p->fruitless_work > 0;
        p->retired =
            !r->starts_over || p->refusals == MOST_REFUSALS || p->dead_ends == MOST_DEAD_ENDS;
    }
}

void pz_take_turns(task *t) {
    player players[MAX_ROLES];
    size_t count = 0;
    /* Building tables can't be done a turn at a time, so it has to be saved up for. */
    int64_t tables = (int64_t)t->ways.board.floor_count * t->ways.board.box_count;
    const role *roles = pz_line_up(t->objective);
    for (const role *r = roles; r->engine; r++) {
        if ((t->parts & r->needs) == r->needs) {
            int64_t due = (t->parts & USE_SHORT_TRIAL ? r->starts / roles->share : 0) +
                          (r->engine == &pz_greedy ? 0 : tables);
            players[count++] = (player){.role = r, .arena = pz_arena_open(t->budget), .due = due};
        }
    }
    for (player *p = NULL; turn_goes_on(t, t->last_work) && pz_spend(t->budget, 1) &&
                           (p = next_player(t, players, count));) {
        give_turn(t, p);
    }
    for (size_t i = 0; i < count; i++) {
        close_engine(t, &players[i]);
    }
    if (turn_goes_on(t, t->last_work) && !pz_budget_expired(t->budget)) {
        pz_note_no_memory(t->budget);
    }
}
