"""JSON Schema for marshmallow fields, from which forms and reference pages are made."""

from collections.abc import Mapping
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow.fields import Field

OPENAPI_VERSION = "3.1.0"


def json_schema(fields: Mapping[str, Field[Any]]) -> dict[str, Any]:
    """Return the schema of an object with these fields, with nested schemas written in place."""
    plugin = MarshmallowPlugin(schema_name_resolver=lambda _: None)  # type: ignore[arg-type,return-value]
    APISpec("", "", OPENAPI_VERSION, plugins=[plugin])
    assert plugin.converter is not None
    schema: dict[str, Any] = plugin.converter.fields2jsonschema(dict(fields))
    return schema | {"additionalProperties": False}
