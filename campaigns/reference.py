"""A system's reference, split into rules that can be linked to and searched."""

import re
from functools import cache
from importlib.resources import files
from textwrap import dedent
from typing import NamedTuple

from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe

from campaigns.markdown import markdown
from rules.registry import SYSTEMS

_RULE = re.compile(r"^- \*\*([A-Z]{2}-\d+)\*\* ", re.MULTILINE)
_MENTION = re.compile(r"\b[A-Z]{2}-\d+\b")


class Rule(NamedTuple):
    id: str
    html: SafeString

    def mentions(self, words: list[str]) -> bool:
        text = f"{self.id} {strip_tags(self.html)}".casefold()
        return all(word.casefold() in text for word in words)


class Chapter(NamedTuple):
    title: str
    rules: list[Rule]


class Reference(NamedTuple):
    preface: SafeString
    chapters: list[Chapter]

    def search(self, query: str) -> list[Chapter]:
        found = [
            Chapter(title, [rule for rule in rules if rule.mentions(query.split())]) for title, rules in self.chapters
        ]
        return [chapter for chapter in found if chapter.rules]


@cache
def reference_for(system_id: str) -> Reference:
    holdings = files("rules.common.holdings").joinpath("reference.md").read_text(encoding="utf-8")
    preface, *chapters = re.split(r"^## ", f"{SYSTEMS[system_id].reference}\n{holdings}", flags=re.MULTILINE)
    return Reference(markdown(preface.partition("\n")[2]), [_chapter(text) for text in chapters])


def _chapter(text: str) -> Chapter:
    title, *parts = _RULE.split(text)
    # "?" drops any search, which might be hiding the rule that is linked to.
    bodies = [_MENTION.sub(r'<a href="?#\g<0>">\g<0></a>', markdown(dedent(f"  {body}"))) for body in parts[1::2]]
    return Chapter(title.strip(), [Rule(id, mark_safe(body)) for id, body in zip(parts[::2], bodies, strict=True)])
