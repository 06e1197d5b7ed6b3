"""Mortals and Faeries: drawn or written in a step or two, with the rest asked for when it first matters."""

from oracle.games import phrases
from oracle.games.requiem import rules, words
from oracle.games.requiem.story import SEATS, Faerie, Mortal, Story
from oracle.games.requiem.words import addressed, power_name, sentence, wording
from oracle.play.guide import Guide
from oracle.play.slash.trackers import tag
from oracle.text import bare, listed


def draw_mortal(story: Story, guide: Guide, others: list[Mortal]) -> Mortal:
    names, adults = [other.name[:4] for other in others], {other.kind == "adult" for other in others}
    free = [resident for resident in words.places()[story.place].mortals if resident.name[:4] not in names]
    # The second session needs someone who still sees Faeries, and someone who does not.
    balancing = [resident for resident in free if (resident.kind == "adult") not in adults]
    drawn = guide.pick("mortal", balancing or free)
    return Mortal(drawn.name, drawn.kind, drawn.profession, list(drawn.skills), list(drawn.goals), want="")


def draw_faerie(guide: Guide, others: list[Faerie]) -> Faerie:
    tables, taken = words.faeries(), [other.name for other in others]
    name = guide.draw("faerie-name", [name for name in tables.names if name not in taken])
    form, want = guide.draw("form", tables.forms), guide.draw("faerie-want", tables.wants)
    first = guide.pick("power", list(rules.PRICES))
    powers = [first, guide.pick("power", [power for power in rules.PRICES if power != first])]
    nature = guide.pick("temperament", tables.temperaments)
    return Faerie(name, form, powers, nature.id, nature.text, nature.mistake, want, [nature.fondness for _ in SEATS])


def write_mortal(story: Story, guide: Guide, seat: int, asked: str = "") -> None:
    """Somebody new has none of the old skills and goals."""
    old = story.mortals[seat]
    name, profession = _name_and_rest(
        story, guide, seat, "mortal", asked or wording(f"edit.mortal.{seat}"), f"{old.name}, {old.profession}"
    )
    if (name, profession) != (old.name, old.profession):
        story.mortals[seat] = Mortal(name, old.kind, profession, [], [], want="")
    ask_kind(story, guide, seat)


def ask_kind(story: Story, guide: Guide, seat: int) -> None:
    mortal = story.mortals[seat]
    asked = addressed(story, seat, wording("edit.kind", name=mortal.called))
    now = f"{mortal.kind}/{mortal.pronoun or 'they'}"
    mortal.kind, mortal.pronoun = guide.choose("kind", asked, wording.options("kinds"), now).split("/")


def write_faerie(story: Story, guide: Guide, seat: int) -> None:
    faerie = story.faeries[seat]
    name, form = _name_and_rest(story, guide, seat, "faerie", wording("edit.faerie"), f"{faerie.name}, {faerie.form}")
    if form != faerie.form:
        faerie.temperament = faerie.nature = faerie.want = ""
    faerie.name, faerie.form = name, form
    powers = {power: f"{power_name(power)}: {wording(f'powers.{power}')}" for power in rules.PRICES}
    keep = {"keep": wording("edit.keep_powers", powers=listed(map(power_name, faerie.powers)))}
    first = guide.choose("first-power", wording("edit.first_power", name=name), keep | powers)
    if first != "keep":
        del powers[first]
        faerie.powers = [first, guide.choose("second-power", wording("edit.second_power"), powers)]


def _name_and_rest(story: Story, guide: Guide, seat: int, role: str, asked: str, now: str) -> tuple[str, str]:
    """A name, and what follows its comma. That is asked for if it was left out."""
    name, _, rest = bare(guide.ask(f"write-{role}", addressed(story, seat, asked), now)).partition(",")
    old_name, _, old_rest = now.partition(",")
    name = name.strip() or old_name
    if not rest.strip():
        rest = guide.ask(f"{role}-rest", wording(f"edit.{role}_rest", name=name), old_rest.strip())
    return name, phrases.with_small_article(bare(rest))


def finish(story: Story, guide: Guide, seat: int) -> None:
    """What a player says of their own Mortal before play. The game as written wants the whole sheet."""
    mortal = story.mortals[seat]
    if story.as_written:
        need_skills(story, guide, seat)
        while len(mortal.goals) < rules.GOALS:
            mortal.goals.append(ask_goal(story, guide, seat, wording(f"edit.goals.{len(mortal.goals)}")))
    elif story.has_a_player(seat):
        asked = addressed(story, seat, wording("edit.want", name=mortal.called))
        mortal.want = bare(guide.ask("want", asked, guide.draw("stock-want", words.faeries().mortal_wants)))


def need_skills(story: Story, guide: Guide, seat: int) -> None:
    mortal = story.mortals[seat]
    if mortal.skills:
        return
    stock = wording.variants("edit.stock_skills")
    typed = guide.ask("skills", addressed(story, seat, wording("edit.skills", name=mortal.called)), ", ".join(stock))
    first, _, second = typed.partition(",")
    if not second.strip():
        second = guide.ask("second-skill", wording("edit.second_skill", name=mortal.called), stock[1])
    skills = (first.strip() or stock[0], second.strip().removeprefix("and "))
    mortal.skills = [phrases.in_third_person(skill, mortal.pronoun, mortal.called) for skill in skills]


def ask_goal(story: Story, guide: Guide, seat: int, lead_in: str, suggested: str = "") -> str:
    mortal = story.mortals[seat]
    asked = addressed(story, seat, f"{lead_in} {wording('edit.goal', name=mortal.called)}")
    typed = guide.ask("goal", asked, suggested or guide.draw("stock-goal", wording.variants("edit.stock_goals")))
    return phrases.in_third_person(typed, mortal.pronoun, mortal.called).removeprefix("to ")


def describe_mortal(mortal: Mortal, with_goals: bool = True) -> str:
    told = [wording("cast.mortal", profession=mortal.profession, kind=mortal.kind)]
    if mortal.skills:
        told.append(wording("cast.skills", skills=listed(mortal.skills)))
    goals = [
        wording("cast.won" if at in mortal.goals_won else "cast.goal", goal=g) for at, g in enumerate(mortal.goals)
    ]
    if goals and with_goals:
        told.append(wording("cast.goals", goals=listed(goals)))
    if mortal.want:
        told.append(wording("cast.want", want=sentence(mortal.want)))
    return " ".join(told)


def rows(story: Story, seat: int, with_goals: bool = True) -> list[tuple[str, str]]:
    """A seat's Mortal and Faerie, each with a description that says who plays it."""
    mortal, faerie = story.mortals[seat], story.faeries[seat]
    if story.is_at_a_table and story.players[seat]:
        whose = wording("cast.players", player=story.players[seat])
    else:
        whose = wording("cast.programs" if seat else "cast.yours")
    about = [wording("cast.faerie", whose=whose, form=faerie.form, powers=listed(map(power_name, faerie.powers)))]
    if faerie.nature:
        about.append(wording("cast.nature", nature=faerie.nature))
    played = wording("cast.played", whose=whose) if story.has_a_player(seat) else ""
    return [(mortal.name, f"{played} {describe_mortal(mortal, with_goals)}".strip()), (faerie.name, " ".join(about))]


def tags(story: Story, seat: int) -> list[str]:
    return [tag("PC" if story.has_a_player(seat) else "N", name, about) for name, about in rows(story, seat)]
