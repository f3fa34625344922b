"""Reads a page of any release, so it imports nothing of the site."""

import re
from html.parser import HTMLParser

HTMX = {"HX-Request": "true"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.elements = html, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append(dict(attrs))

    def __getitem__(self, element_id):
        return next((e for e in self.elements if e.get("id") == element_id), {})

    def cards(self, zone):
        return sorted(e["data-card"] for e in self.elements if e.get("data-zone") == zone)

    @property
    def moves(self):
        enabled = (e for e in self.elements if e.get("name") == "move" and "disabled" not in e)
        return sorted(e["value"] for e in enabled)

    @property
    def version(self):
        return int(self["board"]["data-version"])

    @property
    def status(self):
        return self["board"].get("data-status")

    @property
    def score(self):
        return [int(self["score"][f"data-{key}"]) for key in ("wins", "draws", "losses")]

    # The rest have no public hook, and may have to follow the markup.

    @property
    def tally(self):
        return [int(n) for n in re.findall(r'"Losses at this table".*?(\d+)<', self.html)]

    @property
    def has_hint(self):
        return bool(self["advice"])

    @property
    def is_away(self):
        return self["action"].get("formaction", "").endswith("/back/")

    @property
    def invitation(self):
        return re.search(r"/join/[\w-]+/", self["link"]["value"])[0]
