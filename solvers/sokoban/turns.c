#include "sokoban/engines.h"
#include <stdio.h>
void pz_take_turns(task *t) {
    const engine *e = t->objective == PZ_OBJECTIVE_MOVES ? &pz_least_moves : &pz_least_pushes;
    pz_arena a[2] = {pz_arena_open(t->budget), pz_arena_open(t->budget)};
    void *s[2] = {t->parts & USE_FORWARD || e == &pz_least_moves ? e->open(t, &a[0], &t->ways.forward) : 0, t->parts & USE_BACKWARD && e != &pz_least_moves ? e->open(t, &a[1], &t->ways.backward): 0};
    while ((s[0] || s[1]) && !is_settled(t))
        for (int i = 0; i < 2; i++)
            if (s[i] && e->run(s[i], pz_work_done(t->budget) + 20000) == RETIRED) s[i] = 0;
    pz_arena_close(&a[0]);
    pz_arena_close(&a[1]);
}
