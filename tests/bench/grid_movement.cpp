/* Times hexagons, turns, links and the best order on a random 1000x1000 grid, beside Boost.Graph's
 * A* on the same graph, which is built beforehand and not timed. It prints two CPU times in
 * milliseconds: ours, and that of the search that it is compared with.
 *
 * usage: bench_grid_movement hex|turns|passages|prepared-hex|order|fractions|diagonals */
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "bench.h"
#include "core/random.h"

namespace {

constexpr int SIDE = 1000;
constexpr int TURN_COST = 3;
constexpr pz_pos CORNER = {SIDE - 1, SIDE - 1};

struct Edge {
    int cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                 boost::no_property, uint32_t, uint32_t>;

struct Times {
    double ours = 1e9, other = 1e9;
};

/* Keeps the time of the quickest round. */
template <typename Search> double timed(double &best_ms, Search search) {
    const double started = cpu_seconds();
    const double cost = search();
    best_ms = std::min(best_ms, (cpu_seconds() - started) * 1e3);
    return cost;
}

double our_cost(const pz_grid &grid, const pz_grid_query &query) {
    pz_budget *budget = pz_budget_new();
    const double cost = pz_grid_solve(budget, &grid, &query).cost;
    pz_budget_free(budget);
    return cost;
}

pz_grid_query across() {
    pz_grid_query query = {};
    query.goal = CORNER;
    return query;
}

int cost_at(const pz_grid &grid, pz_pos cell) {
    const bool is_inside = cell.row >= 0 && cell.col >= 0 && cell.row < SIDE && cell.col < SIDE;
    return is_inside ? grid.byte_costs[cell.row * SIDE + cell.col] : 0;
}

/* A cell that can be reached from the corner, as nearly all open ones can. */
pz_pos open_cell(pz_random *random, const pz_grid &grid) {
    for (;;) {
        const pz_pos at = {random_between(random, 0, SIDE - 1),
                           random_between(random, 0, SIDE - 1)};
        if (pz_a_star_cost(&grid, at, CORNER) > 0) {
            return at;
        }
    }
}

/* With `odd_r` hexagons a vertex is a cell. With turns it is a cell and one of four headings: the
 * mover steps ahead, or turns where it stands. */
Graph graph_of(const pz_grid &grid, int sides) {
    static const pz_pos AHEAD[] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    std::vector<std::pair<int, int>> ends;
    std::vector<Edge> edges;
    for (int vertex = 0; vertex < SIDE * SIDE * sides; vertex++) {
        const pz_pos at = {vertex / sides / SIDE, vertex / sides % SIDE};
        const int side = vertex % sides;
        auto add = [&](pz_pos to, int to_side, int cost) {
            if (cost_at(grid, at) > 0 && cost_at(grid, to) > 0) {
                ends.emplace_back(vertex, (to.row * SIDE + to.col) * sides + to_side);
                edges.push_back({cost > 0 ? cost : cost_at(grid, to)});
            }
        };
        if (sides > 1) {
            add({at.row + AHEAD[side].row, at.col + AHEAD[side].col}, side, 0);
            add(at, (side + 1) % 4, TURN_COST);
            add(at, (side + 3) % 4, TURN_COST);
            continue;
        }
        for (const pz_pos step : AHEAD) {
            add({at.row + step.row, at.col + step.col}, 0, 0);
        }
        add({at.row - 1, at.col + 2 * (at.row % 2) - 1}, 0, 0);
        add({at.row + 1, at.col + 2 * (at.row % 2) - 1}, 0, 0);
    }
    return {boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
            static_cast<uint32_t>(SIDE * SIDE * sides)};
}

struct Arrived {
    uint32_t vertex;
};
struct StopAtGoal : boost::default_astar_visitor {
    int goal, sides;
    void examine_vertex(uint32_t vertex, const Graph & /*graph*/) const {
        if (static_cast<int>(vertex) / sides == goal) {
            throw Arrived{vertex};
        }
    }
};

/* With turns, the mover starts facing right. */
template <int SIDES>
double boost_cost([[maybe_unused]] const Graph &graph, [[maybe_unused]] pz_pos start, pz_pos goal) {
    std::vector<int> distance(static_cast<size_t>(SIDE) * SIDE * SIDES);
    std::vector<uint32_t> parent(distance.size());
    [[maybe_unused]] auto steps_left = [goal](uint32_t vertex) {
        const int cell = static_cast<int>(vertex) / SIDES;
        const int rows = std::abs(cell / SIDE - goal.row);
        const int halves = std::abs(2 * (cell % SIDE - goal.col) + cell / SIDE % 2 - goal.row % 2);
        return rows +
               (SIDES > 1 ? std::abs(cell % SIDE - goal.col) : std::max(halves - rows, 0) / 2);
    };
    try {
#ifndef __clang_analyzer__ /* it misreads the reference counts inside Boost */
        boost::astar_search(
            graph, static_cast<uint32_t>((start.row * SIDE + start.col) * SIDES + SIDES / 2),
            steps_left,
            boost::weight_map(boost::get(&Edge::cost, graph))
                .distance_map(distance.data())
                .predecessor_map(parent.data())
                .visitor(StopAtGoal{{}, goal.row * SIDE + goal.col, SIDES}));
#endif
    } catch (const Arrived &arrived) {
        return distance[arrived.vertex];
    }
    return -1;
}

template <int SIDES>
Times beside_boost(const pz_grid &grid, const Graph &graph, const pz_grid_query &query,
                   int rounds) {
    Times times;
    for (int round = 0; round < rounds; round++) {
        if (timed(times.ours, [&] { return our_cost(grid, query); }) !=
            timed(times.other, [&] { return boost_cost<SIDES>(graph, query.start, query.goal); })) {
            give_up("the peer disagrees", "the cost");
        }
    }
    return times;
}

Times beside_query(const pz_grid &grid, const pz_grid_query &query, const pz_grid_query &other,
                   int rounds) {
    Times times;
    for (int round = 0; round < rounds; round++) {
        if (timed(times.ours, [&] { return our_cost(grid, query); }) < 0 ||
            timed(times.other, [&] { return our_cost(grid, other); }) < 0) {
            give_up("there is no path", "the query");
        }
    }
    return times;
}

/* A link costs 3 for each row and column that it spans, about as much as walking. So both searches
 * still cover the grid, and neither wins by a short cut. */
Times passages(pz_random *random, const pz_grid &grid) {
    std::vector<pz_grid_link> links(100);
    std::vector<pz_grid_one_way> one_way(10000);
    for (pz_grid_link &link : links) {
        link = {open_cell(random, grid), open_cell(random, grid), 0};
        link.cost =
            3 * (std::abs(link.from.row - link.to.row) + std::abs(link.from.col - link.to.col));
    }
    for (pz_grid_one_way &cell : one_way) {
        cell = {{random_between(random, 0, SIDE - 1), random_between(random, 0, SIDE - 1)},
                static_cast<pz_heading>(random_between(random, PZ_HEADING_LEFT, PZ_HEADING_DOWN))};
    }
    pz_grid_query query = across();
    query.links = links.data();
    query.link_count = links.size();
    query.one_way = one_way.data();
    query.one_way_count = one_way.size();
    return beside_query(grid, query, across(), 20);
}

/* Each side answers all the pairs in a row, and each pair once. */
Times prepared_hex(pz_random *random, const pz_grid &grid, pz_budget *budget) {
    constexpr int PAIRS = 100;
    const Graph graph = graph_of(grid, 1);
    std::vector<pz_grid_query> queries(PAIRS);
    const pz_grid_map *map = pz_grid_prepare_hex(budget, &grid, PZ_HEX_ODD_R, SIZE_MAX);
    for (pz_grid_query &query : queries) {
        query.hex = PZ_HEX_ODD_R;
        query.map = map;
        query.start = open_cell(random, grid);
        query.goal = open_cell(random, grid);
    }
    auto sum_of = [&](auto cost) {
        double sum = 0;
        for (const pz_grid_query &query : queries) {
            sum += cost(query);
        }
        return sum;
    };
    auto ours = [&](const pz_grid_query &query) { return our_cost(grid, query); };
    auto theirs = [&](const pz_grid_query &query) {
        return boost_cost<1>(graph, query.start, query.goal);
    };
    Times times;
    if (timed(times.ours, [&] { return sum_of(ours); }) !=
        timed(times.other, [&] { return sum_of(theirs); })) {
        give_up("the peer disagrees", "the cost");
    }
    return {times.ours / PAIRS, times.other / PAIRS};
}

Times best_order(pz_random *random, const pz_grid &grid, pz_budget *budget) {
    std::vector<pz_pos> stops(12);
    std::generate(stops.begin(), stops.end(), [&] { return open_cell(random, grid); });
    pz_grid_query given = across();
    given.map = pz_grid_prepare(budget, &grid, PZ_DIAGONAL_NEVER, SIZE_MAX);
    given.via = stops.data();
    given.via_count = stops.size();
    pz_grid_query best = given;
    best.via_order = PZ_VIA_BEST;
    return beside_query(grid, best, given, 1);
}

Times beside_astar(const pz_grid &grid, pz_diagonal diagonal) {
    pz_grid_query query = across();
    query.diagonal = diagonal;
    pz_grid_query textbook = query;
    textbook.algorithm = PZ_GRID_ASTAR;
    return beside_query(grid, query, textbook, 3);
}

Times measure(const std::string &work, pz_random *random, const pz_grid &grid, pz_budget *budget) {
    pz_grid_query query = across();
    if (work == "hex") {
        query.hex = PZ_HEX_ODD_R;
        return beside_boost<1>(grid, graph_of(grid, 1), query, 5);
    }
    if (work == "turns") {
        query.turn_cost = TURN_COST;
        query.heading = PZ_HEADING_RIGHT;
        return beside_boost<4>(grid, graph_of(grid, 4), query, 3);
    }
    if (work == "fractions") {
        std::vector<double> costs(grid.byte_costs,
                                  grid.byte_costs + static_cast<size_t>(SIDE) * SIDE);
        for (double &cost : costs) {
            cost += cost > 0 ? random_between(random, 0, 99) / 100.0 : 0;
        }
        return beside_astar({SIDE, SIDE, costs.data(), nullptr}, PZ_DIAGONAL_NEVER);
    }
    if (work == "diagonals") {
        return beside_astar(grid, PZ_DIAGONAL_BOTH_SIDES_OPEN);
    }
    if (work == "passages") {
        return passages(random, grid);
    }
    return work == "order" ? best_order(random, grid, budget) : prepared_hex(random, grid, budget);
}

} // namespace

int main(int argc, char **argv) try {
    if (argc != 2) {
        give_up("usage", "bench_grid_movement WORK");
    }
    pz_random random = {1};
    std::vector<uint8_t> costs(static_cast<size_t>(SIDE) * SIDE);
    const pz_grid grid = {SIDE, SIDE, nullptr, costs.data()};
    while (our_cost(grid, across()) < 0) {
        for (uint8_t &cost : costs) {
            cost = static_cast<uint8_t>(
                random_chance(&random, 20) != 0 ? 0 : random_between(&random, 1, 9));
        }
    }
    pz_budget *budget = pz_budget_new();
    const Times times = measure(argv[1], &random, grid, budget);
    pz_budget_free(budget);
    printf("%.4f\t%.4f\n", times.ours, times.other);
    return 0;
} catch (...) {
    return 1;
}
