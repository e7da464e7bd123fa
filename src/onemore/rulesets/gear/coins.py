"""I6 and T3: gaining, paying and sharing coins."""

from collections.abc import Sequence

from onemore.contracts.registry import overriding
from onemore.contracts.ruleset import Ruleset
from onemore.engine import Game, step
from onemore.engine.causes import Cause, phrased
from onemore.engine.world.bounds import Natural
from onemore.errors import Illegal
from onemore.rulesets.core.hiding import called
from onemore.rulesets.core.visits import note_moved
from onemore.rulesets.gear import events
from onemore.rulesets.gear.state import MAX_COINS, Holder
from onemore.text import counted


def adjust(
    game: Game,
    who: int,
    coins: int,
    reason: events.Payment,
    what: str = "",
    service: Cause | None = None,
) -> None:
    """Adds coins, or takes them if negative. Refused below 0 and past the limit."""
    me = Holder.of(game[who])
    if (after := me.coins + coins) < 0:
        short = f"{-after:,} short of {-coins:,}"
        if reason in ("bought", "charged"):
            short += f" for {what or phrased(service, game.world)}"
        raise Illegal(f"{me.name} has {counted(me.coins, 'coin')}, {short}.")
    if after > MAX_COINS:
        raise Illegal(f"{me.name} can have {MAX_COINS:,} coins at most.")
    game.change_as(Holder, who, coins=after)
    game.emit(events.CoinsChanged(me, me.coins, after, reason, what, service))


def charge(game: Game, who: int, price: int, service: Cause) -> None:
    if price:
        adjust(game, who, -price, "charged", service=service)


def transfer(game: Game, payer: int, payee: int, coins: int) -> None:
    adjust(game, payer, -coins, "paid", called(game[payee]))
    adjust(game, payee, coins, "earned", called(game[payer]))
    note_moved(game, game[payer], game[payee], "", coins)


def shares(amount: int, among: Sequence[int], split: bool) -> list[tuple[int, int]]:
    """(who, coins) pairs: all of it each, or if `split` equal shares, any over to the first."""
    each, over = divmod(amount, len(among)) if split else (amount, 0)
    return [(who, each + (place < over)) for place, who in enumerate(among)]


@step("coins.earn")
def earn(game: Game, among: tuple[int, ...], coins: Natural, split: bool) -> None:
    for who, share in shares(coins, among, split):
        if who in game.world.creatures:
            adjust(game, who, share, "earned")


def _check_reach(game: Game, *holders: int | None) -> None:
    """D12: the party may have moved on while a player's die was awaited."""
    if any(who and game[who].hidden and who not in game.known.creatures for who in holders):
        raise Illegal("Those coins are out of reach now.")


@step("coins.pay")
def pay(game: Game, who: int, coins: Natural, to: int | None) -> None:
    _check_reach(game, who, to)
    if to is None:
        adjust(game, who, -coins, "paid")
    else:
        transfer(game, who, to, coins)
        for ruleset in overriding(Ruleset.on_paid):
            ruleset.on_paid(game, to, coins)
