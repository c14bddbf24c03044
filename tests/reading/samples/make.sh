#!/bin/sh
# Saves list.md and list.bib, one invented list, in every format that Citex reads, by programs other
# than Citex. Needs pandoc, LibreOffice (Writer and Calc), TeX Live (with its publishers' styles,
# apacite and biblatex), biber, bibutils and msoffcrypto-tool. Run it in this folder.
set -eu
here=$(pwd)
work=$(mktemp -d)
cp list.md list.bib "$work"
cd "$work"
mkdir pandoc libreoffice latex bibutils

for suffix in docx html rtf tex; do
    pandoc list.md --standalone --metadata pagetitle=List -M document-css=false -o pandoc/list.$suffix
done
pandoc list.md --columns 72 -t plain -o pandoc/list.txt
pandoc list.md --columns 72 -o pandoc/list.md

office() {
    soffice "-env:UserInstallation=file://$work/profile" --headless "$@" --outdir libreoffice
}
pandoc list.md -o list.odt
for filter in docx rtf html pdf doc odt 'txt:Text (encoded):UTF8'; do
    office --convert-to "$filter" list.odt
done
msoffcrypto-tool -e -p river libreoffice/list.docx libreoffice/locked.docx
{ echo Reference; pandoc list.md --wrap none -t plain | sed -n 's/^[0-9]\. *//p'; } > list.tsv
for filter in xlsx xls 'csv:Text - txt - csv (StarCalc):59,34,76'; do
    office --infilter=CSV:9,34,76 --convert-to "$filter" list.tsv
done

pandoc list.md -V fontfamily=mathptmx -o latex/list.pdf
for style in ACM-Reference-Format agsm alpha apacite apsrev4-2 elsarticle-harv elsarticle-num \
    IEEEtran mnras plainnat; do
    printf '\\citation{*}\n\\bibstyle{%s}\n\\bibdata{list}\n' $style > $style.aux
    bibtex -terse $style
    mv $style.bbl latex
done
printf '%s\n' '\documentclass{article}\usepackage{biblatex}\addbibresource{list.bib}' \
    '\begin{document}\nocite{*}\printbibliography\end{document}' > biblatex.tex
pdflatex -interaction batchmode biblatex
biber --quiet biblatex
mv biblatex.bbl latex
bib2xml list.bib | xml2ris > bibutils/list.ris

cp -r pandoc libreoffice latex bibutils "$here"
rm -r "$work"
