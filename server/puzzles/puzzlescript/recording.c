/* Records a play, by reading the cells that each move has changed. */
#include "puzzles/puzzlescript/recording.h"

#include <stdlib.h>

#include "json/writer.h"

enum { BUCKETS = 1024, NO_KIND = -1 };

typedef struct {
    call *call;
    recording *result;
    const void *position;
    void *position_before; /* the latest move */
    int *cells;
    int *changed; /* room for a list of cells */
    buffer kinds, changes;

    /* A hash table of the kinds: each bucket's newest, and an int for each kind with the next. */
    int newest_in_bucket[BUCKETS];
    buffer next_in_bucket;
} recorder;

static size_t kind_size(const recording *r) {
    return (r->summary->object_count + 7) / 8;
}

bool kind_has_object(const recording *r, int kind, size_t object) {
    return r->kinds[(size_t)kind * kind_size(r) + object / 8] >> object % 8 & 1;
}

/* Adds the kind if it is new. NO_KIND if the budget stops it. */
static int kind_at(recorder *r, int cell) {
    const pz_puzzlescript_level *level = r->result->level;
    pz_pos at = {cell / level->cols, cell % level->cols};
    size_t size = kind_size(r->result);
    uint8_t objects[PZ_PUZZLESCRIPT_MAX_OBJECTS / 8] = {0};
    size_t hash = 0;
    for (size_t i = 0; i < r->result->summary->object_count; i++) {
        if (pz_puzzlescript_has_object(level, r->position, at, i)) {
            objects[i / 8] |= (uint8_t)(1 << i % 8);
            hash = hash * 31 + i;
        }
    }
    int *newest = &r->newest_in_bucket[hash % BUCKETS];
    const int *next = (const int *)(const void *)r->next_in_bucket.bytes;
    int kind = r->kinds.bytes && next ? *newest : NO_KIND;
    const char *kinds = r->kinds.bytes;
    size_t steps = r->result->summary->object_count;
    for (; kind != NO_KIND && memcmp(kinds + (size_t)kind * size, objects, size) != 0;
         kind = next[kind]) {
        steps += 2;
    }
    if (kind == NO_KIND) {
        put_bytes(&r->kinds, (const char *)objects, size);
        put_bytes(&r->next_in_bucket, (const char *)newest, sizeof *newest);
        kind = *newest = (int)r->result->kind_count++;
    }
    bool has_failed = r->kinds.failed || r->next_in_bucket.failed;
    return !has_failed && pz_budget_spend(r->call->budget, steps) ? kind : NO_KIND;
}

static bool record_changes(void *context, size_t index, const pz_step *step) {
    (void)step;
    recorder *r = context;
    const pz_puzzlescript_level *level = r->result->level;
    size_t count =
        pz_puzzlescript_changed_cells(level, r->position_before, r->position, r->changed);
    memcpy(r->position_before, r->position, level->position_size);
    for (size_t i = 0; i < count; i++) {
        cell_change change = {(int)index, r->changed[i], kind_at(r, r->changed[i])};
        if (change.kind == NO_KIND) {
            return false;
        }
        r->cells[change.cell] = change.kind;
        put_bytes(&r->changes, (const char *)&change, sizeof change);
    }
    if (!pz_budget_spend(r->call->budget, level->position_size / 16)) {
        return false;
    }
    return r->changes.size / sizeof(cell_change) <= MAX_RECORDED_CHANGES ||
           refuse(r->call, LIMIT_EXCEEDED, "solution",
                  "The moves change cells more than %d times, which is the limit for showing them.",
                  MAX_RECORDED_CHANGES);
}

static bool record_start(recorder *r) {
    size_t count = (size_t)r->result->level->rows * (size_t)r->result->level->cols;
    r->cells = call_allocate(r->call, count * sizeof *r->cells);
    for (size_t cell = 0; r->cells && cell < count; cell++) {
        r->cells[cell] = kind_at(r, (int)cell);
        if (r->cells[cell] == NO_KIND) {
            return false;
        }
    }
    r->result->first = r->cells ? call_keep(r->call, r->cells, count * sizeof *r->cells) : NULL;
    return r->result->first != NULL;
}

static bool record_play(recorder *r, const pz_game *game, void *position, pz_moves moves) {
    pz_budget *budget = r->call->budget;
    size_t count = (size_t)r->result->level->rows * (size_t)r->result->level->cols;
    r->position_before = pz_new_position(budget, game, position);
    r->changed = pz_budget_resize(budget, NULL, count * sizeof *r->changed);
    bool is_played = r->position_before && r->changed &&
                     pz_play(budget, game, position, moves, record_changes, r).legal;
    pz_budget_release(budget, r->position_before);
    pz_budget_release(budget, r->changed);
    return is_played;
}

bool record_moves(call *c, const pz_puzzlescript_level *level, const void *position, pz_moves moves,
                  recording *result) {
    *result = (recording){.level = level,
                          .summary = pz_puzzlescript_describe(level->game),
                          .move_count = moves.count};
    pz_game game = pz_puzzlescript_as_game(level, NULL);
    void *moving = pz_new_position(c->budget, &game, position);
    recorder r = {.call = c, .result = result, .position = moving};
    r.kinds.budget = r.changes.budget = r.next_in_bucket.budget = c->budget;
    memset(r.newest_in_bucket, NO_KIND, sizeof r.newest_in_bucket);
    if (!moving || !record_start(&r) ||
        (moves.count > 0 && !record_play(&r, &game, moving, moves))) {
        return false;
    }
    pz_budget_release(c->budget, moving);
    result->kinds = (const uint8_t *)r.kinds.bytes;
    result->last = r.cells;
    result->changes = (const cell_change *)(const void *)r.changes.bytes;
    result->change_count = r.changes.size / sizeof(cell_change);
    return !r.changes.failed;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_kind(buffer *out, const recording *r, int kind) {
    const char *names[PZ_PUZZLESCRIPT_MAX_OBJECTS];
    size_t count = 0;
    for (size_t i = 0; i < r->summary->object_count; i++) {
        if (kind_has_object(r, kind, i)) {
            names[count++] = r->summary->objects[i].name;
        }
    }
    qsort((void *)names, count, sizeof *names, compare_names);
    json_add_raw(out, NULL, "[");
    for (size_t i = 0; i < count; i++) {
        json_add_string(out, NULL, names[i]);
    }
    put_char(out, ']');
}

static void write_changes(buffer *out, const recording *r) {
    json_add_raw(out, "changes", "[");
    size_t next = 0;
    for (size_t move = 0; move < r->move_count; move++) {
        json_add_raw(out, NULL, "[");
        for (; next < r->change_count && (size_t)r->changes[next].move == move; next++) {
            json_add_raw(out, NULL, "[");
            json_add_int(out, NULL, r->changes[next].cell / r->level->cols);
            json_add_int(out, NULL, r->changes[next].cell % r->level->cols);
            json_add_int(out, NULL, r->changes[next].kind);
            put_char(out, ']');
        }
        put_char(out, ']');
    }
    put_char(out, ']');
}

void write_recording(buffer *out, const char *key, const recording *r, bool with_changes) {
    json_add_raw(out, key, "{");
    json_add_raw(out, "kinds", "[");
    for (size_t kind = 0; kind < r->kind_count && !out->failed; kind++) {
        write_kind(out, r, (int)kind);
    }
    put_char(out, ']');
    json_add_raw(out, "cells", "[");
    for (int row = 0; row < r->level->rows; row++) {
        json_add_raw(out, NULL, "[");
        for (int col = 0; col < r->level->cols; col++) {
            json_add_int(out, NULL, r->first[row * r->level->cols + col]);
        }
        put_char(out, ']');
    }
    put_char(out, ']');
    if (with_changes) {
        write_changes(out, r);
    }
    put_char(out, '}');
}
