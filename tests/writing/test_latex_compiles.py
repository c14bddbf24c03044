"""The export goes through real BibTeX and pdfLaTeX, in a document that loads no package."""

import random
import shutil
import subprocess

import pypdfium2
import pytest

from citex_gui import writing
from citex_gui.reference import OTHERS, EntryType, Name
from citex_gui.syntax.latex_symbols import ACCENTS, SYMBOLS

pytestmark = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("bibtex")), reason="needs TeX"
)
PDFLATEX = "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"
URL = "https://example.org/~a_b/c%20d?x=1&y=$2#top"


def run(folder, *command):
    result = subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
    log = [line for line in result.stdout.splitlines() if not line.startswith(b"Warning--")]
    assert result.returncode == 0, b"\n".join(log[-20:]).decode(errors="replace")


def bbl(folder, references, style):
    writing.save(references, folder / "list.bib", "bibtex")
    (folder / "paper.aux").write_text(
        f"\\citation{{*}}\n\\bibstyle{{{style}}}\n\\bibdata{{list}}\n"
    )
    run(folder, "bibtex", "paper")
    (folder / "paper.aux").unlink()
    return (folder / "paper.bbl").read_text(encoding="utf-8")


def printed(folder, references, style):
    assert bbl(folder, references, style).count("\\bibitem") == len(references)
    document = r"\documentclass{article}\begin{document}\bibliography{list}\end{document}"
    (folder / "paper.tex").write_text(document)
    return typeset(folder)


def typeset(folder):
    run(folder, *PDFLATEX)
    with pypdfium2.PdfDocument(folder / "paper.pdf") as pdf:
        text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    return "".join(text.replace("\ufffe", "").split())


@pytest.mark.parametrize("style", ["plain", "abbrv"])
def test_awkward_entries_compile_and_print(tmp_path, make, everything, style):
    names = [
        Name("Wałęsa", "Łukasz"),
        Name("Þórðarson", "Þór"),
        Name("Nguyễn", "Đức Hải"),
        Name("Smith, Jones and Co.", organisation=True),
        Name("& Sons", "and"),
        Name("King", "", suffix="Jr."),
        Name("Dash", "-"),
        Name("a, b, c", "d, e", "f, g", "h, i"),
        OTHERS,
    ]
    references = [
        make(author=names, title="Growth of DNA in Scottish mice", journal="J} \\ {{", year="2001"),
        make("book", title="„Öl“ «für» 5% & #1_$2 ~^ ☃\ufffd\x07 x²³ \u0301", edition="2"),
        make(author=[Name("Əliyev", "(Əli)")], title="Κλέος ἄφθιτον, ɓ̀ and 🙂 in poliƟcs"),
        make("online", title="Tides", url=URL, accessed="2023-02-14"),
        make("online", url="http://example.org/é {x}\\^^M"),
        make("preprint", title="Heads", eprint="2103.99871", status="in press"),
        make("misc", leftover=["nothing but ] this"]),
        make("misc", title=" ".join([*SYMBOLS, *(f"a{m} I{m} ø{m} α{m}" for m in ACCENTS)])),
        *everything,
    ]
    text = printed(tmp_path, references, style)
    for expected in (
        "GrowthofDNAinScottishmice",
        "Smith,JonesandCo.",
        "etal.",
        "2ndedition",
        URL,
        "Accessed2023-02-14",
        "arXiv:2103.99871",
        "Inpress",
        "nothingbut]this",
    ):
        assert expected in text


def test_any_latin_text_compiles(tmp_path, make):
    chance = random.Random(7)
    alphabet = [
        *map(chr, range(0x100)),
        *"ąőșǆ–“ﬁ€α→əĦŉŧ␣✓ᾧ\u0313\ue000",
        *" " * 30,
        " and ",
        "--",
        "\\{",
        "\u0301",
    ]

    def text():
        return "".join(chance.choices(alphabet, k=chance.randint(1, 12)))

    references = [
        make(
            chance.choice(list(EntryType)),
            author=[Name(text(), text(), text() * chance.randint(0, 1)), Name(text())],
            key=text().encode("ascii", "ignore").decode() * (chance.random() < 0.2),
            **{
                name: text()
                for name in ("title", "journal", "year", "pages", "url", "genre", "edition")
            },
        )
        for _ in range(150)
    ]
    assert "[150]" in printed(tmp_path, references, "abbrv")


def test_abbreviating_never_cuts_a_letter_in_half(tmp_path, make):
    names = [Name("Zola", "Émile"), Name("Иванов", "Иван Ильич"), Name("邵", "明澜")]
    text = bbl(tmp_path, [make(author=names, title="T")], "abbrv")  # decoded strictly
    assert r"{\'E}.~Zola" in text
    assert r"{\relax И}.~{\relax И}. Иванов" in text


@pytest.mark.skipif(not shutil.which("biber"), reason="needs biber")
def test_biblatex_compiles_with_biber(tmp_path, make):
    names = [
        Name("Wałęsa", "Þór"),
        Name("Ễn", "Ẩí Ī"),
        Name("{Saffer", "α."),
        Name("AT&T", organisation=True),
    ]
    symbols = " ".join([*SYMBOLS, *map(chr, range(0xA1, 0x180))])
    references = [
        make(author=names, title=f"«Κλέος» {symbols}", journal="J", year="2001", pages="3–9"),
        make("online", title="Tides", url=URL, accessed="Spring 2023"),
    ]
    writing.save(references, tmp_path / "list.bib", "biblatex")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{biblatex}\addbibresource{list.bib}"
        r"\begin{document}\nocite{*}\printbibliography\end{document}"
    )
    run(tmp_path, *PDFLATEX)
    run(tmp_path, "biber", "paper")
    assert "AccessedSpring2023" in typeset(tmp_path)
