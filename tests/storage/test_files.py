from uuid import uuid4

import pytest

from storage.files import FileStore


@pytest.fixture(params=["local", "remote"])
def machines(request, tmp_path):
    url = str(tmp_path / "store [1]") if request.param == "local" else f"memory://{uuid4().hex}"
    return FileStore(url, tmp_path / "one"), FileStore(url, tmp_path / "other")


def test_what_one_machine_stores_the_other_reads_edits_and_deletes(machines):
    one, other = machines
    assert other.read("sets/a/note") is None
    one.write("sets/a/note", b"first")
    with other.editing("sets/a") as folder:
        assert (folder / "note").read_bytes() == b"first"
        (folder / "inner").mkdir()
        (folder / "inner" / "more").write_bytes(b"second")
    copy = one.folder("sets/a")
    assert (copy / "inner" / "more").read_bytes() == b"second"
    assert sorted(one.paths()) == ["sets/a/inner/more", "sets/a/note"]

    other.delete("sets/a")
    one.prune_mirror("sets")
    assert (one.paths(), copy.exists()) == ([], False)
