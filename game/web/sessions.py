"""Django's sessions, under a cookie name of our own. They and their users are read without the ORM.

Browsers share cookies between ports, so any other Django site on this host would overwrite
`sessionid`. The first release used that name, and such a cookie is still honoured.
"""

from collections.abc import MutableMapping
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from game.models import User
from game.models.rows import columns_of, select

RELEASED_COOKIE = "sessionid"
_DATA = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):  # its name salts what is stored
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        found = select(_DATA, self.session_key, now)
        data = self.decode(found[0][0]) if found else super().load()
        if BACKEND_SESSION_KEY in data:  # the first release named Django's own
            data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        return data


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        users = columns_of(User)
        found = map(users.read, select(f"SELECT {users} FROM game_user WHERE id = %s", user_id))
        return next(filter(self.user_can_authenticate, found), None)


def honour_released(cookies: MutableMapping[str, str]) -> bool:
    """Says whether the released cookie now stands in for ours."""
    stands_in = RELEASED_COOKIE in cookies and settings.SESSION_COOKIE_NAME not in cookies
    if stands_in:
        cookies[settings.SESSION_COOKIE_NAME] = cookies[RELEASED_COOKIE]
    return stands_in


class SessionMiddleware(middleware.SessionMiddleware):
    def __call__(self, request: HttpRequest) -> Any:
        renamed = honour_released(request.COOKIES)
        self.process_request(request)
        response: Any = self.get_response(request)
        # Saving it sets our cookie. The old one is left alone, since it may be another site's.
        request.session.modified |= renamed and not request.session.is_empty()
        return self.process_response(request, response)
