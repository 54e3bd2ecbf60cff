/* Picks the layer, and gives each of its tiles a meaning. That comes from the legend if it names
 * the tile's id, or else from the tile's property, or else from the legend's default. */
#include "puzzles/grid/files/tiled.h"

#include <stdlib.h>

#include "api/input/fields.h"
#include "api/input/legend_input.h"
#include "puzzles/grid/files/tiled_data.h"
#include "text/lines.h"

enum { HEAD = 4096, REMEMBERED = 1024, RUN = 1024, MAX_LIST_SIZE = 300 };

static pz_text without_space(pz_text text) {
    return text_between(skip_json_space(text.bytes, text_end(text)), text_end(text));
}

/* Its first key tells a map from a request, even from one that holds a map. */
bool is_tiled_json(pz_text text) {
    static const char *const KEYS[] = {"backgroundcolor", "class",       "compressionlevel",
                                       "editorsettings",  "height",      "hexsidelength",
                                       "infinite",        "layers",      "nextlayerid",
                                       "nextobjectid",    "orientation", "properties",
                                       "renderorder",     "staggeraxis", "staggerindex",
                                       "tiledversion",    "tileheight",  "tilesets",
                                       "tilewidth",       "type",        "version",
                                       "width",           NULL};
    pz_text rest = without_space(first_bytes(text, HEAD));
    if (!skip_prefix(&rest, "{")) {
        return false;
    }
    rest = without_space(rest);
    const char *end = skip_prefix(&rest, "\"") ? memchr(rest.bytes, '"', rest.size) : NULL;
    return end && is_any_word(text_between(rest.bytes, end), KEYS) &&
           text_holds_string(text, "\"layers\"");
}

bool is_tiled(pz_text text) {
    pz_text head = without_space(first_bytes(text, HEAD));
    return is_tiled_json(text) ||
           (starts_with_word(head, "<") && text_holds_string(head, "<map") &&
            (text_holds_string(head, "tilewidth") || text_holds_string(head, "<layer")));
}

static bool read_layout(call *c, const tiled_map *map, pz_hex *hex) {
    static const char *const SQUARE[] = {"", "orthogonal", "isometric", "oblique", NULL};
    if (map->is_infinite) {
        return refuse(c, INVALID_PUZZLE, "grid",
                      "The Tiled map is infinite, so its chunks have no first row or column to "
                      "count from. In Map Properties, clear Infinite, and save it again.");
    }
    if (strcmp(map->orientation, "hexagonal") != 0) {
        return is_any_word(pz_text_of(map->orientation), SQUARE) ||
               refuse(c, INVALID_PUZZLE, "grid",
                      "The Tiled map is %.*s. Only orthogonal, isometric, oblique and hexagonal "
                      "maps are read.",
                      MAX_QUOTED, map->orientation);
    }
    bool is_odd = strcmp(map->stagger_index, "odd") == 0;
    bool pushes_rows = strcmp(map->stagger_axis, "y") == 0;
    *hex = pushes_rows ? (is_odd ? PZ_HEX_ODD_R : PZ_HEX_EVEN_R)
                       : (is_odd ? PZ_HEX_ODD_Q : PZ_HEX_EVEN_Q);
    if ((is_odd || strcmp(map->stagger_index, "even") == 0) &&
        (pushes_rows || strcmp(map->stagger_axis, "x") == 0)) {
        return true;
    }
    return is_given(c, "hex") ||
           refuse(
               c, INVALID_PUZZLE, "hex",
               "The Tiled map is hexagonal, but lacks its staggeraxis or staggerindex. Give hex.");
}

static bool is_named(const tiled_layer *layer, pz_text name, bool needs_groups) {
    bool has_groups = skip_prefix(&name, layer->groups);
    return has_groups == needs_groups && strcmp(name.bytes, layer->name) == 0;
}

/* Looks for `name` as a layer's whole path, then as its own name, and then as its number. */
static const tiled_layer *find_layer(const tiled_layer *layers, size_t count, pz_text name) {
    for (int pass = 0; pass < 2; pass++) {
        const tiled_layer *found = NULL;
        for (size_t i = 0; i < count; i++) {
            if (is_named(&layers[i], name, pass == 0)) {
                if (found) {
                    return NULL;
                }
                found = &layers[i];
            }
        }
        if (found) {
            return found;
        }
    }
    size_t number = pz_take_digits(&name, count + 1);
    return name.size == 0 && number >= 1 && number <= count ? &layers[number - 1] : NULL;
}

static const tiled_layer *pick_layer(call *c, const tiled_map *map) {
    const tiled_layer *layers = (const tiled_layer *)(const void *)map->layers.bytes;
    size_t count = map->layers.size / sizeof *layers;
    pz_text name = {0};
    int64_t number = 0;
    if (count == 0) {
        refuse(c, INVALID_PUZZLE, "grid", "The Tiled map has no layer of tiles.");
        return NULL;
    }
    if (json_is_number(field_in_json(c, "layer"))) {
        return get_int(c, "layer", 1, (int64_t)count, &number) ? &layers[number - 1] : NULL;
    }
    if (is_given(c, "layer") && !get_text(c, "layer", &name)) {
        return NULL;
    }
    const tiled_layer *layer = name.bytes ? find_layer(layers, count, name) : NULL;
    if (layer || (!name.bytes && count == 1)) {
        return layer ? layer : layers;
    }
    buffer list = {.budget = c->budget};
    for (size_t i = 0; i < count && list.size < MAX_LIST_SIZE && !list.failed; i++) {
        put_format(&list, "%s%zu \"%.*s%.*s\"", i ? ", " : "", i + 1, MAX_QUOTED, layers[i].groups,
                   MAX_QUOTED, layers[i].name);
    }
    refuse(
        c, INVALID_PUZZLE, "layer",
        "Set layer to the name or number of exactly one of the Tiled map's layers. It has %zu: %s.",
        count, buffer_string(&list) ? list.bytes : "");
    return NULL;
}

/* What a tile stands for. */
typedef struct {
    enum { UNKNOWN, BY_ID, BY_WORD, COST } source;
    uint32_t id;
    const char *word; /* the value of its property, which the legend names */
    double cost;
} tile_meaning;

typedef struct {
    call *call;
    const tiled_map *map;
    pz_legend entries;
    const pz_grid_legend *legend;
    pz_grid_builder builder;
    tile_meaning remembered[REMEMBERED]; /* by the low bits of the id */
} layer_reader;

static bool is_number(const char *string, double *number) {
    pz_text text = trim(pz_text_of(string));
    return text.size > 0 && pz_text_number(text, '.', number) == text.size;
}

/* The legend's entry for `word`, or if that is NULL for `id`, or with a negative id its default. */
static const pz_legend_entry *entry_for(pz_legend legend, const char *word, int64_t id) {
    for (size_t i = 0; i < legend.count; i++) {
        const char *symbol = legend.entries[i].symbol;
        double number = 0;
        if (word     ? symbol && strcmp(symbol, word) == 0
            : id < 0 ? !symbol
                     : symbol && is_number(symbol, &number) && number == (double)id) {
            return &legend.entries[i];
        }
    }
    return NULL;
}

static int compare_ids(const void *first, const void *second) {
    uint32_t a = ((const tiled_property *)first)->id;
    uint32_t b = ((const tiled_property *)second)->id;
    return (a > b) - (a < b);
}

static const tiled_property *property_of(const tiled_map *map, uint32_t id) {
    size_t count = map->properties.size / sizeof(tiled_property);
    return count == 0 ? NULL
                      : bsearch(&(tiled_property){.id = id}, map->properties.bytes, count,
                                sizeof(tiled_property), compare_ids);
}

/* The name of the file that holds a tile's set; empty if the set is embedded. */
static const char *source_of(const tiled_map *map, uint32_t id) {
    const tiled_set *sets = (const tiled_set *)(const void *)map->sets.bytes;
    tiled_set found = {0, ""};
    for (size_t i = 0; i < map->sets.size / sizeof *sets; i++) {
        found = sets[i].first_id <= id && sets[i].first_id > found.first_id ? sets[i] : found;
    }
    return found.source;
}

static bool learn_property(const layer_reader *r, const char *value, tile_meaning *m) {
    m->source = COST;
    if (is_number(value, &m->cost) || is_word(pz_text_of(value), "wall")) {
        return true;
    }
    m->source = BY_WORD;
    m->word = value;
    return entry_for(r->entries, value, 0) ||
           refuse(r->call, INVALID_PUZZLE, "legend",
                  "The property of the Tiled tile %u is \"%.*s\", which is no cost. Say in legend "
                  "what it stands for, as in legend=true:wall,false:1.",
                  m->id, MAX_QUOTED, value);
}

/* A plain cost is kept, which saves a search of the legend for each cell. */
static bool learn_entry(const pz_legend_entry *entry, tile_meaning *m) {
    bool is_cost = is_number(entry->meaning, &m->cost) || strcmp(entry->meaning, "wall") == 0;
    m->source = is_cost ? COST : BY_ID;
    return true;
}

static bool learn_meaning(const layer_reader *r, uint32_t id, tile_meaning *m) {
    *m = (tile_meaning){.id = id};
    const pz_legend_entry *entry = entry_for(r->entries, NULL, id);
    const tiled_property *property = property_of(r->map, id);
    if (!pz_budget_spend(r->call->budget, 16 * r->entries.count + r->map->sets.size / 8)) {
        return false;
    }
    if (entry || property) {
        return entry ? learn_entry(entry, m) : learn_property(r, property->value, m);
    }
    const char *source = r->map->property_name ? source_of(r->map, id) : "";
    if (*source) {
        return refuse(r->call, INVALID_PUZZLE, "cost_property",
                      "The Tiled tile %u is in the tile set \"%.*s\", a file that is never opened. "
                      "Embed the tile set in the map, or name the tile in legend.",
                      id, MAX_QUOTED, source);
    }
    entry = entry_for(r->entries, NULL, -1);
    return entry ? learn_entry(entry, m)
                 : refuse(r->call, INVALID_PUZZLE, "legend",
                          "The cell [%zu, %zu] of the Tiled map has the tile id %u%s, and ids are "
                          "not costs. Give it a meaning: in legend, as in legend=%u:1 or "
                          "legend=%u:wall; by legend_default; or by a tile's cost_property.",
                          r->builder.row, r->builder.col, id, id ? "" : " (no tile)", id, id);
}

static bool add_tile(layer_reader *r, uint32_t id) {
    tile_meaning *m = &r->remembered[id % REMEMBERED];
    if ((m->source == UNKNOWN || m->id != id) && !learn_meaning(r, id, m)) {
        return false;
    }
    if (m->source == COST) {
        pz_grid_add(&r->builder, m->cost);
    } else if (m->source == BY_ID) {
        pz_grid_add_value(&r->builder, r->legend, id);
    } else {
        pz_grid_add_text(&r->builder, r->legend, pz_text_of(m->word));
    }
    return r->builder.col < (size_t)r->builder.cols || pz_grid_end_row(&r->builder);
}

static const pz_grid *read_layer(layer_reader *r, const tiled_layer *layer) {
    call *c = r->call;
    size_t rows = layer->height ? layer->height : r->map->height;
    size_t cols = layer->width ? layer->width : r->map->width;
    tile_ids ids;
    if (rows == 0 || cols == 0) {
        refuse(c, INVALID_PUZZLE, "grid", "The Tiled map lacks its width or its height.");
        return NULL;
    }
    if (!pz_grid_begin(&r->builder, c->budget, rows, cols, &c->problem.report) ||
        !open_tile_ids(c, layer, rows * cols, &ids)) {
        return NULL;
    }
    for (size_t left = rows * cols; left > 0;) {
        uint32_t run[RUN];
        size_t count = left < RUN ? left : RUN;
        bool is_read = take_tile_ids(&ids, run, count) && pz_budget_spend(c->budget, 2 * count);
        for (size_t i = 0; is_read && i < count; i++) {
            is_read = add_tile(r, run[i]);
        }
        if (!is_read) {
            return NULL;
        }
        left -= count;
    }
    return pz_grid_finish(&r->builder);
}

/* A misspelt property would give every tile the default. */
static bool sort_properties(call *c, const tiled_map *map) {
    size_t count = map->properties.size / sizeof(tiled_property);
    if (count > 0) {
        qsort(map->properties.bytes, count, sizeof(tiled_property), compare_ids);
    }
    return count > 0 || !map->property_name ||
           refuse(c, INVALID_PUZZLE, "cost_property",
                  "No tile that is embedded in the Tiled map has the property \"%.*s\". A tile set "
                  "in another file is never opened: embed it, or use legend.",
                  MAX_QUOTED, map->property_name);
}

/* An id that was copied from a layer with its flip bits would never match. */
static bool check_legend_ids(call *c, pz_legend legend) {
    for (size_t i = 0; i < legend.count; i++) {
        const char *symbol = legend.entries[i].symbol;
        double id = 0;
        if (symbol && is_number(symbol, &id) && id > TILE_ID_BITS && id <= UINT32_MAX) {
            return refuse(c, INVALID_PUZZLE, "legend",
                          "The legend names %.0f, which is the Tiled tile %u with flip bits. Those "
                          "are ignored: name the tile itself.",
                          id, (uint32_t)id & TILE_ID_BITS);
        }
    }
    return true;
}

static bool parse_map(call *c, const json_t *object, pz_text text, tiled_map *map) {
    pz_text property = {0};
    if (is_given(c, "cost_property") && !get_text(c, "cost_property", &property)) {
        return false;
    }
    buffer empty = {.budget = c->budget};
    *map = (tiled_map){
        .property_name = property.bytes, .layers = empty, .sets = empty, .properties = empty};
    bool is_parsed = object                ? take_tiled_json(c, object, map)
                     : is_tiled_json(text) ? parse_tiled_json(c, text, map)
                                           : parse_tmx(c, text, map);
    return is_parsed && !map->layers.failed && !map->sets.failed && !map->properties.failed;
}

pz_grid_file read_tiled(call *c, const json_t *object, pz_text text, pz_legend legend) {
    pz_grid_file file = {0};
    tiled_map map;
    if (!parse_map(c, object, text, &map) || !read_layout(c, &map, &file.hex) ||
        !check_legend_ids(c, legend)) {
        return file;
    }
    const tiled_layer *layer = pick_layer(c, &map);
    layer_reader *r = layer && sort_properties(c, &map) ? call_allocate(c, sizeof *r) : NULL;
    if (!r) {
        return file;
    }
    size_t known = c->problem.report.errors.count;
    r->call = c;
    r->map = &map;
    r->entries = legend;
    r->legend = pz_grid_legend_new(c->budget, legend, &c->problem.report);
    file.grid = r->legend ? read_layer(r, layer) : NULL;
    if (!has_problem(c)) {
        refuse_board_or_legend(c, "grid", known); /* the errors are the library's */
    }
    pz_grid_take_marks(r->legend, &file);
    pz_budget_release(c->budget, r);
    return file;
}
