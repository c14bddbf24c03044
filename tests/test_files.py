import errno
import sys

import pytest

from citex_gui import CitexError
from citex_gui.files import replacing


def test_a_full_disk_is_named_and_costs_nothing(tmp_path):
    (path := tmp_path / "list é.bib").write_bytes(b"old")
    with pytest.raises(CitexError, match="No space left"), replacing(path) as stream:
        stream.write(b"new")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_missing_folder_and_a_folder_in_the_way(tmp_path):
    with pytest.raises(CitexError, match="folder does not exist"), replacing(tmp_path / "no" / "a"):
        pass
    with pytest.raises(CitexError, match="Cannot write"), replacing(tmp_path):
        pass


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and permission bits")
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (target := tmp_path / "library.bib").write_bytes(b"old")
    target.chmod(0o600)
    (link := tmp_path / "paper.bib").symlink_to(target)
    with replacing(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)
