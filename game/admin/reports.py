"""The queue of players' reports, and what staff can do about them."""

import secrets
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from game.models import Report, Ticket, User
from game.ratings import ledger

from .lists import ReadOnly, choice

STATE = choice("state", {"closed": ("Closed", Q(closed=True))})


class ReportAdmin(ReadOnly):
    list_display = ("at", "about", "name", "who", "the_game", "reporter")
    list_display_links = None
    list_select_related = ("player__user", "reporter__user")
    list_filter = (STATE,)
    actions = ("close", "rename", "suspend", "void_rating")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        """The queue is the open reports, unless the closed ones are asked for."""
        reports: QuerySet[Report] = super().get_queryset(request)
        return reports if request.GET.get("state") else reports.filter(closed=False)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("game.change_report")

    def has_punish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["game.change_report", "game.change_user"])

    @admin.display(description="player")
    def who(self, report: Report) -> str:
        return _link("admin:game_player_change", report.player_id, report.player)

    @admin.display(description="game")
    def the_game(self, report: Report) -> str | None:
        pk = report.game_id
        return _link("admin:game_game_change", pk, pk.hex[:8]) if pk else None

    @admin.action(description="Close, and do nothing", permissions=["close"])
    def close(self, request: HttpRequest, reports: QuerySet[Report], deed: str = "Closed") -> None:
        for report in reports:
            self.log_change(request, report, f"{deed}.")
        messages.success(request, f"{deed}: {reports.update(closed=True)}.")

    @admin.action(description="Rename the player to Player and a number", permissions=["punish"])
    def rename(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            player, name = report.player, f"Player{secrets.randbelow(10**9):09}"
            if player.user:
                player.user.username = name
                player.user.save(update_fields=["username"])
            player.remember(name="")
            player.seats.filter(public=True).update(name=name, name_key=name.casefold())
            player.places.update(name=name)
            Ticket.objects.filter(pk=player.pk).update(name=name)
        self.close(request, reports, "Renamed")

    @admin.action(description="Suspend the account", permissions=["punish"])
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        """Staff are spared. Active, on the user's own page, lets somebody back in."""
        accounts = reports.filter(player__user__is_staff=False)
        if spared := reports.count() - accounts.count():
            messages.warning(request, f"Guests and staff cannot be suspended here: {spared}.")
        for report in accounts:
            User.objects.filter(player=report.player_id).update(is_active=False)
        self.close(request, accounts, "Suspended")

    @admin.action(description="Void the game's rating", permissions=["close"])
    def void_rating(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        rated = reports.filter(game__finished_at__isnull=False)
        if spared := reports.count() - rated.count():
            messages.warning(request, f"These have no finished game: {spared}.")
        for report in rated:
            assert report.game
            ledger.void(report.game)
        self.close(request, rated, "Voided")


def _link(route: str, pk: Any, text: object) -> str:
    return format_html('<a href="{}">{}</a>', reverse(route, args=[pk]), text)
