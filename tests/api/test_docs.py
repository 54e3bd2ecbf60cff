"""The manual's curl examples work, and its links lead somewhere."""
import gzip
import json
import re
import subprocess

import pytest

from spec import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [example for page in PAGES
            for example in re.findall(r"```sh\n([^`]*curl [^`]*)```(?:\n```json\n([^`]*)```)?", page.read_text())]


@pytest.mark.parametrize("command, shown", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_works(server, tmp_path, command, shown):
    (tmp_path / "levels.sok").write_text("#####\n#@$.#\n#####\n")
    (tmp_path / "grid.csv.gz").write_bytes(gzip.compress(b"1,1,1,1,1,1,1\n" * 5))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    command = command.replace("localhost:8080", f"127.0.0.1:{server.port}")
    command = command.replace("curl ", "curl --fail --noproxy '*' ")
    output = subprocess.check_output(["bash", "-e", "-o", "pipefail", "-c", command], text=True, cwd=tmp_path)
    assert output and '"unknown"' not in output
    assert "text/x-sok" not in command or "\nSolution" in output
    if shown:
        assert json.loads(output) | {"stats": None} == json.loads(shown) | {"stats": None}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
    assert [each for each in targets if not (page.parent / each).exists()] == []
