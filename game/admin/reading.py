"""A game in words, and as exports. Of a live game, only what all its players can see."""

import csv
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from io import StringIO
from typing import Any

from game import engine
from game.board import words
from game.engine.cards import in_order
from game.models import Game, Seat
from game.table import Kind

KINDS = {Kind.BOTS: "Against bots", Kind.FRIENDS: "Friends", Kind.PRACTICE: "Practice"}
_CSV_COLUMNS = "id,started,finished,kind,level,seats,rules,players,result,moves,hints"
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


@dataclass
class Bout:
    attacker: str
    defender: str
    stock: int
    moves: list[tuple[str, engine.Move]] = field(default_factory=list)
    ending: str = "unfinished"


def name_of(game: Game, seat: Seat) -> str:
    if seat.bot:
        bot = words.LEVELS[game.level] if game.seat_count == 2 else words.BOT_NAMES[seat.number]
        return f"{bot} (bot)"
    if not seat.player:
        return "Anonymous"
    if not seat.player.user:
        return f"{seat.name or 'Guest'} #{seat.player.pk}"
    account = seat.player.user.username
    return account if seat.name in ("", account) else f"{account} as {seat.name}"


def players_of(game: Game) -> str:
    people = [name_of(game, seat) for seat in game.seated if not seat.bot]
    bots = len(game.seated) - len(people)
    return ", ".join([*people, f"{bots} bot{'s' * (bots > 1)}"] if bots else people)


def kind_of(game: Game) -> str:
    return KINDS[Kind(game.kind)]


def rules_of(game: Game) -> str:
    return ", ".join(words.rules_in_force(game.rules))


def result_of(game: Game) -> str:
    if not game.is_over:
        return "Playing"
    if game.fool is None:
        return "Draw"
    fool = game.seated[game.fool]
    return f"{name_of(game, fool)} {'resigned' if fool.resigned else 'lost'}"


def story_of(game: Game) -> dict[str, Any]:
    """What a game's page shows of its cards."""
    names = [name_of(game, seat) for seat in game.seated]
    state = start = game.start()
    bouts: list[Bout] = []
    for seat, move in game.moves():
        if not state.table:
            bouts.append(Bout(names[state.attacker], names[state.defender], len(state.stock)))
        bouts[-1].moves.append((names[seat], move))
        before, state = state, engine.play(state, seat, move)
        if not state.table:
            taken = f"{names[before.defender]} takes {len(before.table_cards)}"
            bouts[-1].ending = taken if before.taking else "beaten"
    story = {"trump": start.trump, "bouts": bouts}
    if game.is_over:
        hands = list(zip(names, map(in_order, start.hands), strict=True))
        story |= {"hands": hands, "stock": start.stock}
    return story


def as_records(games: Iterable[Game]) -> str:
    """One a line, as `durak replay` reads them."""
    return "".join(json.dumps(game.record() | {"id": str(game.pk)}) + "\n" for game in games)


def as_csv(games: Iterable[Game]) -> str:
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(_CSV_COLUMNS.split(","))
    for game in games:
        dates = (f"{d:%Y-%m-%d %H:%M:%S}" if d else "" for d in (game.created_at, game.finished_at))
        setup = (kind_of(game), game.level, game.seat_count, rules_of(game))
        play = (players_of(game), result_of(game), game.length, "yes" if game.hinted else "no")
        writer.writerow(_inert(str(cell)) for cell in (game.pk, *dates, *setup, *play))
    return f"\ufeff{text.getvalue()}"  # without the mark, Excel garbles Cyrillic


def _inert(cell: str) -> str:
    """Keeps a name from running as a formula, also where `;` is taken to part the cells."""
    return ";".join(
        f"'{piece}" if piece.lstrip(' \t\r\n"').startswith(_FORMULA_SIGNS) else piece
        for piece in cell.split(";")
    )
