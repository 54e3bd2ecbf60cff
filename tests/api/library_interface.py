"""Describes the C library's public interface, from its headers.

After a release, run it to record what later releases must keep:
    python3 tests/api/library_interface.py include > tests/api/stored/interface.txt
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def code_in(include):
    text = "".join(path.read_text() for path in sorted(include.glob("puzzled/*.h")))
    return re.sub(r"/\*.*?\*/|^#.*?(?<!\\)$|PZ_(BEGIN|END)_DECLS", "", text, flags=re.DOTALL | re.MULTILINE)


def prototypes(include):
    """By the function's name."""
    found = re.findall(r"^(?!typedef|static)(\w[^;{}()]*?\b(pz_\w+)\([^;{}]*\);)", code_in(include), re.MULTILINE)
    return {name: " ".join(prototype.split()) for prototype, name in found}


def expressions(include):
    """The sizes and offsets of the structs, and the values of the enums. A struct that starts with `size` may grow."""
    code = code_in(include)
    for body, name in re.findall(r"typedef struct \w* ?\{([^{}]*)\} (\w+);", code):
        members = re.findall(r"(\w+)(?:\[\w+\])?[,;]", body)
        if members[0] != "size":
            yield f"sizeof({name})"
        yield from (f"offsetof({name}, {member})" for member in members if member != "reserved")
    for body in re.findall(r"typedef enum \{([^{}]*)\}", code):
        yield from re.findall(r"(?:^|,)\s*(PZ_\w+)", body)


def as_c(include):
    """C declarations that compile only with headers that keep this interface, on a 64-bit machine."""
    listed = list(expressions(include))
    prints = "".join(f'printf("%lld\\n", (long long){each});' for each in listed)
    with tempfile.TemporaryDirectory() as folder:
        source = f"#include <puzzled/puzzled.h>\n#include <stdio.h>\nint main(void) {{{prints}}}"
        subprocess.run(["cc", "-I", include, "-xc", "-", "-o", f"{folder}/print"], input=source, text=True, check=True)
        values = subprocess.check_output([f"{folder}/print"], text=True).split()
    return [*prototypes(include).values(), *(f"KEPT({each} == {value});" for each, value in zip(listed, values))]


if __name__ == "__main__":
    print("\n".join(as_c(Path(sys.argv[1]))))
