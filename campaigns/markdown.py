from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

MAX_LENGTH = 50_000

# With `html` off, markup in the text is escaped, and links to scripts are dropped.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def markdown(text: str) -> SafeString:
    return SafeString(_PARSER.render(text))


def page_for_players(text: str) -> SafeString:
    """A page's text as a player gets it, with no campaign at hand."""
    return markdown(text)
