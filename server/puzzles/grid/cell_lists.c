/* One reader for each of the two forms of a list, and a description of each field. */
#include "puzzles/grid/cell_lists.h"

#include <math.h>

#include "api/input/fields.h"

const char *const HEADING_NAMES[] = {"left",     "up",         "right",     "down", "up_left",
                                     "up_right", "down_right", "down_left", NULL};

typedef struct {
    pz_pos cells[2];
    double cost;
    pz_heading heading;
} entry;

typedef struct {
    const char *name;
    const char *cell_keys[2];                       /* the second may be NULL */
    bool has_direction;                             /* in place of a cost */
    const char *members, *json_example, *text_form; /* for refusals */
    bool (*add)(call *c, buffer *list, const entry *e);
} list_field;

bool check_inside(call *c, const pz_grid *grid, const char *name, pz_pos cell) {
    if (!grid ||
        (cell.row >= 0 && cell.row < grid->rows && cell.col >= 0 && cell.col < grid->cols)) {
        return true;
    }
    return refuse(c, INVALID_PUZZLE, name,
                  "In %s, [%d, %d] is outside the grid. A position is [row, col], and the last "
                  "cell is [%d, %d].",
                  name, cell.row, cell.col, grid->rows - 1, grid->cols - 1);
}

bool get_cells(call *c, const char *name, const pz_grid *grid, pz_cells *cells) {
    bool read = get_positions(c, name, &cells->items, &cells->count);
    for (size_t i = 0; read && i < cells->count; i++) {
        read = pz_budget_spend(c->budget, 1) && check_inside(c, grid, name, cells->items[i]);
    }
    return read;
}

void get_blocked(call *c, const pz_grid *grid, pz_grid_query *query) {
    pz_cells blocked = {0};
    get_cells(c, "blocked", grid, &blocked);
    query->blocked = blocked.items;
    query->blocked_count = blocked.count;
}

void get_agent_size(call *c, pz_grid_query *query) {
    int64_t size = 1;
    get_int(c, "agent_size", 1, PZ_GRID_MAX_CELLS, &size);
    query->agent_size = (int)size;
}

static size_t cell_count(const list_field *field) {
    return field->cell_keys[1] ? 2 : 1;
}

static pz_heading heading_named(const char *word, size_t size) {
    for (int i = 0; HEADING_NAMES[i]; i++) {
        if (strlen(HEADING_NAMES[i]) == size && memcmp(HEADING_NAMES[i], word, size) == 0) {
            return (pz_heading)(PZ_HEADING_LEFT + i);
        }
    }
    return PZ_HEADING_NONE;
}

static bool add_entry(call *c, const pz_grid *grid, const list_field *field, buffer *list,
                      const entry *e) {
    return check_inside(c, grid, field->name, e->cells[0]) &&
           check_inside(c, grid, field->name, e->cells[1]) && field->add(c, list, e) &&
           !list->failed && pz_budget_spend(c->budget, 32);
}

/* An entry is read as if it were a batch item, so that its cells take every form of a position. */
static bool read_object(const call *c, const list_field *field, const json_t *object, entry *e) {
    call as_item = {
        .request = c->request, .puzzle = c->puzzle, .budget = c->budget, .item = object};
    bool is_read = json_object_size(object) == cell_count(field) + 1;
    for (size_t i = 0; is_read && i < cell_count(field); i++) {
        is_read = json_object_get(object, field->cell_keys[i]) &&
                  get_position(&as_item, field->cell_keys[i], &e->cells[i]);
    }
    const json_t *value = json_object_get(object, field->has_direction ? "direction" : "cost");
    e->cost = json_number_value(value);
    e->heading = heading_named(json_string_value(value), json_string_length(value));
    return is_read && (field->has_direction ? e->heading : json_is_number(value));
}

static bool read_json(call *c, const pz_grid *grid, const list_field *field, buffer *list) {
    const json_t *entries = field_in_json(c, field->name);
    if (!json_is_array(entries)) {
        return refuse(c, INVALID_REQUEST, field->name, "The field %s must be a list, such as [%s].",
                      field->name, field->json_example);
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        entry e = {0};
        if (!read_object(c, field, json_array_get(entries, i), &e)) {
            return refuse(c, INVALID_REQUEST, field->name,
                          "Entry %zu of %s must have %s, and nothing else, such as %s.", i,
                          field->name, field->members, field->json_example);
        }
        if (!add_entry(c, grid, field, list, &e)) {
            return false;
        }
    }
    return true;
}

static void skip(pz_text *text, size_t size) {
    size += strspn(text->bytes + size, " ,;[]()\r\n");
    *text = (pz_text){text->bytes + size, text->size - size};
}

static bool take_number(pz_text *text, double *number) {
    size_t size = pz_text_number(*text, '.', number);
    skip(text, size);
    return size > 0;
}

static bool take_coordinate(pz_text *text, int *coordinate) {
    double number = 0;
    bool is_taken =
        take_number(text, &number) && number == floor(number) && fabs(number) <= INT32_MAX;
    *coordinate = is_taken ? (int)number : 0;
    return is_taken;
}

static bool take_entry(pz_text *text, const list_field *field, entry *e) {
    for (size_t i = 0; i < cell_count(field); i++) {
        if (!take_coordinate(text, &e->cells[i].row) || !take_coordinate(text, &e->cells[i].col)) {
            return false;
        }
    }
    if (!field->has_direction) {
        return take_number(text, &e->cost);
    }
    size_t size = strspn(text->bytes, "abcdefghijklmnopqrstuvwxyz_");
    e->heading = heading_named(text->bytes, size);
    skip(text, size);
    return e->heading != PZ_HEADING_NONE;
}

static bool read_text(call *c, const pz_grid *grid, const list_field *field, buffer *list) {
    pz_text text = pz_text_of(field_in_query(c, field->name));
    for (skip(&text, 0); text.size > 0;) {
        entry e = {0};
        if (!take_entry(&text, field, &e)) {
            return refuse(c, INVALID_REQUEST, field->name, "In a query string, %s is %s.",
                          field->name, field->text_form);
        }
        if (!add_entry(c, grid, field, list, &e)) {
            return false;
        }
    }
    return true;
}

static bool read_list(call *c, const pz_grid *grid, const list_field *field, buffer *list) {
    return field_in_json(c, field->name) ? read_json(c, grid, field, list)
                                         : read_text(c, grid, field, list);
}

static bool add_change(call *c, buffer *list, const entry *e) {
    if (e->cost != 0 && !(e->cost >= PZ_GRID_MIN_COST && e->cost <= PZ_GRID_MAX_COST)) {
        const char *fault = e->cost < 1 ? "above 0 but below 1e-300" : "too large";
        return refuse(c, INVALID_PUZZLE, "changes",
                      "In changes, the cost of [%d, %d] is %s. A cost is a number from 0 to 1e9, "
                      "and 0 is a wall.",
                      e->cells[0].row, e->cells[0].col, e->cost < 0 ? "negative" : fault);
    }
    put_bytes(list, (const char *)&(pz_grid_change){e->cells[0], e->cost}, sizeof(pz_grid_change));
    return true;
}

bool get_changes(call *c, const pz_grid *grid, const pz_grid_change **changes, size_t *count) {
    static const list_field FIELD = {.name = "changes",
                                     .cell_keys = {"at"},
                                     .members = "a position `at` and a number `cost`",
                                     .json_example = "{\"at\": [0, 1], \"cost\": 5}",
                                     .text_form = "row,col,cost for each cell, such as 0,1,5;2,2,0",
                                     .add = add_change};
    buffer list = {.budget = c->budget};
    if (!is_given(c, FIELD.name) || !read_list(c, grid, &FIELD, &list)) {
        return false;
    }
    *changes = (const pz_grid_change *)(void *)list.bytes;
    *count = list.size / sizeof **changes;
    return true;
}

static bool add_link(call *c, buffer *list, const entry *e) {
    if (!(e->cost >= 0 && e->cost <= PZ_GRID_MAX_COST)) {
        return refuse(c, INVALID_PUZZLE, "links",
                      "In links, the cost from [%d, %d] is not a number from 0 to 1e9.",
                      e->cells[0].row, e->cells[0].col);
    }
    put_bytes(list, (const char *)&(pz_grid_link){e->cells[0], e->cells[1], e->cost},
              sizeof(pz_grid_link));
    return true;
}

bool get_links(call *c, const pz_grid *grid, const pz_grid_link **links, size_t *count) {
    static const list_field FIELD = {
        .name = "links",
        .cell_keys = {"from", "to"},
        .members = "the positions `from` and `to` and a number `cost`",
        .json_example = "{\"from\": [0, 1], \"to\": [4, 4], \"cost\": 2}",
        .text_form = "row,col,row,col,cost for each link, such as 0,1,4,4,2;4,4,0,1,2",
        .add = add_link};
    buffer list = {.budget = c->budget};
    if (!is_given(c, FIELD.name) || !read_list(c, grid, &FIELD, &list)) {
        return false;
    }
    *links = (const pz_grid_link *)(void *)list.bytes;
    *count = list.size / sizeof **links;
    return true;
}

static bool add_one_way(call *c, buffer *list, const entry *e) {
    (void)c;
    put_bytes(list, (const char *)&(pz_grid_one_way){e->cells[0], e->heading},
              sizeof(pz_grid_one_way));
    return true;
}

bool get_one_way(call *c, const pz_grid *grid, const pz_grid_one_way **cells, size_t *count) {
    static const list_field FIELD = {
        .name = "one_way",
        .cell_keys = {"at"},
        .has_direction = true,
        .members = "a position `at` and a `direction`: up, down, left, right, or one like up_left",
        .json_example = "{\"at\": [0, 1], \"direction\": \"right\"}",
        .text_form = "row,col,direction for each cell, such as 0,1,right;2,2,up",
        .add = add_one_way};
    if (!is_given(c, FIELD.name)) {
        return false;
    }
    buffer list = {.budget = c->budget};
    if (*count > 0) {
        put_bytes(&list, (const char *)*cells, *count * sizeof **cells);
    }
    if (!read_list(c, grid, &FIELD, &list) || list.failed) {
        return false;
    }
    *cells = (const pz_grid_one_way *)(void *)list.bytes;
    *count = list.size / sizeof **cells;
    return true;
}
