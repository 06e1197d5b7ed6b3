"""A book takes its name only when it is whole, and making one leaves nothing else on the disk."""

import os
import resource
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import typst
from driving import photo_bytes
from kill_points import contents, killed_at_each_step
from pypdf import PdfReader

from oracle import files


@pytest.mark.parametrize("book", ["book.html", "pages/"])
def test_a_full_disk_leaves_the_earlier_book_whole(oracle, tmp_path, book):
    oracle("write", "A heron.")
    oracle("export", "-o", book)
    oracle("write", "word " * 20_000)
    before = contents(tmp_path)
    run = oracle.process(
        "export", "-o", book, "--force", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    )
    assert (run.returncode, "too large" in run.stderr) == (1, True)
    assert contents(tmp_path) == before


def test_nothing_is_on_the_disk_while_a_pdf_is_typeset(oracle, tmp_path, monkeypatch):
    Path("weir.jpg").write_bytes(photo_bytes())
    oracle.lock(monkeypatch)("write", "--photo", "weir.jpg", "A heron.")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))
    before, seen, typeset = contents(tmp_path), [], typst.compile
    monkeypatch.setattr(typst, "compile", lambda *a, **k: seen.append(contents(tmp_path)) or typeset(*a, **k))
    oracle("export", "-o", "book.pdf")
    assert seen[-1] == before
    pages = PdfReader("book.pdf").pages
    assert [picture.image.size for page in pages for picture in page.images] == [(40, 30)]


@pytest.mark.parametrize("has_nameless_files", [True, False])
def test_a_kill_leaves_the_old_book_or_the_new_and_no_scrap_outlasts_the_next(
    oracle, tmp_path, monkeypatch, has_nameless_files
):
    if not has_nameless_files:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    oracle("write", "A heron.")
    oracle("export", "-o", "books/book.md")
    old = contents(tmp_path / "books")
    oracle("write", "An egret.")

    def export():
        oracle("export", "-o", "books/book.md", "--force")

    for _ in killed_at_each_step(export, [tmp_path / "books"]):
        assert Path("books/book.md").read_text() in (old["book.md"].decode(), oracle("export").stdout)
        export()
        assert os.listdir("books") == ["book.md"]


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="needs Linux")
def test_a_pdf_export_that_is_killed_as_it_writes_leaves_no_copy(oracle):
    oracle("write", "A heron.")
    words = ["export", "-o", "books/book.pdf", "--force"]
    oracle.process(*words)
    dies_at_sync = "import os; os.fsync = lambda file: os.kill(os.getpid(), 9); import oracle.__main__"
    run = subprocess.run([sys.executable, "-c", dies_at_sync, *words])
    assert (run.returncode, os.listdir("books")) == (-9, ["book.pdf"])


def test_a_link_or_a_pipe_is_written_through(oracle):
    oracle("write", "A heron.")
    Path("real.md").write_text("Earlier.")
    Path("link.md").symlink_to("real.md")
    oracle("export", "-o", "link.md", "--force")
    assert "A heron." in Path("real.md").read_text()
    os.mkfifo("pipe.md")
    heard = []
    reader = threading.Thread(target=lambda: heard.append(Path("pipe.md").read_text()), daemon=True)
    reader.start()
    oracle.process("--journals", "journals", "export", "-o", "pipe.md", "--force")
    reader.join(30)
    assert heard == [Path("real.md").read_text()]


@pytest.mark.parametrize("is_offered", [True, False])
def test_on_macos_a_sync_reaches_the_disk(tmp_path, monkeypatch, is_offered):
    calls = []

    def control(descriptor, request):
        calls.append(request)
        if not is_offered:
            raise OSError("not on this disk")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
        patch.setattr("fcntl.fcntl", control)
        patch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
        files.replace(tmp_path / "a.md", b"words")
    assert calls == ([51, 51] if is_offered else [51, "fsync", 51, "fsync"])


@pytest.mark.parametrize("kind", ["md", "html", "json"])
def test_a_long_journal_is_exported_whole(oracle, kind):
    oracle("write", "word " * 8000 + "The very end.")
    assert "The very end." in oracle("export", "--format", kind).stdout


def test_htm_means_html(oracle):
    oracle("write", "One.")
    oracle("export", "-o", "book.HTM")
    assert Path("book.HTM").read_text().startswith("<!doctype html>")
