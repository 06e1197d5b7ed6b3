"""The Wonders of the first session: how they come to be told, and how they are lost. Each is quoted whole, or not."""

from oracle.games.phrases import inside_quotes
from oracle.games.requiem import solo_rules
from oracle.games.requiem.story import Story, Use, Wonder
from oracle.games.requiem.words import addressed, power_name, wording
from oracle.play.guide import Guide
from oracle.text import counted, listed, one_line


def note(story: Story, text: str, is_players: bool) -> None:
    """A scene of the first session gives one at most."""
    is_first = all(wonder.scene != story.scenes_played for wonder in story.wonders)
    if story.session == 1 and not story.as_written and is_first and text.strip():
        story.wonders.append(Wonder(text.strip(), story.scenes_played, is_players))


def choose(story: Story, guide: Guide) -> None:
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


def cost_of_magic(story: Story, seat: int) -> str:
    faerie = story.faeries[seat]
    points = wording("use.points", faerie=faerie.name, points=counted(faerie.points, "point"))
    if seat or story.session < 3 or story.as_written:
        return points
    return f"{points} {wording(f'wonders.next_to_go.{solo_rules.next_loss(story)}')}"


def erase(story: Story, guide: Guide, points: int) -> None:
    """Each point takes something from the first player's Faerie. What is already in the journal stays."""
    faerie = story.faeries[0]
    for _ in range(points):
        loss = solo_rules.next_loss(story)
        if loss == "wonder":
            _erase_a_wonder(story, guide)
        elif loss != "nothing":
            guide.say(wording(f"wonders.{loss}_erased", faerie=faerie.name))
            setattr(faerie, loss, wording(f"wonders.no_{loss}"))
            story.erased.append(loss)


def _erase_a_wonder(story: Story, guide: Guide) -> None:
    at_risk = {str(wonder.scene + 1): wonder for wonder in solo_rules.wonders_at_risk(story)}
    labels = {scene: wording("wonders.of_scene", scene=scene) for scene in at_risk}
    for scene, wonder in at_risk.items():
        guide.say_off_the_record(_quoted(wonder.text), labels[scene])
    name = story.faeries[0].name
    scene = guide.choose("forget", addressed(story, 0, wording("wonders.which_to_lose", faerie=name)), labels)
    at_risk[scene].is_erased = True
    guide.record(wording("wonders.erased_line", scene=scene))
    guide.say(guide.draw("forgotten", wording.variants("wonders.erased"), faerie=name))


def last_point(story: Story, guide: Guide) -> None:
    """It is worked beforehand, since a Faerie never appears beside its own Mortal."""
    faerie, mortal = story.faeries[0], story.mortals[0]
    slots = {"faerie": faerie.name, "mortal": mortal.called}
    guide.scene(wording("last_point.title"))
    if story.wonders:
        guide.say_off_the_record(_quoted(story.wonders[0].text), wording("wonders.last_title"))
    guide.hint(cost_of_magic(story, 0))
    options = {
        "kept": wording("last_point.keep" if story.wonders else "last_point.keep_plain", **slots),
        "spent": wording("last_point.spend", **slots),
    }
    story.last_point = guide.choose("last-point", addressed(story, 0, wording("last_point.ask", **slots)), options)
    guide.say(wording(f"last_point.{story.last_point}", **slots))
    if story.last_point == "spent":
        power = min(faerie.powers, key=lambda power: power == faerie.last_power)
        faerie.points -= 1
        guide.record(wording("last_point.line", power=power_name(power), left=faerie.points, **slots))
        story.gift = Use(0, power, 1, True)
        erase(story, guide, 1)


def close_on_the_first(story: Story, guide: Guide) -> None:
    first = story.wonders[0]
    guide.scene(wording("wonders.last_title"))
    if first.retold:
        guide.say(f"{wording('wonders.as_told')} {_quoted(first.retold)}")
    fate = "remembered" if story.last_point == "kept" else "forgotten"
    guide.say(wording(f"wonders.{fate}", mortal=story.mortals[0].called))
    guide.say(first.text)


def status(story: Story) -> list[tuple[str, str]]:
    if story.session == 1:
        return []
    return [
        ("Wonder", wording("wonders.no_wonder") if wonder.is_erased else one_line(wonder.text))
        for wonder in story.wonders
    ]


def _quoted(passage: str) -> str:
    return f"“{inside_quotes(one_line(passage))}”"
