"""BibTeX and BibLaTeX files."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from citex_gui.fields import TYPES
from citex_gui.reference import Imported, Origin, Reference
from citex_gui.syntax.aliases import BLOCK_BREAK, ENTRY_PLACE, bibtex_name
from citex_gui.syntax.latex_symbols import DEFINITIONS
from citex_gui.writing.bibtex_entry import entry_fields
from citex_gui.writing.carried import unknown_fields
from citex_gui.writing.edits import Written, with_edits
from citex_gui.writing.latex import encode, has_command, is_built_in, is_other_script, stand_ins
from citex_gui.writing.options import Options

_VERBATIM = ("url", "doi", "eprint")
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_BLOCK = re.compile(r"@\s*(\w+)\s*[{(]\s*([^\s,=]*)")
_NOT_IN_FIELD_NAME = re.compile(r"[^a-z0-9-]+")


def write_bibtex(references: Iterable[Reference], stream: BinaryIO, _: Options) -> list[str]:
    return _File(biblatex=False).write(references, stream)


def write_biblatex(references: Iterable[Reference], stream: BinaryIO, _: Options) -> list[str]:
    return _File(biblatex=True).write(references, stream)


def entry_text(kind: str, key: str, fields: Iterable[tuple[str, str] | Written]) -> str:
    lines = "".join([f"  {field[0]} = {field[1]},\n" for field in fields])
    return f"@{kind}{{{key},\n{lines}}}"


class _File:
    def __init__(self, *, biblatex: bool) -> None:
        self._biblatex = biblatex
        self._stood_in: dict[str, None] = {}
        self._preambles: set[str] = set()
        self._strings: dict[str, str] = {}
        self._keys: set[str] = set()
        self._closing: dict[str, None] = {}
        self._unicode_keys: list[str] = []

    def write(self, references: Iterable[Reference], stream: BinaryIO) -> list[str]:
        gap = ""
        for block in self._blocks(references):
            stream.write(f"{gap}{block}\n".encode(errors="replace"))
            gap = "\n"
        return self._notices()

    def _blocks(self, references: Iterable[Reference]) -> Iterator[str]:
        for reference in references:
            self._keys.add(reference.key.lower())
            types = TYPES[reference.record.entry_type]
            kind = types.biblatex if self._biblatex else types.bibtex
            if (imported := reference.imported) and imported.format == "bibtex":
                yield from self._kept_blocks(imported)
                fields = self._kept_fields(reference, imported)
                if reference.record.type_origin is not Origin.TYPED:
                    kind = imported.entry_type
                new = [field for field in fields if field.source or field.name == "unparsed"]
            else:
                new = fields = self._new_fields(reference)
            latex = "".join([value for name, value, _ in new if name not in _VERBATIM])
            if not latex.isascii():
                yield from self._stand_ins(latex, reference.key)
            if "\\" in latex:
                yield from self._definitions(latex)
            yield entry_text(kind, reference.key, fields)
        for block in self._closing:  # among them, the parents that `crossref` needs
            kind, key = _heading(block)
            if kind in ("", "comment", "string", "preamble") or key not in self._keys:
                yield block

    def _new_fields(self, reference: Reference) -> list[Written]:
        fields = entry_fields(reference.record, biblatex=self._biblatex)
        for name, text in unknown_fields(reference).items():
            name = _NOT_IN_FIELD_NAME.sub("-", name.lower()).strip("-")
            while not name[:1].isalpha() or any(field.name == name for field in fields):
                name = f"other-{name}"
            fields.append(Written(name, f"{{{encode(text, self._biblatex)}}}"))
        return fields

    def _kept_fields(self, reference: Reference, imported: Imported) -> list[Written]:
        names = {bibtex_name(name) for name, _ in imported.fields}
        # An edit follows the entry's own dialect, so that it never has both `year` and `date`.
        biblatex = bool(names & {"date", "journaltitle"}) or (
            self._biblatex and "year" not in names
        )
        fields = with_edits(
            reference,
            imported,
            lambda: entry_fields(reference.record, biblatex=biblatex),
        )
        if leftover := reference.record.leftover:  # of an entry that had to be mended
            fields.append(Written("unparsed", f"{{{encode(' '.join(leftover))}}}"))
        return fields

    def _kept_blocks(self, imported: Imported) -> Iterator[str]:
        before, _, after = imported.preamble.partition(ENTRY_PLACE)
        self._closing.update(dict.fromkeys(filter(None, after.split(BLOCK_BREAK))))
        for block in filter(None, before.split(BLOCK_BREAK)):
            kind, name = _heading(block)
            if kind == "preamble":
                yield from self._once(block)
            elif kind != "string":
                yield block
            elif self._strings.get(name) != block:  # two files may define one name differently
                self._strings[name] = block
                yield block

    def _stand_ins(self, latex: str, key: str) -> Iterator[str]:
        characters = [each for each in dict.fromkeys(latex) if each > "~" and not is_built_in(each)]
        if any(map(is_other_script, characters)):
            self._unicode_keys.append(key)
        elif new := [character for character in characters if character not in self._stood_in]:
            self._stood_in |= dict.fromkeys(new)
            yield from self._definitions(commands := stand_ins(new))
            yield f"@preamble{{{{{commands}}}}}"

    def _definitions(self, latex: str) -> Iterator[str]:
        for command in _COMMAND.findall(latex):
            if command in DEFINITIONS and not (self._biblatex and command == "url"):
                yield from self._once(f'@preamble{{"{DEFINITIONS[command]}"}}')

    def _once(self, preamble: str) -> Iterator[str]:
        if preamble not in self._preambles:
            self._preambles.add(preamble)
            yield preamble

    def _notices(self) -> list[str]:
        notices = []
        if keys := self._unicode_keys:
            which = ", ".join(keys[:3]) + (f" and {len(keys) - 3:,} more" if len(keys) > 3 else "")
            notices.append(
                "Cyrillic, Chinese and other scripts need XeLaTeX or LuaLaTeX"
                f" and a font that has them. They are in {which}."
            )
        if lacking := [character for character in self._stood_in if not has_command(character)]:
            which = " ".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in lacking[:10])
            notices.append(
                f"pdfLaTeX lacks some characters, such as {which}, and will print the nearest that"
                " it has. XeLaTeX and LuaLaTeX print them if the font has them."
            )
        return notices


def _heading(block: str) -> tuple[str, str]:
    """A block's type and its key or macro's name, in lower case; both empty for a comment."""
    match = _BLOCK.match(block)
    return (match[1].lower(), match[2].lower()) if match else ("", "")
