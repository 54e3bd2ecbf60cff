"""Includes point one way, as docs/architecture.md draws them."""
import re

from spec import ROOT

# Each may include itself and those after it.
LAYERS = ["http", "jobs", "store", "app", "work", "api", "puzzled"]


def included_folders(folder):
    return {(path.relative_to(ROOT), name) for path in (ROOT / folder).rglob("*.[ch]")
            for name in re.findall(r'#include "(\w+)/', path.read_text())}


def test_each_layer_includes_only_lower_ones():
    allowed = {f"server/{layer}": LAYERS[place:] for place, layer in enumerate(LAYERS[:-1])}
    allowed["server/http"] = LAYERS + ["web"]
    allowed["cli"] = LAYERS[LAYERS.index("app"):]
    allowed["include"] = ["puzzled"]
    for folder in (path.name for path in (ROOT / "solvers").iterdir() if path.is_dir()):
        allowed[f"solvers/{folder}"] = [folder, "core", "puzzled"]
    for folder, layers in allowed.items():
        includes = included_folders(folder)
        assert includes and [each for each in includes if each[1] not in layers] == []
