/* Reads the fields of movement, and refuses by name what the library would call invalid. */
#include "puzzles/grid/movement_fields.h"

#include "api/input/fields.h"
#include "puzzles/grid/cell_lists.h"
#include "json/writer.h"

const char *const DIAGONALS[] = {"never", "both_sides_open", "one_side_open", "always", NULL};
const char *const HEX_LAYOUTS[] = {"none", "odd_r", "even_r", "odd_q", "even_q", NULL};

/* In the order of pz_via_order. */
static const char *const VIA_ORDERS[] = {"given", "best", NULL};

static const char *name_of(pz_heading heading) {
    return HEADING_NAMES[heading - PZ_HEADING_LEFT];
}

void read_layout(call *c, pz_grid_query *query) {
    int diagonal = (int)query->diagonal;
    int hex = (int)query->hex;
    get_choice(c, "diagonal", DIAGONALS, &diagonal);
    get_choice(c, "hex", HEX_LAYOUTS, &hex);
    query->diagonal = (pz_diagonal)diagonal;
    query->hex = (pz_hex)hex;
}

static void check_hex(call *c, const pz_grid_query *query) {
    if (query->diagonal != PZ_DIAGONAL_NEVER) {
        refuse(c, INVALID_REQUEST, "hex",
               "The grid has hex %s and diagonal %s, but hexagons have no diagonal steps. Give "
               "diagonal=never, or hex=none.",
               HEX_LAYOUTS[query->hex], DIAGONALS[query->diagonal]);
    }
    if (query->agent_size > 1) {
        refuse(c, INVALID_REQUEST, "agent_size",
               "The field agent_size makes the agent a square, which has no meaning with hex.");
    }
    if (query->smooth) {
        refuse(c, INVALID_REQUEST, "smooth",
               "The field smooth draws lines across squares, and can't be combined with hex.");
    }
}

static bool check_direction(call *c, const pz_grid_query *query, const char *field,
                            pz_heading heading) {
    if (pz_grid_has_step(query, heading)) {
        return true;
    }
    return refuse(
        c, INVALID_REQUEST, field,
        "In %s, the direction is \"%s\", but with %s %s no step goes that way.%s", field,
        name_of(heading), query->hex ? "hex" : "diagonal",
        query->hex ? HEX_LAYOUTS[query->hex] : DIAGONALS[query->diagonal],
        query->hex ? " The slanting steps are up_left, up_right, down_left and down_right." : "");
}

static void read_turning(call *c, pz_grid_query *query) {
    int heading = 0;
    if (get_amount(c, "turn_cost", &query->turn_cost) && query->turn_cost > PZ_GRID_MAX_COST) {
        refuse(c, INVALID_REQUEST, "turn_cost", "The field turn_cost is a number from 0 to 1e9.");
    }
    if (!get_choice(c, "heading", HEADING_NAMES, &heading)) {
        return;
    }
    query->heading = (pz_heading)(PZ_HEADING_LEFT + heading);
    if (check_direction(c, query, "heading", query->heading) && !is_given(c, "turn_cost")) {
        refuse(c, INVALID_REQUEST, "heading",
               "The field heading only decides the cost of the first turn: give turn_cost too.");
    }
}

static void read_via_order(call *c, pz_grid_query *query) {
    int order = PZ_VIA_GIVEN;
    get_choice(c, "via_order", VIA_ORDERS, &order);
    query->via_order = (pz_via_order)order;
    if (order == PZ_VIA_BEST && !is_given(c, "via")) {
        refuse(c, INVALID_REQUEST, "via_order",
               "The field via_order puts the cells of via in order: give via too.");
    } else if (order == PZ_VIA_BEST && query->via_count > PZ_GRID_MAX_STOPS) {
        refuse(c, LIMIT_EXCEEDED, "via",
               "There are %zu via cells; with via_order best the limit is %d.", query->via_count,
               PZ_GRID_MAX_STOPS);
    }
}

void read_movement(call *c, const pz_grid *grid, pz_grid_query *query) {
    if (query->hex) {
        check_hex(c, query);
    }
    get_links(c, grid, &query->links, &query->link_count);
    get_one_way(c, grid, &query->one_way, &query->one_way_count);
    bool going = grid != NULL;
    for (size_t i = 0; going && i < query->one_way_count; i++) {
        going = pz_budget_spend(c->budget, 2) &&
                check_direction(c, query, "one_way", query->one_way[i].direction);
    }
    read_turning(c, query);
    read_via_order(c, query);
}

void write_movement(buffer *out, const pz_grid_query *query) {
    if (query->diagonal != PZ_DIAGONAL_NEVER) {
        json_add_string(out, "diagonal", DIAGONALS[query->diagonal]);
    }
    if (query->hex) {
        json_add_string(out, "hex", HEX_LAYOUTS[query->hex]);
    }
    if (query->one_way_count == 0) {
        return;
    }
    json_add_raw(out, "one_way", "[");
    for (size_t i = 0; i < query->one_way_count && !out->failed; i++) {
        pz_grid_one_way cell = query->one_way[i];
        json_add_key(out, NULL);
        put_format(out, "{\"at\":[%d,%d],\"direction\":\"%s\"}", cell.at.row, cell.at.col,
                   name_of(cell.direction));
        out->failed |= out->budget && !pz_budget_spend(out->budget, 96);
    }
    put_char(out, ']');
}
