"""The first rows of ``partial_fit``, which are kept until there are enough to choose a recipe for good."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from wisard4j import _columns
from wisard4j._jvm import java

#: More rows give a better recipe, but stay in memory for longer and take longer to learn again.
ENOUGH_ROWS = 1000


@dataclass(frozen=True)
class KeptRows:
    #: A Java KeptRows.
    java: Any
    #: The positions of the columns of strings, whose cells decide if they are categories, free text or something else.
    strings: list[int]
    count: int
    #: How many rows the present recipe was chosen from.
    chosen_from: int

    @classmethod
    def first(cls, source: Any, layout: Any, strings: list[int]) -> KeptRows:
        """The rows of the source that a pipeline with this Layout was trained on."""
        schema = source.schema()
        strings = [at for at in strings if schema.field(at).type().name() in ("CATEGORY", "TEXT")]
        rows = java("org.wisard4j.python.KeptRows").none(schema, layout.label(), strings)
        rows = rows.plus(source, layout.labelIn(source))
        return cls(rows, strings, int(rows.count()), int(rows.count()))

    def plus(self, source: Any, labels: Any) -> KeptRows:
        rows = self.java.plus(source, labels)
        return replace(self, java=rows, count=int(rows.count()))

    def minus(self, source: Any, labels: Any) -> KeptRows:
        rows = self.java.minus(source, labels)
        count = int(rows.count())
        return replace(self, java=rows, count=count, chosen_from=min(count, self.chosen_from))

    def call_for_a_new_recipe(self) -> bool:
        return self.count >= min(2 * self.chosen_from, ENOUGH_ROWS)

    def after_choosing(self) -> KeptRows | None:
        return replace(self, chosen_from=self.count) if self.count < ENOUGH_ROWS else None

    def source(self, width: int) -> Any:
        """A SlicedSource of all rows, whose strings are typed by all of their cells. X has `width` columns."""
        table = self.java.table()
        schema = self.java.schema()
        for at in self.strings:
            kind = _columns.guess(str(schema.field(at).name()), table.column(at).values(), width == 1)
            schema = schema.withType(at, java("org.wisard4j.table.ColumnType").valueOf(kind))
        return java("org.wisard4j.python.SlicedSource").retyped(table, schema)
