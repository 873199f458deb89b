"""A system's reference, split into rules that can be linked to and searched."""

import re
from functools import cache
from importlib.resources import files
from textwrap import dedent, shorten
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.markdown import plain_text, reference_html
from rules.common.folding import fold
from rules.registry import SYSTEMS

_RULE = re.compile(r"^- \*\*([A-Z]{2}-\d+)\*\* ", re.MULTILINE)
_MENTION = re.compile(r"\b[A-Z]{2}-\d+\b")


class Rule(NamedTuple):
    id: str
    html: SafeString
    folded: str

    @classmethod
    def of(cls, id: str, text: str) -> "Rule":
        # "?" drops any search, which might be hiding the rule that is linked to.
        html = _MENTION.sub(r'<a href="?#\g<0>">\g<0></a>', reference_html(dedent(f"  {text}")))
        return cls(id, mark_safe(html), fold(f"{id} {plain_text(html)}"))

    def mentions(self, words: list[str]) -> bool:
        return all(word in self.folded for word in words)


class Chapter(NamedTuple):
    title: str
    rules: list[Rule]


class Reference(NamedTuple):
    preface: SafeString
    chapters: list[Chapter]

    def choices(self) -> list[tuple[str, str]]:
        """Each rule, by its first words."""
        rules = [rule for chapter in self.chapters for rule in chapter.rules]
        return [(rule.id, f"{rule.id}: {shorten(plain_text(rule.html), 50, placeholder='…')}") for rule in rules]

    def search(self, query: str) -> list[Chapter]:
        words = fold(query).split()
        found = [Chapter(title, [rule for rule in rules if rule.mentions(words)]) for title, rules in self.chapters]
        return [chapter for chapter in found if chapter.rules]


@cache
def reference_for(system_id: str) -> Reference:
    holdings = files("rules.common.holdings").joinpath("reference.md").read_text(encoding="utf-8")
    preface, *chapters = re.split(r"^## ", f"{SYSTEMS[system_id].reference}\n{holdings}", flags=re.MULTILINE)
    return Reference(reference_html(preface.partition("\n")[2]), [_chapter(text) for text in chapters])


def _chapter(text: str) -> Chapter:
    title, *parts = _RULE.split(text)
    return Chapter(title.strip(), [Rule.of(id, text) for id, text in zip(parts[::2], parts[1::2], strict=True)])
