"""Prints the JSON Schema of the page's messages. `make types` turns it into TypeScript."""

import json

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from webapp.editor.map_import import MapPreview
from webapp.editor.view_types import EditorView, RosterPreview
from webapp.server.commands import PlayCommand, StudyCommand
from webapp.server.edits import EditCommand
from webapp.server.messages import Pointing
from webapp.server.scene_types import Art, Scene, UnveiledBoard


class Messages(TypedDict):
    scene: Scene
    editor: EditorView
    unveiled: UnveiledBoard
    map: MapPreview
    roster: RosterPreview
    art: Art
    command: PlayCommand | StudyCommand | EditCommand
    pointing: Pointing


class _AsSent(GenerateJsonSchema):
    """Draft 7, which is what json-schema-to-typescript reads."""

    def normalize_name(self, name):
        """A browser meets only the written forms."""
        return super().normalize_name(name).removeprefix("Written")

    def field_title_should_be_set(self, schema):
        return False

    def field_is_required(self, field, total):
        """A dataclass's defaults are sent too."""
        return field["type"] == "dataclass-field" or super().field_is_required(field, total)

    def default_schema(self, schema):
        return self.generate_inner(schema["schema"])

    def dataclass_schema(self, schema):
        return self._closed(super().dataclass_schema(schema))

    def typed_dict_schema(self, schema):
        return self._closed(super().typed_dict_schema(schema))

    def model_schema(self, schema):
        return self._closed(super().model_schema(schema))

    def _closed(self, schema):
        return schema | {"title": self.normalize_name(schema["title"]), "additionalProperties": False}

    def tuple_schema(self, schema):
        return {key.replace("prefixItems", "items"): it for key, it in super().tuple_schema(schema).items()}

    def sort(self, value, parent_key=None):
        return value


def schema_of(shape):
    return TypeAdapter(shape).json_schema(schema_generator=_AsSent)


if __name__ == "__main__":
    print(json.dumps(schema_of(Messages)))
