"""The end of a Requiem: the Faeries leave, each Mortal has the last word, and the story is given its title."""

from oracle.games.phrases import as_sentence
from oracle.games.requiem import rules, solo_rules, wonders, words
from oracle.games.requiem.story import SEATS, Story
from oracle.games.requiem.words import addressed, sentence, wording
from oracle.play.guide import Guide
from oracle.text import capital, listed

_TITLE_WORDS = 15


def say_farewells(story: Story, guide: Guide) -> None:
    """The first player's Faerie goes last. The game tells a farewell only for a player who is not writing."""
    if story.as_written:
        return
    guide.part(wording("farewells.title"))
    if story.is_being_written:
        for debt in story.threads:
            guide.hint(wording("farewells.unpaid", debt=debt.label))
        guide.write("others-go", wording("farewells.others", faeries=listed(f.name for f in story.faeries[1:])))
    else:
        guide.say(_stock_farewell(story, guide, 1))
        guide.say(_stock_farewell(story, guide, 2))
    asked = wording("farewells.last", faerie=story.faeries[0].name, mortal=story.mortals[0].called)
    if not guide.write("farewell", addressed(story, 0, asked)) and not guide.passed_over:
        guide.say(_stock_farewell(story, guide, 0))


def _stock_farewell(story: Story, guide: Guide, seat: int) -> str:
    """To the Mortal whom it was fondest of, who is never its own player's."""
    faerie = story.faeries[seat]
    others = (other for other in SEATS if other != seat)
    dearest = story.mortals[max(others, key=lambda other: (faerie.fondness[other], (other - seat) % len(SEATS)))]
    farewell = guide.draw("farewell", words.faeries().farewells, faerie=faerie.name, mortal=dearest.called)
    if not faerie.want:
        return farewell
    return f"{farewell} {wording(f'farewells.wanted.{seat}', faerie=faerie.name, want=sentence(faerie.want))}"


def tell_epilogue(story: Story, guide: Guide) -> None:
    """It is the Mortal's own monologue."""
    seat = rules.framer(story)
    mortal = story.mortals[seat]
    if not story.turn:
        guide.part(wording("epilogue.title"))
    guide.scene(mortal.name)
    for at in sorted({*mortal.goals_won, *mortal.goals_tried}):
        guide.hint(wording("epilogue.won" if at in mortal.goals_won else "epilogue.lost", goal=mortal.goals[at]))
    asked = [wording("epilogue.speak", mortal=mortal.called)]
    if seat == 0 and mortal.want:
        asked.append(wording(f"epilogue.own.{solo_rules.ending(story)}", want=as_sentence(mortal.want)))
    elif mortal.want and story.has_a_player(seat):
        asked.append(wording("epilogue.wanted", want=as_sentence(mortal.want)))
    else:
        asked.append(guide.draw("monologue", wording.variants("epilogue.asked")))
    guide.write("epilogue", addressed(story, seat, " ".join(asked)))
    story.turn += 1
    if story.turn == len(SEATS):
        _end(story, guide)


def _end(story: Story, guide: Guide) -> None:
    if story.wonders:
        wonders.close_on_the_first(story, guide)
    elif not story.is_being_written:
        guide.say(guide.draw("last-line", wording.variants("last_lines"), place=story.place_name))
    named = [thing.name for thing in story.things if thing.kind == "object"]
    title = guide.ask("title", wording("title"), capital(named[0] if named else story.place_name), _TITLE_WORDS)
    guide.entitle(title.removesuffix("."))
    guide.end()
