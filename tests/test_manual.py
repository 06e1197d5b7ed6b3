import re
import subprocess

import click
from driving import FIXTURES, ROOT
from reference import commands, reference
from scripted import ScriptedPlayer, typing

from oracle import api

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_command_reference_is_true():
    assert (ROOT / "docs" / "commands.md").read_text() == reference(), "python tests/reference.py > docs/commands.md"


def test_every_released_command_and_flag_is_still_there():
    offered = {ctx.command_path for ctx in commands()}
    offered |= {f"{ctx.command_path} {flag}" for ctx in commands() for o in ctx.command.params for flag in o.opts}
    assert set((FIXTURES / "released-commands.txt").read_text().splitlines()) <= offered


def test_every_command_has_an_example_and_every_option_has_help():
    for ctx in commands():
        assert f"  {ctx.command_path}" in ctx.command.help
        assert all(option.help for option in ctx.command.params if isinstance(option, click.Option))


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]+)(?:#([\w-]+))?\)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in (page.parent / target).read_text().lower()
    assert all(f"(docs/{page.name})" in PAGES[0].read_text() for page in PAGES[1:])


def test_journals_cannot_be_committed_by_accident(tmp_path):
    subprocess.run(["git", "init", "-q"], check=True)
    (tmp_path / ".gitignore").write_text((ROOT / ".gitignore").read_text())
    private = ["journals/renamed.md", "journals/.oracle/saves/a.toml", "elsewhere/2026/2026-12-25-daily.md"]
    ignored = subprocess.run(["git", "check-ignore", *private, "journals/README.md"], capture_output=True, text=True)
    assert ignored.stdout.split() == private


def test_the_apis_examples_run_and_it_offers_what_they_use():
    page = (ROOT / "docs" / "api.md").read_text()
    examples = re.findall("```python\n(.*?)```", page, re.S)
    assert len(examples) == 5
    exec("\n".join(examples), {"__name__": __name__})
    assert set(re.findall(r"\bapi\.(\w+)", page)) <= set(api.__all__) <= set(vars(api))


def test_a_programs_game_goes_on_where_it_stopped(oracle):
    class Two(api.Game[api.Record]):
        id, about, state_type = "two", api.About(title="Two"), api.Record

        def play(self, state, guide):
            guide.write("one", "One?")
            guide.write("two", "Two?")
            guide.end()

    paths = {api.play(Two(), api.open_library(), ScriptedPlayer(typing(words))) for words in ("First.", "Second.")}
    assert (list(paths), oracle.passages()) == (oracle.journals(), ["First.", "Second."])
