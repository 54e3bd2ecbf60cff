/* Searches random grids from corner to corner with libpuzzled, libtcod and Boost.Graph in turn, and
 * prints the CPU milliseconds that each takes over a grid. The peers' graphs are built beforehand
 * and not timed. The grids are also written out, as JSON requests, one a line.
 *
 * usage: bench_grid_search SIDE GRIDS ROUNDS [REQUESTS_FILE] */
#include <algorithm>
#include <fstream>
#include <vector>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <libtcod/path.h>

#include "bench.h"
#include "core/random.h"

namespace {

struct Grid {
    int side;
    std::vector<uint8_t> costs;
};

double our_cost(const Grid &grid) {
    const pz_grid view = {grid.side, grid.side, nullptr, grid.costs.data()};
    return pz_a_star_cost(&view, {0, 0}, {grid.side - 1, grid.side - 1});
}

Grid solvable_grid(pz_random *random, int side) {
    Grid grid = {side, std::vector<uint8_t>(static_cast<size_t>(side) * static_cast<size_t>(side))};
    do {
        for (uint8_t &cost : grid.costs) {
            cost = static_cast<uint8_t>(
                random_chance(random, 20) != 0 ? 0 : random_between(random, 1, 9));
        }
    } while (our_cost(grid) < 0);
    return grid;
}

float cost_of_entering(int /*from_x*/, int /*from_y*/, int x, int y, void *context) {
    const auto *grid = static_cast<const Grid *>(context);
    const int cell = y * grid->side + x;
    return grid->costs[static_cast<size_t>(cell)];
}

double libtcod_cost(Grid &grid, TCOD_path_t path, pz_pos start, pz_pos goal) {
    TCOD_path_compute(path, start.col, start.row, goal.col, goal.row);
    double cost = 0;
    for (int x = 0, y = 0; TCOD_path_walk(path, &x, &y, false);) {
        cost += cost_of_entering(0, 0, x, y, &grid);
    }
    return cost;
}

struct Edge {
    int cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                 boost::no_property, uint32_t, uint32_t>;

Graph graph_of(const Grid &grid) {
    std::vector<std::pair<int, int>> ends;
    std::vector<Edge> edges;
    const int side = grid.side;
    const uint8_t *costs = grid.costs.data();
    for (int cell = 0; cell < side * side; cell++) {
        for (const int next : {cell % side > 0 ? cell - 1 : -1,
                               cell % side < side - 1 ? cell + 1 : -1, cell - side, cell + side}) {
            if (costs[cell] > 0 && next >= 0 && next < side * side && costs[next] > 0) {
                ends.emplace_back(cell, next);
                edges.push_back({costs[next]});
            }
        }
    }
    return {boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
            static_cast<uint32_t>(side * side)};
}

struct Arrived {};
struct StopAtGoal : boost::default_astar_visitor {
    static void examine_vertex(uint32_t vertex, const Graph &graph) {
        if (vertex + 1 == boost::num_vertices(graph)) {
            throw Arrived();
        }
    }
};

double boost_cost(const Graph &graph, uint32_t side) {
    std::vector<int> distance(boost::num_vertices(graph));
    std::vector<uint32_t> parent(distance.size());
    [[maybe_unused]] auto manhattan = [side](uint32_t cell) {
        return static_cast<int>(2 * (side - 1) - cell / side - cell % side);
    };
    try {
#ifndef __clang_analyzer__ /* it misreads the reference counts inside Boost */
        boost::astar_search(graph, 0U, manhattan,
                            boost::weight_map(boost::get(&Edge::cost, graph))
                                .distance_map(distance.data())
                                .predecessor_map(parent.data())
                                .visitor(StopAtGoal()));
#endif
    } catch (const Arrived &) {
        return distance.back();
    }
    return -1;
}

void write_request(std::ofstream &file, const Grid &grid) {
    const auto side = static_cast<size_t>(grid.side);
    file << "{\"grid\":[";
    for (size_t cell = 0; cell < grid.costs.size(); cell++) {
        file << (cell == 0 ? "[" : cell % side == 0 ? "],[" : ",") << int{grid.costs[cell]};
    }
    file << "]],\"start\":[0,0],\"goal\":[" << side - 1 << "," << side - 1
         << "],\"include_path\":true}\n";
}

/* Keeps the time of the quickest round. */
template <typename Search> double timed(double &best_ms, Search search) {
    const double started = cpu_seconds();
    const double cost = search();
    best_ms = std::min(best_ms, (cpu_seconds() - started) * 1e3);
    return cost;
}

struct Trial {
    Grid grid;
    Graph graph;
    double ours = 1e9, libtcod = 1e9, boost = 1e9;
};

void run_round(Trial &t) {
    const int side = t.grid.side;
    TCOD_path_t path = TCOD_path_new_using_function(side, side, cost_of_entering, &t.grid, 0);
    const double cost = timed(t.ours, [&] { return our_cost(t.grid); });
    if (timed(t.libtcod,
              [&] {
                  return libtcod_cost(t.grid, path, {0, 0}, {side - 1, side - 1});
              }) != cost ||
        timed(t.boost, [&] { return boost_cost(t.graph, static_cast<uint32_t>(side)); }) != cost) {
        give_up("a peer disagrees", "the cost");
    }
    TCOD_path_delete(path);
}

} // namespace

int main(int argc, char **argv) try {
    if (argc < 4) {
        give_up("usage", "bench_grid_search SIDE GRIDS ROUNDS [REQUESTS_FILE]");
    }
    pz_random random = {1};
    std::vector<Trial> trials;
    std::ofstream requests(argc > 4 ? argv[4] : "/dev/null");
    for (int i = 0; i < number_in(argv[2]); i++) {
        const Grid grid = solvable_grid(&random, number_in(argv[1]));
        write_request(requests, grid);
        trials.push_back({grid, graph_of(grid)});
    }
    for (int round = 0; round < number_in(argv[3]); round++) {
        std::for_each(trials.begin(), trials.end(), run_round);
    }
    double sums[3] = {};
    for (const Trial &t : trials) {
        sums[0] += t.ours;
        sums[1] += t.libtcod;
        sums[2] += t.boost;
    }
    const auto count = static_cast<double>(trials.size());
    printf("%.4f\t%.4f\t%.4f\n", sums[0] / count, sums[1] / count, sums[2] / count);
    return 0;
} catch (...) {
    return 1;
}
