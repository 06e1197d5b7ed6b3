"""The Wonders of the first session: how they come to be told, and how they are lost."""

import re

from oracle.games.phrases import inside_quotes
from oracle.games.requiem import rules, solo_rules
from oracle.games.requiem.story import Marvel, Mortal, Story, Use
from oracle.games.requiem.words import power_name, wording
from oracle.play.guide import Guide
from oracle.text import closing_words, counted, excerpt, listed

_QUOTED_AT_MOST = 420


def note_wonder(story: Story, text: str, is_players: bool) -> None:
    if text.strip():
        story.wonders.append(Marvel(text.strip(), story.scenes_played, is_players))


def choose_wonders(story: Story, guide: Guide) -> None:
    story.wonders = solo_rules.chosen_wonders(story.wonders)
    if story.wonders:
        guide.record(wording("wonders.chosen_line", scenes=listed(wonder.scene + 1 for wonder in story.wonders)))
        guide.hint(wording("wonders.explained"))


def retell(story: Story, guide: Guide) -> None:
    wonder = story.wonders[story.wonders_retold]
    guide.scene(wording.variants("wonders.titles")[story.wonders_retold])
    guide.say(f"{guide.draw('once', wording.variants('wonders.once'))} {_quoted(wonder.text)}")
    guide.say(guide.draw("but-now", wording.variants("wonders.but_now")))
    told = guide.write("retold", wording.variants("wonders.asked")[story.wonders_retold])
    if not guide.veiled:
        wonder.retold = told or guide.draw("stock-telling", wording.variants("wonders.stock"))
        guide.say("" if told else wonder.retold)
    story.wonders_retold += 1


def keep_one(story: Story, guide: Guide) -> None:
    """The first Wonder is not on offer: it is the last point that decides its fate."""
    keeper = next((mortal for mortal in story.mortals if rules.perceives(mortal, 2)), None)
    options = {str(at): f"“{inside_quotes(excerpt(wonder.text, 90))}”" for at, wonder in enumerate(story.wonders) if at}
    if keeper and options:
        choice = guide.choose(
            "keep", wording("wonders.keep", mortal=keeper.called), options | {"": wording("wonders.none")}
        )
        if choice:
            wonder = story.wonders[int(choice)]
            wonder.keeper = keeper.called
            guide.record(wording("wonders.kept_line", mortal=keeper.called, scene=wonder.scene + 1))


def kept_by(story: Story, mortal: Mortal) -> str:
    """For the keeper's epilogue."""
    kept = (wonder for wonder in story.wonders if wonder.keeper == mortal.called)
    return " ".join(wording("wonders.kept", mortal=mortal.called, wonder=_quoted(wonder.text)) for wonder in kept)


def cost_of_magic(story: Story) -> str:
    faerie = story.faeries[0]
    points = wording("use.points", faerie=faerie.name, points=counted(faerie.points, "point"))
    return f"{points} {wording('wonders.next_to_go', what=_next_to_go(story))}" if story.session == 3 else points


def erase(story: Story, guide: Guide, points: int) -> None:
    """What is already in the journal stays."""
    faerie = story.faeries[0]
    for _ in range(points):
        loss = solo_rules.next_loss(story)
        slots = {"faerie": faerie.name}
        if isinstance(loss, Marvel):
            guide.say(guide.draw("erased", wording.variants("wonders.erased"), opening=_first_words(loss), **slots))
            loss.is_erased = True
        elif loss:
            guide.say(wording(f"wonders.{loss}_erased", **slots))
            setattr(faerie, loss, wording(f"wonders.no_{loss}"))
            story.erased.append(loss)


def last_point(story: Story, guide: Guide) -> None:
    """It is worked beforehand, since a Faerie never appears beside its own Mortal."""
    faerie, mortal = story.faeries[0], story.mortals[0]
    slots = {"faerie": faerie.name, "mortal": mortal.called}
    guide.scene(wording("last_point.title"))
    guide.hint(cost_of_magic(story))
    if story.wonders:
        guide.hint(wording("last_point.first_wonder", wonder=inside_quotes(excerpt(story.wonders[0].text))))
    options = {
        "kept": wording("last_point.keep" if story.wonders else "last_point.keep_plain", **slots),
        "spent": wording("last_point.spend", **slots),
    }
    story.last_point = guide.choose("last-point", wording("last_point.ask", **slots), options)
    guide.say(wording(f"last_point.{story.last_point}", **slots))
    if story.last_point == "spent":
        power = min(faerie.powers, key=lambda power: power == faerie.last_power)
        faerie.points -= 1
        terms = {
            "effect": wording(f"prices.{power}.1"),
            "cost": counted(1, "point"),
            "left": wording("use.left", points=faerie.points),
        }
        guide.record(wording("use.line", power=power_name(power), **terms, **slots))
        story.gift = Use(0, power, 1, True)
        erase(story, guide, 1)


def close_on_the_first(story: Story, guide: Guide) -> None:
    first, *others = story.wonders
    guide.scene(wording("wonders.last_title"))
    for wonder in others:
        if wonder.is_erased:
            guide.say(wording("wonders.gone", opening=_first_words(wonder)))
    if first.retold:
        guide.say(f"{wording('wonders.as_told')} {_quoted(first.retold)}")
    guide.say(
        wording(
            "wonders.remembered" if story.last_point == "kept" else "wonders.forgotten", mortal=story.mortals[0].called
        )
    )
    guide.say(first.text)


def status(story: Story) -> list[tuple[str, str]]:
    return [
        ("Wonder", wording("wonders.no_wonder") if w.is_erased else excerpt(w.text, 70))
        for w in story.wonders
        if story.session > 1
    ]


def _next_to_go(story: Story) -> str:
    loss = solo_rules.next_loss(story)
    if isinstance(loss, Marvel):
        return wording("wonders.a_wonder", wonder=inside_quotes(excerpt(loss.text, 90)))
    return wording(f"wonders.its_{loss or 'strength'}")


def _first_words(wonder: Marvel) -> str:
    return " ".join(re.sub('["“”]', "", wonder.text).split()[:9])[:90].strip(".,;:")


def _quoted(passage: str) -> str:
    return f"“{inside_quotes(closing_words(passage, _QUOTED_AT_MOST))}”"
