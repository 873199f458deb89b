"""Front matter and comments as their writer and the GM see them: in place, and marked as private."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from rules.common.comments import TextSpan

# Unicode keeps this character for a program's own use. The parser stops to try its rules at the per cent sign.
_RESERVED = "\ufdd0"
_STAND_IN = re.compile(f"%{_RESERVED}([0-9]+){_RESERVED}")
_LABEL = "Only the writer and the GM see this"
_OPEN, _CLOSE = f'<div class="private"><p class="eyebrow">{_LABEL}</p>\n', "</div>\n"


def shown_comments_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "comment", _block, {"alt": ["paragraph", "reference"]})
    parser.inline.ruler.before("escape", "comment", _inline)
    parser.add_render_rule("comment", _render_inline)


def render(parser: MarkdownIt, parts: Sequence[TextSpan], env: EnvType) -> str:
    """Render a text with its comments in place.

    Each comment is struck from `env` as it is shown. Any that had no place, as in a picture's title, come last.
    """
    parts = [TextSpan(kind, text.replace(_RESERVED, "")) for kind, text in parts]
    env["comments"] = unshown = {place: part for place, part in enumerate(parts) if part.kind != "text" and part.text}
    text = ""
    for place, (kind, content) in enumerate(parts):
        if kind == "text":
            text += content
        elif content:
            text += f"%{_RESERVED}{place}{_RESERVED}" + ("\n\n" if kind == "front matter" else "")
    html = _STAND_IN.sub("", parser.render(text, env))
    return html + "".join(_as_typed(part.text) for part in unshown.values())


def _as_typed(text: str) -> str:
    return f'{_OPEN}<p class="as-typed">{escape(text)}</p>{_CLOSE}'


def _block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = _STAND_IN.fullmatch(state.src[state.bMarks[line] : state.eMarks[line]].strip())
    if not (found and int(found[1]) in state.env.get("comments", ())):
        return False
    if not silent:
        kind, text = state.env["comments"].pop(int(found[1]))
        if kind == "front matter":
            state.push("html_block", "", 0).content = _as_typed(text)
        else:
            state.push("html_block", "", 0).content = _OPEN
            state.md.block.parse(text, state.md, state.env, state.tokens)
            state.push("html_block", "", 0).content = _CLOSE
        state.line = line + 1
    return True


def _inline(state: StateInline, silent: bool) -> bool:
    if not (found := _STAND_IN.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("comment", "", 0).meta["place"] = int(found[1])
    state.pos = found.end()
    return True


def _render_inline(self: RendererHTML, tokens: Sequence[Token], at: int, options: OptionsDict, env: EnvType) -> str:
    part = env.get("comments", {}).pop(tokens[at].meta["place"], None)
    return inline(part.text) if part else ""


def inline(comment: str) -> str:
    return f'<span class="private as-typed" title="{_LABEL}">{escape(comment)}</span>'
