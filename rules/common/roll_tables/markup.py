"""Taking the marks of Markdown, Obsidian and HTML out of a paste, since a result is plain text."""

import re
import unicodedata

from markdown_it import MarkdownIt

from rules.common import inline_rolls

_UNSEEN = dict.fromkeys([*range(9), *range(14, 32), 127, 0xAD, 0x200B, 0xFEFF, *range(0xD800, 0xE000)])
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_FRONT_MATTER = re.compile(r"\A\s*---\n[\w-]+:.*?\n---$", re.DOTALL | re.MULTILINE)
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_FENCE = re.compile(r"^ *(?:```|~~~).*", re.MULTILINE)
_BLOCK_ID = re.compile(r"(?:^| )\^[a-zA-Z0-9-]+ *$", re.MULTILINE)
_QUOTE = re.compile(r"^(?: ?>)+ ?", re.MULTILINE)
_CALLOUT = re.compile(r"^\[![\w-]+\][-+]?", re.MULTILINE)
_CELL_TAG = re.compile(r"</t[dh]>", re.IGNORECASE)
_BREAK_TAG = re.compile(r"<br ?/?>|</p>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:[abiup]|em|strong|span|div|su[bp]|small|mark|font|[ou]l|li|table|t[rdh]|thead|tbody)(?: +[\w-]+=[^<>]*)?>",
    re.IGNORECASE,
)
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n]{1,300})\]\]")
_DICE_PLUGIN = re.compile(r"`dice(?:-mod)?: ?([^`|\n]{1,100})(?:\\?\|[^`\n]{0,100})?`")
_HIGHLIGHT = re.compile(r"==([^=\n]+)==")
_TIMES = re.compile(r"(?<=[0-9)])\*(?=[0-9(])")
_MARKS = re.compile(r"[*_`\\&]|~~|\]\(")
_LONGEST_CELL, _MOST_BRACKETS = 4000, 30
"""Beyond these a cell is left as it is, since parsing it would be slow."""
_PARSER = MarkdownIt("commonmark", {"html": False})


def cleaned(paste: str) -> str:
    """Without what isn't part of the table. Every line keeps its number."""
    text = "\n".join(paste.translate(_UNSEEN | _LIGATURES).splitlines())
    text = _COMMENT.sub(_blank, _FRONT_MATTER.sub(_blank, text))
    # One such line alone may be a range, as in "> 10".
    if len(_QUOTE.findall(text)) > 1:
        text = _CALLOUT.sub("# ", _QUOTE.sub("", text))
    text = _BLOCK_ID.sub("", _FENCE.sub("", _HIGHLIGHT.sub(r"\1", text)))
    text = _BREAK_TAG.sub(" ", text)
    # Outside an HTML table, angle brackets are the writer's own.
    if _CELL_TAG.search(text):
        text = _TAG.sub("", _CELL_TAG.sub("\t", text))
    return _DICE_PLUGIN.sub(_inline_roll, _WIKI_LINK.sub(_link_text, text))


def _blank(found: re.Match[str]) -> str:
    """A comment that never ends stays in sight, or it would take rows with it."""
    return "\n" * found[0].count("\n") if found[0][2:].endswith(("%%", "-->", "---")) else found[0]


def _link_text(link: re.Match[str]) -> str:
    target, _, alias = link[1].partition("|")
    if not alias and inline_rolls.is_roll(target):
        return link[0]
    return alias or target.partition("#^")[0].rpartition("/")[2].strip("#").replace("#", ": ")


def _inline_roll(code: re.Match[str]) -> str:
    return f"[[{code[1]}]]" if inline_rolls.is_roll(code[1]) else code[1]


def plain_text(cell: str) -> str:
    """
    >>> plain_text("**A [chest](chest.md)** with _2d6*10_ coins and 1d4*5 gems")
    'A chest with 2d6*10 coins and 1d4*5 gems'
    """
    if _MARKS.search(cell) and len(cell) <= _LONGEST_CELL and cell.count("[") <= _MOST_BRACKETS:
        (inline,) = _PARSER.parseInline(_TIMES.sub(r"\\*", cell))
        # Markdown leaves the stars of "**1.**Rain" alone, though its writer meant bold.
        cell = "".join(token.content for token in inline.children or []).replace("**", "").translate(_UNSEEN)
    return " ".join(cell.split())
