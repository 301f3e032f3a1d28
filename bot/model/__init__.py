"""Plain records of what is stored.

Most fields are kept as JSON, so one that is added needs a default and no migration. One that is renamed
keeps its stored spelling as an alias.
"""

from pydantic import ConfigDict, Field

ALIASED = ConfigDict(validate_by_name=True, serialize_by_alias=True)
Column = Field(exclude=True)
"""Marks a field that is left out of its record's JSON."""
