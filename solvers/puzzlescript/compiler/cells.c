/* Compiles the terms of one cell into the facts that it tests, removes and adds. What a cell names
 * before the arrow and not after it is removed; what it does not name is left alone. */
#include "puzzlescript/compiler/written_rule.h"

typedef struct {
    uint64_t words[PZ_PUZZLESCRIPT_MAX_LAYERS / 64];
} layer_set;

static void add_layer(layer_set *set, int layer) {
    set->words[layer / 64] |= UINT64_C(1) << layer % 64;
}

static bool has_layer(const layer_set *set, int layer) {
    return set->words[layer / 64] >> layer % 64 & 1;
}

typedef struct {
    ps_compiler *compiler;
    const pz_puzzlescript *game;
    ps_known_cell known;
    ps_fact_set required, forbidden, removed, added;
    ps_fact_set moved_layers; /* those whose movement the cell sets or clears as a whole */
    layer_set occupied[SIDES];
    layer_set mentioned; /* before the arrow, if only after "no" */
    const ps_name **any_of;
    size_t any_of_count;
    bool is_contradictory;
    int random_object; /* -1 if there is none */
} cell_builder;

static ps_facts objects_in(const cell_builder *cell, const ps_term *term) {
    const ps_name *property = property_of(cell->compiler, term->subject);
    return property ? objects_of(property) : (ps_facts){&term->subject, 1};
}

static int layer_of(const cell_builder *cell, ps_fact object) {
    return cell->game->summary.objects[object].layer;
}

static void add_all_movements(const cell_builder *cell, ps_fact_set *set, int layer) {
    for (int movement = 0; movement < PS_MOVEMENTS; movement++) {
        add_fact(set, ps_movement_fact(cell->game, layer, movement));
    }
}

static void reset_movement(cell_builder *cell, int layer) {
    if (!cell->compiler->rules->written.is_late) {
        add_fact(&cell->moved_layers, (size_t)layer);
        add_all_movements(cell, &cell->removed, layer);
    }
}

/* Notes that a term takes its layer on one side. False if another has. */
static bool occupy(cell_builder *cell, int side, const ps_term *term, int layer) {
    if (has_layer(&cell->occupied[side], layer)) {
        cell->known.overlap[side] = term->subject;
        return false;
    }
    add_layer(&cell->occupied[side], layer);
    return true;
}

static void read_term_before(cell_builder *cell, const ps_term *term) {
    ps_facts objects = objects_in(cell, term);
    for (size_t i = 0; i < objects.count; i++) {
        add_layer(&cell->mentioned, layer_of(cell, objects.items[i]));
    }
    if (term->modifier == ABSENT) {
        add_facts(&cell->forbidden, objects);
        return;
    }
    int layer = layer_of(cell, objects.items[0]);
    if (!occupy(cell, BEFORE, term, layer)) {
        return;
    }
    const ps_name *property = property_of(cell->compiler, term->subject);
    if (property) {
        cell->any_of[cell->any_of_count++] = property;
    } else {
        add_fact(&cell->required, term->subject);
    }
    if (term->modifier < PS_MOVEMENTS) {
        add_fact(&cell->required, ps_movement_fact(cell->game, layer, term->modifier));
    } else if (term->modifier == STATIONARY) {
        add_all_movements(cell, &cell->forbidden, layer);
    }
    cell->is_contradictory |= term->modifier == RANDOM_DIRECTION;
}

/* Notes all that chance could change. The cell itself always takes the first option. */
static void read_random_object(cell_builder *cell, ps_facts options) {
    for (size_t i = 0, last_layer = SIZE_MAX; i < options.count; i++) {
        int layer = layer_of(cell, options.items[i]);
        if ((size_t)layer != last_layer) {
            add_facts(&cell->compiler->set_by_chance, cell->game->layers[layer]);
            cell->compiler->expanded_size += cell->game->layers[layer].count;
        }
        last_layer = (size_t)layer;
    }
    if (cell->random_object < 0) {
        cell->random_object = options.items[0];
    }
}

static void read_term_after(cell_builder *cell, const ps_term *term) {
    ps_facts objects = objects_in(cell, term);
    if (term->modifier == ABSENT) {
        add_facts(&cell->removed, objects);
        return;
    }
    if (term->modifier == RANDOM_OBJECT) {
        read_random_object(cell, objects);
        return;
    }
    int layer = layer_of(cell, objects.items[0]);
    if (!occupy(cell, AFTER, term, layer)) {
        return;
    }
    if (!property_of(cell->compiler, term->subject)) {
        add_facts(&cell->removed, cell->game->layers[layer]);
        add_fact(&cell->added, term->subject);
    }
    if (term->modifier != NO_MODIFIER || !has_layer(&cell->mentioned, layer)) {
        reset_movement(cell, layer);
    }
    if (term->modifier < PS_MOVEMENTS) {
        add_fact(&cell->added, ps_movement_fact(cell->game, layer, term->modifier));
    } else if (term->modifier == RANDOM_DIRECTION) {
        add_all_movements(cell, &cell->compiler->set_by_chance, layer);
    }
}

/* Removes what was matched and is not put back. */
static void remove_unrepeated(cell_builder *cell, const ps_term *term) {
    if (term->modifier == ABSENT) {
        return;
    }
    int layer = layer_of(cell, objects_in(cell, term).items[0]);
    if (term->modifier < PS_MOVEMENTS) {
        add_fact(&cell->removed, ps_movement_fact(cell->game, layer, term->modifier));
    }
    if (!has_layer(&cell->occupied[AFTER], layer)) {
        add_facts(&cell->removed, cell->game->layers[layer]);
        reset_movement(cell, layer);
    }
}

static void place_random_object(cell_builder *cell) {
    int layer = layer_of(cell, (ps_fact)cell->random_object);
    if (!has_layer(&cell->occupied[AFTER], layer)) {
        add_facts(&cell->removed, cell->game->layers[layer]);
        add_fact(&cell->added, (size_t)cell->random_object);
    }
}

static bool keep_cell(cell_builder *cell) {
    ps_compiler *compiler = cell->compiler;
    for (size_t word = 0; word * 64 < cell->game->fact_count; word++) {
        cell->is_contradictory |= (cell->required.words[word] & cell->forbidden.words[word]) != 0;
        cell->removed.words[word] &= ~cell->added.words[word];
    }
    cell->known.is_contradictory = cell->is_contradictory;
    if (cell->is_contradictory || cell->known.overlap[BEFORE] >= 0) {
        return true;
    }
    ps_cell *kept = pz_ps_allocate(compiler, sizeof *kept);
    ps_facts *any_of = pz_ps_allocate(compiler, cell->any_of_count * sizeof *any_of);
    if (!kept || !any_of) {
        return false;
    }
    *kept = (ps_cell){.any_of = any_of, .any_of_count = cell->any_of_count};
    cell->known.cell = kept;
    for (size_t i = 0; i < cell->any_of_count; i++) {
        if (!pz_ps_keep_objects_of(compiler, cell->any_of[i], &any_of[i])) {
            return false;
        }
    }
    return pz_ps_keep_facts(compiler, &cell->required, &kept->required) &&
           pz_ps_keep_facts(compiler, &cell->forbidden, &kept->forbidden) &&
           pz_ps_keep_facts(compiler, &cell->removed, &kept->removed) &&
           pz_ps_keep_facts(compiler, &cell->added, &kept->added) &&
           (!compiler->rules->written.is_rigid ||
            pz_ps_keep_facts(compiler, &cell->moved_layers, &kept->tagged_layers));
}

static bool repeats_absence(const ps_term *term, const ps_term *before, size_t count) {
    for (size_t i = 0; term->modifier == ABSENT && i < count; i++) {
        if (before[i].modifier == ABSENT && before[i].subject == term->subject) {
            return true;
        }
    }
    return false;
}

/* A "no" that is on both sides removes nothing; but in the reference engine, one that comes
 * straight after such a term does. That shows where two patterns match the same cell. */
static bool build_cell(ps_compiler *compiler, const ps_term *terms, const ps_written_cell *written,
                       ps_known_cell *known) {
    enum { WORDS_OF_A_CELL = 60 };
    const ps_name *any_of[PZ_PUZZLESCRIPT_MAX_LAYERS];
    cell_builder cell = {.compiler = compiler,
                         .game = compiler->game,
                         .known = *known,
                         .any_of = any_of,
                         .random_object = -1};
    const ps_term *before = terms + written->first[BEFORE];
    const ps_term *after = terms + written->first[AFTER];
    bool ok = pz_ps_grow_program(compiler, WORDS_OF_A_CELL);
    for (size_t i = 0; ok && i < written->count[BEFORE]; i++) {
        read_term_before(&cell, &before[i]);
        ok = pz_ps_grow_program(compiler, objects_in(&cell, &before[i]).count);
    }
    bool is_skipped = false;
    for (size_t i = 0; ok && i < written->count[AFTER]; i++) {
        is_skipped = !is_skipped && repeats_absence(&after[i], before, written->count[BEFORE]);
        if (!is_skipped) {
            read_term_after(&cell, &after[i]);
        }
        ok = pz_ps_grow_program(compiler, objects_in(&cell, &after[i]).count);
    }
    bool removes = compiler->rules->written.replaces && cell.known.overlap[BEFORE] < 0;
    for (size_t i = 0; removes && i < written->count[BEFORE]; i++) {
        remove_unrepeated(&cell, &before[i]);
    }
    if (cell.random_object >= 0) {
        place_random_object(&cell);
    }
    ok = ok && keep_cell(&cell);
    *known = cell.known;
    return ok;
}

/* A cell's key is a header, which tells the kind of rule and where the arrow is, and its terms. The
 * key that is looked for lies just past the end of `cell_keys`. */
typedef struct {
    const ps_rule_compiler *rules;
    size_t size;
} key_query;

static bool has_key(const void *context, size_t item) {
    const key_query *query = context;
    const ps_known_cell *known = &query->rules->known_cells.items[item];
    const ps_term *keys = query->rules->cell_keys.items;
    return known->key_size == query->size &&
           memcmp(keys + known->key_start, keys + query->rules->cell_keys.count,
                  query->size * sizeof *keys) == 0;
}

int pz_ps_compile_cell(ps_compiler *compiler, const ps_term *terms, const ps_written_cell *cell) {
    ps_rule_compiler *rules = compiler->rules;
    key_query query = {rules, 1 + cell->count[BEFORE] + cell->count[AFTER]};
    if (!PZ_RESERVE(&compiler->scratch, &rules->cell_keys, query.size)) {
        return -1;
    }
    ps_term *key = rules->cell_keys.items + rules->cell_keys.count;
    const ps_written_rule *rule = &rules->written;
    key[0] = (ps_term){(uint16_t)(rule->is_rigid + 2 * rule->is_late + 4 * rule->replaces),
                       (uint16_t)cell->count[BEFORE]};
    memcpy(mempcpy(key + 1, terms + cell->first[BEFORE], cell->count[BEFORE] * sizeof *key),
           terms + cell->first[AFTER], cell->count[AFTER] * sizeof *key);
    uint32_t hash = pz_ps_hash(key, query.size * sizeof *key);
    int found = pz_ps_index_find(&rules->cell_index, hash, has_key, &query);
    if (found >= 0) {
        return found;
    }
    ps_known_cell known = {rules->cell_keys.count, query.size, NULL, {-1, -1}, false};
    rules->cell_keys.count += query.size;
    size_t place = rules->known_cells.count;
    bool ok = build_cell(compiler, terms, cell, &known) &&
              pz_ps_index_add(&compiler->scratch, &rules->cell_index, hash, place) &&
              PZ_APPEND(&compiler->scratch, &rules->known_cells, known);
    return ok ? (int)place : -1;
}
