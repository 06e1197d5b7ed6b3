"""What lies between the scenes: openings, closings, farewells and epilogues."""

from oracle.games.phrases import as_sentence
from oracle.games.requiem import bargains, rules, solo_rules, wonders, words
from oracle.games.requiem.scene_opening import settle
from oracle.games.requiem.story import SEATS, Story
from oracle.games.requiem.words import sentence, wording
from oracle.play.guide import Guide
from oracle.text import capital, listed

_TITLE_WORDS = 15


def open_session(story: Story, guide: Guide) -> None:
    number = story.session
    if number > 1:
        _confirm_kinds(story, guide)
    if number == 3:
        for seat, mortal in enumerate(story.mortals):
            skills = {str(at): capital(skill) for at, skill in enumerate(mortal.skills)}
            mortal.best_skill = int(
                guide.choose(f"best-skill-{seat}", wording("best_skill", mortal=mortal.called), skills)
            )
    story.turn, story.own_faerie_scenes, story.charms = 0, 0, []
    for mortal in story.mortals:
        mortal.aim, mortal.obstacle, mortal.advantages = None, "", 0
    for faerie in story.faeries:
        faerie.points = rules.POINTS[number]

    guide.part(wording(f"sessions.{number}.title", season=rules.season(story)))
    guide.record(wording(f"sessions.{number}.line"))
    if number == 3:
        guide.record(
            *(
                wording("ratings_line", mortal=m.called, best=m.skills[m.best_skill], other=m.skills[1 - m.best_skill])
                for m in story.mortals
            )
        )
    # The stock openings are comic and full of furniture, which may not suit what the player is writing.
    is_plain = story.is_being_written or story.place == words.OWN_PLACE
    openings = wording.variants(f"sessions.{number}.plain") if is_plain else words.session(number).openings
    guide.say(guide.draw("opening", openings, place=story.place_name))
    seeing = [mortal.called for mortal in story.mortals if rules.perceives(mortal, number)]
    if number == 2:
        guide.say(wording("still_seeing" if seeing else "none_seeing", names=listed(seeing)))
    guide.hint(wording(f"sessions.{number}.hint", mortal=story.mortals[0].called, faerie=story.faeries[0].name))


def close_session(story: Story, guide: Guide) -> None:
    """The Faeries talk it over. After the third session there is only what is still owed."""
    if story.session == 3:
        _pay_what_is_left(story, guide)
        return
    guide.scene(wording(f"sessions.{story.session}.closing_title"))
    if story.session == 1:
        wonders.choose_wonders(story, guide)
    else:
        wonders.keep_one(story, guide)
    names = {"faerie": story.faeries[0].name, "others": listed(faerie.name for faerie in story.faeries[1:])}
    guide.say(guide.draw("gather", wording.variants(f"sessions.{story.session}.gather"), **names))
    guide.hint(wording("good_place_to_stop"))
    talk = wording.variants(f"sessions.{story.session}.talk")
    guide.write("closing", guide.draw("closing-prompt", talk, mortal=story.mortals[0].called, **names))


def _pay_what_is_left(story: Story, guide: Guide) -> None:
    if not story.threads:
        return
    guide.scene(wording("sessions.3.closing_title"))
    guide.say(" ".join(dict.fromkeys(bargains.still_owed(story, debt) for debt in story.threads)))
    if guide.write("closing", wording("debts.last")):
        for debt in list(story.threads):
            settle(story, debt, guide)


def say_farewells(story: Story, guide: Guide) -> None:
    """The player's Faerie goes last. The game tells a farewell only if the player does not."""
    guide.part(wording("farewells_title"))
    if not (story.is_being_written and _tells_how_the_others_go(story, guide)):
        for seat in (1, 2):
            guide.say(_stock_farewell(story, guide, seat))
    names = {"faerie": story.faeries[0].name, "mortal": story.mortals[0].called}
    guide.say(wording("last_to_go", **names))
    if not guide.write("farewell", wording("last_meeting", **names)) and not guide.passed_over:
        guide.say(_stock_farewell(story, guide, 0))


def _tells_how_the_others_go(story: Story, guide: Guide) -> bool:
    names = listed(faerie.name for faerie in story.faeries[1:])
    guide.say(wording("first_to_go", faeries=names))
    for seat in (1, 2):
        guide.hint(wording("fondest", faerie=story.faeries[seat].name, mortal=_dearest(story, seat)))
    return bool(guide.write("others-go", wording("others_go", faeries=names))) or guide.passed_over


def _dearest(story: Story, seat: int) -> str:
    fondness, others = story.faeries[seat].fondness, (other for other in SEATS if other != seat)
    return story.mortals[max(others, key=lambda other: (fondness[other], (other - seat) % 3)) if seat else 0].called


def _stock_farewell(story: Story, guide: Guide, seat: int) -> str:
    faerie = story.faeries[seat]
    farewell = guide.draw("farewell", words.faeries().farewells, faerie=faerie.name, mortal=_dearest(story, seat))
    return f"{farewell} {wording(f'wanted.{seat}', faerie=faerie.name, want=sentence(faerie.want))}"


def tell_epilogue(story: Story, guide: Guide) -> None:
    seat = rules.framer(story)
    mortal = story.mortals[seat]
    if not story.turn:
        guide.part(wording("epilogues_title"))
    guide.scene(mortal.name)
    tried = listed(f"to {mortal.goals[goal]}" for goal in sorted({*mortal.goals_won, *mortal.goals_tried}))
    told = [guide.draw("tried", wording.variants("epilogue.tried"), mortal=mortal.called, goals=tried)] if tried else []
    if not seat:
        told.append(wording("epilogue.wanted", mortal=mortal.called, want=as_sentence(mortal.want)))
    guide.say(" ".join(told))
    guide.say(wonders.kept_by(story, mortal))
    if seat and mortal.wishes:
        guide.hint(wording("epilogue.wished", mortal=mortal.called, wish=as_sentence(mortal.wishes[-1])))
    if seat:
        asked = wording.variants("epilogue.much" if len(mortal.goals_won) > 1 else "epilogue.little")
        question = guide.draw("epilogue-prompt", asked, mortal=mortal.called)
    else:
        question = wording(f"epilogue.own.{solo_rules.ending(story)}", mortal=mortal.called)
    guide.write("epilogue", question)
    story.turn += 1
    if story.turn == len(SEATS):
        _end(story, guide)


def _end(story: Story, guide: Guide) -> None:
    if story.wonders:
        wonders.close_on_the_first(story, guide)
    else:
        guide.say(guide.draw("last-line", wording.variants("last_lines"), place=story.place_name))
    named = [thing.name for thing in story.things if thing.kind == "object"]
    title = guide.ask("title", wording("title"), capital(named[0] if named else story.place_name), _TITLE_WORDS)
    guide.entitle(title.removesuffix("."))
    guide.end()


def _confirm_kinds(story: Story, guide: Guide) -> None:
    while True:
        kinds = wording.options("kinds")
        now = listed(
            wording("is_kind", mortal=mortal.name, kind=kinds[mortal.kind].lower()) for mortal in story.mortals
        )
        options = {"same": wording("as_they_were")} | {
            str(seat): wording("grown_up" if mortal.kind == "child" else "changed", mortal=mortal.name)
            for seat, mortal in enumerate(story.mortals)
        }
        choice = guide.choose("kinds", wording("time_passes", kinds=now), options)
        if choice == "same":
            return
        mortal = story.mortals[int(choice)]
        if mortal.kind == "child":
            mortal.kind = "adult"
            guide.say(wording("no_longer_a_child", mortal=mortal.called))
        else:
            mortal.kind = guide.choose("kind", wording("edit.kind", name=mortal.name), kinds, mortal.kind)
