import pytest

from citex_gui.reference import EntryType, Field, Name, Record, Reference, Value


@pytest.fixture(scope="session")
def make():
    """Build a reference from its values, with no parser in between."""

    def build(kind="article", *, leftover=(), key="", text="source", columns=None, **fields):
        values = {
            Field(name): Value(value)
            if isinstance(value, str)
            else Value("; ".join(person.family for person in value), tuple(value))
            for name, value in fields.items()
        }
        record = Record(EntryType(kind), values, leftover=tuple(leftover))
        return Reference(text, record=record, key=key, columns=columns or {})

    return build


@pytest.fixture(scope="session")
def article(make):
    return make(
        author=[Name("Müller", "É. A."), Name("Berg", "J.", "van der", "Jr.")],
        title="Repair of DNA in 40% of R&D mice",
        journal="Mice & Men",
        year="2019",
        month="3",
        volume="12",
        number="3",
        pages="3–9",
        doi="10.5555/a_b",
    )


@pytest.fixture(scope="session")
def everything(make):
    """For each entry type, a reference with every field, each with a word of its own."""
    people = {name: [Name(f"Of{name}", "A.")] for name in ("author", "editor", "translator")}
    texts = {field.value: f"of{field.value}" for field in Field if field is not Field.LABEL}
    return [make(kind, leftover=["ofleftover"], **texts | people) for kind in EntryType]
