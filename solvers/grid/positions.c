/* Writes and reads positions, and gives their canonical form. */
#include "grid/positions.h"

#include <stdio.h>

#include "play/canonical_board.h"
#include "play/replay.h"

enum { LONGEST_TEXT = PZ_GRID_MAX_STOPS + 64, LIMIT_DIGITS = 16 };

static void pass(grid_position *at, size_t via) {
    at->is_passed[via / 64] |= UINT64_C(1) << via % 64;
    at->via_passed++;
}

void pz_enter_cell(const pz_grid_query *query, grid_position *at, pz_pos cell) {
    at->cell = cell;
    if (query->via_order == PZ_VIA_BEST) {
        for (size_t via = 0; via < query->via_count; via++) {
            if (same_cell(cell, query->via[via]) && !has_passed(query, at, via)) {
                pass(at, via);
            }
        }
        return;
    }
    while ((size_t)at->via_passed < query->via_count &&
           same_cell(cell, query->via[at->via_passed])) {
        at->via_passed++;
    }
}

const char *pz_write_grid_position(pz_budget *budget, const pz_game *game, const void *position) {
    const pz_grid_query *query = game->options;
    const grid_position *at = position;
    char rest[LONGEST_TEXT] = "";
    size_t size = 0;
    if (query->via_order == PZ_VIA_BEST) {
        rest[size++] = ';';
        for (size_t via = 0; via < query->via_count; via++) {
            rest[size++] = has_passed(query, at, via) ? '1' : '0';
        }
    }
    if (at->heading) {
        rest[size++] = '@';
        rest[size++] = (char)('0' + at->heading);
    }
    if (at->turn_limit > 0) {
        (void)snprintf(rest + size, sizeof rest - size, "/%016llx",
                       (unsigned long long)priority_of(at->turn_limit));
    }
    return pz_format_position(budget, "%d,%d,%d%s", at->cell.row, at->cell.col, at->via_passed,
                              rest);
}

/* Each returns the rest of the text, or NULL if its part is wrong. */

static const char *read_passed(const pz_grid_query *query, const char *text, grid_position *at) {
    if (*text++ != ';' || strspn(text, "01") != query->via_count) {
        return NULL;
    }
    for (size_t via = 0; via < query->via_count; via++) {
        if (text[via] == '1') {
            pass(at, via);
        }
    }
    return text + query->via_count;
}

static const char *read_facing(const terrain *t, const char *text, grid_position *at) {
    if (t->turn_cost == 0 || text[1] < '1' || text[1] > '8' || !has_heading(t, text[1] - '1')) {
        return NULL;
    }
    at->heading = (pz_heading)(text[1] - '0');
    text += 2;
    if (*text != '/' || strspn(text + 1, "0123456789abcdef") != LIMIT_DIGITS) {
        return text;
    }
    at->turn_limit = cost_of_priority(strtoull(text + 1, NULL, 16));
    return at->turn_limit > 0 && is_valid_cost(at->turn_limit) ? text + 1 + LIMIT_DIGITS : NULL;
}

bool pz_read_grid_position(pz_budget *budget, const pz_game *game, const char *text,
                           void *position) {
    (void)budget;
    const pz_grid_query *query = game->options;
    char start[LONGEST_TEXT] = "";
    size_t size = strcspn(text, ";@");
    int numbers[3];
    memcpy(start, text, size < sizeof start ? size : 0);
    if (!pz_read_numbers(start, numbers, 3) || (size_t)numbers[2] > query->via_count ||
        !(cost_at(game->puzzle, (pz_pos){numbers[0], numbers[1]}) > 0)) {
        return false;
    }
    bool is_best = query->via_order == PZ_VIA_BEST;
    grid_position at = {.via_passed = is_best ? 0 : numbers[2]};
    text = is_best ? read_passed(query, text + size, &at) : text + size;
    text = text && *text == '@' ? read_facing(game->puzzle, text, &at) : text;
    if (!text || *text || at.via_passed != numbers[2]) {
        return false;
    }
    pz_enter_cell(query, &at, (pz_pos){numbers[0], numbers[1]});
    *(grid_position *)position = at;
    return true;
}

typedef struct {
    pz_arena *kept;
    PZ_ARRAY(char) bytes;
    bool failed;
} form;

static void add_list(form *f, const void *items, size_t count, size_t item_size) {
    size_t size = count * item_size;
    f->failed = f->failed || !PZ_RESERVE(f->kept, &f->bytes, sizeof count + size) ||
                !pz_spend(f->kept->budget, 1 + size / 16);
    if (!f->failed) {
        memcpy(f->bytes.items + f->bytes.count, &count, sizeof count);
        memcpy(f->bytes.items + f->bytes.count + sizeof count, count ? items : "", size);
        f->bytes.count += sizeof count + size;
    }
}

/* Everything that decides the game, neither turned nor mirrored. It starts with an empty list, and
 * so differs from every symmetric form, which starts with a number of rows. */
static pz_text literal_form(pz_budget *budget, const terrain *t, const pz_grid_query *query,
                            const grid_position *at) {
    form f = {.kept = &budget->kept};
    const double rules[] = {t->grid.rows, t->grid.cols, t->diagonal,
                            t->hex,       t->turn_cost, query->via_order};
    const passages *p = t->passages ? t->passages : &(const passages){0};
    add_list(&f, NULL, 0, 0);
    add_list(&f, rules, 1, sizeof rules);
    add_list(&f, at, 1, sizeof *at);
    add_list(&f, pz_goals_of(query).items, pz_goals_of(query).count, sizeof(pz_pos));
    add_list(&f, query->via, query->via_count, sizeof(pz_pos));
    add_list(&f, p->links.all.items, p->links.all.count, sizeof(pz_grid_link));
    add_list(&f, p->one_way.items, p->one_way.count, sizeof(cell_value));
    for (pz_pos cell = {0, 0}; !f.failed && cell.row < t->grid.rows; cell.row++) {
        for (cell.col = 0; cell.col < t->grid.cols; cell.col++) {
            add_list(&f, &(double){cost_at(t, cell)}, 1, sizeof(double));
        }
    }
    return f.failed ? (pz_text){0} : (pz_text){f.bytes.items, f.bytes.count};
}

static double value_at(const void *t, pz_pos cell, unsigned symmetry) {
    (void)symmetry;
    return cost_at(t, cell);
}

pz_text pz_grid_canonical_form(pz_budget *budget, const pz_game *game, const void *position) {
    const terrain *t = game->puzzle;
    const grid_position *at = position;
    const pz_grid_query *query = game->options;
    if (t->hex || !has_plain_steps(t) || query->via_order == PZ_VIA_BEST) {
        return literal_form(budget, t, query, at);
    }
    size_t via_left = query->via_count - (size_t)at->via_passed;
    pz_symmetric_board board = {
        .size = {t->grid.rows, t->grid.cols},
        .variant = (int)t->diagonal,
        .ordered = {{&at->cell, 1}, {via_left ? query->via + at->via_passed : NULL, via_left}},
        .unordered = pz_goals_of(query),
        .value_at = value_at,
        .context = t};
    return pz_canonical_board(budget, &board);
}
