import pytest

from citex_gui import Field, Name, Record, Reference, Value
from citex_gui.records.duplicates import find_duplicates

TITLE = "A mathematical theory of communication"


def work(title=TITLE, family="Shannon", year="1948", doi=""):
    values = {
        Field.AUTHOR: Value(family, (Name(family),)),
        Field.TITLE: Value(title),
        Field.YEAR: Value(year),
        Field.DOI: Value(doi),
    }
    return Reference(f"{family} {year} {title} {doi}", record=Record(values=values))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (work(), work(TITLE.upper(), "SHANNON")),
        (work(), work("A mathematicl theory of comunication.")),
        (work(), work(f"{TITLE}: the first part")),
        (work(), work(doi="10.1/a")),
        (work(family="Gödel"), work(family="Godel")),
        (work("乡土中国", "费"), work("乡土中国", "费")),
        (work(doi="10.1/A"), work("Something else", "Weaver", "1949", "10.1/a")),
    ],
)
def test_copies_of_one_work(one, other):
    assert find_duplicates([one, work("Unrelated"), other]) == [[one, other]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (work(), work(year="1949")),
        (work(), work(family="Weaver")),
        (work(), work("A mathematical theory")),
        (work(f"{TITLE}, part I"), work(f"{TITLE}, part II")),
        (work("Signals: noise"), work("Signals: secrecy")),
        (work(doi="10.1/a"), work(doi="10.1/b")),
        (work(""), work("")),
    ],
)
def test_different_works(one, other):
    assert find_duplicates([one, other]) == []


def test_a_copy_without_a_doi_does_not_tie_two_dois_together():
    (group,) = find_duplicates([work(doi="10.1/a"), work(), work(doi="10.1/b")])
    assert len(group) == 2 and work() in group


def test_a_slip_in_the_first_letter_is_found_among_many_works_of_one_author_and_year():
    crowd = [work(f"Report number {number}") for number in range(300)]
    copies = [work(), work("Z" + TITLE[1:])]
    assert find_duplicates([copies[0], *crowd, copies[1]]) == [copies]
