/* Breadth-first from both ends, so that a walk out of a small pocket fails at once. */
#include "sokoban/walker.h"

#include "core/budget_internal.h"

enum { STEP_MASK = 3, FAR_END = 4, MARKS_PER_WALK = 8 };

typedef struct {
    int *queue;
    int done, count, depth;
    uint32_t mark;
} half_walk;

typedef PZ_ARRAY(char) letters;

static void forget_walks(walker *w) {
    for (int cell = 0; cell < w->level->frame.size; cell++) {
        w->marks[cell] = w->marks[cell] == OBSTACLE ? OBSTACLE : 0;
    }
    w->first_mark = 0;
}

bool pz_walker_open(walker *w, pz_arena *arena, const pz_sokoban_level *level) {
    size_t size = (size_t)level->frame.size;
    *w = (walker){.arena = arena, .level = level, .marks = PZ_NEW(arena, uint32_t, 3 * size)};
    if (!w->marks) {
        return false;
    }
    w->queues[0] = (int *)w->marks + size;
    w->queues[1] = w->queues[0] + size;
    for (size_t cell = 0; cell < size; cell++) {
        w->marks[cell] = level->cells[cell] & PZ_SOKOBAN_WALL ? OBSTACLE : 0;
    }
    return true;
}

/* Goes a step deeper. True when it touches the other half. */
static bool advance(walker *w, half_walk *half) {
    uint32_t *marks = w->marks;
    uint32_t first_mark = w->first_mark;
    uint32_t own = half->mark;
    int *queue = half->queue;
    int count = half->count;
    for (int at = half->done; at < half->count; at++) {
        int cell = queue[at];
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = cell + w->level->frame.step[direction];
            uint32_t mark = marks[next];
            if ((mark & ~(uint32_t)STEP_MASK) == (own ^ FAR_END)) {
                w->met[(own & FAR_END) != 0] = cell;
                w->met[(own & FAR_END) == 0] = next;
                return true;
            }
            uint32_t fresh = mark < first_mark;
            marks[next] = mark ^ ((mark ^ (own | (uint32_t)direction)) & -fresh);
            queue[count] = next;
            count += (int)fresh;
        }
    }
    half->done = half->count;
    half->count = count;
    half->depth++;
    return false;
}

int pz_walk_length(walker *w, int from, int to) {
    if (from == to) {
        return 0;
    }
    if (w->first_mark >= OBSTACLE - 4 * MARKS_PER_WALK) {
        forget_walks(w);
    }
    w->first_mark += MARKS_PER_WALK;
    half_walk near = {.queue = w->queues[0], .count = 1, .mark = w->first_mark};
    half_walk far = {.queue = w->queues[1], .count = 1, .mark = w->first_mark | FAR_END};
    w->marks[near.queue[0] = from] = near.mark;
    w->marks[far.queue[0] = to] = far.mark;
    bool met = false;
    while (!met && near.done < near.count && far.done < far.count) {
        met = advance(w, near.count <= far.count ? &near : &far);
    }
    pz_count_steps(w->arena->budget, 2 * (size_t)(near.count + far.count));
    return met ? near.depth + far.depth + 1 : NO_WALK;
}

static int direction_between(const pz_frame *frame, int from, int to) {
    int direction = 0;
    while (from + frame->step[direction] != to) {
        direction++;
    }
    return direction;
}

/* Spells out the walk that was measured last, from where its halves met outward. */
static void spell_walk(const walker *w, int to, int length, char *text) {
    const pz_frame *frame = &w->level->frame;
    int far_steps = 0;
    for (int cell = w->met[1]; cell != to; far_steps++) {
        cell -= frame->step[w->marks[cell] & STEP_MASK];
    }
    int middle = length - far_steps - 1;
    text[middle] = step_letter(direction_between(frame, w->met[0], w->met[1]));
    for (int at = middle - 1, cell = w->met[0]; at >= 0; at--) {
        text[at] = step_letter((int)(w->marks[cell] & STEP_MASK));
        cell -= frame->step[w->marks[cell] & STEP_MASK];
    }
    for (int at = middle + 1, cell = w->met[1]; at < length; at++) {
        text[at] = step_letter(opposite((int)(w->marks[cell] & STEP_MASK)));
        cell -= frame->step[w->marks[cell] & STEP_MASK];
    }
}

static void place_boxes(walker *w) {
    const uint8_t *cells = w->level->cells;
    uint32_t *marks = w->marks;
    for (int cell = 0, size = w->level->frame.size; cell < size; cell++) {
        marks[cell] = cells[cell] & (PZ_SOKOBAN_WALL | PZ_SOKOBAN_BOX) ? OBSTACLE : 0;
    }
}

const char *pz_write_lurd(walker *w, const push_list *pushes) {
    pz_arena *kept = &w->arena->budget->kept;
    letters text = {0};
    place_boxes(w);
    int player = w->level->player;
    for (size_t i = 0; i < pushes->count; i++) {
        push p = pushes->items[i];
        int step = w->level->frame.step[p.direction];
        int length =
            w->marks[p.box - step] == OBSTACLE ? NO_WALK : pz_walk_length(w, player, p.box - step);
        if (length == NO_WALK) {
            break;
        }
        if (!pz_spend(kept->budget, 4) ||
            !PZ_RESERVE(kept, &text, (size_t)length + pushes->count - i + 1) || !text.items) {
            return NULL;
        }
        if (length > 0) {
            spell_walk(w, p.box - step, length, text.items + text.count);
        }
        text.count += (size_t)length;
        text.items[text.count++] = capital_letter(p.direction);
        walker_set_box(w, p.box, false);
        walker_set_box(w, p.box + step, true);
        player = p.box;
    }
    return PZ_APPEND(kept, &text, '\0') ? text.items : NULL;
}
