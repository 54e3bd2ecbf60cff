"""usage: tidy.py BUILD_FOLDER FILE...

Runs clang-tidy on every core. A file that has passed is not checked again until something that the
check reads has changed: its text, a header's, its flags, the configuration or the version.
"""
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path(sys.argv[1])
PASSED = BUILD / "passed"
TIDY = ["clang-tidy", "-p", str(BUILD), "--quiet"]
VERSION = subprocess.check_output([*TIDY, "--version"])
# The analyser allocates so much that huge pages make it a tenth faster.
TIDY_ENVIRONMENT = os.environ | {"GLIBC_TUNABLES": f"glibc.malloc.hugetlb=1:glibc.malloc.top_pad={64 << 20}"}
COMMANDS = json.loads((BUILD / "compile_commands.json").read_text())


def fingerprint(source: Path) -> str | None:
    """None for a file that the build lacks, since clang-tidy then guesses its flags."""
    commands = [each for each in COMMANDS if each["file"] == str(source)]
    digest = hashlib.sha256(VERSION + subprocess.check_output([*TIDY, "--dump-config", source]))
    for each in commands:
        # Unlike plain preprocessing, this keeps the comments and the macros, which some checks read.
        expand = ["clang", *shlex.split(each["command"])[1:], "-w", "-E", "-frewrite-includes", "-o", "-"]
        digest.update(each["command"].encode() + subprocess.check_output(expand, cwd=each["directory"]))
    return digest.hexdigest() if commands else None


def passes(source: Path) -> bool:
    key = fingerprint(source)
    if key and (PASSED / key).exists():
        return True
    check = subprocess.run([*TIDY, source], capture_output=True, text=True, env=TIDY_ENVIRONMENT)
    if check.returncode:
        print(check.stdout + check.stderr, end="", flush=True)
    elif key and key == fingerprint(source):  # it may have been edited meanwhile
        (PASSED / key).touch()
    return check.returncode == 0


PASSED.mkdir(exist_ok=True)
sources = [Path(name).resolve() for name in sys.argv[2:] if not name.endswith(".h")]
with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
    sys.exit(not all(list(threads.map(passes, sources))))
