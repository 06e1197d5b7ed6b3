"""The small editor in which every answer is typed."""

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import AfterInput, ConditionalProcessor, PasswordProcessor, TabsProcessor
from prompt_toolkit.styles import Style

from oracle.play.player import Question, Reply
from oracle.terminal import menus
from oracle.terminal.columns import wrapped
from oracle.terminal.completion import CommandCompleter
from oracle.terminal.drafts import Autosave
from oracle.terminal.fragments import colour_depth, fragments, output_below_the_text, style_words
from oracle.terminal.keys import Keyboard
from oracle.terminal.look import Look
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


def read(question: Question, look: Look, follows_enter: bool) -> Reply:
    """Leaves nothing on the screen. There is no input history, so a hidden call cannot be brought back."""
    buffer = Buffer(
        document=Document(clean(question.draft)), completer=CommandCompleter(question), complete_while_typing=True
    )
    keyboard = Keyboard(question, buffer, follows_enter)
    application: Application[Reply] = Application(
        _layout(question, look, buffer, keyboard),
        Style.from_dict(_STYLE),
        include_default_pygments_style=False,
        key_bindings=keyboard.bindings,
        erase_when_done=True,
        color_depth=colour_depth(look.console),
        output=output_below_the_text(),
    )
    # A letter typed after a stray Escape is a letter. With Alt, the two arrive together.
    application.ttimeoutlen = application.timeoutlen = 0.05
    try:
        with Autosave(lambda: buffer.text, question.keep_draft):
            return application.run()
    except (KeyboardInterrupt, EOFError, OSError):
        return Reply(buffer.text, stop="interrupt")


def _layout(question: Question, look: Look, buffer: Buffer, keyboard: Keyboard) -> Layout:
    def below() -> StyleAndTextTuples:
        space = "" if question.options else "\n"
        if keyboard.remark:
            return [("fg:ansired", f"{space}{keyboard.remark}")]
        columns = min(get_app().output.get_size().columns, MEASURE + 4)
        return [("dim", f"{space}{toolbar(question, buffer.text, columns)}")]

    def options() -> StyleAndTextTuples:
        rows, columns = get_app().output.get_size()
        width = min(columns - 1, MEASURE + 3 if menus.has_card(question) else MEASURE)
        rows -= 2 + below()[0][1].count("\n")
        if not menus.has_card(question):
            rows -= len(wrapped(look.console, question.prompt, width))
        # A hidden call is lit only while the arrows are choosing it.
        lit = 0 if question.secret and not keyboard.has_moved else keyboard.pointed_at
        return fragments(look.console, menus.while_choosing(look, question, lit, width, rows))

    suggestion = "" if question.secret or question.options else clean(question.default)
    processors = [
        TabsProcessor(char1=" ", char2=" "),
        ConditionalProcessor(PasswordProcessor(), Condition(lambda: question.secret and buffer.text[:1] != "/")),
        ConditionalProcessor(AfterInput(suggestion, "dim"), Condition(lambda: not buffer.text)),
        WordWrap(),
    ]
    margin = style_words(look.console.get_style(look.accent))
    text = Window(
        BufferControl(buffer, processors),
        wrap_lines=True,
        dont_extend_height=True,
        get_line_prefix=lambda line, row: [(margin, GUTTER)],
    )
    keys = Window(FormattedTextControl(below), wrap_lines=True, dont_extend_height=True)
    menu = [Window(FormattedTextControl(options), dont_extend_height=True)] if question.options else []
    return Layout(HSplit([*menu, text, CompletionsMenu(max_height=6), keys]), text)
