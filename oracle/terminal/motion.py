"""Plays a short moving picture, and leaves nothing on the screen."""

import asyncio
import time
from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.console import Console

from oracle.terminal.columns import Lines
from oracle.terminal.fragments import colour_depth, fragments, output_below_the_text

SECONDS = 0.85


def play(console: Console, frames: list[Lines]) -> None:
    """Any key ends it, and is then given to the next question."""
    started, keys = time.monotonic(), KeyBindings()

    def frame() -> StyleAndTextTuples:
        at = int((time.monotonic() - started) / SECONDS * len(frames))
        return fragments(console, frames[min(at, len(frames) - 1)])

    @keys.add(Keys.Any, eager=True)
    def stop(event: KeyPressEvent) -> None:
        event.app.exit()
        event.key_processor.feed_multiple(event.key_sequence, first=True)

    async def run_out() -> None:
        await asyncio.sleep(SECONDS)
        if not application.is_done:
            application.exit()

    application: Application[None] = Application(
        Layout(Window(FormattedTextControl(frame, show_cursor=False), dont_extend_height=True)),
        key_bindings=keys,
        erase_when_done=True,
        color_depth=colour_depth(console),
        refresh_interval=SECONDS / len(frames),
        output=output_below_the_text(),
    )

    def begin() -> None:
        application.create_background_task(run_out())

    with suppress(EOFError, OSError):
        application.run(pre_run=begin)
