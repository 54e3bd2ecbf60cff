/* One thread's part in an errand: it moves the thread out of the short lane when the work proves
 * long, and stops the work when the errand is interrupted. */
#ifndef SCHEDULER_WORKER_CONTEXT_H
#define SCHEDULER_WORKER_CONTEXT_H

#include "scheduler/request_task.h"

typedef enum { IN_SHORT_LANE, IN_QUEUE, ON_PLACE } shift_state;

typedef struct shift {
    request_task *task;
    worker *worker;
    shift_state state;
    pz_budget *budget; /* of the work in hand */
    int64_t first_check_ns, first_check_cpu_ns;

    /* For the items of a batch: time spent in the queue moves their deadline, up to this one. */
    int64_t last_deadline_ns;
    void (*on_check)(struct shift *s); /* optional; called outside the short lane */
    void *context;
} shift;

/* A budget that draws on the errand's memory and checks in as it works. NULL if there is none. */
pz_budget *shift_new_budget(shift *s);

/* May wait for a place. False if the work must stop. */
bool shift_check_in(shift *s);

void run_batch(void *self, worker *w);

#endif
