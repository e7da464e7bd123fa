"""An adventure, room by room: explore a turn, enter, give the beats, and fight."""

from collections.abc import Callable
from typing import NamedTuple

from onemore.analysis.playtest import declared, upkeep
from onemore.analysis.playtest.counting import standing
from onemore.analysis.playtest.fights import fight
from onemore.analysis.playtest.runner import Runner
from onemore.analysis.playtest.script import REST, Line, at_place, order_of
from onemore.engine.world.adventures import room_key


class Going(NamedTuple):
    """What the party remembers from room to room, and the world doesn't."""

    nights: int
    """Those that it will still spend in camp."""
    has_eaten: bool = False
    turned_back: bool = False


class Delve:
    """One run's way through the rooms. It is over once the party is down or has turned back."""

    def __init__(self, runner: Runner, set_out_with: list[str], going: Going) -> None:
        self.set_out_with = set_out_with
        """Their `upkeep.supplies`."""
        self.runner, self.game = runner, runner.game
        self.nights, self.has_eaten, self.turned_back = going

    @property
    def going(self) -> Going:
        return Going(self.nights, self.has_eaten, self.turned_back)

    def room(self, line: Line, give_beats: Callable[[], None]) -> None:
        runner, game, key = self.runner, self.game, line.words[0]
        if self.turned_back or not standing(game.world):
            return
        runner.players.chose = True
        staying = key == room_key(game.world, game.world.situation.room)
        runner.answer_what_is_open()
        foes = (one for one in standing(game.world, monsters=True) if not one.hidden)
        if (must_camp := REST in line.words[1:]) or not (staying or any(foes)):
            self._recover(must_camp)
        newest = game.world.serial
        if not staying:
            upkeep.keep_a_light(runner)
            runner.give(order_of("explore"))
        if not (staying or standing(game.world)):
            return
        upkeep.keep_a_light(runner)
        game.log(declared.REACHED)
        left = upkeep.supplies(game.world)
        for what in self.set_out_with:
            if what not in left:
                game.log(declared.RAN_OUT[what])
        if came := [it.name for it in game.world.foes() if it.hidden and it.id > newest]:
            runner.give(order_of("appear", "--", ",".join(came)))  # or they would be left behind
        runner.give(order_of("enter", "--", key))
        give_beats()
        with at_place(f"Room {key} ({line.text.removeprefix(f'{key}. ')})"):
            self._clear()

    def _clear(self) -> None:
        """Having fallen back, they camp and try again for as long as they have nights to spend."""
        runner, game = self.runner, self.game
        while standing(game.world) and standing(game.world, monsters=True):
            if not (fight(runner, may_flee=True) and standing(game.world)):
                break
            if not self.nights:
                runner.remark("The party gives up, and goes home.")
                self.turned_back = True
                game.log(declared.TURNED_BACK)
                return
            self.nights -= 1
            upkeep.tend(runner)
            self._camp()
            upkeep.keep_a_light(runner)
        if game.world.monsters():
            runner.attempt("remove", "--gone")

    def _recover(self, must_camp: bool) -> None:
        runner, game = self.runner, self.game
        upkeep.tend(runner)
        meal = declared.of_base(game.world).meal
        if meal and not self.has_eaten and upkeep.hurt(runner):
            self.has_eaten = runner.attempt(meal, "all")
        party = game.world.party()
        worn = upkeep.health(game.world, party) < runner.players.usual.heals_below
        if must_camp:
            self._camp()
        elif self.nights and (worn or len(standing(game.world)) < len(party)):
            self.nights -= 1
            self._camp()

    def _camp(self) -> None:
        self.runner.remark("The party camps for the night.")
        self.runner.give(order_of("sleep"))
        self.game.log(declared.CAMPED)
        self.has_eaten = False
