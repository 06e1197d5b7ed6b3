"""Encrypts a whole library, decrypts it, or changes its passphrase."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from oracle.errors import OracleError
from oracle.storage import rescue
from oracle.storage.encryption import convert, detect, key_files, keys, late_files, passphrase, unlock
from oracle.storage.encryption.detect import CHECK_FILE, KEY_FILE, IsJournal
from oracle.storage.encryption.keyring import Keyring
from oracle.storage.encryption.store import EncryptedStore
from oracle.storage.encryption.survey import Survey, encrypted_files, survey
from oracle.storage.folder import ENCRYPTED, FolderStore
from oracle.storage.store import Damaged, Locked

Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


class ConversionOutcome(NamedTuple):
    """What encrypting or decrypting a library did, and what it had to leave."""

    converted: int
    unopened: list[Path]
    not_ours: list[Path]
    offloaded: list[Path]
    sole_key: str = ""
    """If there were several keys, the recovery key of the one that is left in use."""


class Encryption:
    """The commands that change how a library is encrypted. Each can be killed at any step, and run again."""

    def __init__(self, root: Path, is_journal: IsJournal, warn: Callable[[str], None]) -> None:
        self._disk = FolderStore(root)
        self._is_journal = is_journal
        self._warn = warn
        self.root = self._disk.root

    @property
    def needs_new_key(self) -> bool:
        """Whether encrypting must make a key. Encrypted pages with no key here have one somewhere else."""
        if detect.has_key(self.root):
            return False
        return detect.has_old_key(self.root) or not detect.has_encrypted_pages(self.root)

    @property
    def has_anything_to_decrypt(self) -> bool:
        if detect.has_old_key(self.root) and encrypted_files(self._disk):
            return True
        return not self.needs_new_key

    def encrypt(self, show_key: Callable[[str], None], progress: Progress) -> ConversionOutcome:
        """Encrypts the library. Afterwards every file that could be opened is under one key."""
        is_new = self.needs_new_key
        phrase = ""
        if is_new:
            phrase = passphrase.from_command() or passphrase.ask_for_new()
            ring = Keyring(self.root)
            ring.add(keys.Key())
            ring.phrases.append(phrase)
        else:
            ring = unlock.unlock(self.root, may_be_piped=True, will_write=True)
            if not detect.has_key_in_use(self.root):
                phrase = ring.phrases[0] if ring.phrases else passphrase.ask_for_new()
        unlock.ask_for_the_rest(ring, encrypted_files(self._disk))
        with self._alone():
            if is_new and detect.has_key(self.root):
                raise OracleError("Another terminal has just encrypted this library, with its own passphrase.")
            if phrase:
                key_files.set_passphrase(ring, phrase)
            if not any(map(ring.key.opens, ring.checks())):
                show_key(ring.key.recovery_key)
                keys.store_check(self.root, ring.key)
            outcome = self._encrypt_files(ring, progress)
            if ring.key_file and not outcome.unopened:
                outcome = outcome._replace(sole_key=self._keep_one_key(ring, ring.key_file))
        if len(detect.key_files(self.root)) > 1 and not ring.key_file:
            self._warn("There is still more than one key. To end that, run this again and give a passphrase first.")
        if rescued := sorted(rescue.folder().glob("*.md")):
            self._warn(f"Passages that could not be saved at the time are still plain, in {rescued[0].parent}")
        return outcome

    def _encrypt_files(self, ring: Keyring, progress: Progress) -> ConversionOutcome:
        store = EncryptedStore(self.root, ring, self._warn)
        found = self._survey()
        unopened = []
        under_other_keys = list(filter(ring.key.is_wrong_for, found.encrypted))
        ring.open_old_keys()
        key_files.keep_others(ring)
        with progress(len(under_other_keys) + len(found.plain)) as tick:
            for file in under_other_keys:
                try:
                    convert.change_key(self._disk, ring, file)
                except Damaged:
                    unopened.append(file)
                tick()
            for path in found.plain:
                if (place := convert.encrypt_file(store, path)) != path:
                    self._warn(f"There were two versions of {path.name}. Both are kept: see {place.name}.")
                tick()
        converted = len(under_other_keys) + len(found.plain) - len(unopened)
        return ConversionOutcome(converted, unopened, found.not_ours, found.offloaded)

    def _keep_one_key(self, ring: Keyring, own: Path) -> str:
        had_several = len(detect.key_files(self.root)) > 1
        if not ring.key.opens(self.root / CHECK_FILE):
            keys.store_check(self.root, ring.key)
        key_files.keep_only(own)
        return ring.key.recovery_key if had_several else ""

    def decrypt(self, progress: Progress) -> ConversionOutcome:
        """Decrypts the library. Its keys are put away, and not deleted."""
        waiting = encrypted_files(self._disk)
        unopened = []
        if not waiting and not detect.key_files(self.root, CHECK_FILE) and detect.key_files(self.root):
            with self._alone():  # All else is done, and nothing is left by which to know a recovery key.
                key_files.put_all_away(self.root)
            return ConversionOutcome(0, [], [], [])
        ring = unlock.unlock(self.root, may_be_piped=True, proofs=waiting)
        unlock.ask_for_the_rest(ring, waiting)
        store = EncryptedStore(self.root, ring, self._warn)
        if detect.has_key(self.root):
            convert.take_in_loans(store)
        with self._alone():
            store.cache.forget()
            found = self._survey()
            with progress(len(found.encrypted)) as tick:
                for file in found.encrypted:
                    try:
                        convert.decrypt_file(self._disk, ring, file, self._warn)
                    except Damaged:
                        unopened.append(file)
                    tick()
            for file in rescue.folder().glob(f"*{ENCRYPTED}"):
                with suppress(Damaged):  # It is another library's.
                    convert.decrypt_file(self._disk, ring, file, self._warn)
            late_files.give_up_on(self._disk, unopened)
            key_files.put_all_away(self.root)
        return ConversionOutcome(len(found.encrypted) - len(unopened), unopened, [], found.offloaded)

    def read_one(self, file: Path) -> bytes:
        if self.needs_new_key and not detect.has_old_key(self.root):
            raise OracleError(f"{self.root} is not encrypted, so it has no key for {file}.")
        ring = unlock.unlock(self.root, may_be_piped=True, proofs=[file])
        unlock.ask_for_the_rest(ring, [file])
        return ring.decrypt(self._disk.read(file), file)

    def change_passphrase(self) -> None:
        self._check_is_encrypted()
        ring = unlock.unlock(self.root, may_be_piped=True)
        phrase = passphrase.ask_for_new()
        ring.open_old_keys()  # While the old passphrase is at hand.
        with self._disk.writing():
            self._check_is_encrypted()
            key_files.set_passphrase(ring, phrase)
            key_files.keep_others(ring)
        if len(detect.key_files(self.root)) > 1:
            self._warn("This library has more than one key. Run `oracle encrypt` to bring every page under one.")

    @property
    def key_file(self) -> Path:
        return self.root / KEY_FILE

    def _check_is_encrypted(self) -> None:
        if not detect.is_encrypted(self.root):
            raise OracleError(f"{self.root} is not encrypted, so there is nothing to do.")

    def _survey(self) -> Survey:
        found = survey(self._disk, self._is_journal, self._warn)
        for scrap in found.scraps:
            self._disk.delete(scrap)
        return found

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Locks the library, and refuses if it is open elsewhere: that sitting would write in the old form."""
        with self._disk.writing():
            try:
                self._disk.check_is_idle()
            except Locked as error:
                raise OracleError("oracle is open in another terminal. Finish or /quit there first.") from error
            yield
