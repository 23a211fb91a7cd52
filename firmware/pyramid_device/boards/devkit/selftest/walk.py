"""The screen that puts the self-test's questions, step by step, and sums up what they found."""

from pyramid_rules.compat import const

from ....drivers.clock import ticks_diff, ticks_ms
from ....drivers.sound import CHIME, DONE, REFUSED
from ....ui.keys import BACK, CAPSTONE, LEFT, OK, RIGHT, ROW_KEYS, SHAKE
from ....ui.lights import LABEL_ROW, SAND, WHITE
from ....ui.pixels import COLUMNS
from .stage import KEY_NAMES, Stage, key_names
from .steps import STEPS, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....device import Device
    from ....ui.lights import Lights
    from ....ui.text import Text

_FRAME_MS = const(60)
_NO_KEY = const(-1)


class Walk(Stage):
    timeout_ms = 300_000  # a builder may be busy with a meter

    def __init__(self, device: "Device", stuck: int) -> None:
        super().__init__(device, stuck)
        self._findings = [b""] * len(STEPS)
        self._question: Question | None = None  # none on the last page
        self._pick = self._asked_at = self._frame = 0
        self._wrong_key = _NO_KEY
        self._begin(0)

    def _begin(self, step: int) -> None:
        self.device.apply_settings()
        self._step = step
        if step < len(STEPS):
            _, script = STEPS[step]
            self._script = script(self)
            self._ask(next(self._script))
        else:
            self._question = None
            self.device.sound.play(CHIME)

    def _ask(self, question: Question) -> None:
        self._question = question
        self._pick = question.pick
        self._frame = 0
        self._wrong_key = _NO_KEY
        self._asked_at = ticks_ms()
        self.device.panel.redraw()

    def _answer(self, answer: int) -> None:
        try:
            self._ask(self._script.send(answer))
        except StopIteration as end:
            self._finish_step(end.value)

    def _finish_step(self, finding: bytes) -> None:
        self._findings[self._step] = finding
        self._begin(self._step + bool(finding))

    def press(self, key: int) -> None:
        question = self._question
        if question is not None and not question.answers:
            self._try_key(question.key, key)
        elif key == BACK:
            if self._step:
                self._begin(self._step - 1)
            else:
                self.leave()
        elif question is None:
            if key in (OK, CAPSTONE):
                self.leave()
        elif key == CAPSTONE:
            self._finish_step(b"skipped")
        elif key == OK:
            self._answer(self._pick)
        elif key in (LEFT, RIGHT):
            self._pick = (self._pick + (1 if key == RIGHT else -1)) % len(question.answers)
        elif key < len(question.answers):  # so that a dead OK or arrow does not end the test
            self._answer(key)

    def _try_key(self, wanted: int, key: int) -> None:
        self.device.sound.play(DONE if key == wanted else REFUSED)
        if key in (wanted, CAPSTONE):
            self._answer(key)
        else:
            self._wrong_key = key

    def advance(self, now: int) -> None:
        question = self._question
        if question is None:
            return
        if question.key == SHAKE and self.device.keys.down >> SHAKE & 1:  # the loop hands it to no screen
            self._try_key(SHAKE, SHAKE)
        elif question.animated:
            frame = ticks_diff(now, self._asked_at) // _FRAME_MS
            if frame != self._frame:
                self._frame = frame
                self.device.panel.redraw()

    def draw(self, text: "Text", lights: "Lights") -> None:
        self.leds.raw = None
        question = self._question
        if question is None:
            self._draw_summary(text, lights)
            return
        if question.answers:
            self._draw_question(text, question)
        else:
            self._draw_keys(text, lights, question)
        if question.show is not None:
            question.show(self._frame)

    def _draw_question(self, text: "Text", question: Question) -> None:
        row = 1 if self.oled.border else 2  # the border takes the first and last rows
        if not self.oled.border:
            title, _ = STEPS[self._step]
            text.headline().put(title).column(14).number(self._step + 1).put(b" of ").number(len(STEPS))
        text.line(row, 2).put(question.words)
        self._draw_answers(text, question.answers, row + 2)
        text.line(row + 4).put(b"Capstone: skip")
        text.line(row + 5).put(b"OK: pick").right(b"Back: return" if self._step else b"Back: quit")

    def _draw_answers(self, text: "Text", answers: "tuple[bytes, ...]", row: int) -> None:
        for index, answer in enumerate(answers):
            column = index % 2 * 11
            text.line(row + index // 2).column(column).number(index + 1).put(b" ").put(answer)
            if index == self._pick:
                text.invert(row + index // 2, column, len(answer) + 2)

    def _draw_keys(self, text: "Text", lights: "Lights", question: Question) -> None:
        wanted = question.key
        text.headline().put(question.words)
        if wanted == SHAKE:
            text.line(2, 2).put(b"if it has a shake switch")
        if self._wrong_key != _NO_KEY:
            text.line(4).put(b"No, that was ").put(KEY_NAMES[self._wrong_key])
        if self.stuck:
            text.line(5).put(b"Stuck: ").put(key_names(self.stuck))
        text.line(7).put(b"Capstone: skip it")
        if wanted < ROW_KEYS:
            text.line(2).put(b"or its slap pad")
            lights.box(2 * wanted, LABEL_ROW, 2, 1, WHITE)

    def _draw_summary(self, text: "Text", lights: "Lights") -> None:
        text.line(0).put(b"Self-test: results")  # six steps leave no room for a headline
        text.invert(0)
        for step, (title, _) in enumerate(STEPS):
            finding = self._findings[step]
            text.line(step + 1).put(title).column(min(8, COLUMNS - len(finding))).put(finding)
        text.line(7).put(b"OK: play Back: return")
        lights.pips(3, SAND)
