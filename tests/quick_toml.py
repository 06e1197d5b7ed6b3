"""Remembers TOML that has been read or written. A story stores its whole save at each answer, mostly unchanged."""

import pickle
import tomllib
from functools import lru_cache

from tomli_w import _writer


def remember_toml(patch):
    """Every result is the one that the library itself gave for the same input."""
    parse = tomllib.loads
    pickled = lru_cache(maxsize=256)(lambda text: pickle.dumps(parse(text)))
    patch.setattr(tomllib, "loads", lambda text: pickle.loads(pickled(text)))
    # These are tomli-w's own. If it renames them, the tests are only slower.
    if hasattr(_writer, "gen_table_chunks") and hasattr(_writer, "is_suitable_inline_table"):
        patch.setattr(_writer, "gen_table_chunks", _by_table(_writer.gen_table_chunks, lambda text: ["".join(text)]))
        patch.setattr(_writer, "is_suitable_inline_table", _by_table(_writer.is_suitable_inline_table, bool))


def _by_table(function, kept):
    known = {}

    def remembered(table, context, **options):
        key = pickle.dumps((table, options, context.allow_multiline, context.indent_str))
        if key not in known:
            if len(known) > 2000:
                known.clear()
            result = kept(function(table, context, **options))
            known[key] = result
        return known[key]

    return remembered
