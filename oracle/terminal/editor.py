"""The small editor in which every answer is typed."""

from textwrap import shorten

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import AfterInput, ConditionalProcessor, PasswordProcessor, TabsProcessor
from prompt_toolkit.output import create_output
from prompt_toolkit.styles import Style

from oracle.play.player import Question, Reply
from oracle.terminal.completion import CommandCompleter
from oracle.terminal.drafts import Autosave
from oracle.terminal.keys import Keyboard
from oracle.terminal.screen import MEASURE
from oracle.terminal.toolbar import toolbar
from oracle.terminal.word_wrap import GUTTER, WordWrap
from oracle.text import clean

_STYLE = {
    "completion-menu": "bg:default fg:default",
    "completion-menu.completion.current": "bg:default fg:default reverse",
    "completion-menu.meta.completion": "bg:default fg:default dim",
    "completion-menu.meta.completion.current": "bg:default fg:default",
}


def read(question: Question) -> Reply:
    """Leaves nothing on the screen. There is no input history, so a hidden call cannot be brought back."""
    buffer = Buffer(
        document=Document(clean(question.draft)), completer=CommandCompleter(question), complete_while_typing=True
    )
    output = create_output()
    # The toolbar follows the text, so there is no need to ask the terminal where the cursor is.
    setattr(output, "enable_cpr", False)  # noqa: B010
    keyboard = Keyboard(question, buffer)
    application: Application[Reply] = Application(
        _layout(question, buffer, keyboard),
        Style.from_dict(_STYLE),
        key_bindings=keyboard.bindings,
        erase_when_done=True,
        output=output,
    )
    # A letter typed after a stray Escape is a letter. With Alt, the two arrive together.
    application.ttimeoutlen = application.timeoutlen = 0.05
    try:
        with Autosave(lambda: buffer.text, question.keep_draft):
            return application.run()
    except (KeyboardInterrupt, EOFError, OSError):
        return Reply(buffer.text, stop="interrupt")


def _layout(question: Question, buffer: Buffer, keyboard: Keyboard) -> Layout:
    def below() -> StyleAndTextTuples:
        if keyboard.remark:
            return [("fg:ansired", f"\n{keyboard.remark}")]
        columns = min(get_app().output.get_size().columns, MEASURE + 4)
        return [("dim", f"\n{toolbar(question, buffer.text, columns)}")]

    def option() -> str:
        """A hidden call is named only while the arrows are choosing it."""
        number = keyboard.pointed_at if question.options and (keyboard.has_moved or not question.secret) else 0
        room = min(get_app().output.get_size().columns, MEASURE) - 10
        return f"  {shorten(clean(question.options[number - 1]), max(10, room), placeholder='…')}" if number else ""

    suggestion = AfterInput("" if question.secret else clean(question.default), "dim")
    processors = [
        TabsProcessor(char1=" ", char2=" "),
        ConditionalProcessor(PasswordProcessor(), Condition(lambda: question.secret and buffer.text[:1] != "/")),
        ConditionalProcessor(suggestion, Condition(lambda: not buffer.text)),
        AfterInput(lambda: [("fg:ansimagenta", option())]),
        WordWrap(),
    ]
    text = Window(
        BufferControl(buffer, processors),
        wrap_lines=True,
        dont_extend_height=True,
        get_line_prefix=lambda line, row: [("fg:ansimagenta", GUTTER)],
    )
    keys = Window(FormattedTextControl(below), wrap_lines=True, dont_extend_height=True)
    return Layout(HSplit([text, CompletionsMenu(max_height=6), keys]), text)
