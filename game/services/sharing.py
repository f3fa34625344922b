import secrets

from game.models import Seat


def share_replay(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk, share_token=None).update(share_token=secrets.token_urlsafe(16))


def unshare_replay(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(share_token=None)
