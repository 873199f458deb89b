"""People as the server sees them: a cookie jar each."""

import re

from django.test import Client
from django.urls import reverse

from campaigns.models import Member

PASSWORD = "lantern-and-rope"


class Visitor(Client):
    def __init__(self, member=None, **defaults):
        super().__init__(**defaults)
        self.member = member
        if member:
            self.force_login(member.account, "django.contrib.auth.backends.ModelBackend")

    @property
    def account_id(self):
        """Whom the server takes them for, if anyone."""
        return self.get(reverse("password")).wsgi_request.user.pk

    def url(self, route, *ids):
        return reverse(route, args=[self.member.campaign_id, *ids])

    def visit(self, route, *ids):
        return self.get(self.url(route, *ids))

    def command(self, route, *ids, key="", **data):
        return self.post(self.url(route, *ids), data, headers={"HX-Request": "true", "Idempotency-Key": key})

    def sign_in(self, name, password=PASSWORD):
        return self.post(reverse("sign-in"), {"username": name, "password": password})

    def set_password(self, name, password=PASSWORD, **data):
        return self.post(reverse("password"), {"username": name, "password": password, **data})


def joined(invitation, name, visitor=None):
    visitor = visitor or Visitor()
    response = visitor.post(invitation, {"name": name})
    assert response.status_code == 302, response.text
    visitor.member = Member.objects.current().get(name=name, campaign__invitations__token=invitation.split("/")[2])
    return visitor


def link_in(response):
    return re.search(r'value="https?://[^/"]+(/(?:sign-in|welcome)/[^"]+)"', response.text)[1]
