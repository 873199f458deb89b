"""The little Markdown of chat. It has no headings, rules or pictures, so nothing in it looks like a line of play."""

import re
from html import escape

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from campaigns.markdown.limits import ParsingBudget, TooComplex, limits_plugin

_TIMES = re.compile(r"(?<=[0-9A-Za-z)%])\*(?=[0-9A-Za-z(])|(?<=[0-9)])\*(?:\*(?=[0-9(])|(?=[-−][0-9]))")
_WEB_ADDRESS = re.compile(r"https?://|/(?![/\\])", re.IGNORECASE)


def _multiplication(state: StateInline, silent: bool) -> bool:
    """CommonMark would read 2*3*4 as 234, with the 3 in italics."""
    if not (found := _TIMES.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _add_attributes(state: StateCore) -> None:
    for block in state.tokens:
        # A list keeps the numbers that were typed.
        if block.type == "list_item_open" and block.info:
            block.attrs["value"] = block.info
        for token in block.children or ():
            if token.type == "link_open":
                token.attrs |= {"target": "_blank", "rel": "noreferrer"}


class _ChatParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_WEB_ADDRESS.match(url))


_PARSER = _ChatParser("zero", {"breaks": True})
_PARSER.enable(
    ["emphasis", "strikethrough", "backticks", "escape", "link", "autolink", "newline", "list", "blockquote"]
)
_PARSER.inline.ruler.before("emphasis", "multiplication", _multiplication)
_PARSER.core.ruler.push("attributes", _add_attributes)
_PARSER.use(limits_plugin)


def chat_html(text: str) -> SafeString:
    """A single line is never a list or a quotation, since "- 3" and "> 10" are sums.

    >>> chat_html("**Run**, 2*3*4 of old_tom_cat's men!")
    "<p><strong>Run</strong>, 2*3*4 of old_tom_cat's men!</p>"
    """
    env = {"budget": ParsingBudget(len(text))}
    try:
        html = _PARSER.render(text, env) if "\n" in text else f"<p>{_PARSER.renderInline(text, env)}</p>"
    except TooComplex:
        html = f'<p class="as-typed">{escape(text)}</p>'
    return SafeString(html)
