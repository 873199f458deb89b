"""Finding a text's front matter and comments, which only its writer and the GM may read.

They are cut out before the text is parsed, so that no way of formatting it can bring them back.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

# One that is never closed, but begins with a property, runs to the end.
_FRONT_MATTER = re.compile(
    r"\s*-{3,}[ \t]*\n(?:(?P<closed>.*?)^(?:-{3,}|\.{3})[ \t]*$\n?|(?P<unclosed>[\w -]+:.*))", re.DOTALL | re.MULTILINE
)
# A phone turns two hyphens into a dash.
_CLOSERS = {"%%": re.compile("%%"), "<!--": re.compile("-->")} | dict.fromkeys(("<!—", "<!–"), re.compile("(--|[—–])>"))
_NEXT = re.compile(
    rf"""(?P<comment>{"|".join(_CLOSERS)})
    | ^(?P<margin>(?:[ \t>]|[-+*][ ]|[0-9]+[.)][ ])*+)(?P<fence>`{{3,}}+(?![^\n`]*`)|~{{3,}})
    | (?<![\w\\`])(?P<ticks>`++)(?=\S)
    | ```|~~~""",
    re.MULTILINE | re.VERBOSE,
)
_ANY_MARK = re.compile("%%|<!|---|[\r\ufeff]")
"""Most texts have none, and the rules ask about some at every blow."""
_END_OF_SPAN = re.compile(r"[^`\n]*+(?<=\S)(`++)(?!\w)")
_LINE = re.compile(r"\n([ \t>]*)(.*)")


class TextSpan(NamedTuple):
    kind: Literal["text", "front matter", "comment"]
    text: str


def split(text: str) -> list[TextSpan]:
    """
    >>> [tuple(part) for part in split("The reeve %% did it %% smiles.")]
    [('text', 'The reeve '), ('comment', 'did it'), ('text', ' smiles.')]
    """
    text = re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))
    if found := _FRONT_MATTER.match(text):
        matter = found["closed"] or found["unclosed"] or ""
        return [TextSpan("front matter", matter.strip()), *_split_comments(text[found.end() :])]
    return list(_split_comments(text))


def has_comments(text: str) -> bool:
    return any(part.kind != "text" for part in split(text))


def comments_in(text: str) -> list[str]:
    return [part.text for part in split(text) if part.kind != "text" and part.text]


def with_comments_of(old: str, new: str) -> str:
    """For an edit by someone who was shown `old` without its comments.

    >>> with_comments_of("A ring %% cursed %%", "My ring"), with_comments_of("A %% b %% ring", "A ring")
    ('My ring %% cursed %%', 'A %% b %% ring')
    """
    if new == without_comments(old).strip():
        return old
    # An unclosed comment in the new words would be closed by the mark that opens the next.
    return " ".join(
        [without_comments(new).strip(), *(f"%% {one.replace('%%', '')} %%" for one in comments_in(old))]
    ).strip()


def adds_a_comment(old: str, new: str) -> bool:
    """Whether an edit puts words into a comment or the front matter that neither held before.

    >>> adds_a_comment("A %% spy %%", "%% spy %% B"), adds_a_comment("A %% spy %%", "A %% spy, doomed %%")
    (False, True)
    """
    before, after = ({" ".join(comment.split()) for comment in comments_in(text)} for text in (old, new))
    return not after <= before


def without_comments(text: str) -> str:
    """The text without its comments. A line that held only one goes too, so that no gap shows."""
    if not _ANY_MARK.search(text):
        return text
    lines, had_comment = [""], False
    for kind, content in split(text):
        if kind != "text":
            had_comment = kind == "comment"
            continue
        rest, *following = content.split("\n")
        lines[-1] += rest.lstrip(" ") if lines[-1][-1:] in ("", " ") and had_comment else rest
        if following and had_comment and not lines[-1].strip(" \t>"):
            lines.pop()
        lines += following
    return "\n".join(lines)


def without_any_comments(document: Any) -> Any:
    """A stored document, with none in any of its descriptions or notes, however deep."""
    if isinstance(document, dict):
        return {
            key: without_comments(part)
            if key in ("text", "note") and isinstance(part, str)
            else without_any_comments(part)
            for key, part in document.items()
        }
    return [without_any_comments(part) for part in document] if isinstance(document, list | tuple) else document


def _split_comments(text: str) -> Iterator[TextSpan]:
    """Split a text into prose and comments.

    Marks in code are only marks. Wherever it is in doubt what is code, they are taken for comments.
    """
    start, place, trusts_fences = 0, 0, True
    while found := _NEXT.search(text, place):
        place = found.end()
        if found["comment"]:
            closer = _CLOSERS[found["comment"]].search(text, place)
            yield TextSpan("text", text[start : found.start()])
            yield TextSpan("comment", text[place : closer.start() if closer else None].strip())
            start = place = closer.end() if closer else len(text)
        elif found["ticks"] and (span := _END_OF_SPAN.match(text, place)) and span[1] == found["ticks"]:
            place = span.end()
        elif found["fence"] and trusts_fences and (end := _end_of_fence(text, found)):
            place = end
        elif len(found[0]) >= 3:
            # Past a fence that can't be followed, a closing one might be taken for an opening one.
            trusts_fences = False
    yield TextSpan("text", text[start:])


def _end_of_fence(text: str, opening: re.Match[str]) -> int | None:
    fence, margin = opening["fence"], re.sub(r"[^\t>]", " ", opening["margin"])
    # Obsidian's Admonition plugin writes prose in fences.
    if text.startswith("ad-", opening.end()):
        return None
    for line in _LINE.finditer(text, opening.end()):
        if line[2].startswith(fence) and not line[2].rstrip(" \t").strip(fence[0]):
            return line.end() if line[1] == margin else None
        if not line[1].startswith(margin if line[2] else margin.rstrip()):
            return None
    return None
