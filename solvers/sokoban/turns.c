/* Shares one budget among the engines. Turns are measured in steps of work, not in time, so that a
 * solve goes the same way on every run. */
#include "sokoban/engines.h"

enum { TURN = 20000 };

/* In steps, of which some 200 million make a second. */
enum { AT_ONCE = 0, AFTER_TRIAL = 400000 };

typedef struct {
    const engine *engine;
    unsigned needs; /* USE_* parts; with USE_BACKWARD the engine pulls */
    int share;      /* of the work, beside the other roles' */
    int64_t starts; /* once this much work is done, or no other is left */
    int variant;
} role;

static const role LINE_UPS[][MAX_ROLES] = {
    [PZ_OBJECTIVE_MOVES] = {{&pz_least_moves, 0, 16, AT_ONCE, 0},
                            {&pz_deliveries, USE_DELIVERIES, 1, INT64_C(20) * AFTER_TRIAL, 0}},
    [PZ_OBJECTIVE_PUSHES] = {{&pz_least_pushes, USE_FORWARD, 2, AT_ONCE, 0},
                             {&pz_least_pushes, USE_BACKWARD, 2, AT_ONCE, 0},
                             {&pz_tangle_bound, USE_TANGLE_BOUND | USE_FORWARD, 2, AFTER_TRIAL, 0},
                             {&pz_tangle_bound, USE_TANGLE_BOUND | USE_BACKWARD, 1, AFTER_TRIAL, 0},
                             {&pz_deliveries, USE_DELIVERIES, 2, AFTER_TRIAL, 0}},
    [PZ_OBJECTIVE_ANY] = {{&pz_feature_search, USE_FEATURES | USE_FORWARD, 1, AT_ONCE, 0},
{&pz_feature_search, USE_FEATURES | USE_BACKWARD, 1, AT_ONCE, 0},
{&pz_feature_search, USE_FEATURES | USE_FORWARD, 2, AT_ONCE, 1},
{&pz_feature_search, USE_FEATURES | USE_BACKWARD, 2, AT_ONCE, 1},
},
};

typedef struct {
    const role *role;
    pz_arena arena;
    void *self;  /* NULL until its first turn */
    int64_t due; /* the player with the lowest goes next */
    bool retired;
    int variant;
    int64_t spent;
} player;

static player *next_player(player *players, size_t count) {
    player *next = NULL;
    for (player *p = players; p < players + count; p++) {
        next = !p->retired && (!next || p->due < next->due) ? p : next;
    }
    return next;
}

static void give_turn(task *t, player *p) {
    const role *r = p->role;
    int64_t before = pz_work_done(t->budget);
    if (!p->self) {
        p->self = r->engine->open(t, &p->arena,
                                  r->needs & USE_BACKWARD ? &t->ways.backward : &t->ways.forward, r->variant + p->variant);
    }
    p->retired = !p->self || r->engine->run(p->self, before + TURN) == RETIRED;
    p->due += (pz_work_done(t->budget) - before) / r->share;
    p->spent += pz_work_done(t->budget) - before;
    if (r->variant && t->cost == NO_SOLUTION && (p->retired || p->spent > K(LIFE, 20) * (int64_t)1000000 * (10 + p->variant) / 10)) {
        pz_hide_states(t, &p->arena);
        pz_arena_close(&p->arena);
        p->self = NULL; p->retired = false; p->spent = 0; p->variant++;
    }
    if (p->retired) {
        pz_hide_states(t, &p->arena);
        pz_arena_close(&p->arena);
    }
}

void pz_take_turns(task *t) {
    player players[MAX_ROLES];
    size_t count = 0;
    const role *roles = LINE_UPS[t->objective];
    for (const role *r = roles; r < roles + MAX_ROLES && r->engine; r++) {
        if ((t->parts & r->needs) == r->needs && K(E, -1) >> (r - roles) & 1) {
            int64_t due = t->parts & USE_SHORT_TRIAL ? r->starts / roles->share : 0;
            players[count++] = (player){.role = r, .arena = pz_arena_open(t->budget), .due = due};
        }
    }
    for (player *p = NULL;
         !is_settled(t) && pz_spend(t->budget, 1) && (p = next_player(players, count));) {
        give_turn(t, p);
    }
    for (size_t i = 0; i < count; i++) {
        pz_arena_close(&players[i].arena);
    }
}
