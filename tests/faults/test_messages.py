"""What is said when a view fails."""

import errno
import sqlite3

import pytest
from django.db import DataError, OperationalError

from campaigns.log import chat
from campaigns.web import errors
from tests.forms import words


def from_sqlite(code):
    error, cause = OperationalError(), sqlite3.OperationalError()
    error.__cause__, cause.sqlite_errorcode = cause, code
    return error


@pytest.fixture
def failing(gm, monkeypatch):
    def send(error, **options):
        def say(member, text, speaker):
            member.campaign.pages.create(author=member, title="Half done")
            raise error

        monkeypatch.setattr(chat, "say", say)
        gm.raise_request_exception = False
        response = gm.post(gm.url("chat"), {"text": "Hello"}, **options)
        assert not gm.member.campaign.pages.exists()
        return response

    return send


@pytest.mark.parametrize(
    ("error", "trouble"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), errors.NO_ROOM),
        (from_sqlite(sqlite3.SQLITE_BUSY_SNAPSHOT), errors.BUSY),
        (OperationalError("the connection is lost"), errors.NO_DATABASE),
        (DataError("integer out of range"), errors.UNSTORABLE),
    ],
)
def test_trouble_is_named_in_a_notice_and_on_a_page(failing, error, trouble):
    notice, page = failing(error, headers={"HX-Request": "true"}), failing(error)
    assert (notice.status_code, notice.text) == (trouble.status, trouble.text)
    assert page.status_code == trouble.status
    assert f"{trouble.title} {trouble.text} Go back" in words(page)


@pytest.mark.parametrize("error", [KeyError("a secret"), OSError(errno.EACCES, "a secret"), from_sqlite(1)])
def test_any_other_fault_gets_a_page_that_gives_nothing_away(failing, caplog, error):
    response = failing(error)
    assert response.status_code == 500
    assert "Everything before it is safe" in words(response)
    assert "a secret" not in response.text
    assert caplog.records[-1].exc_info[1] is error
