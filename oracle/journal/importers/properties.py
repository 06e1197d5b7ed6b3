"""A note's front matter. Each property is read by itself, so that an odd one cannot cost the others."""

import re
from contextlib import suppress
from textwrap import dedent
from typing import NamedTuple

import yaml

from oracle.text import front_matter_pattern

_YAML = front_matter_pattern(closing=r"(?:---|\.\.\.)")
_TOML = front_matter_pattern(r"\+\+\+", r"\+\+\+")
_FRONT_MATTER = re.compile(rf"\s*(?:{_YAML}|{_TOML})[ \t]*$", re.M)
_YAML_KEY = r"""["']?[^\s#"'\[\]{}<>*-][^\n:"]{0,60}"?[ \t]*:(?!//)"""
_TOML_KEY = r"""["']?[\w-]+["']?[ \t]*="""
_IGNORED = re.compile(r"(?ms)^#[^\n]*|<%.*?%>")
_TAG_KEYS = ("tags", "tag", "keywords", "categories", "category", "labels")


class Property(NamedTuple):
    """One property of a note, and the lines that it was read from."""

    key: str
    """In lower case, with only its letters and digits."""
    values: list[str]
    is_list: bool
    source: str

    @property
    def value(self) -> str:
        return ", ".join(self.values)

    @property
    def is_on(self) -> bool:
        return self.value.lower() in ("true", "yes", "y", "on", "1")

    @property
    def tags(self) -> list[str]:
        if self.key not in _TAG_KEYS:
            return []
        if self.is_list:
            return [tag for value in self.values for tag in re.split(r",|\s#", value)]
        if "," in self.value:
            return self.value.split(",")
        return self.value.split()


def split(text: str) -> tuple[list[Property], str]:
    """The properties and the body. Words between two rules at the top of a note are part of the body."""
    match = _FRONT_MATTER.match(text)
    if not match:
        return [], text
    as_yaml, as_toml = match.groups()
    key = _TOML_KEY if as_yaml is None else _YAML_KEY
    source = (as_yaml or as_toml or "").replace("\xa0", " ")
    if _is_words(source, key):
        return [], text
    if source.startswith("{"):
        source = source.strip().strip("{}")
    chunks = re.split(rf"(?m)^(?={key})", dedent(source))
    return [_property(chunk.rstrip(), key) for chunk in chunks if chunk.strip()], text[match.end() :]


def _is_words(source: str, key: str) -> bool:
    """Whether what stands between the rules is the writer's words, and not properties."""
    bare = _IGNORED.sub("", source).strip().removeprefix("{").lstrip()
    if not bare:
        return source.lstrip().startswith("# ")
    sentences = re.findall(r"(?m)^[^\W\d][^:=\n]*$", bare)
    keys = re.findall(rf"(?m)^{key}", bare)
    return not re.match(key, bare) or len(sentences) > len(keys)


def _property(source: str, key: str) -> Property:
    named = re.match(rf"\s*({key})(.*)", source, re.S)
    if not named:
        return Property("", [source], False, source)
    name = re.sub(r"[\W_]+", "", named[1].lower())
    typed = named[2]
    # To YAML, “tags: #walk” is a comment, but the writer meant a tag.
    if not (name in _TAG_KEYS and "#" in typed):
        with suppress(yaml.YAMLError, RecursionError):
            value = yaml.load(typed, yaml.BaseLoader) or ""
            if isinstance(value, str):
                return Property(name, [value] if value else [], False, source)
            if isinstance(value, list) and all(isinstance(item, str) for item in value):
                return Property(name, list(filter(None, value)), True, source)
    is_list = typed.lstrip().startswith(("[", "- "))
    values = [item.strip(" \t\"'[]") for item in re.split(r"\n\s*(?:- )?", typed)]
    return Property(name, list(filter(None, values)), is_list, source)
