from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# With `html` off, markup in the text is escaped, and links to scripts are dropped.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def markdown(text: str) -> SafeString:
    return SafeString(_PARSER.render(text))
