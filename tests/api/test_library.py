"""The shared library exports what the public headers declare, and nothing else."""
import re
import subprocess

from harness import BUILD
from spec import ROOT

SHARED = BUILD / "solvers/libpuzzled.so"


def declared_functions():
    text = "".join(path.read_text() for path in ROOT.glob("include/puzzled/*.h"))
    code = re.sub(r"/\*.*?\*/|^#.*?(?<!\\)$|PZ_(BEGIN|END)_DECLS", "", text, flags=re.DOTALL | re.MULTILINE)
    return set(re.findall(r"^(?!typedef|static)\w[^;{}()]*?\b(pz_\w+)\([^;{}]*\);", code, re.MULTILINE))


def test_the_shared_library_exports_what_the_headers_declare():
    listing = subprocess.check_output(["nm", "-D", "--defined-only", SHARED], text=True)
    exported = {line.split()[2] for line in listing.splitlines()}
    assert {name for name in exported if not name.startswith("__")} == declared_functions()


def test_the_shared_library_has_its_version_in_its_name():
    assert "[libpuzzled.so.1]" in subprocess.check_output(["readelf", "-d", SHARED], text=True)
