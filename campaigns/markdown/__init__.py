"""Markdown as HTML: people's own, as Obsidian writes it, and that of the rules reference."""

import re
from html import escape, unescape
from zlib import crc32

from django.template.defaultfilters import linebreaksbr
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from campaigns.live import fragments
from campaigns.markdown import links, shown_comments
from campaigns.markdown.chance_charts import chance_charts_plugin
from campaigns.markdown.limits import ParsingBudget, TooComplex, limits_plugin
from campaigns.markdown.obsidian import obsidian_plugin
from rules.common import comments

MAX_LENGTH = 50_000
HELP = "Markdown: **bold**, # heading, - list, [[another page]], %% only for the writer and the GM %%."
_TOO_INTRICATE = '<p class="byline">This is too complicated to format, so it is shown as it was typed.</p>'
_TAG = re.compile(r"<[^>]*>")


def _align_by_class(state: StateCore) -> None:
    """The content security policy blocks style attributes."""
    for token in state.tokens:
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")


def _parser(breaks: bool) -> MarkdownIt:
    # With `html` off, markup in the text is escaped, and links to scripts are dropped.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": breaks, "xhtmlOut": False})
    parser.core.ruler.push("align_by_class", _align_by_class)
    return parser.enable(["table", "strikethrough"])


_REFERENCE = _parser(breaks=False)
_NOTES = (
    _parser(breaks=True)
    .use(footnote_plugin)
    .use(tasklists_plugin, label=True)
    .use(obsidian_plugin)
    .use(chance_charts_plugin)
    .use(links.links_plugin)
    .use(shown_comments.shown_comments_plugin)
    .use(limits_plugin)
)


def reference_html(text: str) -> SafeString:
    """Render the project's own Markdown, whose lines are wrapped."""
    return SafeString(_REFERENCE.render(text))


def notes_html(
    text: str, find_pages: links.FindPages, *, with_comments: bool = False, has_anchors: bool = False
) -> SafeString:
    """Render a user's Markdown. Only one text on a screen can have anchors, since their ids must not repeat."""
    # Part of the cache's key: a text with no comments is rendered once for everyone.
    with_comments = with_comments and comments.has_comments(text)
    key = "markdown", text.encode(errors="surrogatepass"), with_comments, has_anchors
    html = fragments.cached(key, lambda: SafeString(_rendered(text, with_comments, has_anchors)))
    return SafeString(links.resolved(html, find_pages))


def readable(text: str, with_comments: bool = False) -> SafeString:
    """Render a user's plain text, such as a description. It has comments, and no other marks."""
    if not with_comments:
        return linebreaksbr(comments.without_comments(text).strip())
    parts = comments.split(text)
    return SafeString(
        "".join(linebreaksbr(words) if kind == "text" else shown_comments.inline(words) for kind, words in parts)
    )


def page_for_players(text: str) -> SafeString:
    """A page's text as a player gets it, with no campaign at hand."""
    return notes_html(text, lambda titles: {}, has_anchors=True)


def plain_text(html: str) -> str:
    """The words of HTML that was rendered here."""
    return " ".join(unescape(_TAG.sub("", html.removeprefix(_TOO_INTRICATE))).split())


def _rendered(text: str, with_comments: bool, has_anchors: bool) -> str:
    if not with_comments:
        text = comments.without_comments(text)
    env = {"budget": (budget := ParsingBudget(len(text))), "has_anchors": has_anchors}
    # It keeps apart the footnotes of two texts on one screen.
    env["docId"] = crc32(text.encode(errors="replace"))
    try:
        html = shown_comments.render(_NOTES, comments.split(text), env) if with_comments else _NOTES.render(text, env)
        budget.check_size(len(html))
    except TooComplex:
        return f'{_TOO_INTRICATE}<p class="as-typed">{escape(links.as_labels(text), quote=False)}</p>'
    return html
