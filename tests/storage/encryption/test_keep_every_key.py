"""No page is parted from its key, whatever a sync tool brings and however busy the machine is."""

import base64
import os
import re
import shutil
from pathlib import Path

import pytest
from kill_points import contents, killed_at_each_step

from oracle import api
from oracle.storage.encryption import keys

WORDS = "alpha bravo charlie delta"
OTHER_WORDS = "echo foxtrot golf hotel"
LATER = "2026-12-26T21:00+01:00"
# Made by pyrage on a busy machine, under the passphrase "open sesame".
WEAK_KEY_FILE = base64.b64decode(
    "YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IHNjcnlwdCBGK3pPajdiZVZBc0FiTDZmWUEvSFNRIDEyCnplR0pGTXMwWGhYd3Q2ZEFoYlp2WHEwTnBI"
    "U1BSa3h0T3phMG9OUkIwYm8KLS0tIDJGaS9CTlJqa3p4UzFWN1RocVR5TUFZUUU0T3d6U0JCRjgrWDJZRUFrZFUKJ7cUggtqMGn/yJ+X26Ehqa1g"
    "voKQAmi3nc18so3pyCTHRc7FcnTEmzselhL8GL0d54REvsmG+CcCkfds7SgeFR1wihxp56aJTN3nqcAuqmzJ9L7PNT1AmZPo13GYY9Fet7uSUFAV"
    "NLvmuR0="
)


@pytest.fixture
def give(monkeypatch, scrypt):
    """Sets what the passphrase command prints. With nothing, there is no such command."""

    def give(words=""):
        monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", f"echo {words}" if words else "")

    give(WORDS)
    return give


def encrypt(oracle, *words):
    return re.search(r"AGE-SECRET-KEY-\w+", oracle("encrypt", *words).stdout)[0]


def key_files(oracle):
    return {path.name: path.read_bytes() for path in oracle.library.glob("oracle-*key*") if "check" not in path.name}


def encrypted(oracle):
    return [name for name in contents(oracle.library) if name.endswith(".age") and not name.startswith("oracle-")]


def plain_files(folder, word=b"SECRET words"):
    return [name for name, data in contents(folder).items() if word in data]


# After `decrypt`


@pytest.fixture
def late(oracle, give):
    """The desk has decrypted while the laptop wrote. Gives the recovery key, and what brings the laptop's page."""
    oracle("write", "Desk.")
    recovery_key = encrypt(oracle)
    shutil.copytree(oracle.library, "laptop")
    oracle("--journals", "laptop", "write", "Laptop.", now="2027-01-01T21:00+01:00")
    oracle("decrypt")
    return recovery_key, lambda: shutil.copytree("laptop/2027", oracle.library / "2027")


def test_decrypt_keeps_the_key(oracle, give):
    oracle("write", "Desk.")
    encrypt(oracle)
    first = key_files(oracle)["oracle-key.age"]
    oracle("decrypt")
    assert key_files(oracle) == {"oracle-old-key.age": first}
    encrypt(oracle)
    second = key_files(oracle)["oracle-key.age"]
    oracle("decrypt")
    assert {first, second} <= set(key_files(oracle).values())
    give("wrong")
    assert not oracle("write", "No passphrase is needed.").stderr


@pytest.mark.parametrize("command", ["read", "decrypt"])
@pytest.mark.parametrize("secret", ["passphrase", "recovery key"])
def test_a_page_that_arrives_after_decrypt_opens_and_nothing_is_encrypted_again(oracle, give, late, command, secret):
    recovery_key, sync = late
    sync()
    give(WORDS if secret == "passphrase" else recovery_key)
    oracle(command)
    give()
    assert oracle.passages() == ["Desk.", "Laptop."]
    assert not encrypted(oracle)
    assert list(key_files(oracle)) == ["oracle-old-key.age"]


def test_a_late_page_can_be_printed_and_left_as_it_is(oracle, late):
    late[1]()
    before = contents(oracle.library)
    assert "Laptop." in oracle("decrypt", oracle.library / "2027" / "2027-01-01-daily.md.age").stdout
    assert contents(oracle.library) == before


def test_completion_does_not_ask_about_a_late_page(oracle, late):
    late[1]()
    env = {"ORACLE_PASSPHRASE_COMMAND": "touch asked", "_ORACLE_COMPLETE": "bash_complete"}
    run = oracle.process(env=env | {"COMP_WORDS": "oracle show 20", "COMP_CWORD": "2"})
    assert ("2027-01-01-daily" in run.stdout, Path("asked").exists()) == (True, False)


def test_without_the_passphrase_a_late_page_is_named_and_the_diary_goes_on(oracle, give, late):
    late[1]()
    give()
    assert "Still encrypted: 2027-01-01-daily.md.age" in oracle("write", "More.").stderr
    assert oracle.passages() == ["Desk.", "More."]


def test_a_late_page_opens_after_the_library_is_encrypted_under_new_words(oracle, give, late):
    recovery_key = encrypt(oracle)
    give()
    oracle("passphrase", typed=f"{WORDS}\n{OTHER_WORDS}\n{OTHER_WORDS}\n")
    late[1]()
    for secret in (OTHER_WORDS, recovery_key):
        give(secret)
        assert oracle.passages() == ["Desk.", "Laptop."]
    for old_secret in (WORDS, late[0]):
        give(old_secret)
        oracle("write", "Refused.", fails=True)


def test_a_key_that_a_sync_tool_brings_back_does_not_encrypt_the_library_again(oracle, late):
    for file in Path("laptop").glob("oracle-key*"):
        shutil.copy(file, oracle.library)
    assert "Decrypting was not finished" in oracle("list").stderr
    assert not encrypted(oracle)
    oracle("encrypt")
    assert encrypted(oracle)
    assert not oracle("list").stderr


def test_a_page_that_icloud_has_offloaded_is_named_and_opens_when_it_returns(oracle, give):
    oracle("write", "Old.", now="2024-01-05T10:00")
    oracle("write", "New.")
    encrypt(oracle)
    page = oracle.library / "2024" / "2024-01-05-daily.md.age"
    page.rename("away")
    (stub := page.with_name(f".{page.name}.icloud")).write_text("stub")
    assert f"{page}, which is in iCloud" in oracle("list").stderr
    assert re.search(f"In iCloud.*{page.name}", oracle("decrypt").stdout)
    stub.unlink()
    Path("away").rename(page)
    assert oracle.passages() == ["Old.", "New."]


def test_a_damaged_page_is_not_asked_about_for_ever(oracle, give, late):
    late[1]()
    page = oracle.library / "2027" / "2027-01-01-daily.md.age"
    page.write_bytes(page.read_bytes()[:-5])
    assert "is damaged" in oracle("list").stderr
    give("wrong")
    assert "wrong" not in oracle("write", "More.").stderr


@pytest.mark.parametrize("secret", ["passphrase", "recovery key"])
def test_decrypt_finishes_after_a_kill_at_any_step(oracle, give, secret):
    oracle("write", "Desk.")
    before, recovery_key = contents(oracle.library), encrypt(oracle)
    before["oracle-old-key.age"] = key_files(oracle)["oracle-key.age"]
    give(WORDS if secret == "passphrase" else recovery_key)
    for _ in killed_at_each_step(lambda: oracle("decrypt"), [oracle.library]):
        oracle("decrypt")
        assert contents(oracle.library) == before


def test_a_decrypt_that_lost_its_check_at_the_last_step_finishes_with_the_recovery_key(oracle, give):
    oracle("write", "Desk.")
    give(encrypt(oracle))
    oracle("decrypt")
    (oracle.library / "oracle-old-key.age").rename(oracle.library / "oracle-key.age")
    oracle("decrypt")
    assert (oracle.passages(), encrypted(oracle)) == (["Desk."], [])


def test_a_program_that_still_has_the_library_open_encrypts_nothing_after_decrypt(oracle, give):
    oracle("write", "Desk.")
    encrypt(oracle)
    library = api.open_library()
    oracle("decrypt")
    before = contents(oracle.library)
    with pytest.raises(api.OracleError, match="decrypted while this was open") as refusal:
        api.add_entry(library, "Too late.")
    assert contents(oracle.library) == before
    assert Path(str(refusal.value).partition("kept in ")[2]).read_text() == "Too late.\n"


# Two keys


def both_encrypt(oracle, give, laptops_words=WORDS, copy="{} (conflicted copy).age"):
    """Gives the desk's recovery key and the laptop's."""
    oracle("write", "Desk.")
    oracle("--journals", "laptop", "write", "Laptop.", now=LATER)
    desk = encrypt(oracle)
    give(laptops_words)
    laptop = encrypt(oracle, "--journals", "laptop")
    shutil.copytree("laptop/2026", oracle.library / "2026", dirs_exist_ok=True)
    for name in ("oracle-key", "oracle-key-check") if copy else ():
        shutil.copy(f"laptop/{name}.age", oracle.library / copy.format(name))
    give(WORDS)
    return desk, laptop


@pytest.mark.parametrize(
    "copy", ["{} (conflicted copy).age", "{} 2.age", "{}-LAPTOP.age", "{}.sync-conflict-2026-X.age", "{}.age.conflict1"]
)
def test_when_two_machines_have_encrypted_every_page_reads_and_encrypt_leaves_one_key(oracle, give, copy):
    desk, _ = both_encrypt(oracle, give, copy=copy)
    before = key_files(oracle)
    assert re.search(f"{re.escape(copy.format('oracle-key'))}.*`oracle encrypt`", oracle("list").stderr)
    assert oracle.passages() == ["Desk.", "Laptop."]
    assert f"ends in {desk[-6:]}" in oracle("encrypt").stdout
    assert not oracle("list").stderr
    assert set(before.values()) <= set(key_files(oracle).values())
    assert all(keys.Key(desk).opens(oracle.library / name) for name in encrypted(oracle))


def test_the_other_machines_recovery_key_writes_over_no_key(oracle, give):
    _, laptop = both_encrypt(oracle, give)
    before = key_files(oracle)
    give(laptop)
    oracle("write", "New.", now="2026-12-27T21:00+01:00")
    give()
    oracle("passphrase", typed=f"{laptop}\n{WORDS}\n{WORDS}\n")
    assert before.items() <= key_files(oracle).items()
    give(WORDS)
    assert oracle.passages() == ["Desk.", "Laptop.", "New."]


def test_a_key_whose_file_has_not_arrived_writes_no_page_and_replaces_no_key(oracle, give):
    _, laptop = both_encrypt(oracle, give, copy="")
    before = key_files(oracle)
    assert "2026-12-26-daily.md.age needs another key" in oracle("list").stderr
    give(laptop)
    oracle("write", "Lost to the passphrase.", now="2026-12-27T21:00+01:00", fails=True)
    give()
    oracle("passphrase", typed=f"{laptop}\n{WORDS}\n{WORDS}\n")
    assert before.items() <= key_files(oracle).items()
    give(WORDS)
    assert oracle.passages() == ["Desk.", "Laptop."]


@pytest.mark.parametrize("secret", ["passphrase", "recovery key"])
def test_encrypt_asks_for_the_other_machines_secret_and_never_needs_it_again(oracle, give, secret):
    desk, laptop = both_encrypt(oracle, give, OTHER_WORDS)
    before = key_files(oracle)
    assert "2026-12-26-daily.md.age" in oracle("encrypt", fails=True).stderr
    assert key_files(oracle) == before
    give(OTHER_WORDS)
    oracle("--journals", "laptop", "write", "Late.", now="2027-01-01T21:00+01:00")
    give()
    oracle("encrypt", typed=f"{WORDS}\n{OTHER_WORDS if secret == 'passphrase' else laptop}\n")
    shutil.copytree("laptop/2027", oracle.library / "2027")
    for words in (WORDS, desk):
        give(words)
        assert oracle.passages() == ["Desk.", "Laptop.", "Late."]


def test_decrypt_can_be_given_two_passphrases_one_at_a_time(oracle, give):
    both_encrypt(oracle, give, OTHER_WORDS)
    assert "2026-12-26-daily.md.age" in oracle("decrypt", fails=True).stderr
    give(OTHER_WORDS)
    oracle("decrypt")
    assert (oracle.passages(), encrypted(oracle)) == (["Desk.", "Laptop."], [])


def test_a_kill_at_any_step_of_joining_two_keys_strands_no_page(oracle, give):
    both_encrypt(oracle, give)
    before = set(key_files(oracle).values())
    for _ in killed_at_each_step(lambda: oracle("encrypt"), [oracle.library]):
        assert oracle.passages() == ["Desk.", "Laptop."]
        oracle("encrypt")
        assert not oracle("list").stderr
        assert before <= set(key_files(oracle).values())


def test_a_forgotten_passphrase_stops_working_and_its_key_file_is_kept(oracle, give):
    oracle("write", "Desk.")
    recovery_key = encrypt(oracle)
    before = key_files(oracle)["oracle-key.age"]
    give()
    oracle("passphrase", typed=f"{recovery_key}\n{OTHER_WORDS}\n{OTHER_WORDS}\n")
    (kept,) = oracle.library.glob("oracle-old-key*")
    assert keys.Key(recovery_key).decrypt(kept.read_bytes(), kept) == before
    give(WORDS)
    assert "wrong" in oracle("list", fails=True).stderr
    give(OTHER_WORDS)
    assert not oracle("list").stderr


def test_an_export_never_replaces_any_key(oracle, give):
    both_encrypt(oracle, give)
    (oracle.library / "oracle-old-key.age").write_text("kept")
    before = contents(oracle.library)
    for name in key_files(oracle):
        assert "never replaces" in oracle("export", "--force", "-o", oracle.library / name, fails=True).stderr
    assert contents(oracle.library) == before


# No key


@pytest.fixture
def keyless(oracle, give):
    """Encrypted pages and a plain one, with the keys yet to be synced. Gives the recovery key."""
    oracle("write", "Encrypted.")
    recovery_key = encrypt(oracle)
    for file in oracle.library.glob("oracle-key*"):
        file.unlink()
    oracle("--journals", "other", "write", "Plain.", now=LATER)
    shutil.copytree("other/2026", oracle.library / "2026", dirs_exist_ok=True)
    return recovery_key


@pytest.mark.parametrize("words", [["write", "SECRET words"], ["daily"], ["play", "free"]])
def test_encrypted_pages_without_their_key_let_no_plain_word_be_written(oracle, keyless, tmp_path, words):
    before = contents(oracle.library)
    result = oracle(*words, typed="SECRET words\n\n", fails=True)
    assert "no key for them" in result.stderr
    assert "write> " not in result.stdout
    assert ("SECRET words" in result.stderr) == (words[0] == "write")
    assert not plain_files(tmp_path)
    assert contents(oracle.library) == before


def test_a_recovery_key_alone_encrypts_nothing(oracle, give, keyless):
    before = contents(oracle.library)
    give(keyless)
    assert oracle.passages() == ["Plain."]
    assert contents(oracle.library) == before
    oracle("decrypt")
    assert (oracle.passages(), encrypted(oracle)) == (["Encrypted.", "Plain."], [])


def test_encrypt_makes_no_second_key_for_pages_whose_key_is_missing(oracle, give, keyless):
    assert "oracle-key.age is missing" in oracle("encrypt", fails=True).stderr
    give()
    oracle("encrypt", typed=f"{keyless}\n{WORDS}\n{WORDS}\n")
    give(WORDS)
    assert oracle.passages() == ["Encrypted.", "Plain."]


def test_pages_under_a_new_key_that_has_not_arrived_let_no_plain_word_be_written(oracle, late, tmp_path):
    shutil.copytree(oracle.library, "again")
    encrypt(oracle, "--journals", "again")
    shutil.copytree("again/2026", oracle.library / "2026", dirs_exist_ok=True)
    assert "no key for them" in oracle("write", "SECRET words", fails=True).stderr
    assert not plain_files(tmp_path)


def test_a_key_that_icloud_has_offloaded_is_not_replaced(oracle, give):
    oracle.library.mkdir()
    (oracle.library / ".oracle-key.age.icloud").write_text("stub")
    for words in (["write", "SECRET words"], ["encrypt"]):
        assert "is in iCloud" in oracle(*words, fails=True).stderr
    assert list(contents(oracle.library)) == [".oracle-key.age.icloud"]


# The cost of a passphrase


@pytest.mark.parametrize(("costs", "stored"), [([13, 15, 17, 18], 18), ([13, 17, *[16] * 99], 17)])
def test_a_busy_moment_does_not_weaken_the_passphrase(oracle, give, scrypt, costs, stored):
    scrypt.costs = costs
    encrypt(oracle)
    assert keys.cost_of(key_files(oracle)["oracle-key.age"]) == stored


def test_a_machine_too_busy_to_protect_a_passphrase_says_so_and_changes_nothing(oracle, give, scrypt):
    oracle("write", "Desk.")
    for command, typed in (("encrypt", ""), ("passphrase", f"{OTHER_WORDS}\n{OTHER_WORDS}\n")):
        before, scrypt.costs = contents(oracle.library), [15] * 99
        assert "too busy or too slow" in oracle(command, typed=typed, fails=True).stderr
        assert contents(oracle.library) == before
        scrypt.costs = []
        oracle("encrypt")


def test_a_busy_machine_never_calls_a_sound_key_damaged(oracle, give, scrypt):
    oracle("write", "Desk.")
    encrypt(oracle)
    scrypt.refusals = 5
    assert oracle.passages() == ["Desk."]
    scrypt.refusals = 999
    said = oracle("list", fails=True).stderr
    assert ("too busy" in said, "damaged" in said) == (True, False)
    scrypt.refusals = 0
    (oracle.library / "oracle-key.age").write_text("Not a key.")
    assert "oracle-key.age is damaged" in oracle("list", fails=True).stderr


def test_pyrages_refusal_of_a_high_cost_is_recognised(monkeypatch):
    monkeypatch.setattr(keys, "_PAUSE", 0)
    dear = re.sub(rb" \d+\n", b" 40\n", WEAK_KEY_FILE, count=1)
    with pytest.raises(keys.TooBusy):
        keys.unlock(dear, "open sesame", Path("oracle-key.age"))


def test_a_weak_key_from_an_earlier_release_opens_and_the_player_is_told(oracle, monkeypatch):
    oracle.library.mkdir()
    (oracle.library / "oracle-key.age").write_bytes(WEAK_KEY_FILE)
    monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", "echo open sesame")
    assert "Run `oracle passphrase`" in oracle("write", "Desk.").stderr
    assert oracle.passages() == ["Desk."]


# What imports bring


def test_attachments_and_the_record_of_imports_are_encrypted_with_the_rest(oracle, give):
    ours = ["attachments/voice-0123456789.m4a", "attachments/day-one-0a1b.pdf", ".oracle/imported/day-one.toml"]
    for name in [*ours, "attachments/From my vault.pdf"]:
        (oracle.library / name).parent.mkdir(parents=True, exist_ok=True)
        (oracle.library / name).write_text("SECRET words")
    oracle("write", "Desk.")
    before = contents(oracle.library)
    encrypt(oracle)
    assert plain_files(oracle.library) == ["attachments/From my vault.pdf"]
    for name in ours:
        assert "never replaces" in oracle("export", "--force", "-o", oracle.library / name, fails=True).stderr
    library = api.open_library()
    library.store.replace(library.root / "attachments" / "any name.mov", b"film")
    oracle("decrypt")
    assert before.items() <= contents(oracle.library).items()
    assert not encrypted(oracle)


@pytest.mark.parametrize("folder", ["attachments", ".oracle/imported"])
def test_tidy_and_encrypt_remove_what_a_killed_import_left(oracle, monkeypatch, folder):
    scrap = oracle.library / folder / ".voice-0123456789.m4a.77.tmp"
    scrap.parent.mkdir(parents=True)
    scrap.write_text("SECRET words")
    os.utime(scrap, (1, 1))
    oracle("tidy", "--yes")
    assert not scrap.exists()
    scrap.write_text("SECRET words")
    oracle.lock(monkeypatch)("encrypt")
    assert not scrap.exists()
