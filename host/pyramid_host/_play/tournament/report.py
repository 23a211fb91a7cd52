"""A simulation's results, as JSON and as tables."""

from collections import Counter
from typing import Any

from rich import box
from rich.table import Column, Table

from ..._system.console import Console
from ..._text.phrases import counted
from .runner import Plan
from .tally import CONFIDENCE, Tally, mean, mean_interval, median, share_interval

_DIGITS = 4
_MEASURES = {"turns": "Length in turns", "winning_score": "Winning score", "margin": "Winning margin"}


def results(plan: Plan, tally: Tally, caveat: str) -> dict[str, Any]:
    """What `--json` prints. Shares, lengths and scores count finished games only, and are null with none."""
    lineup, finished = plan.lineup, tally.finished

    def wins(winner: int | str, seats: int) -> dict[str, Any]:
        won = float(tally.wins[winner])
        return {
            "wins": round(won, _DIGITS),
            "share": round(won / finished, _DIGITS) if finished else None,
            "interval": _rounded(share_interval(won, finished)) if finished else None,
            "even_share": round(seats / len(lineup.bots), _DIGITS),
        }

    def scores(scorer: int | str) -> dict[str, Any]:
        return _spread(tally.scores[scorer]) if finished else dict.fromkeys(("mean", "median", "min", "max"))

    return {
        "game": lineup.game,
        "players": len(lineup.bots),
        "games": plan.games,
        "seed": plan.seed,
        "bots": list(lineup.bots),
        "rotated": plan.rotate,
        "rules": list(lineup.rules),
        "late": list(lineup.late),
        "caveat": caveat or None,
        "finished": finished,
        "stalled": tally.stalled,
        "shared_wins": tally.shared,
        "confidence": CONFIDENCE,
        "turns": _per_game(tally.lengths),
        "winning_score": _per_game(tally.winning_scores),
        "margin": _per_game(tally.margins),
        "wins_by_seat": [{"seat": seat + 1, **wins(seat, 1)} for seat in range(len(lineup.bots))],
        "wins_by_bot": [
            {"bot": bot, "seats": lineup.bots.count(bot), **wins(bot, lineup.bots.count(bot))}
            for bot in dict.fromkeys(lineup.bots)
        ],
        "scores_by_seat": [{"seat": seat + 1, **scores(seat)} for seat in range(len(lineup.bots))],
        "scores_by_bot": [{"bot": bot, **scores(bot)} for bot in dict.fromkeys(lineup.bots)],
    }


def _spread(counts: Counter[int]) -> dict[str, Any]:
    centre = round(float(mean(counts)), _DIGITS)
    return {"mean": centre, "median": median(counts), "min": min(counts), "max": max(counts)}


def _per_game(counts: Counter[int]) -> dict[str, Any] | None:
    """An interval needs independent values: one from each game, which a bot's scores are not."""
    if not counts:
        return None
    return _spread(counts) | {"interval": _rounded(mean_interval(counts)) if counts.total() > 1 else None}


def _rounded(interval: tuple[float, float]) -> list[float]:
    return [round(end, _DIGITS) for end in interval]


def print_results(title: str, facts: dict[str, Any]) -> None:
    console = Console(markup=False, soft_wrap=True)
    games = counted(facts["games"], "game")
    heading = [f"{title}: {games}", f"{facts['players']} players", f"seed {facts['seed']}", *facts["rules"]]
    first_late = facts["players"] - len(facts["late"]) + 1
    heading += [f"seat {seat} joins at {place}" for seat, place in enumerate(facts["late"], first_late)]
    console.print(", ".join(heading), style="bold")
    if facts["caveat"]:
        console.print(facts["caveat"], style="yellow")
    console.print(f"Finished: {facts['finished']:,}. Stalled: {facts['stalled']:,}.")
    if not facts["finished"]:
        return
    for key, label in _MEASURES.items():
        if measure := facts[key]:
            interval = " ({:.1f} to {:.1f})".format(*measure["interval"]) if measure["interval"] else ""
            console.print(
                f"{label}: mean {measure['mean']:.1f}{interval}, median {measure['median']:g},"
                f" from {measure['min']} to {measure['max']}."
            )
    console.print(_wins_table("Seat", [(str(row["seat"]), row) for row in facts["wins_by_seat"]]))
    if len(facts["wins_by_bot"]) > 1:
        bots = [(f"{row['bot']} x{row['seats']}", row) for row in facts["wins_by_bot"]]
        console.print(_wins_table("Bot", bots))
    else:
        console.print(f"Wins by bot: {facts['bots'][0]} had every seat. Compare with --bots random,sensible.")
    console.print(_scores_table(facts))
    if facts["shared_wins"]:
        console.print(f"Ties: {facts['shared_wins']:,}. A tie splits its win, and its margin is 0.")
    if len(facts["wins_by_bot"]) > 1 and facts["rotated"]:
        console.print("The bots moved on one seat each game, so that the seats' luck is shared.")
    elif len(facts["wins_by_bot"]) > 1:
        console.print(
            f"Seats were fixed ({', '.join(facts['bots'])}), so each table mixes luck of seat and skill."
        )


def _table(heading: str) -> Table:
    """A long path is folded and never cut, since its end may be all that tells two bots apart."""
    return Table(Column(heading, overflow="fold"), box=box.SIMPLE_HEAD, show_edge=True)


def _wins_table(heading: str, rows: list[tuple[str, dict[str, Any]]]) -> Table:
    table = _table(heading)
    for column in ("Wins", "Share", f"{CONFIDENCE:.0%} interval", "If all were equal"):
        table.add_column(column, justify="right")
    for name, row in rows:
        interval = "{:.1%} to {:.1%}".format(*row["interval"])
        table.add_row(
            name, f"{row['wins']:,.1f}", f"{row['share']:.1%}", interval, f"{row['even_share']:.1%}"
        )
    return table


def _scores_table(facts: dict[str, Any]) -> Table:
    rows = [(f"Seat {row['seat']}", row) for row in facts["scores_by_seat"]]
    if len(facts["scores_by_bot"]) > 1:
        rows += [(row["bot"], row) for row in facts["scores_by_bot"]]
    table = _table("Scores")
    for column in ("Mean", "Median", "Lowest", "Highest"):
        table.add_column(column, justify="right")
    for name, row in rows:
        table.add_row(name, f"{row['mean']:.1f}", f"{row['median']:g}", str(row["min"]), str(row["max"]))
    return table
