"""From a pedal's level to its presses and releases."""

from collections.abc import Callable

from controller.core.table.devices import PedalEdge, Role


class Pedal:
    """Says nothing until it has been seen up, so that a foot or a box left on it starts nothing."""

    def __init__(self, name: str, role: Role, report: Callable[[PedalEdge], None]) -> None:
        self._name = name
        self._role = role
        self._report = report
        self._armed = False
        self.down = False

    def see(self, down: bool) -> None:
        self._armed = self._armed or not down
        if self._armed and down != self.down:
            self.down = down
            self._report(PedalEdge(self._name, down, self._role))

    def lose(self) -> None:
        self.see(down=False)
        self._armed = False
