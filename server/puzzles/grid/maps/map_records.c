/* Writes and reads the records that map_records.h describes. */
#include "puzzles/grid/maps/map_records.h"

#include <endian.h>

typedef struct {
    uint32_t rows, cols, layout;
} grid_tail;

typedef struct {
    uint32_t row, col;
    uint64_t cost_bits;
} stored_change;

static size_t cell_count(const pz_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

/* The record's two parts; the second points to `tail`. */
static void texts_of(const whole_grid *whole, grid_tail *tail, pz_text texts[2]) {
    const pz_grid *grid = &whole->grid;
    uint32_t layout =
        whole->layout.hex ? PZ_DIAGONAL_ALWAYS + whole->layout.hex : whole->layout.diagonal;
    *tail =
        (grid_tail){htole32((uint32_t)grid->rows), htole32((uint32_t)grid->cols), htole32(layout)};
    texts[0] = grid->costs ? (pz_text){(const char *)grid->costs, cell_count(grid) * sizeof(double)}
                           : (pz_text){(const char *)grid->byte_costs, cell_count(grid)};
    texts[1] = (pz_text){(const char *)tail, sizeof *tail};
}

digest map_id_of(pz_budget *budget, const whole_grid *whole) {
    grid_tail tail;
    pz_text texts[2];
    texts_of(whole, &tail, texts);
    return digest_under(budget, texts, 2);
}

digest changes_key_of(const char *id) {
    return digest_of((pz_text[]){pz_text_of("changes of "), pz_text_of(id)}, 2);
}

digest snapshot_key_of(const char *id) {
    return digest_of((pz_text[]){pz_text_of("snapshot of "), pz_text_of(id)}, 2);
}

object_answer put_whole_grid(const object_store *store, digest key, const char *client,
                             const whole_grid *whole) {
    grid_tail tail;
    pz_text texts[2];
    texts_of(whole, &tail, texts);
    return store->put(store->self, key, client, texts);
}

object_answer put_change_record(const object_store *store, pz_budget *budget, digest key,
                                const char *client, const change_record *record) {
    buffer list = {.budget = budget};
    for (size_t i = 0; i < record->count; i++) {
        const pz_grid_change *change = &record->changes[i];
        uint64_t bits = 0;
        memcpy(&bits, &change->cost, sizeof bits);
        stored_change stored = {htole32((uint32_t)change->at.row),
                                htole32((uint32_t)change->at.col), htole64(bits)};
        put_bytes(&list, (const char *)&stored, sizeof stored);
    }
    const pz_text texts[] = {{record->base_id.text, DIGEST_SIZE}, buffer_text(&list)};
    object_answer answer = list.failed ? NO_ANSWER : store->put(store->self, key, client, texts);
    buffer_clear(&list);
    return answer;
}

bool read_whole_grid(pz_budget *budget, pz_text bytes, const char *id, whole_grid *whole) {
    grid_tail tail;
    if (bytes.size < sizeof tail || strcmp(digest_under(budget, &bytes, 1).text, id) != 0) {
        return false;
    }
    size_t size = bytes.size - sizeof tail;
    memcpy(&tail, bytes.bytes + size, sizeof tail);
    uint32_t layout = le32toh(tail.layout);
    whole->layout = layout > PZ_DIAGONAL_ALWAYS
                        ? (map_layout){.hex = (pz_hex)(layout - PZ_DIAGONAL_ALWAYS)}
                        : (map_layout){.diagonal = (pz_diagonal)layout};
    whole->grid = (pz_grid){.rows = (int)le32toh(tail.rows), .cols = (int)le32toh(tail.cols)};
    if (size == cell_count(&whole->grid)) {
        whole->grid.byte_costs = (const uint8_t *)bytes.bytes;
        return true;
    }
    whole->grid.costs = (const double *)(const void *)bytes.bytes;
    return size == cell_count(&whole->grid) * sizeof(double);
}

bool read_change_record(pz_budget *budget, pz_text bytes, change_record *record) {
    if (bytes.size < DIGEST_SIZE || (bytes.size - DIGEST_SIZE) % sizeof(stored_change) != 0) {
        return false;
    }
    *record = (change_record){.count = (bytes.size - DIGEST_SIZE) / sizeof(stored_change)};
    memcpy(record->base_id.text, bytes.bytes, DIGEST_SIZE);
    pz_grid_change *changes = pz_budget_resize(budget, NULL, record->count * sizeof *changes);
    for (size_t i = 0; changes && i < record->count; i++) {
        stored_change stored;
        memcpy(&stored, bytes.bytes + DIGEST_SIZE + i * sizeof stored, sizeof stored);
        uint64_t bits = le64toh(stored.cost_bits);
        changes[i].at = (pz_pos){(int)le32toh(stored.row), (int)le32toh(stored.col)};
        memcpy(&changes[i].cost, &bits, sizeof bits);
    }
    record->changes = changes;
    return changes != NULL;
}
