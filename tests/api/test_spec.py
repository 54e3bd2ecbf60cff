"""openapi.yaml and the server describe the same API."""
import re
from urllib.parse import urlencode

import pytest

from spec import ROOT, SPEC, assert_fits, fields_of, resolved

OPERATIONS = [(path, method, each) for path, item in SPEC["paths"].items() for method, each in item.items()
              if method != "parameters"]
EXAMPLES = [(path, kind, media) for path, _, each in OPERATIONS
            for kind, media in each.get("requestBody", {}).get("content", {}).items()
            if kind != "application/octet-stream"]


def test_the_server_serves_this_document(server):
    assert server.send("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
    assert server.send("/v1/puzzles")["version"] == SPEC["info"]["version"]


def test_the_routes_are_the_servers(server):
    names = "http/probes.c", "http/site.c", "jobs/routes/job_routes.c"
    sources = {name: (ROOT / "server" / name).read_text() for name in names}
    pages = re.findall(r'^ +\{"(/[^"]*)", ', sources["http/probes.c"] + sources["http/site.c"], re.MULTILINE)
    jobs = ["/v1/" + name for name in re.findall(r'\.name = "(.*)"', sources["jobs/routes/job_routes.c"])]
    listed = [f"/v1/{each['name']}/{name}" for each in server.send("/v1/puzzles")["puzzles"]
              for name in each["operations"]]
    assert set(SPEC["paths"]) == {"/v1/puzzles", "/assets/{file}", *pages, *jobs, *listed}


@pytest.mark.parametrize("path", SPEC["paths"])
def test_the_methods_are_the_servers(server, path):
    if "{file}" in path:
        path_to_ask = re.search(r"/?(assets/[\w.]+)", server.send("/").text).expand(r"/\1")
    else:
        path_to_ask = path.format(n=0, id="a")
    allowed = set(server.send(path_to_ask, method="OPTIONS").headers["Allow"].lower().split(", "))
    assert allowed - {"head", "options"} == set(SPEC["paths"][path]) - {"parameters"}


@pytest.mark.parametrize("path, operation", [(path, each) for path, method, each in OPERATIONS if method == "post"])
def test_the_fields_are_the_servers(server, path, operation):
    fields = fields_of(operation["requestBody"]["content"]["application/json"]["schema"])
    known = set()
    for chosen in fields.get("operation", {"enum": [None]})["enum"]:
        detail = server.send(path, {"?": 1} | ({"operation": chosen} if chosen else {}))["detail"]
        known |= set(detail.partition("The fields are ")[2].rstrip(".").split(", "))
    assert known == set(fields)


@pytest.mark.parametrize("path, kind, media", EXAMPLES)
def test_the_examples_work(server, path, kind, media):
    assert_fits(media["example"], media["schema"])
    query = urlencode(media.get("x-example-query", {}))
    reply = server.send(f"{path}?{query}" if query else path, media["example"], {"Content-Type": kind})
    assert reply.status in (200, 201)
    for each in [] if path.endswith("render") else reply.json.get("results", [reply.json]):
        assert each.get("status", "solved") == "solved" and each.get("valid", True) and each.get("solved", True)


def alternatives_in(node):
    if isinstance(node, dict):
        yield from node.get("anyOf", []) + node.get("oneOf", [])
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        yield from alternatives_in(child)


def test_every_alternative_has_a_title():
    alternatives = list(alternatives_in(SPEC))
    assert alternatives
    assert [each for each in alternatives if "title" not in each and "title" not in resolved(each)] == []


def test_the_listed_examples_work(server):
    for each in server.send("/v1/puzzles")["puzzles"]:
        assert server.send(f"/v1/{each['name']}/solve", each["example"])["optimal"]
