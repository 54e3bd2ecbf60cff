"""The sources keep the layout that docs/architecture.md draws."""
import collections
import graphlib
import re

import pytest

from spec import ROOT

# What each folder of the server may include, beside itself and the public headers.
SERVER_LAYERS = {
    "base": [],
    "json": ["base"],
    "drawing": ["base"],
    "api": ["drawing", "json", "base"],
    "puzzles": ["api", "drawing", "json", "base"],
    "scheduler": ["api", "json", "base"],
    "store": ["base"],
    "jobs": ["scheduler", "store", "api", "json", "base"],
    "app": ["base"],
    "web": ["base"],
    "http": ["jobs", "scheduler", "store", "api", "json", "base", "app", "web"],
}
SHARED_SOLVER_FOLDERS = {"core": [], "text": ["core"], "search": ["core"], "play": ["core"]}
# The parts of the larger folders, lowest first. A part is a subfolder or a module, and may include only those before
# it. "." stands for the modules at the folder's top that are not named.
ORDERS = {
    "solvers/sokoban": ["level", "board", "deadlocks", "bounds", "engines", "engines/two_sided", "engines/moves",
                        "engines/optimiser", "engines/pushes", "engines/best_first", "engines/fess", "engines/divide",
                        ".", "analysis", "generator"],
    "solvers/grid": ["terrain", "formats", "path_search", "dijkstra", "tours", "prepared/hierarchy", "prepared", ".",
                     "engines", "queries"],
    "server/api": [".", "input", "output", "answer", "operations", "batch", "service_state", "execution"],
    "server/jobs": ["jobs_setup", "job_service", "records", "runner", "routes", "."],
    "server/puzzles/grid": ["files", "maps", "."],
}
MOST_MODULES = 16  # in one folder
# The library's only private headers that the server may include.
TEXT_HELPERS = [ROOT / "solvers/text/lines.h", ROOT / "solvers/text/encoding.h"]
PUZZLES = sorted(path.name for path in (ROOT / "server/puzzles").iterdir() if path.is_dir())
SOURCES = [path for top in ("include", "solvers", "server", "cli") for path in (ROOT / top).rglob("*.[ch]")]


def includes_of(path):
    """The project's files that a source includes."""
    for name in re.findall(r'#include "(.+)"', path.read_text()):
        folders = (path.parent, ROOT / "include", ROOT / "solvers", ROOT / "server")
        yield next(folder / name for folder in folders if (folder / name).exists())


def layer_of(path):
    parts = path.relative_to(ROOT).parts[:-1]
    return parts[:3] if parts[:2] == ("server", "puzzles") else parts[:2]


def may_include(layer, other):
    if other in (layer, ("include", "puzzled")):
        return True
    if layer[0] == "solvers":
        return other[0] == "solvers" and other[1] in SHARED_SOLVER_FOLDERS.get(layer[1], SHARED_SOLVER_FOLDERS)
    if layer == ("server",):
        return other[0] == "server"
    if layer[0] == "cli":
        return other[0] == "server" and other[1] in ("puzzles", "scheduler", *SERVER_LAYERS["scheduler"])
    return layer[0] == other[0] == "server" and other[1] in SERVER_LAYERS[layer[1]]


def test_each_folder_includes_only_those_below_it():
    assert [(str(path), str(included)) for path in SOURCES for included in includes_of(path)
            if not may_include(layer_of(path), layer_of(included))
            and not (layer_of(path)[0] == "server" and included in TEXT_HELPERS)] == []


def rank_of(path, top):
    """The place in ORDERS of a source's part. A subfolder that is not listed there raises ValueError."""
    module = path.relative_to(ROOT / top).with_suffix("")
    return ORDERS[top].index(str(module if str(module) in ORDERS[top] else module.parent))


@pytest.mark.parametrize("top", ORDERS)
def test_the_parts_of_a_folder_include_only_those_before_them(top):
    inside = [path for path in SOURCES if ROOT / top in path.parents]
    ranks = {path: rank_of(path, top) for path in inside}
    assert set(ranks.values()) == set(range(len(ORDERS[top])))
    assert [(path.name, included.name) for path in inside for included in includes_of(path)
            if ranks.get(included, 0) > ranks[path]] == []


def test_no_folder_has_too_many_modules():
    sizes = collections.Counter(module.parent for module in {path.with_suffix("") for path in SOURCES
                                                             if ROOT / "include" not in path.parents})
    assert {str(folder): size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_modules_include_each_other_in_no_cycle():
    """A module is a header together with the source file of the same name."""
    needs = {}
    for path in SOURCES:
        module = path.with_suffix("")
        needs.setdefault(module, set()).update({each.with_suffix("") for each in includes_of(path)} - {module})
    assert len(list(graphlib.TopologicalSorter(needs).static_order())) == len(needs)


def test_no_two_private_headers_have_one_name():
    names = [path.name for path in SOURCES if path.suffix == ".h"]
    assert sorted({name for name in names if names.count(name) > 1}) == []


def test_only_a_puzzles_own_folder_and_the_list_name_it():
    name = "|".join(PUZZLES)
    mention = re.compile(rf'"(?:{name})["/.]|\b(?:{name.upper()})\b|\bpz_(?:{name})|puzzled/(?:{name})')
    generic = [path for path in SOURCES if layer_of(path)[0] == "server" and "puzzles" not in layer_of(path)]
    assert generic and [(str(path), found) for path in generic for found in mention.findall(path.read_text())] == []


def test_the_api_layer_knows_no_grids_and_no_maps():
    """Not in a name, a message or a comment. "Maps" may still be a verb."""
    mention = re.compile(r"(?<![a-z])(?:grids?|map|maps(?! (?:the|symbols) ))(?![a-z])", re.IGNORECASE)
    generic = [path for path in SOURCES if layer_of(path) in (("server", "api"), ("server", "scheduler"))]
    assert generic and [(path.name, found) for path in generic for found in mention.findall(path.read_text())] == []
