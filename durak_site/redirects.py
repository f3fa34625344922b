"""Tells a form that was sent by `fetch` where to go next.

`fetch` would follow a redirect itself, which loses its fragment and uses up the page's messages.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def hand_to_script(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "X-Fetch" in request.headers and response.status_code in (302, 303):
            response.status_code = 200
            response["X-Location"] = response["Location"]
            del response["Location"]
        return response

    return middleware
