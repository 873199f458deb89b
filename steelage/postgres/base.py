"""Django's backend, but with `json` columns in place of `jsonb`, which would shuffle the skills on a sheet.

The price is that such a column can't be compared whole, so `distinct()` must leave it out.
"""

import json
import re
from typing import Any

from django.db.backends.postgresql import base, operations
from django.db.models import JSONField
from django.db.models.fields.json import HasAnyKeys, HasKey, HasKeys
from psycopg.types.json import Json
from psycopg.types.string import TextLoader

_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: Any) -> Any:
        # A NUL could be stored, but every search that met it would then fail.
        return Json(value, dumps=lambda value: _NUL.sub(r"\1\\ufffd", json.dumps(value, cls=encoder)))


class DatabaseWrapper(base.DatabaseWrapper):
    data_types = {**base.DatabaseWrapper.data_types, "JSONField": "json"}
    ops_class = DatabaseOperations

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        # The field does its own parsing.
        connection.adapters.register_loader("json", TextLoader)
        return connection


for _lookup in (HasKey, HasKeys, HasAnyKeys):
    _cast = {"postgres_operator": f"::jsonb {_lookup.postgres_operator}"}
    JSONField.register_lookup(type(_lookup.__name__, (_lookup,), _cast))
