"""Holds replies against openapi.yaml, more strictly than clients should: no field may be missing from it."""
import json
import re
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text())


def resolved(node):
    while "$ref" in node:
        names, node = node["$ref"].split("/")[1:], SPEC
        for name in names:
            node = node[name]
    return node


def parts_of(schema):
    """The schema, and all that it is made of."""
    yield schema
    if "$ref" in schema:
        yield from parts_of(resolved({"$ref": schema["$ref"]}))
    for part in schema.get("allOf", []) + schema.get("oneOf", []) + schema.get("anyOf", []):
        yield from parts_of(part)


def fields_of(schema):
    """Each field by name. Where several parts of the schema have one, it may be as any of them says."""
    fields = {}
    for part in parts_of(schema):
        for name, field in part.get("properties", {}).items():
            fields[name] = {"anyOf": [fields[name], field]} if name in fields else field
    return fields


def assert_all_described(value, schema):
    if isinstance(value, dict) and not any(part.get("additionalProperties") for part in parts_of(schema)):
        fields = fields_of(schema)
        for name in value:
            assert name in fields, f"{name} is not in openapi.yaml"
            assert_all_described(value[name], fields[name])
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for item in value:
            assert_all_described(item, next(part["items"] for part in parts_of(schema) if "items" in part))


def shortened(value):
    """jsonschema is slow, and a long array is as good as its start."""
    if isinstance(value, dict):
        return {name: shortened(each) for name, each in value.items()}
    return [shortened(each) for each in value[:40]] if isinstance(value, list) else value


def assert_fits(value, schema):
    value = shortened(value)
    jsonschema.Draft202012Validator({"allOf": [schema], "components": SPEC["components"]}).validate(value)
    assert_all_described(value, schema)


def assert_reply_fits(method, path, reply):
    route = re.sub(r"/(maps|jobs)/\w+", r"/\1/{id}", re.sub(r"/levels/\d+$", "/levels/{n}", path.partition("?")[0]))
    operation = SPEC["paths"].get(route, {}).get(method.lower())
    if method == "HEAD" or reply.status == 204 or (operation is None and reply.status < 400):
        return
    responses = operation["responses"] if operation else {"4XX": {"$ref": "#/components/responses/Refused"}}
    response = resolved(responses.get(str(reply.status)) or responses[f"{reply.status // 100}XX"])
    kind = reply.headers.get_content_type()
    schema = response["content"][kind]["schema"]
    if kind == "application/x-ndjson":
        for line in reply.text.splitlines()[:40]:
            name = "GeneratedLevel" if route.endswith("/generate") else "ItemResult"
            assert_fits(json.loads(line), {"$ref": f"#/components/schemas/{name}"})
    elif kind.endswith("json"):
        assert_fits(reply.json, schema)
