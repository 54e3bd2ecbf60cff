/* Collects the layers, tile sets and properties of a TMX file from expat's callbacks. */
#include "api/input/xml.h"
#include "puzzles/grid/files/tiled_map.h"
#include "text/lines.h"

/* Of the groups round a layer, only so many bytes are kept. */
enum { MAX_GROUPS_SIZE = 400, MAX_GROUP_DEPTH = 40 };

typedef struct {
    xml_reader xml;
    tiled_map *map;
    bool has_failed; /* for lack of memory */
    buffer groups;
    size_t size_outside[MAX_GROUP_DEPTH]; /* of `groups`, by the depth of a <group> */
    tiled_layer layer;
    buffer data;
    bool in_layer, in_data, in_set, in_tile;
    uint32_t first_id, tile_id;
} tmx_reader;

static const char *attribute(const char **attributes, const char *name) {
    while (*attributes && strcmp(attributes[0], name) != 0) {
        attributes += 2;
    }
    return *attributes ? attributes[1] : "";
}

static const char *keep(tmx_reader *r, const char *string) {
    const char *copy = string && *string ? call_keep(r->xml.call, string, strlen(string) + 1) : "";
    r->has_failed |= !copy || !string;
    return copy ? copy : "";
}

static uint32_t number_in(const char **attributes, const char *name) {
    pz_text text = pz_text_of(attribute(attributes, name));
    size_t number = pz_take_digits(&text, UINT32_MAX);
    return text.size == 0 && number < UINT32_MAX ? (uint32_t)number : 0;
}

static void begin_map(tmx_reader *r, const char **attributes) {
    tiled_map *map = r->map;
    map->orientation = keep(r, attribute(attributes, "orientation"));
    map->stagger_axis = keep(r, attribute(attributes, "staggeraxis"));
    map->stagger_index = keep(r, attribute(attributes, "staggerindex"));
    map->width = number_in(attributes, "width");
    map->height = number_in(attributes, "height");
    map->is_infinite = number_in(attributes, "infinite") != 0;
}

/* A tile's own property is in <map><tileset><tile><properties>. Deeper ones are of its shapes. */
static void begin_in_set(tmx_reader *r, const char *name, const char **attributes) {
    const char *wanted = r->map->property_name;
    if (r->xml.depth == 3) {
        r->in_tile = strcmp(name, "tile") == 0;
        r->tile_id = r->first_id + number_in(attributes, "id");
    } else if (r->in_tile && r->xml.depth == 5 && wanted && strcmp(name, "property") == 0 &&
               strcmp(attribute(attributes, "name"), wanted) == 0) {
        tiled_property property = {r->tile_id, keep(r, attribute(attributes, "value"))};
        put_bytes(&r->map->properties, (const char *)&property, sizeof property);
    }
}

/* Data with no encoding has a <tile> for each cell. */
static void begin_in_layer(tmx_reader *r, const char *name, const char **attributes) {
    if (strcmp(name, "data") == 0) {
        r->in_data = true;
        r->layer.encoding = keep(r, attribute(attributes, "encoding"));
        r->layer.compression = keep(r, attribute(attributes, "compression"));
    } else if (r->in_data && strcmp(name, "tile") == 0) {
        const char *id = attribute(attributes, "gid");
        put(&r->data, r->data.size > 0 ? "," : "");
        put(&r->data, *id ? id : "0");
    } else if (strcmp(name, "chunk") == 0) {
        r->map->is_infinite = true;
    }
}

static void on_start(void *self, const char *name, const char **attributes) {
    tmx_reader *r = self;
    if (r->xml.depth == 1 && strcmp(name, "map") != 0) {
        refuse_xml(&r->xml, "a Tiled map starts with <map>");
    } else if (r->xml.depth == 1) {
        begin_map(r, attributes);
    } else if (r->in_set) {
        begin_in_set(r, name, attributes);
    } else if (r->in_layer) {
        begin_in_layer(r, name, attributes);
    } else if (r->xml.depth == 2 && strcmp(name, "tileset") == 0) {
        tiled_set set = {number_in(attributes, "firstgid"),
                         keep(r, attribute(attributes, "source"))};
        put_bytes(&r->map->sets, (const char *)&set, sizeof set);
        r->first_id = set.first_id;
        r->in_set = true;
    } else if (strcmp(name, "group") == 0) {
        r->size_outside[r->xml.depth] = r->groups.size;
        if (r->groups.size < MAX_GROUPS_SIZE) {
            put_format(&r->groups, "%.*s/", MAX_GROUPS_SIZE, attribute(attributes, "name"));
        }
    } else if (strcmp(name, "layer") == 0) {
        r->layer = (tiled_layer){.name = keep(r, attribute(attributes, "name")),
                                 .groups = keep(r, buffer_string(&r->groups)),
                                 .width = number_in(attributes, "width"),
                                 .height = number_in(attributes, "height"),
                                 .encoding = "",
                                 .compression = ""};
        r->in_layer = true;
    }
}

static void on_end(void *self, const char *name) {
    tmx_reader *r = self;
    if (r->in_set) {
        r->in_set = r->xml.depth > 2;
    } else if (r->in_layer && strcmp(name, "layer") == 0) {
        r->layer.data = buffer_text(&r->data);
        put_bytes(&r->map->layers, (const char *)&r->layer, sizeof r->layer);
        r->has_failed |= r->data.failed;
        r->data = (buffer){.budget = r->data.budget};
        r->in_layer = r->in_data = false;
    } else if (r->in_layer) {
        r->in_data = r->in_data && strcmp(name, "data") != 0;
    } else if (strcmp(name, "group") == 0 && r->size_outside[r->xml.depth] < r->groups.size) {
        r->groups.size = r->size_outside[r->xml.depth];
    }
}

static void on_text(void *self, pz_text text) {
    tmx_reader *r = self;
    if (r->in_data && *r->layer.encoding) {
        put_bytes(&r->data, text.bytes, text.size);
    }
}

bool parse_tmx(call *c, pz_text text, tiled_map *map) {
    tmx_reader r = {.xml = {.call = c,
                            .context = &r,
                            .on_start = on_start,
                            .on_end = on_end,
                            .on_text = on_text},
                    .map = map,
                    .groups = {.budget = c->budget},
                    .data = {.budget = c->budget}};
    return parse_xml(&r.xml, text) && !r.has_failed;
}
