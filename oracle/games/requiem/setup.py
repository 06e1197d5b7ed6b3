"""Setup: who is playing, the place, and three pairs of a Mortal and a Faerie."""

import re

from oracle.games import phrases, safety
from oracle.games.requiem import cast, rules, words
from oracle.games.requiem.story import SEATS, Story
from oracle.games.requiem.words import OWN_PLACE, wording
from oracle.play.guide import Guide
from oracle.play.player import Sheet
from oracle.text import bare, capital, listed

_FRIENDS_SEATS = {"alone": (), "second": (1,), "third": (2,), "both": (1, 2)}


def set_up(story: Story, guide: Guide) -> None:
    _seat_players(story, guide)
    _choose_place(story, guide)
    has_own_mortals = _settle_cast(story, guide)
    # “My father's yard” can be reworded only once the player's Mortal has a name.
    story.place_name = phrases.retold(re.sub("^[Oo]ur ", "the ", story.place_name), story.mortals[0].called)
    for seat in SEATS:
        cast.finish(story, guide, seat)
    story.rounds = int(guide.choose("length", wording("setup.length"), wording.options("lengths"), "2"))
    _introduce(story, guide)
    if has_own_mortals or story.place == OWN_PLACE:
        names = listed(mortal.called for mortal in story.mortals)
        guide.write("introduction", wording("setup.introduce", place=story.place_name, mortals=names))


def _seat_players(story: Story, guide: Guide) -> None:
    friends = _FRIENDS_SEATS[guide.choose("company", wording("table.company"), wording.options("table.companies"))]
    if not friends:
        return
    story.stop_signal = safety.agree(guide)
    story.players = ["" for _ in SEATS]
    for seat in (0, *friends):
        asked = wording(f"table.name.{seat}")
        story.players[seat] = bare(guide.ask(f"player-{seat}", asked, wording("table.unnamed", number=seat + 1)))
    if all(story.players):
        story.as_written = (
            guide.choose("version", wording("table.version"), wording.options("table.versions")) == "plain"
        )


def _choose_place(story: Story, guide: Guide) -> None:
    options = {place.id: capital(place.name) for place in words.places().values() if place.id != OWN_PLACE}
    suggested = list(options)[guide.below("suggested-place", len(options))]
    options[OWN_PLACE] = wording("setup.own_place")
    story.place = guide.choose("place", wording("setup.place"), options, suggested)
    place = words.places()[story.place]
    story.place_name, story.seasons = place.name, [season.name for season in place.seasons]
    if story.place != OWN_PLACE:
        story.first_season = guide.below("season", len(rules.SEASONS))
        return
    story.place_name = bare(guide.ask("place-name", wording("setup.place_name"), wording("setup.default_place")))
    season = guide.choose("first-season", wording("setup.season"), wording.options("seasons"))
    if season in rules.SEASONS:
        story.seasons, story.first_season = list(rules.SEASONS), rules.SEASONS.index(season)


def _settle_cast(story: Story, guide: Guide) -> bool:
    """Offers a cast until the players are content. Returns whether they wrote any Mortal."""
    written: set[str] = set()
    choice = "redraw"
    while choice != "keep":
        role, _, seat = choice.partition("-")
        if role == "redraw":
            _draw_cast(story, guide, written)
        elif role == "faerie":
            cast.write_faerie(story, guide, int(seat))
            written.add(choice)
        else:
            for number in SEATS if role == "all" else [int(seat)]:
                cast.write_mortal(story, guide, number)
                written.add(f"mortal-{number}")
        # With their goals, the six would not fit on a screen above the menu.
        rows = [row for seat in SEATS for row in cast.rows(story, seat, with_goals=False)]
        guide.show(Sheet(wording("setup.cast_title"), rows))
        options = wording.options("setup.choices")
        if written:
            options["redraw"] = wording("setup.redraw_the_rest")
        for number in SEATS:
            options[f"mortal-{number}"] = wording("setup.edit", name=story.mortals[number].name)
            options[f"faerie-{number}"] = wording("setup.edit", name=story.faeries[number].name)
        choice = guide.choose("cast", wording("setup.cast"), options)
    return any(name.startswith("mortal") for name in written)


def _draw_cast(story: Story, guide: Guide, written: set[str]) -> None:
    """Whoever a player has written stays."""
    mortals = {seat: mortal for seat, mortal in enumerate(story.mortals) if f"mortal-{seat}" in written}
    faeries = {seat: faerie for seat, faerie in enumerate(story.faeries) if f"faerie-{seat}" in written}
    for seat in SEATS:
        if seat not in mortals:
            mortals[seat] = cast.draw_mortal(story, guide, list(mortals.values()))
        if seat not in faeries:
            faeries[seat] = cast.draw_faerie(guide, list(faeries.values()))
    story.mortals, story.faeries = [mortals[seat] for seat in SEATS], [faeries[seat] for seat in SEATS]


def _introduce(story: Story, guide: Guide) -> None:
    place = words.places()[story.place]
    guide.part(capital(story.place_name))
    guide.record(*(line for seat in SEATS for line in cast.tags(story, seat)))
    if place.intro:
        guide.say(guide.draw("intro", [place.intro, *place.other_intros]))
    mortals = [
        guide.draw(f"mortal-{seat}", wording.variants(f"cast.prose.{seat}"), name=m.name, profession=m.profession)
        for seat, m in enumerate(story.mortals)
    ]
    wants = [
        wording("cast.prose.want", mortal=mortal.called, want=phrases.as_sentence(mortal.want))
        for mortal in story.mortals
        if mortal.want
    ]
    guide.say(" ".join([*mortals, *wants]))
    faeries = listed(wording("cast.prose.faerie", name=faerie.name, form=faerie.form) for faerie in story.faeries)
    lead_in = guide.draw("faeries", wording.variants("cast.prose.faeries"))
    guide.say(f"{lead_in} {wording('cast.prose.they_are', faeries=faeries)}")
