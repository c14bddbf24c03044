#!/bin/sh
# Give this unpacked copy of Citex a menu entry and the .citex file type, for you alone.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data"
cp -R "$here/share/." "$data/"
{
  grep -v '^Exec=' "$here/share/applications/citex.desktop"
  printf 'Exec="%s/citex-gui" %%F\n' "$here"
} > "$data/applications/citex.desktop"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Citex is now in your menu."
