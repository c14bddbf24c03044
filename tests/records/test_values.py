import pytest
from hypothesis import given
from hypothesis import strategies as st

from citex_gui.records import value_from
from citex_gui.records.values import read_spans
from citex_gui.reference import Field, Origin, Span


def read(field, text):
    value, _ = read_spans(text, [Span(0, len(text), Field(field))])
    return value and value.text


@pytest.mark.parametrize(
    ("field", "text", "due"),
    [
        ("pages", "pp. 1234-9.", "1234–1239"),
        ("pages", "S. 89 – 114", "89–114"),
        ("pages", "S12-9", "S12–S19"),
        ("pages", "e1234", "e1234"),
        ("pages", "xi--xiv", "xi–xiv"),
        ("pages", "98-12", "98–12"),
        ("year", "(2019a).", "2019"),
        ("year", "n.d.", None),
        ("year", "in press", None),
        ("month", "set.", "9"),
        ("month", "août", "8"),
        ("month", "März", "3"),
        ("month", "maggio", "5"),
        ("month", "enero", "1"),
        ("month", "декабря", "12"),
        ("month", "十一月", "11"),
        ("month", "Sept. 26-28", "9"),
        ("month", "Spring", None),
        ("month", "03/04", None),
        ("volume", "Vol. 12,", "12"),
        ("number", "n° 3-4", "3–4"),
        ("number", "TR-2007-14", "TR-2007-14"),
        ("edition", "(2nd ed.)", "2"),
        ("edition", "Third Edition", "3"),
        ("edition", "2-е изд.", "2"),
        ("edition", "2., überarb. Aufl.", "2., überarb. Aufl."),
        ("doi", "https://doi.org/10.5555/a%2Fb.", "10.5555/a/b"),
        ("doi", "doi: 10.5555/j.htr.2016. 04.007", "10.5555/j.htr.2016.04.007"),
        ("doi", "2010.03.04", None),
        ("accessed", "(Accessed: 14 February 2023)", "2023-02-14"),
        ("accessed", "03.04.2020", "2020-04-03"),
        ("accessed", "25/04/2020", "2020-04-25"),
        ("accessed", "03/04/2020", "03/04/2020"),
        ("title", "“Who owns the rain?”", "Who owns the rain?"),
        ("title", "« Le sel »,", "Le sel"),
        ("title", "“Stop” signs and “go” signs", "“Stop” signs and “go” signs"),
        ("title", "In Search of Lost Time.", "In Search of Lost Time"),
        ("title", "Life in the U.S.", "Life in the U.S."),
        ("journal", "Phys. Rev.", "Phys. Rev."),
        ("journal", "Nature.", "Nature"),
        ("booktitle", "In: Old Roads,", "Old Roads"),
        ("booktitle", "In In Defense of Elms,", "In Defense of Elms"),
        ("booktitle", "in: In Search of Oaks", "In Search of Oaks"),
        ("editor", "In D. Brack (Ed.),", "Brack, D."),
        ("editor", "a cura di Vittorio Rossi", "Rossi, Vittorio"),
        ("translator", "Trans. Nicholas Rand.", "Rand, Nicholas"),
    ],
)
def test_a_span_gives_its_clean_value(field, text, due):
    assert read(field, text) == due


@pytest.mark.parametrize(
    ("text", "start"), [("2021.03.04", 5), ("2021/03/04", 5), ("04.03.2021", 0)]
)
def test_a_numeric_date_is_read_in_its_own_order(text, start):
    assert read_spans(text, [Span(start, start + 5, Field.MONTH)])[0].text == "3"


def test_typed_text_that_cannot_be_read_is_kept():
    assert value_from(Field.YEAR, "about then", Origin.TYPED).text == "about then"


@given(st.sampled_from(Field), st.text(min_size=1))
def test_any_text_in_any_field_is_read_or_left_over(field, text):
    value, unread = read_spans(text, [Span(0, len(text), field)])
    assert value is None or (value.text and not unread)
