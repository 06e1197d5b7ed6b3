"""The steps that take words from other journals."""

from oracle.date_formats import short_date
from oracle.games.ruleset.format import RulesetStep
from oracle.play.guide import Guide
from oracle.text import slug


def from_the_past(step: RulesetStep, guide: Guide) -> dict[str, str | list[str]]:
    """The step's values, by what follows its name."""
    if step.recall:
        memories = guide.recall(step.id, step.recall, step.closing)
        return {
            "": [guide.veilable(memory.text) for memory in memories],
            "_dates": [short_date(memory.day) for memory in memories],
            "_titles": [memory.title for memory in memories],
            "_questions": [memory.question for memory in memories],
        }
    if step.keepsakes:
        kept = guide.keepsakes(step.id)
        return {
            "": [keepsake.text for keepsake in kept],
            "_dates": [short_date(keepsake.day) for keepsake in kept],
            "_titles": [keepsake.title for keepsake in kept],
            "_labels": [keepsake.label for keepsake in kept],
        }
    if step.unseal:
        found = guide.unseal(step.id)
    else:
        found = guide.keepsakes(step.id, slug(step.keepsake).removeprefix("the-"))
    if not found:
        return {"": "", "_date": ""}
    return {"": found[-1].text, "_date": short_date(found[-1].day)}
