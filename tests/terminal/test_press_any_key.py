"""Keys that must neither lose words nor become part of them."""

import pytest
from driving import Terminal, eventually

KEYS = "Enter twice ends"


def test_no_control_key_swallows_what_is_typed_next(oracle):
    # Ctrl-C and Ctrl-D stop the sitting, and Ctrl-J and Ctrl-M are Enter.
    keys = [chr(ord(letter) - 64) for letter in "@ABEFGHIKLNOPQRSTUVWXYZ\\]^_"]
    terminal = Terminal("play", "free").sees(KEYS)
    for number, key in enumerate(keys):
        terminal.send(f"Begun {key}each word {number}\x05\r\r")
        eventually(lambda: f"each word {number}" in oracle.text(), lambda: repr(key))  # noqa: B023
        terminal.sees("0 words")
    terminal.send("\x03").ends()


@pytest.mark.parametrize("mode", [[], ["--plain"]])
def test_shift_enter_is_a_new_line_and_unknown_keys_are_not_prose(oracle, mode):
    terminal = Terminal(*mode, "play", "free").sees("write>" if mode else KEYS)
    terminal.send("One\x1b[13;2uTwo\x1b[27;2;13~Th\x1b[57399;5ur\x1b[I\x1b[1;9Pee \x1bclear \x1bdays\r\r")
    terminal.sees("And then?").send("/quit\r").ends()
    assert oracle.passages() == ["One\nTwo\nThree clear days"]


def test_plain_mode_at_a_terminal_takes_a_paragraph_of_any_length_and_rubs_out(oracle):
    terminal = Terminal("--plain", "play", "free").sees("write>")
    for _ in range(12):
        terminal.send("wörd " * 100).sees("wörd")
    terminal.send("wrong\x17enx\x7fd\x00\x13\r\rNever\x15Half a thought").sees("Half a thought").send("\x03").ends()
    oracle("resume", typed="\n")
    assert oracle.passages() == ["wörd " * 1200 + "end", "Half a thought"]
    assert b"\x1b" not in terminal.raw


@pytest.mark.parametrize("command", [("daily",), ("daily", "--routine", "evening"), ("--plain", "daily")])
def test_ctrl_c_on_the_days_page_puts_the_words_on_it(oracle, command):
    terminal = Terminal(*command).sees("write>" if "--plain" in command else "0 words")
    terminal.send("Tonight I wrote this.").sees("wrote this.").send("\x03").ends()
    assert oracle.passages() == ["Tonight I wrote this."]
    assert not oracle.saves()
