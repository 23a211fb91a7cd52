"""The speed and memory targets. Each public module here is an area whose `measure()` yields figures."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Figure:
    """One measurement. With neither bound it is only reported."""

    name: str
    value: float
    unit: str
    _: KW_ONLY
    method: str
    at_most: float | None = None
    at_least: float | None = None
    estimate: bool = False

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        too_low = self.at_least is not None and self.value < self.at_least
        return too_high or too_low

    @property
    def amount(self) -> str:
        return self._amount(self.value)

    @property
    def reading(self) -> str:
        return self.amount + (" (estimate)" if self.estimate else "")

    @property
    def target(self) -> str:
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        return ", ".join(f"{words} {self._amount(bound)}" for words, bound in bounds if bound is not None)

    def _amount(self, number: float) -> str:
        digits = f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
        return f"{digits} {self.unit}".strip()
