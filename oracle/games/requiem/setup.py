"""Setup: the place, and three pairs of a Mortal and a Faerie."""

import re

from oracle.games import phrases
from oracle.games.requiem import rules, words
from oracle.games.requiem.story import SEATS, Faerie, Mortal, Story
from oracle.games.requiem.words import OWN_PLACE, power_name, wording
from oracle.play.guide import Guide
from oracle.play.player import Sheet
from oracle.play.slash.trackers import tag
from oracle.text import bare, capital, listed


def set_up(story: Story, guide: Guide) -> None:
    _choose_place(story, guide)
    _settle_pairs(story, guide, [0])
    own = story.mortals[0]
    own.want = _want(guide, "want", own)
    _settle_pairs(story, guide, [1, 2])
    story.rounds = int(guide.choose("length", wording("setup.length"), wording.options("lengths"), "2"))
    story.first_season = guide.below("season", len(rules.SEASONS))

    _introduce(story, guide)


def _introduce(story: Story, guide: Guide) -> None:
    place = words.places()[story.place]
    guide.part(capital(story.place_name))
    guide.record(*(tag("N" if seat else "PC", name, about) for seat in SEATS for name, about in pair_rows(story, seat)))
    guide.say(guide.draw("intro", [place.intro, *place.other_intros]) if place.intro else "")
    mortals = (
        guide.draw(
            f"mortal-{seat}",
            wording.variants(f"cast.prose.{seat}"),
            name=m.name,
            profession=f" ({m.profession})" if "," in m.profession else f", {m.profession}",
            skills=listed(m.skills),
        )
        for seat, m in enumerate(story.mortals)
    )
    own = story.mortals[0]
    guide.say(" ".join([*mortals, wording("cast.prose.want", mortal=own.called, want=phrases.as_sentence(own.want))]))
    faeries = (wording("cast.prose.faerie", name=f.name, form=f.form, nature=f.nature) for f in story.faeries)
    guide.say(" ".join([guide.draw("faeries", wording.variants("cast.prose.faeries")), *faeries]))


def pair_rows(story: Story, seat: int) -> list[tuple[str, str]]:
    mortal, faerie = story.mortals[seat], story.faeries[seat]
    goals = listed(f"to {goal}" for goal in mortal.goals)
    powers = listed(map(power_name, faerie.powers))
    return [
        (
            mortal.name,
            wording(
                "cast.mortal", profession=mortal.profession, kind=mortal.kind, skills=listed(mortal.skills), goals=goals
            ),
        ),
        (
            faerie.name,
            wording(
                "cast.faerie" if seat else "cast.own_faerie", form=faerie.form, nature=faerie.nature, powers=powers
            ),
        ),
    ]


def _choose_place(story: Story, guide: Guide) -> None:
    options = {place.id: capital(place.name) for place in words.places().values() if place.id != OWN_PLACE}
    suggested = list(options)[guide.below("suggested-place", len(options))]
    story.place = guide.choose(
        "place", wording("setup.place"), options | {OWN_PLACE: wording("setup.own_place")}, suggested
    )
    place = words.places()[story.place]
    story.place_name, story.spots = place.name, list(place.spots)
    story.seasons = [season.name for season in place.seasons]
    if story.place == OWN_PLACE:
        name = bare(guide.ask("place-name", wording("setup.place_name"), wording("setup.default_place")))
        story.place_name = re.sub(r"^(?i:the|an?|my|our) ", "the ", name)


def is_spot(typed: str) -> bool:
    """Whether it brings its own preposition, as in “under the pear tree”."""
    return typed.lower().partition(" ")[0] in wording.variants("prepositions")


def as_spot(typed: str, owner: str = "") -> str:
    spot = bare(typed).removeprefix("and ")
    spot = phrases.without_my(spot, owner) if owner else spot
    first, _, rest = spot.partition(" ")
    if is_spot(spot):
        return f"{first.lower()} {rest}".strip()
    return wording("setup.in_spot", spot=f"{first.lower()} {rest}" if first in ("The", "A", "An") else spot)


def _settle_pairs(story: Story, guide: Guide, seats: list[int]) -> None:
    """Offers ready-made pairs until the player is content."""
    whose = "own" if seats == [0] else "others"
    choice = "redraw"
    while choice != "keep":
        if choice == "redraw":
            del story.mortals[seats[0] :], story.faeries[seats[0] :]
            for _ in seats:
                story.mortals.append(_draw_mortal(story, guide))
                story.faeries.append(_draw_faerie(story, guide))
        else:
            role, seat = choice.split("-")
            if role == "mortal":
                _edit_mortal(story.mortals[int(seat)], guide, ask_want=seat != "0")
            else:
                _edit_faerie(story.faeries[int(seat)], guide, story.mortals[int(seat)].called)
        guide.show(Sheet(wording(f"setup.{whose}_title"), [row for seat in seats for row in pair_rows(story, seat)]))
        options = {"keep": wording("setup.keep"), "redraw": wording("setup.redraw")}
        for number in seats:
            options[f"mortal-{number}"] = wording("setup.edit", name=story.mortals[number].name)
            options[f"faerie-{number}"] = wording("setup.edit", name=story.faeries[number].name)
        choice = guide.choose(whose, wording(f"setup.{whose}"), options)


def _draw_mortal(story: Story, guide: Guide) -> Mortal:
    names, adults = [m.name[:4] for m in story.mortals], {m.kind == "adult" for m in story.mortals}
    free = [resident for resident in words.places()[story.place].mortals if resident.name[:4] not in names]
    # The second session needs someone who still sees Faeries, and someone who does not.
    balancing = [resident for resident in free if (resident.kind == "adult") not in adults]
    drawn = guide.pick("mortal", balancing or free)
    want = guide.draw("mortal-want", words.faeries().mortal_wants)
    return Mortal(drawn.name, drawn.kind, drawn.profession, list(drawn.skills), list(drawn.goals), want)


def _draw_faerie(story: Story, guide: Guide) -> Faerie:
    tables = words.faeries()
    name = guide.draw("faerie-name", [name for name in tables.names if name not in [f.name for f in story.faeries]])
    form, want = guide.draw("form", tables.forms), guide.draw("faerie-want", tables.wants)
    first = guide.pick("power", list(rules.PRICES))
    powers = [first, guide.pick("power", [power for power in rules.PRICES if power != first])]
    nature = guide.pick("temperament", tables.temperaments)
    return Faerie(name, form, powers, nature.id, nature.text, nature.mistake, want, [nature.fondness] * len(SEATS))


def _want(guide: Guide, key: str, mortal: Mortal) -> str:
    return bare(guide.ask(key, wording("setup.want", name=mortal.called), mortal.want))


def _edit_mortal(mortal: Mortal, guide: Guide, ask_want: bool) -> None:
    def revised(field: str, current: str) -> str:
        return bare(guide.ask(f"edit-{field}", wording(f"edit.{field}", name=mortal.called), current))

    mortal.name = revised("name", mortal.name)
    mortal.kind = guide.choose(
        "edit-kind", wording("edit.kind", name=mortal.name), wording.options("kinds"), mortal.kind
    )
    mortal.profession = re.sub(
        r"^(?:The|An?|Who) ", lambda word: word[0].lower(), revised("profession", mortal.profession)
    )
    mortal.skills = [
        _in_mid_sentence(revised(f"skill_{number}", skill), mortal) for number, skill in enumerate(mortal.skills, 1)
    ]
    mortal.goals = [
        _in_mid_sentence(re.sub("^[Tt]o ", "", revised(f"goal_{n}", goal)), mortal)
        for n, goal in enumerate(mortal.goals, 1)
    ]
    if ask_want:
        mortal.want = _want(guide, "edit-want", mortal)


def _in_mid_sentence(phrase: str, mortal: Mortal) -> str:
    phrase = phrases.without_my(phrase, mortal.called)
    if phrases.FIRST_PERSON.search(phrase):
        return phrases.as_name(phrase)
    return phrase if phrase.startswith(mortal.called) or phrase[1:2].isupper() else phrase[:1].lower() + phrase[1:]


def _edit_faerie(faerie: Faerie, guide: Guide, owner: str) -> None:
    faerie.name = bare(guide.ask("edit-faerie", wording("edit.faerie_name"), faerie.name))
    form = guide.ask("edit-form", wording("edit.form", name=faerie.name), faerie.form)
    faerie.form = phrases.retold(form, owner, definite=False)
    options = {power: f"{power_name(power)}: {wording(f'powers.{power}')}" for power in rules.PRICES}
    first = guide.choose("edit-power-1", wording("edit.power_1"), options, faerie.powers[0])
    del options[first]
    kept = next(power for power in reversed(faerie.powers) if power != first)
    faerie.powers = [first, guide.choose("edit-power-2", wording("edit.power_2"), options, kept)]
