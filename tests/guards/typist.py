"""Someone who follows every link, types markup into every text field, and reads all that comes back."""

import re
from collections import deque
from functools import cache
from html import unescape
from io import BytesIO
from itertools import count
from urllib.parse import parse_qs, urljoin, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve
from PIL import Image

from holdings.models import StoredRecord
from tests.forms import Controls, words

_numbers = count()
_TYPED = ("text", "search", "password")
_LINK = re.compile(r' (href|hx-get)="(/campaigns/[^"#]*|\?[^"#]*)')
_FORM = re.compile(r"<form\b([^>]*)>(.*?)</form>", re.DOTALL)
_CONTROL = re.compile(r"<(input|textarea)\b([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w:-]+)(?:="([^"]*)")?')
_BLANK_ROW = re.compile(r"<template>(.*?)</template>", re.DOTALL)
# As a tag, as the end of an attribute, and escaped twice. Then what the content security policy would block.
_FAULT = re.compile(r"""<z~|z~"|='[^'>]*z~'|&amp;lt;z~|<script(?![^>]*src=)|<style| (?:style|on\w+|hx-on\S*)=["']""")


def markup():
    """It fits a field of 20 characters. The braces and the percent sign would break a format string."""
    return f"""<z~>{next(_numbers) % 1000}z~"z~'{{z}}%s"""


def check(html, where):
    if fault := _FAULT.search(html.lower()):
        raise AssertionError(f"{where}: {html[max(fault.start() - 80, 0) : fault.end() + 40]!r}")


@cache
def sort_of(url):
    """Pages that differ only in whose they are count as one. So do the forms that make a thing and that edit it."""
    match, query = resolve((parts := urlsplit(url)).path), parse_qs(parts.query)
    named = {
        name: value for name, value in match.kwargs.items() if isinstance(value, str) and name not in ("slug", "ware")
    }
    if "/holdings/" in url and "key" in named:
        named["key"] = StoredRecord.objects.filter(slug=named["key"]).values_list("kind", flat=True).first()
    elif "entrant" in match.url_name or "picture" in match.url_name:
        named = {}
    return re.sub("^(new|edit)-(?=entry|record)", "", match.url_name), *named.values(), *query.get("kind", ())


def _picture():
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("picture.png", file.getvalue())


def _controls(form):
    return [dict(_ATTRIBUTE.findall(attributes)) for _, attributes in _CONTROL.findall(form)]


def _text_fields(form):
    return [one["name"] for one in _controls(form) if "name" in one and one.get("type", "text") in _TYPED]


def _forms(html):
    """A field outside every form is sent by itself, or with the forms that include it."""
    loose = [control[0] for control in _CONTROL.finditer(_FORM.sub("", html))]
    included = "".join(control for control in loose if " hx-" not in control)
    found = [(tag, form + included * ("hx-include" in tag)) for tag, form in _FORM.findall(html)]
    found += [(control, control) for control in loose if " hx-" in control]
    return [(dict(_ATTRIBUTE.findall(tag)), form) for tag, form in found]


def _as_opened(form):
    """With a number wherever one must be given, and a choice wherever one must be made."""
    (controls := Controls()).feed(form)
    values = controls.values
    for one in _controls(form):
        if one.get("type") == "number" and "required" in one and not one.get("value"):
            values[one["name"]] = [max(int(one.get("min") or 1), 1)]
        elif one.get("type") == "radio" or one.get("name") in ("who", "whom"):
            values.setdefault(one["name"], [unescape(one.get("value", ""))])
    return values


class Typist:
    def __init__(self, visitor):
        self.visitor = visitor
        self.seen, self.tried = set(), set()
        self.taken, self.refused = set(), {}
        """The routes whose forms took markup, and why the others didn't."""
        self.showing = set()
        """The routes whose pages showed it as text."""

    def read(self, response, url):
        assert response.status_code < 500, url
        if not response.get("Content-Type", "").startswith("text/html"):
            assert not re.search("[<>{]", response.get("Content-Disposition", "")), url
            return ""
        check(response.text, url)
        if "&lt;z~&gt;" in response.text:
            self.showing.add(sort_of(url)[0])
        return response.text

    def tour(self, *urls, types=True, only="", but="^$"):
        """Without `types` it only reads, and opens no dialog."""
        waiting = deque(urls)
        while waiting:
            html = self.read(self.visitor.get(url := waiting.popleft()), url)
            for how, link in dict.fromkeys(_LINK.findall(html)):
                link = urljoin(url, unescape(link))
                is_wanted = only in link and not re.search(but, link) and (types or how == "href")
                if is_wanted and (sort := sort_of(link)) not in self.seen:
                    self.seen.add(sort)
                    waiting.append(link)
            for attributes, form in _forms(html) if types else ():
                self._fill_in(url, attributes, form)

    def _fill_in(self, page, attributes, form):
        action = next(filter(None, map(attributes.get, ["hx-post", "hx-get", "action"])), page)
        url, with_rows = unescape(action), _BLANK_ROW.sub(lambda row: row[1].replace("__row__", "90"), form)
        if not (fields := _text_fields(with_rows)) or (sort := (*sort_of(url), *sorted(fields))) in self.tried:
            return
        self.tried.add(sort)
        if "hx-get" in attributes or attributes.get("method") == "get":
            self.read(self.visitor.get(url, {name: markup() for name in fields}), url)
            return
        for version in filter(_text_fields, dict.fromkeys([with_rows, _BLANK_ROW.sub("", form)])):
            if (response := self._send(url, version)).status_code < 400:
                self.taken.add(sort_of(url)[0])
                return
        self.refused[sort_of(url)[-1]] = f"{url}: {words(response)}"

    def _send(self, url, form):
        """A field that wants something particular, such as dice, gets back what it had."""
        opened, typed = _as_opened(form) | {"allow": ""}, {name: markup() for name in _text_fields(form)}
        while True:
            picture = {"upload": _picture()} if "/handouts/" in url else {}
            response = self.visitor.post(url, opened | typed | picture, headers={"HX-Request": "true"})
            faulty = {one.get("name") for one in _controls(self.read(response, url)) if "aria-invalid" in one}
            # If the form blames no field, the last is tried without.
            faulty = faulty & typed.keys() if faulty else {list(typed)[-1]}
            typed = {name: text for name, text in typed.items() if name not in faulty}
            if response.status_code != 422 or not (typed and faulty):
                return response
