/* Grids as text: digits, separated numbers, and Moving AI maps. */
#include "fuzz/fuzz.h"

static const pz_grid *read_with(pz_budget *budget, pz_text text, pz_read_options options) {
    pz_report report = {0};
    const pz_grid *grid = pz_grid_read(budget, text, &options, &report);
    expect_fair_report(grid != NULL, &report);
    return grid;
}

/* A map's id is a hash of its costs, so equal grids must have equal bytes. */
static void check_form(pz_budget *budget, const pz_grid *grid) {
    buffer text = {.budget = budget};
    for (int cell = 0; cell < grid->rows * grid->cols; cell++) {
        double cost = pz_grid_cost(grid, (size_t)cell);
        EXPECT(cost >= 0 && cost <= PZ_GRID_MAX_COST);
        put_format(&text, "%.17g,%s", cost == 0 ? 0 : cost, (cell + 1) % grid->cols ? "" : "\n");
    }
    EXPECT(same_grid(grid, read_with(budget, buffer_text(&text), (pz_read_options){0})));
}

static void expect_same_outcome(const pz_result *a, const pz_result *b) {
    expect_sound(b);
    EXPECT(a->status == b->status);
    EXPECT(a->cost - b->cost <= 1e-9 * a->cost + 1e-300 || a->status != PZ_SOLVED);
    EXPECT(b->cost - a->cost <= 1e-9 * a->cost + 1e-300 || a->status != PZ_SOLVED);
}

/* Odd costs are what the fuzzer can give that the property tests do not. */
static void check_solving(pz_budget *budget, const pz_grid *grid, pz_diagonal diagonal) {
    pz_grid_query query = {.goal = {grid->rows - 1, grid->cols - 1}, .diagonal = diagonal};
    pz_result quick = pz_grid_solve(budget, grid, &query);
    pz_result prepared =
        pz_grid_map_solve(budget, pz_grid_prepare(budget, grid, diagonal, SIZE_MAX), &query);
    query.algorithm = PZ_GRID_ASTAR;
    pz_result plain = pz_grid_solve(budget, grid, &query);
    expect_sound(&plain);
    expect_same_outcome(&plain, &quick);
    expect_same_outcome(&plain, &prepared);
}

/* A turn that costs next to nothing changes the engine, but not the answer. */
static void check_hexagons(pz_budget *budget, const pz_grid *grid, pz_hex hex) {
    pz_grid_query query = {.goal = {grid->rows - 1, grid->cols - 1}, .hex = hex};
    pz_result quick = pz_grid_solve(budget, grid, &query);
    pz_result prepared =
        pz_grid_map_solve(budget, pz_grid_prepare_hex(budget, grid, hex, SIZE_MAX), &query);
    query.turn_cost = 1e-320;
    pz_result general = pz_grid_solve(budget, grid, &query);
    expect_sound(&general);
    expect_same_outcome(&general, &quick);
    expect_same_outcome(&general, &prepared);
}

void check_grid(pz_budget *budget, pz_text input) {
    const pz_grid *grid = read_with(budget, input, (pz_read_options){0});
    const pz_grid *strict = read_with(budget, input, (pz_read_options){.strict = true});
    EXPECT(!strict || same_grid(strict, grid));
    read_with(budget, input, (pz_read_options){.rows_only = true});
    if (grid) {
        check_form(budget, grid);
        check_solving(budget, grid, (pz_diagonal)(input.size % (PZ_DIAGONAL_ALWAYS + 1)));
        check_hexagons(budget, grid, (pz_hex)(PZ_HEX_ODD_R + input.size % 4));
    }
}
