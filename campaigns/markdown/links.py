"""[[Links]] between pages, and the headings and ^blocks that they can point to.

A text is rendered once for all its readers, with a stand-in for each link. `resolved` fills those in for one reader.
"""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape
from urllib.parse import unquote

from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.common.folding import fold, fold_name

FindPages = Callable[[set[str]], Mapping[str, str]]
"""Given titles as `fold_name` has them, the addresses of those pages that the reader may see."""

_LINK = re.compile(r"(!?)\[\[([^\[\]\n|]{1,300})(?:\|([^\[\]\n]{0,300}))?\]\]")
_FILE_LINK = re.compile(r"[^:/#][^:#]*\.md(#.*)?")
_ATTACHMENT = re.compile(r"\.(png|jpe?g|gif|webp|avif|bmp|svg|pdf|mp3|wav|ogg|m4a|mp4|webm)(#|$)", re.IGNORECASE)
_BLOCK_ID = re.compile(r"(?:^|(?<=\s))(\^[A-Za-z0-9-]+)\Z")
_STAND_IN = re.compile(r'<a data-page="([^"]*)" data-anchor="([^"]*)">')


def links_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "page_link", _page_link)
    parser.core.ruler.push("file_links", _file_links)
    parser.core.ruler.push("anchors", _anchors)


def resolved(html: str, find_pages: FindPages) -> str:
    """The HTML with its page links filled in.

    A link to a page that is kept from the reader is the same as a link to no page, and names neither.
    """
    titles = {name: _titles(unescape(name)) for name, _ in _STAND_IN.findall(html) if name}
    found = find_pages({title for some in titles.values() for title in some}) if titles else {}
    addresses = {name: found[title] for name, some in titles.items() for title in reversed(some) if title in found}

    def link(stand_in: re.Match[str]) -> str:
        name, anchor = stand_in.groups()
        if name and name not in addresses:
            return '<a class="no-page">'
        return f'<a href="{addresses.get(name, "")}{f"#{anchor}" if anchor else ""}">'

    return _STAND_IN.sub(link, html)


def as_labels(text: str) -> str:
    """
    >>> as_labels("[[The vampire|A stranger]] came to [[Places/Saltwick#Docks]].")
    'A stranger came to Saltwick › Docks.'
    """
    return _LINK.sub(_label, text)


def linked_titles(text: str) -> set[str]:
    """The pages that a text's [[links]] may mean, as `fold_name` has them."""
    return {title for link in _LINK.finditer(text) for title in _titles(link[2].partition("#")[0].rstrip("\\"))}


def with_titles(text: str, renamed: Mapping[str, str]) -> str:
    """The text with its [[links]] leading to the pages' new titles.

    >>> with_titles("See [[The inn#Cellar|below]] and [[Saltwick]].", {"the inn": "The inn (2)"})
    'See [[The inn (2)#Cellar|below]] and [[Saltwick]].'
    """

    def relinked(link: re.Match[str]) -> str:
        name = link[2].partition("#")[0].rstrip("\\")
        return link[0].replace(name, renamed.get(fold_name(name), name), 1)

    return _LINK.sub(relinked, text)


def with_picture(text: str, file_name: str, address: str) -> str:
    """The text with an uploaded picture in place of its ![[embed]], or else at the end."""
    picture = f"![]({address})"
    for link in _LINK.finditer(text):
        if link[1] and fold_name(file_name) in _titles(link[2].rstrip("\\")):
            return text[: link.start()] + picture + text[link.end() :]
    return f"{text}\n\n{picture}"


def _titles(name: str) -> list[str]:
    """The titles that a link may mean, the likelier first. Obsidian may name a note's folder and its suffix."""
    return [fold_name(name), fold_name(name.rpartition("/")[2].removesuffix(".md"))]


def _label(link: re.Match[str]) -> str:
    name, *headings = link[2].split("#")
    # After a picture's bar comes its size.
    if (alias := (link[3] or "").strip()) and not (link[1] and re.fullmatch(r"[0-9x]+", alias)):
        return alias
    names = [name.rpartition("/")[2].removesuffix(".md"), *(one for one in headings if not one.startswith("^"))]
    return " › ".join(filter(None, map(str.strip, names))) or link[2].lstrip("#^")


def _anchor(heading: str) -> str:
    """A heading's id. The prefix keeps it apart from the ids of the page around it."""
    return f"{'block' if heading.startswith('^') else 'heading'}-{slugify(fold(heading), allow_unicode=True)}"


def _stand_in(target: str) -> dict[str, str | int | float]:
    name, *headings = target.split("#")
    return {"data-page": name.strip(), "data-anchor": _anchor(headings[-1].strip()) if headings else ""}


def _page_link(state: StateInline, silent: bool) -> bool:
    if not (link := _LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.env["budget"].spend(3)
        tag = "span" if link[1] and _ATTACHMENT.search(link[2]) else "a"
        state.push("page_link_open", tag, 1).attrs = _stand_in(link[2]) if tag == "a" else {"class": "no-file"}
        state.push("text", "", 0).content = _label(link)
        state.push("page_link_close", tag, -1)
    state.pos = link.end()
    return True


def _file_links(state: StateCore) -> None:
    """[The port](Saltwick.md), as Obsidian writes a link when its own kind is turned off."""
    links = (token for block in state.tokens for token in block.children or () if token.type == "link_open")
    for link in links:
        if len(address := str(link.attrs["href"])) < 1000 and _FILE_LINK.fullmatch(address):
            link.attrs = _stand_in(unquote(address))


def _anchors(state: StateCore) -> None:
    taken = set[str]()
    for opening, block in zip(state.tokens, state.tokens[1:], strict=False):
        if not block.children:
            continue
        last = block.children[-1]
        if opening.type == "heading_open":
            anchor = _anchor("".join(one.content for one in block.children if one.type in ("text", "code_inline")))
        elif opening.type == "paragraph_open" and last.type == "text" and (id := _BLOCK_ID.search(last.content)):
            anchor, last.content = _anchor(id[1]), last.content[: id.start()].rstrip()
        elif opening.type == "td_open" and _BLOCK_ID.fullmatch(block.content):
            # A table's id, on the line below it, is read as one more row.
            anchor, last.content = _anchor(block.content), ""
        else:
            continue
        if state.env["has_anchors"] and anchor not in taken:
            taken.add(anchor)
            block.children.insert(0, Token("html_inline", "", 0, content=f'<span id="{escape(anchor)}"></span>'))
