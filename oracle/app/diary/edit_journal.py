"""Opens a whole journal in the player's editor."""

from pathlib import Path

from oracle.app.context import Context
from oracle.app.rewrite import check_is_ours
from oracle.stories.external_editor import edit_file


def edit_journal(context: Context, name: str) -> Path:
    library = context.library
    name = library.store.address_of(name)
    # By path, it opens even a journal that needs mending before it can be read.
    if library.store.exists(Path(name)):
        path = Path(name).absolute()
    else:
        journal = context.journal(name)
        check_is_ours(journal)
        path = journal.path
    with library.store.editable(path) as file:
        if warning := edit_file(file):
            context.warn(warning)
    return library.store.on_disk(path)
