"""Whatever the player names as mattering, and the lasting changes to the place. Later scenes are built on both."""

from oracle.games import phrases
from oracle.games.requiem import words
from oracle.games.requiem.story import RequiemScene, Story, Thing
from oracle.games.requiem.words import addressed, wording
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag
from oracle.text import bare, fold

NAME_LIMIT = 20
_CHANGES = {1: ("stranger", "custom"), 2: ("left", "custom", "stranger"), 3: ("part", "left")}


def ask_for_one(story: Story, scene: RequiemScene, guide: Guide) -> None:
    suggestion = "" if scene.is_written else guide.draw("suggested-thing", words.places()[story.place].items)
    typed = guide.ask("matters", addressed(story, scene.framer, wording("things.ask")), suggestion, NAME_LIMIT)
    story.namings += 1
    if typed and not guide.passed_over:
        take_note(story, scene, guide, typed, is_stock=typed == suggestion)
    if story.namings == story.rounds and scene.is_written:
        guide.hint(wording("things.more"))


def take_note(story: Story, scene: RequiemScene, guide: Guide, typed: str, is_stock: bool = False) -> None:
    """Asks what kind of thing it is, and keeps it for later scenes."""
    name = as_name(story, typed, scene.framer, scene.lead)
    if _is_a_mortal(story, name) or any(fold(name) == fold(thing.name) for thing in story.things):
        guide.hint(wording("things.already", name=name))
        return
    kind = "object"
    if not is_stock:
        kind = guide.choose("what-kind", wording("things.what_kind"), wording.options("things.kinds"), kind)
    add(story, guide, kind, phrases.as_sentence(typed) if kind == "secret" else name)


def change_the_place(story: Story, guide: Guide) -> None:
    """The game gives the kind of change. The player names it and tells it."""
    story.change_due = None
    had = {thing.kind for thing in story.things}
    kinds = [kind for kind in _CHANGES[story.session] if kind not in had] or list(_CHANGES[story.session])
    kind = kinds[guide.below("change", len(kinds))]
    guide.scene(wording(f"changes.{kind}.title"))
    stock = wording(f"changes.{kind}.stock")
    guide.hint(wording("changes.hint"))
    while True:
        typed = guide.ask("changed", wording(f"changes.{kind}.name", place=story.place_name), stock, NAME_LIMIT)
        name = as_name(story, typed, 0, 0)
        if guide.passed_over:
            return
        if typed == stock or not _is_a_mortal(story, name):
            break
        guide.hint(wording("changes.not_a_mortal", name=name))
    slots = {"place": story.place_name, "thing": name}
    if not guide.write("change-told", wording(f"changes.{kind}.ask", **slots)) and not guide.passed_over:
        guide.say(wording(f"changes.{kind}.told", **slots))
    if not guide.veiled:
        add(story, guide, kind, name)
    if story.session > 1:
        story.is_unsettled = True
        guide.record(wording("changes.weighs"))


def add(story: Story, guide: Guide, kind: str, name: str) -> None:
    """Something that is named again, as when a neighbour leaves, is from then on the new kind of thing."""
    retire(story, name)
    story.things.append(Thing(kind, name, story.scenes_played, story.scenes_played))
    guide.record(tag(wording(f"things.tags.{kind}"), name))


def retire(story: Story, name: str) -> None:
    """Nothing of that name comes back again."""
    for thing in story.things:
        if fold(name) in (fold(thing.name), fold(thing.called)):
            thing.fate, thing.is_mourned = "lost", True


def as_name(story: Story, typed: str, seat: int, lead: int) -> str:
    """Fit for the middle of a sentence. “My” is the answering player's Mortal, and “her” is the scene's lead.

    What follows a comma is taken for a description, and left out.
    """
    name, owner = bare(typed).partition(", ")[0], lead
    if phrases.FIRST_PERSON.search(name):
        owner = seat if story.has_a_player(seat) else 0
    return phrases.retold(name, story.mortals[owner].called)


def _is_a_mortal(story: Story, name: str) -> bool:
    return any(fold(name) in (fold(mortal.name), fold(mortal.called)) for mortal in story.mortals)


def bring_back(story: Story, guide: Guide, at: int, mortal: str) -> str:
    """Gives the sentence that asks for it. What has been lost or given away comes back once, as an absence."""
    thing = story.things[at]
    # One more than `named`, even for a change that comes back in the very next scene.
    thing.seen, thing.is_mourned = story.scenes_played + 1, thing.is_gone
    asked = wording.variants(f"things.{'absent' if thing.is_gone else 'asked'}.{thing.kind}")
    return guide.draw("thing-prompt", asked, mortal=mortal, thing=thing.called)


def title(thing: Thing, mortal: str) -> str:
    is_absent = thing.is_gone or thing.kind in ("dead", "left", "part", "custom")
    return wording("frame.title_without" if is_absent else "frame.title", mortal=mortal, thing=thing.called)


def ask_its_fate(thing: Thing, guide: Guide) -> None:
    """After a failed roll. The dice can put an object or a secret at risk, and never a person."""
    if thing.kind not in ("object", "secret") or thing.is_gone:
        return
    fates = wording.options(f"things.fates.{thing.kind}")
    thing.fate = guide.choose("at-risk", wording("things.fate", thing=label(thing)), fates)
    if thing.is_gone:
        guide.record(tag(wording(f"things.tags.{thing.kind}"), thing.name, fates[thing.fate]))


def label(thing: Thing) -> str:
    return wording("things.the_secret", secret=bare(thing.name)) if thing.kind == "secret" else thing.name


def status(story: Story) -> list[tuple[str, str]]:
    rows = []
    for thing in story.things:
        about = wording("things.gone", thing=label(thing)) if thing.is_gone else label(thing)
        rows.append((wording(f"things.shown.{thing.kind}"), about))
    return rows
