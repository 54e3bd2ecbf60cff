/* Finds a walk by breadth-first search from both of its ends, so that the search fails at once
 * when either end is in a small closed area. */
#include "sokoban/level/walk_finder.h"

#include "core/budget_internal.h"

/* A mark holds the direction of the step that reached its cell, the FAR_END bit, and above those
 * the number of the search. So no marks need clearing between searches. */
enum { STEP_MASK = 3, FAR_END = 4, MARKS_PER_WALK = 8 };

typedef struct {
    int *queue;
    int done, count, depth;
    uint32_t mark;
} half_walk;

typedef PZ_ARRAY(char) letters;

static void forget_walks(walk_finder *walks) {
    for (int cell = 0; cell < walks->level->frame.size; cell++) {
        walks->marks[cell] = walks->marks[cell] == OBSTACLE ? OBSTACLE : 0;
    }
    walks->first_mark = 0;
}

bool pz_walk_finder_open(walk_finder *walks, pz_arena *arena, const pz_sokoban_level *level) {
    size_t size = (size_t)level->frame.size;
    *walks =
        (walk_finder){.arena = arena, .level = level, .marks = PZ_NEW(arena, uint32_t, 3 * size)};
    if (!walks->marks) {
        return false;
    }
    walks->queues[0] = (int *)walks->marks + size;
    walks->queues[1] = walks->queues[0] + size;
    for (size_t cell = 0; cell < size; cell++) {
        walks->marks[cell] = level->cells[cell] & PZ_SOKOBAN_WALL ? OBSTACLE : 0;
    }
    return true;
}

/* Extends one half by one step. True when it touches the other half. */
static bool advance(walk_finder *walks, half_walk *half) {
    uint32_t *marks = walks->marks;
    uint32_t first_mark = walks->first_mark;
    uint32_t own = half->mark;
    int *queue = half->queue;
    int count = half->count;
    for (int at = half->done; at < half->count; at++) {
        int cell = queue[at];
#pragma GCC unroll 4
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = cell + walks->level->frame.step[direction];
            uint32_t mark = marks[next];
            if ((mark & ~(uint32_t)STEP_MASK) == (own ^ FAR_END)) {
                walks->met[(own & FAR_END) != 0] = cell;
                walks->met[(own & FAR_END) == 0] = next;
                return true;
            }
            /* Marks and queues the cell if it is new, without a branch. */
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

int pz_walk_length(walk_finder *walks, int from, int to) {
    if (from == to) {
        return 0;
    }
    if (walks->first_mark >= OBSTACLE - 4 * MARKS_PER_WALK) {
        forget_walks(walks);
    }
    walks->first_mark += MARKS_PER_WALK;
    half_walk near = {.queue = walks->queues[0], .count = 1, .mark = walks->first_mark};
    half_walk far = {.queue = walks->queues[1], .count = 1, .mark = walks->first_mark | FAR_END};
    near.queue[0] = from;
    far.queue[0] = to;
    walks->marks[from] = near.mark;
    walks->marks[to] = far.mark;
    bool met = false;
    while (!met && near.done < near.count && far.done < far.count) {
        met = advance(walks, near.count <= far.count ? &near : &far);
    }
    pz_count_steps(walks->arena->budget, 2 * (size_t)(near.count + far.count));
    return met ? near.depth + far.depth + 1 : NO_WALK;
}

static int direction_between(const pz_frame *frame, int from, int to) {
    int direction = 0;
    while (from + frame->step[direction] != to) {
        direction++;
    }
    return direction;
}

/* Writes the letters of the walk that was measured last, outward from where its halves met. */
static void spell_walk(const walk_finder *walks, int to, int length, char *text) {
    const pz_frame *frame = &walks->level->frame;
    int far_steps = 0;
    for (int cell = walks->met[1]; cell != to; far_steps++) {
        cell -= frame->step[walks->marks[cell] & STEP_MASK];
    }
    int middle = length - far_steps - 1;
    text[middle] = step_letter(direction_between(frame, walks->met[0], walks->met[1]));
    for (int at = middle - 1, cell = walks->met[0]; at >= 0; at--) {
        text[at] = step_letter((int)(walks->marks[cell] & STEP_MASK));
        cell -= frame->step[walks->marks[cell] & STEP_MASK];
    }
    for (int at = middle + 1, cell = walks->met[1]; at < length; at++) {
        text[at] = step_letter(opposite((int)(walks->marks[cell] & STEP_MASK)));
        cell -= frame->step[walks->marks[cell] & STEP_MASK];
    }
}

static void place_boxes(walk_finder *walks) {
    const uint8_t *cells = walks->level->cells;
    uint32_t *marks = walks->marks;
    for (int cell = 0, size = walks->level->frame.size; cell < size; cell++) {
        marks[cell] = cells[cell] & (PZ_SOKOBAN_WALL | PZ_SOKOBAN_BOX) ? OBSTACLE : 0;
    }
}

const char *pz_write_lurd(walk_finder *walks, const push_list *pushes) {
    pz_arena *kept = &walks->arena->budget->kept;
    letters text = {0};
    place_boxes(walks);
    int player = walks->level->player;
    for (size_t i = 0; i < pushes->count; i++) {
        push p = pushes->items[i];
        int step = walks->level->frame.step[p.direction];
        int length = walks->marks[p.box - step] == OBSTACLE
                         ? NO_WALK
                         : pz_walk_length(walks, player, p.box - step);
        if (length == NO_WALK) {
            break;
        }
        if (!pz_spend(kept->budget, 4) ||
            !PZ_RESERVE(kept, &text, (size_t)length + pushes->count - i + 1) || !text.items) {
            return NULL;
        }
        if (length > 0) {
            spell_walk(walks, p.box - step, length, text.items + text.count);
        }
        text.count += (size_t)length;
        text.items[text.count++] = capital_letter(p.direction);
        walk_finder_set_box(walks, p.box, false);
        walk_finder_set_box(walks, p.box + step, true);
        player = p.box;
    }
    return PZ_APPEND(kept, &text, '\0') ? text.items : NULL;
}

bool pz_read_pushes(pz_arena *arena, const pz_sokoban_level *level, const char *lurd,
                    push_list *pushes) {
    for (int player = level->player; *lurd; lurd++) {
        int direction = direction_of(*lurd);
        player += level->frame.step[direction];
        if (*lurd == capital_letter(direction) &&
            !PZ_APPEND(arena, pushes, ((push){player, direction}))) {
            return false;
        }
    }
    return true;
}
