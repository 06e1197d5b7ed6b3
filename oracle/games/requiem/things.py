"""People, objects and secrets that the player names, and that later scenes are built on."""

import re

from oracle.games import phrases
from oracle.games.requiem import solo_rules, words
from oracle.games.requiem.story import RequiemScene, Story, Thing
from oracle.games.requiem.words import Situation, statement, wording
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag
from oracle.text import bare, fill, fold, one_line

NAME_LIMIT = 20
# Such as “Inspector Roux”, “my sister Jean” or “Mr Rahman on plot ten”.
_PROPER_NAME = re.compile(
    r"(?:(?i:my|her|his|their|our|the) (?:(?!(?:from|of|in|at|on) )[a-z'-]+ ){1,2})?"
    r"(?P<name>(?!(?:The|An?|My|Her|His|Their|Our) )[^\Wa-z][\w.-]*(?: [^\Wa-z][\w.-]*)*)"
    r"(?: (?:from|on|at|who|next) .*)?"
)
_TAGS = {"person": "N", "object": "Object", "secret": "Secret"}


def ask_for_one(story: Story, scene: RequiemScene, guide: Guide) -> None:
    kind, lead = solo_rules.kind_to_name(story), story.mortals[scene.cast[0]]
    stock = {"person": words.things().people, "secret": words.things().secrets}.get(kind)
    suggestion = "" if scene.is_written else guide.draw("suggested-thing", stock or words.places()[story.place].items)
    typed = guide.ask("thing", wording(f"things.ask.{kind}"), suggestion, NAME_LIMIT)
    story.namings += 1
    if guide.passed_over or not typed:
        return
    name = (
        phrases.as_sentence(typed) if kind == "secret" else _as_name(typed, kind, lead.called, story.mortals[0].called)
    )
    cast = {fold(called) for member in story.mortals for called in (member.name, member.called)}
    if fold(name) in cast or any(fold(name) == fold(thing.name) for thing in story.things):
        guide.hint(wording("things.already", name=name))
        return
    story.things.append(Thing(kind, name, story.scenes_played, story.scenes_played))
    guide.record(tag(_TAGS[kind], name))
    if kind == "secret" and typed != suggestion:
        guide.say_for_the_record(
            f"{guide.draw('secret-told', wording.variants('things.new_secret'))} {statement(name)}"
        )


def _as_name(typed: str, kind: str, owner: str, own_mortal: str = "") -> str:
    """A person goes by a proper name if the answer has one. “My” is the player's own Mortal, and “her” is the lead."""
    parts = re.split(r", | \(| [-–—] ", bare(typed).rstrip(")"))
    if kind == "person" and (proper := next(filter(None, map(_PROPER_NAME.fullmatch, parts)), None)):
        return phrases.short_name(proper["name"])
    name = phrases.retold(parts[0], own_mortal if own_mortal and phrases.FIRST_PERSON.search(parts[0]) else owner)
    lacks_article = name[:1].islower() and name.split()[0] not in wording.variants("things.determiners")
    return f"the {name}" if lacks_article and "'s " not in name and len(name.split()) < 5 else name


def build_on(story: Story, scene: RequiemScene, guide: Guide, at: int) -> str:
    """Gives the question. A stock situation is told only where the player has left the difficulty to the game."""
    thing, lead = story.things[at], story.mortals[scene.cast[0]]
    others = {other.kind: other for other in sorted(story.things, key=lambda t: -t.seen) if not other.is_gone}
    cast = others | {thing.kind: thing}
    fitting = [
        situation
        for situation in words.things().situations
        if situation.needs[0] == thing.kind and situation.gone == thing.is_gone and lead.kind in situation.kinds
        if set(situation.needs) <= set(cast)
    ]
    thing.seen, thing.is_mourned, scene.thing = story.scenes_played, thing.is_gone, at
    if scene.goal is not None or lead.obstacle:
        remind(thing, guide)
        when = "absent" if thing.is_gone else "in_the_way" if scene.goal is None else "in_a_goal"
        asked = wording.variants(f"things.{when}.{thing.kind}")
        return guide.draw("thing-question", asked, mortal=lead.called, thing=thing.name)
    if not guide.within_limits(fitting):
        return guide.draw("opening-prompt", wording.variants("openings.trouble"), mortal=lead.called)
    situation: Situation = guide.pick("situation", fitting)
    slots = {"mortal": lead.called} | {kind: cast[kind].name for kind in situation.needs}
    told = fill(situation.text, slots)
    if "secret" in situation.needs:
        told = f"{guide.draw('secret', wording.variants('things.secret_is'), secret=slots['secret'])} {told}"
    guide.say(told)
    for kind in situation.needs:
        remind(cast[kind], guide)
    return fill(situation.question, slots)


def remind(thing: Thing, guide: Guide) -> None:
    guide.hint(wording("things.reminder", thing=_called(thing), scene=thing.named + 1, since=since(thing)))


def since(thing: Thing) -> str:
    return "" if thing.fate == "kept" else wording(f"things.since.{thing.kind}.{thing.fate}")


def ask_its_fate(thing: Thing, guide: Guide) -> None:
    fates = wording.options(f"things.fates.{thing.kind}")
    thing.fate = guide.choose("fate", wording("things.fate", thing=_called(thing)), fates)
    if thing.fate != "kept":
        guide.record(tag(_TAGS[thing.kind], thing.name, fates[thing.fate]))


def _called(thing: Thing) -> str:
    """Where a secret has just been quoted."""
    return wording("things.that_secret") if thing.kind == "secret" else thing.name


def label(thing: Thing) -> str:
    return wording("things.the_secret", secret=bare(thing.name)) if thing.kind == "secret" else thing.name


def is_mentioned(name: str, passage: str) -> bool:
    """By its chief word, since nobody writes “the sheared pin from the winch” twice."""
    chief = re.findall(r"\w+", re.split(r" (?:of|from|with|that|which|in|on|for) ", fold(name))[0])[-1:]
    return any(re.search(rf"(?<!\w){word.removesuffix('s')}s?(?!\w)", fold(one_line(passage))) for word in chief)
