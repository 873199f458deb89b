"""What Obsidian adds to Markdown, links and comments aside: callouts, ==highlights== and <br>."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

_CALLOUT = re.compile(r"\[!([^\]|\n]+)[^\]\n]*+\]([+-]?)[ \t]*(.*)\n?")
_TONES = {
    **dict.fromkeys(("tip", "hint", "important", "success", "check", "done"), "good"),
    **dict.fromkeys(("question", "help", "faq", "warning", "caution", "attention"), "warning"),
    **dict.fromkeys(("failure", "fail", "missing", "danger", "error", "bug"), "danger"),
    **dict.fromkeys(("quote", "cite"), "quote"),
}
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def obsidian_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.after("block", "callouts", _callouts)
    parser.inline.ruler.before("autolink", "break", _break)
    parser.inline.ruler.before("emphasis", "highlight", _highlight_marks)
    parser.inline.ruler2.before("emphasis", "highlight", _pair_highlights)


def _callouts(state: StateCore) -> None:
    """A quotation that begins "[!kind] Title". With a sign after the bracket it can be folded."""
    tokens, made, quotations, place = state.tokens, list[Token](), list[Token](), 0
    while place < len(tokens):
        made.append(token := tokens[place])
        place += 1
        if token.type == "blockquote_close":
            token.tag = quotations.pop().tag
        elif token.type == "blockquote_open":
            quotations.append(token)
            if tokens[place].type == "paragraph_open" and (found := _CALLOUT.match(tokens[place + 1].content)):
                made += _open_callout(token, *found.groups())
                tokens[place + 1].content = rest = found.string[found.end() :]
                if not rest:
                    place += 3
    state.tokens[:] = made


def _open_callout(quotation: Token, kind: str, fold: str, title: str) -> list[Token]:
    """Turn a quotation into a callout, and return the tokens of its title."""
    quotation.tag, tag = ("details", "summary") if fold else ("div", "p")
    quotation.attrs = {"class": f"callout callout-{_TONES.get(kind.lower(), 'note')}"}
    if fold == "+":
        quotation.attrs["open"] = ""
    return [
        Token("callout_title_open", tag, 1, attrs={"class": "callout-title"}, block=True),
        Token("inline", "", 0, content=title or kind.capitalize(), children=[]),
        Token("callout_title_close", tag, -1, block=True),
    ]


def _break(state: StateInline, silent: bool) -> bool:
    """Parse <br>, the only way to break a line in a table's cell."""
    if not (found := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _highlight_marks(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos, state.posMax):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        state.delimiters.append(Delimiter(ord("="), 0, len(state.tokens) - 1, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _pair_highlights(state: StateInline) -> None:
    for marks in (state.delimiters, *(meta["delimiters"] for meta in state.tokens_meta if meta)):
        for mark in marks:
            if mark.marker == ord("=") and mark.end != -1:
                for end, name, nesting in ((mark, "mark_open", 1), (marks[mark.end], "mark_close", -1)):
                    state.tokens[end.token] = Token(name, "mark", nesting)  # type: ignore[arg-type]
