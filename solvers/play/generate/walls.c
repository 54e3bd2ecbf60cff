/* Draws the walls of random maps, and chooses cells on them. */
#include "play/generate/walls.h"

#include <string.h>

#include "core/budget_internal.h"

enum { LEAST_WALL_PERCENT = 20, LONGEST_LINE = 8 };

/* Whether the open cells beside this one are also connected by the ring of eight round it. */
static bool can_be_wall(const pz_frame *frame, const uint8_t *open, int cell) {
    int sides = 0;
    int links = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int step = frame->step[direction];
        int turn = frame->step[(direction + 1) % DIRECTIONS];
        sides += open[cell + step];
        links += open[cell + step] && open[cell + step + turn] && open[cell + turn];
    }
    return sides - links <= 1 && sides > 1;
}

static int random_cell(pz_random *random, const pz_frame *frame) {
    int row = random_between(random, 0, frame->rows - 1);
    return frame_index(frame, (pz_pos){row, random_between(random, 0, frame->cols - 1)});
}

uint8_t *pz_draw_walls(pz_arena *arena, pz_random *random, const pz_frame *frame, int roughness) {
    uint8_t *open = PZ_NEW_ZEROED(arena, uint8_t, (size_t)frame->size);
    for (int row = 0; open && row < frame->rows; row++) {
        memset(open + frame_index(frame, (pz_pos){row, 0}), 1, (size_t)frame->cols);
    }
    int cells = frame->rows * frame->cols;
    int percent = random_between(random, LEAST_WALL_PERCENT / 2, LEAST_WALL_PERCENT + 10);
    int missing = cells * (percent + roughness) / 100;
    for (int tries = cells * (1 + roughness); open && missing > 0 && tries > 0; tries--) {
        int cell = random_cell(random, frame);
        int step = frame->step[random_between(random, 0, DIRECTIONS - 1)];
        /* In a maze most lines start from a wall, since a line on its own is easily passed. */
        bool may_start = !open[cell - step] || random_between(random, 1, MAX_ROUGHNESS) > roughness;
        int length = may_start ? random_between(random, 1, LONGEST_LINE + roughness) : 0;
        for (; length > 0 && missing > 0 && open[cell] && can_be_wall(frame, open, cell);
             length--) {
            open[cell] = 0;
            missing--;
            cell += step;
        }
        if (!pz_spend(arena->budget, 16)) {
            return NULL;
        }
    }
    return open;
}

int pz_random_open_cell(pz_random *random, const pz_frame *frame, const uint8_t *open) {
    int cell = 0;
    while (!open[cell]) {
        cell = random_cell(random, frame);
    }
    return cell;
}

int pz_choose_among_best(pz_random *random, const int *merits, int count) {
    int highest = 0;
    for (int i = 0; i < count; i++) {
        highest = max_int(highest, merits[i]);
    }
    int chosen = -1;
    for (int i = 0, seen = 0; highest > 0 && i < count; i++) {
        if (merits[i] >= highest - highest / 3 && random_between(random, 0, seen++) == 0) {
            chosen = i;
        }
    }
    return chosen;
}

const char *pz_map_text(pz_arena *arena, const pz_frame *frame, const char *symbols) {
    size_t line = (size_t)frame->cols + 1;
    char *text = PZ_NEW_ZEROED(arena, char, (size_t)frame->rows *line + 1);
    for (int row = 0; text && row < frame->rows; row++) {
        char *start = text + (size_t)row * line;
        memcpy(start, symbols + frame_index(frame, (pz_pos){row, 0}), line - 1);
        start[line - 1] = '\n';
    }
    return text;
}
