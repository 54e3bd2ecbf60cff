/* Takes the scalars of the YAML's top mapping from libyaml's events, and then checks them. */
#include "puzzles/grid/files/ros_yaml.h"

#include <math.h>
#include <stdio.h>
#include <yaml.h>

#include "api/input/fields.h"
#include "text/lines.h"

/* libyaml's memory is not the budget's, and it can't be stopped, so its input is kept small. */
enum { MAX_YAML_SIZE = 64 << 10, MAX_DEPTH = 16, HEAD = 4096, MAX_VALUES = 3, VALUE_SIZE = 64 };

typedef enum { RESOLUTION, ORIGIN, OCCUPIED, FREE, NEGATE, MODE, KEY_COUNT } yaml_key;
static const char *const KEYS[] = {"resolution",  "origin", "occupied_thresh",
                                   "free_thresh", "negate", "mode"};

typedef struct {
    /* The scalars under each key. One that is too long, or is an alias, is kept as "?". */
    char values[KEY_COUNT + 1][MAX_VALUES][VALUE_SIZE];
    size_t counts[KEY_COUNT + 1];
    yaml_key key; /* KEY_COUNT under any other */
    int depth;
    bool expects_value;
} yaml_fields;

static bool has_key(pz_text text, const char *key) {
    const char *at = text.bytes;
    while ((at = memmem(at, (size_t)(text_end(text) - at), key, strlen(key)))) {
        const char *start = at;
        at += strlen(key);
        bool starts_line = start == text.bytes || is_one_of(start[-1], "\n\r\xBF");
        if (starts_line && at < text_end(text) && is_one_of(*at, ": ")) {
            return true;
        }
    }
    return false;
}

bool is_ros_yaml(pz_text text) {
    pz_text head = first_bytes(text, HEAD);
    return head.size > 0 && has_key(head, "resolution") && has_key(head, "image") &&
           !text_holds(head, '\0');
}

static void add_scalar(yaml_fields *f, const char *scalar) {
    if (f->depth == 1 && !f->expects_value) {
        for (f->key = 0; f->key < KEY_COUNT && strcmp(scalar, KEYS[f->key]) != 0;) {
            f->key++;
        }
    } else if (f->counts[f->key]++ < MAX_VALUES) {
        (void)snprintf(f->values[f->key][f->counts[f->key] - 1], VALUE_SIZE, "%s",
                       strlen(scalar) < VALUE_SIZE ? scalar : "?");
    }
}

static void add_event(yaml_fields *f, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        f->depth++;
        return;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        f->depth--;
        break;
    case YAML_SCALAR_EVENT:
        add_scalar(f, (const char *)event->data.scalar.value);
        break;
    case YAML_ALIAS_EVENT:
        add_scalar(f, "?");
        break;
    default:
        return;
    }
    f->expects_value ^= f->depth == 1;
}

static bool parse_yaml(call *c, pz_text text, yaml_fields *f) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return false;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.bytes, text.size);
    bool has_ended = false;
    yaml_event_t event;
    while (!has_ended && f->depth <= MAX_DEPTH && yaml_parser_parse(&parser, &event)) {
        add_event(f, &event);
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    if (!has_ended && parser.error != YAML_MEMORY_ERROR) {
        refuse(c, INVALID_PUZZLE, "yaml", "The YAML of the ROS map can't be read at line %zu: %s.",
               (parser.problem ? parser.problem_mark.line : parser.mark.line) + 1,
               parser.problem ? parser.problem : "it is nested too deep");
    }
    yaml_parser_delete(&parser);
    return has_ended && pz_budget_spend(c->budget, 16 * text.size);
}

static bool refuse_key(call *c, yaml_key key, const char *wanted) {
    return refuse(c, INVALID_PUZZLE, "yaml", "The YAML of the ROS map must give %s once, as %s.",
                  KEYS[key], wanted);
}

static bool take_numbers(const yaml_fields *f, yaml_key key, double *numbers, size_t count) {
    bool is_read = f->counts[key] == count;
    for (size_t i = 0; is_read && i < count; i++) {
        pz_text text = pz_text_of(f->values[key][i]);
        is_read = text.size > 0 && pz_text_number(text, '.', &numbers[i]) == text.size &&
                  fabs(numbers[i]) <= 1e9;
    }
    return is_read;
}

static bool take_threshold(call *c, const yaml_fields *f, yaml_key key, double *value) {
    return (take_numbers(f, key, value, 1) && *value >= 0 && *value <= 1) ||
           refuse_key(c, key, "a number from 0 to 1");
}

static bool take_mode(call *c, const yaml_fields *f, ros_map *map) {
    pz_text mode = pz_text_of(f->values[MODE][0]);
    map->mode = is_word(mode, "scale") ? ROS_SCALE : is_word(mode, "raw") ? ROS_RAW : ROS_TRINARY;
    bool is_known = map->mode != ROS_TRINARY || is_word(mode, "trinary");
    return f->counts[MODE] == 0 || (f->counts[MODE] == 1 && is_known) ||
           refuse_key(c, MODE, "trinary, scale or raw");
}

/* ROS's map_saver writes that yaw for a map whose orientation was never set. */
static void take_nan_as_no_turn(char *yaw) {
    if (strcmp(yaw + (*yaw == '-'), "nan") == 0) {
        memcpy(yaw, "0", sizeof "0");
    }
}

static bool take_fields(call *c, yaml_fields *f, ros_map *map) {
    take_nan_as_no_turn(f->values[ORIGIN][2]);
    double origin[3];
    double resolution = 0;
    if (!take_numbers(f, RESOLUTION, &resolution, 1) || resolution < 1e-9) {
        return refuse_key(c, RESOLUTION, "the metres of a pixel, such as 0.05");
    }
    if (!take_numbers(f, ORIGIN, origin, 3)) {
        return refuse_key(c, ORIGIN, "three numbers, [x, y, yaw]");
    }
    map->frame = (map_frame){resolution, origin[0], origin[1], origin[2]};
    const char *negate = f->values[NEGATE][0];
    if (f->counts[NEGATE] != 1 || !*negate || !read_truth(negate, &map->negate)) {
        return refuse_key(c, NEGATE, "0 or 1");
    }
    return take_mode(c, f, map) && take_threshold(c, f, OCCUPIED, &map->occupied_thresh) &&
           take_threshold(c, f, FREE, &map->free_thresh);
}

bool get_ros_map(call *c, ros_map *map) {
    pz_text text = {0};
    yaml_fields fields = {.key = KEY_COUNT};
    *map = (ros_map){0};
    if (!get_text(c, "yaml", &text)) {
        return false;
    }
    if (text.size > MAX_YAML_SIZE) {
        return refuse(c, LIMIT_EXCEEDED, "yaml", "The YAML has %zu bytes; the limit is %d.",
                      text.size, MAX_YAML_SIZE);
    }
    return parse_yaml(c, text, &fields) && take_fields(c, &fields, map);
}
