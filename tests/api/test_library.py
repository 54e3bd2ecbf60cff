"""The C library keeps the interface of every release, and its shared build exports nothing else."""
import re
import struct
import subprocess
from pathlib import Path

import pytest

from harness import BUILD
from library_interface import prototypes
from spec import ROOT

SHARED = BUILD / "solvers/libpuzzled.so"
RECORDED = Path(__file__).with_name("stored") / "interface.txt"
PREAMBLE = '#include <puzzled/puzzled.h>\n#define KEPT(fact) _Static_assert(fact, #fact)\n'


def errors_in(declarations):
    return subprocess.run(["cc", "-fsyntax-only", "-I", ROOT / "include", "-xc", "-"], input=PREAMBLE + declarations,
                          text=True, capture_output=True).stderr


def test_the_shared_library_exports_what_the_headers_declare():
    listing = subprocess.check_output(["nm", "-D", "--defined-only", SHARED], text=True)
    exported = {line.split()[2] for line in listing.splitlines()}
    assert {name for name in exported if not name.startswith("__")} == set(prototypes(ROOT / "include"))


def test_the_shared_library_has_its_version_in_its_name():
    assert "[libpuzzled.so.0]" in subprocess.check_output(["readelf", "-d", SHARED], text=True)


def test_no_recorded_function_is_gone():
    assert set(re.findall(r"\b(pz_\w+)\(", RECORDED.read_text())) - set(prototypes(ROOT / "include")) == set()


@pytest.mark.skipif(struct.calcsize("P") != 8, reason="the layouts were recorded on a 64-bit machine")
def test_the_recorded_prototypes_and_layouts_hold():
    assert errors_in(RECORDED.read_text()) == ""
    assert "static assertion" in errors_in("KEPT(sizeof(pz_pos) == 12);").replace("static_assert", "static assertion")
    assert "conflicting types" in errors_in("void pz_budget_free(int budget);")
