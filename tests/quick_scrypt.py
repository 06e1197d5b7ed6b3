"""A stand-in for the second of work that each use of a passphrase takes."""

import base64
import hashlib
import os

import pyrage


class Scrypt:
    """Locks and unlocks as pyrage does, in no time. A test can set the costs that it reaches, and make it refuse."""

    def __init__(self):
        self.costs, self.refusals = [], 0

    def encrypt(self, data, phrase):
        cost = self.costs.pop(0) if self.costs else 18
        header = f"age-encryption.org/v1\n-> scrypt {os.urandom(8).hex()} {cost}\n{self._digest(phrase)}\n"
        return header.encode() + base64.b64encode(data)

    def decrypt(self, data, phrase):
        if self.refusals:
            self.refusals -= 1
            raise pyrage.DecryptError("Excessive work parameter for passphrase.")
        if data.count(b"\n") != 3:
            raise pyrage.DecryptError("Header is invalid")
        if data.split(b"\n")[2] != self._digest(phrase).encode():
            raise pyrage.DecryptError("Decryption failed")
        return base64.b64decode(data.split(b"\n")[3])

    def _digest(self, phrase):
        return hashlib.sha256(phrase.encode()).hexdigest()
