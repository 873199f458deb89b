"""Reading a page's form as a browser would, so that tests send what people send."""

from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None
        self.is_inert = self.is_chat = False

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        self.is_inert |= tag == "template"
        # Every page has the chat's form beside its own.
        self.is_chat |= tag == "form" and "chat" in attributes.get("class", "").split()
        if self.is_inert or self.is_chat:
            return
        if tag == "input" and name and kind != "file":
            if kind not in ("checkbox", "radio"):
                # Each row of a table has a hidden field of the table's name.
                self.values[name] = self.values.get(name, []) * (kind == "hidden") + [attributes.get("value", "")]
            elif "checked" in attributes:
                self.values.setdefault(name, []).append(attributes.get("value", "on"))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attributes or self.select not in self.values):
            self.values[self.select] = [attributes.get("value", "")]
        elif tag == "textarea" and name:
            self.textarea, self.values[name] = name, [""]

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.textarea = None
        self.is_inert &= tag != "template"
        self.is_chat &= tag != "form"


class OpenForm:
    """A form on someone's screen. It keeps what it was opened with, however long it stays open."""

    def __init__(self, visitor, url):
        self.visitor, self.url = visitor, url
        response = visitor.get(url)
        assert response.status_code == 200, words(response)
        self._read(response)

    def _read(self, response):
        controls = Controls()
        controls.feed(response.text)
        self.values, self.response = controls.values, response

    def send(self, changes=None, **more):
        """None unticks a box. A form that comes back with faults takes this one's place."""
        values = {name: value for name, value in (self.values | (changes or {}) | more).items() if value is not None}
        response = self.visitor.post(self.url, values, headers={"HX-Request": "true"})
        if response.status_code == 422:
            self._read(response)
        return response

    def save(self, changes=None, **more):
        response = self.send(changes, **more)
        assert response.status_code < 300, words(response)
        return response


def words(response):
    return " ".join(unescape(strip_tags(response.text.replace("><", "> <"))).split())
