#include "small_level.h"

#include "core/budget_internal.h"
#include "core/direction.h"
#include "core/heap.h"
#include "core/state_table.h"

static uint64_t bit(int cell) {
    return cell < 0 ? 0 : UINT64_C(1) << cell;
}

/* -1 for a wall. */
static int beside(const small_level *l, int cell, int direction) {
    pz_pos next = neighbour((pz_pos){cell / l->cols, cell % l->cols}, direction);
    bool inside =
        cell >= 0 && next.row >= 0 && next.row < l->rows && next.col >= 0 && next.col < l->cols;
    return inside && l->floor & bit(next.row * l->cols + next.col) ? next.row * l->cols + next.col
                                                                   : -1;
}

static int random_cell(pz_random *random, uint64_t among) {
    for (int skipped = random_between(random, 0, __builtin_popcountll(among) - 1); skipped > 0;
         skipped--) {
        among &= among - 1;
    }
    return __builtin_ctzll(among);
}

/* A wandering digger, who may keep to his direction, makes one connected floor. */
static void dig(pz_random *random, small_level *l, int size) {
    small_level solid = {.rows = l->rows, .cols = l->cols, .floor = UINT64_MAX};
    int straightness = random_between(random, 0, 70);
    int direction = 0;
    for (int cell = random_between(random, 0, l->rows * l->cols - 1);
         __builtin_popcountll(l->floor) < size;) {
        l->floor |= bit(cell);
        direction = random_chance(random, straightness) ? direction : random_between(random, 0, 3);
        cell = beside(&solid, cell, direction) < 0 ? cell : beside(&solid, cell, direction);
    }
}

static int distance_from_goals(const small_level *l) {
    int sum = 0;
    for (uint64_t boxes = l->boxes; boxes; boxes &= boxes - 1) {
        int box = __builtin_ctzll(boxes);
        int least = INT32_MAX;
        for (uint64_t goals = l->goals; goals; goals &= goals - 1) {
            int goal = __builtin_ctzll(goals);
            least = min_int(least, abs(box / l->cols - goal / l->cols) +
                                       abs(box % l->cols - goal % l->cols));
        }
        sum += least + 2 * (least > 0);
    }
    return sum;
}

static void pull_about(pz_random *random, small_level *l) {
    for (int steps = random_between(random, 20, 300), direction = 0; steps > 0; steps--) {
        direction = random_chance(random, 40) ? direction : random_between(random, 0, 3);
        int next = beside(l, l->player, direction);
        uint64_t behind = l->boxes & bit(beside(l, l->player, opposite(direction)));
        if (next >= 0 && !(l->boxes & bit(next))) {
            l->boxes ^= behind && random_chance(random, 70) ? behind | bit(l->player) : 0;
            l->player = next;
        }
    }
}

static small_level scrambled(pz_random *random, small_level l, int boxes) {
    for (int i = 0; i < boxes; i++) {
        l.goals |= bit(random_cell(random, l.floor & ~l.goals));
    }
    l.boxes = l.goals;
    l.player = random_cell(random, l.floor & ~l.boxes);
    pull_about(random, &l);
    return l;
}

small_level random_level(pz_random *random, int boxes) {
    small_level l = {.rows = random_between(random, 3, 8)};
    l.cols = random_between(random, 4, 64 / l.rows);
    int most = min_int(l.rows * l.cols * 9 / 10, boxes <= 2 ? 56 : 50 - 6 * min_int(boxes, 5));
    dig(random, &l, max_int(random_between(random, most * 2 / 3, most), boxes + 2));
    const small_level bare = l;
    l = scrambled(random, bare, boxes);
    for (int tries = random_between(random, 0, 40); tries > 0; tries--) {
        small_level other = scrambled(random, bare, boxes);
        l = distance_from_goals(&other) > distance_from_goals(&l) ? other : l;
    }
    for (int dropped = random_chance(random, 60)   ? 0
                       : random_chance(random, 80) ? 1
                                                   : boxes;
         dropped > 0; dropped--) {
        l.boxes ^= bit(random_cell(random, l.boxes));
        l.boxes |= bit(random_cell(random, l.floor & ~l.boxes & ~bit(l.player)));
    }
    l.player = random_chance(random, 30) ? random_cell(random, l.floor & ~l.boxes) : l.player;
    return l;
}

small_level turned_level(const small_level *l, int symmetry) {
    bool transposed = symmetry & 4;
    small_level turned = {.rows = transposed ? l->cols : l->rows,
                          .cols = transposed ? l->rows : l->cols};
    for (int cell = 0; cell < l->rows * l->cols; cell++) {
        int row = symmetry & 1 ? l->rows - 1 - cell / l->cols : cell / l->cols;
        int col = symmetry & 2 ? l->cols - 1 - cell % l->cols : cell % l->cols;
        int image = transposed ? col * turned.cols + row : row * turned.cols + col;
        turned.floor |= (l->floor >> cell & 1) << image;
        turned.goals |= (l->goals >> cell & 1) << image;
        turned.boxes |= (l->boxes >> cell & 1) << image;
        turned.player = cell == l->player ? image : turned.player;
    }
    return turned;
}

const char *level_text(const small_level *l) {
    char *text = pz_budget_resize(budget, NULL, 2 * 64 + 1);
    char *end = text;
    for (int cell = 0; cell < l->rows * l->cols; cell++) {
        const char *symbols = !(l->floor & bit(cell)) ? "##"
                              : l->boxes & bit(cell)  ? "$*"
                              : cell == l->player     ? "@+"
                                                      : "-.";
        *end++ = symbols[l->goals >> cell & 1];
        *end = '\n';
        end += (cell + 1) % l->cols == 0;
    }
    *end = '\0';
    return text;
}

const pz_sokoban_level *level_of(const small_level *l) {
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of(level_text(l)), PZ_NOTATION_XSB, NULL, &(pz_report){0});
    REQUIRE(level, "not read:\n%s", level_text(l));
    return level;
}

static bool step(small_level *l, int direction) {
    int next = beside(l, l->player, direction);
    int beyond = beside(l, next, direction);
    if (next < 0 || (l->boxes & bit(next) && (beyond < 0 || l->boxes & bit(beyond)))) {
        return false;
    }
    l->boxes ^= l->boxes & bit(next) ? bit(next) | bit(beyond) : 0;
    l->player = next;
    return true;
}

void play_letter(small_level *l, char letter) {
    REQUIRE(step(l, direction_of(letter)), "an illegal move");
}

typedef struct {
    pz_state_table costs;
    pz_heap open;
} dijkstra;

static void reach(dijkstra *s, const small_level *l, uint64_t cost) {
    uint64_t key[] = {l->boxes, (uint64_t)l->player};
    uint32_t hash = state_hash(&s->costs, key);
    uint32_t id = state_find(&s->costs, key, hash);
    if (id == NO_STATE || cost < *(uint64_t *)state_data(&s->costs, id)) {
        id = id == NO_STATE ? pz_state_table_add(&s->costs, key, hash) : id;
        *(uint64_t *)state_data(&s->costs, id) = cost;
        heap_push(&budget->kept, &s->open, (heap_entry){cost, id});
    }
}

/* A cost has the objective's count in its high half, and the other count in its low one. */
plain_answer plain_search(const small_level *l, pz_objective objective) {
    bool by_pushes = objective == PZ_OBJECTIVE_PUSHES;
    dijkstra s = {0};
    pz_state_table_init(&s.costs, &budget->kept, 2, sizeof(uint64_t));
    reach(&s, l, 0);
    while (s.open.count > 0) {
        heap_entry entry = heap_pop(&s.open);
        const uint64_t *key = state_key(&s.costs, (uint32_t)entry.value);
        const small_level at = {l->rows, l->cols, l->floor, l->goals, key[0], (int)key[1]};
        int counts[] = {(int)(entry.priority >> 32), (int)(uint32_t)entry.priority};
        if (at.boxes == at.goals) {
            return (plain_answer){counts[by_pushes], counts[!by_pushes]};
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            small_level next = at;
            if (step(&next, direction)) {
                uint64_t pushed = next.boxes != at.boxes;
                reach(&s, &next,
                      entry.priority + (by_pushes ? pushed << 32 | 1 : UINT64_C(1) << 32 | pushed));
            }
        }
    }
    return (plain_answer){-1, -1};
}
