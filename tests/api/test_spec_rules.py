"""Rules that keep openapi.yaml readable by the tools that generate clients from it."""
import jsonschema
import pytest

from spec import SPEC, fields_of, parts_of, resolved

# The keys beside a $ref that a generator may drop without changing any type.
ANNOTATIONS = {"description", "summary", "example"}
SCALARS = {"string", "integer", "number", "boolean"}
# A text body stands for these fields (and a frogs' text for its Cups), so its query string needs none of them.
BOARD_FIELDS = {"level", "grid", "map", "board", "game"}
POSITION_LISTS = {"Cells", "Goals"}

POSTS = {path: item["post"] for path, item in SPEC["paths"].items() if "post" in item}


def nodes_of(node, place="#"):
    """Every mapping in the document, with a JSON pointer to it."""
    if isinstance(node, dict):
        yield place, node
    if isinstance(node, (dict, list)):
        for name, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from nodes_of(child, f"{place}/{name}")


def fits(value, schema):
    return jsonschema.Draft202012Validator({"allOf": [schema], "components": SPEC["components"]}).is_valid(value)


def json_body_of(operation):
    return operation["requestBody"]["content"]["application/json"]["schema"]


def names_in(schema):
    return {part["$ref"].rpartition("/")[2] for part in parts_of(schema) if "$ref" in part}


def types_of(schema):
    listed = [part["type"] for part in parts_of(schema) if "type" in part]
    return {name for each in listed for name in ([each] if isinstance(each, str) else each)} - {"null"}


def choices_of(schema):
    return {choice for part in parts_of(schema) for choice in part.get("enum", [])} - {None}


def query_fields_of(operation):
    """The fields of the JSON body that a client with a text body has to send in the query string."""
    return {name: field for name, field in fields_of(json_body_of(operation)).items()
            if name not in BOARD_FIELDS and "Cups" not in names_in(field)
            and (types_of(field) & SCALARS or names_in(field) & (POSITION_LISTS | {"Position"}) or name == "legend")}


def test_nothing_that_matters_stands_beside_a_ref():
    assert [place for place, node in nodes_of(SPEC) if "$ref" in node and set(node) - ANNOTATIONS != {"$ref"}] == []


def test_no_schema_has_both_fields_and_alternatives():
    """A generator takes the fields for one more alternative. allOf says that both apply."""
    assert [place for place, node in nodes_of(SPEC) if "properties" in node and set(node) & {"anyOf", "oneOf"}] == []


def test_refs_name_whole_components():
    assert [place for place, node in nodes_of(SPEC) if "$ref" in node and node["$ref"].count("/") != 3] == []


def test_a_required_field_is_declared_where_it_is_required():
    assert [place for place, node in nodes_of(SPEC) if isinstance(node.get("required"), list)
            and not set(node["required"]) <= set(node.get("properties", {}))] == []


@pytest.mark.parametrize("path", POSTS)
def test_optional_fields_may_be_null(path):
    schema = json_body_of(POSTS[path])
    required = {name for part in parts_of(schema) for name in part.get("required", [])}
    assert [name for name, field in fields_of(schema).items() if name not in required and not fits(None, field)] == []


@pytest.mark.parametrize("path", [path for path, each in POSTS.items() if len(each["requestBody"]["content"]) > 1])
def test_the_query_parameters_of_a_text_body_are_declared(path):
    parameters = [resolved(each) for each in POSTS[path].get("parameters", [])]
    declared = {each["name"]: each["schema"] for each in parameters if each["in"] == "query"}
    fields = query_fields_of(POSTS[path])
    assert set(fields) - set(declared) == set()
    assert set(declared) - set(fields_of(json_body_of(POSTS[path]))) <= {"async", "charset"}
    for name, field in fields.items():
        assert types_of(declared[name]) <= (types_of(field) & SCALARS or {"string"}), name
        assert choices_of(declared[name]) in (set(), choices_of(field)), name


def list_fields():
    """Each field that holds a list of positions or of items, with an example request to put it in."""
    for path, operation in POSTS.items():
        media = operation["requestBody"]["content"]["application/json"]
        for name, field in fields_of(media["schema"]).items():
            # Whether an empty path is legal is for the puzzle's rules to say, not for the schema.
            if name == "items" or (names_in(field) & POSITION_LISTS and name != "path"):
                yield pytest.param(path, media, name, id=f"{path} {name}")


@pytest.mark.parametrize("path, media, name", list_fields())
def test_the_schema_and_the_server_agree_on_an_empty_list(server, path, media, name):
    body = {key: value for key, value in media["example"].items() if (key, name) != ("goal", "goals")} | {name: []}
    if name == "goals" and "items" in body:
        body["items"] = [{}]
    for query in ["", "?async=true"] if name == "items" else [""]:
        reply = server.send(path + query, body)
        is_refused = reply.status >= 400 or ('"results"' in reply.text and '"error"' in reply.text)
        assert is_refused != fits(body, media["schema"]), query
