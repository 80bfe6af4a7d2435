"""Which value holds: the typed one or the source's. Where that is in doubt, the user is asked."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from knobel.app.maze.desk.sources import Source, is_same_layout
from knobel.app.maze.desk.state import MARKS, Desk, Name, Typed
from knobel.app.routing import Json
from knobel.errors import KnobelError
from knobel.maze.serials import could_be_from_the_game, parse_serial
from knobel.messages import N_, _

_LABELS: dict[Name, str] = {
    "serial": N_("Serial number"),
    "red": N_("Red key"),
    "yellow": N_("Yellow key"),
    "blue": N_("Blue key"),
    "player": N_("Player"),
    "collected": N_("Keys taken so far"),
    "view": N_("Orientation"),
}
AT_THE_START = "start"
# Two characters swapped are still a slip. Two bombs hardly ever agree in the other four.
_MAX_CORRECTED_CHARS = 2


@dataclass
class Values:
    """While there are `questions`, the desk gives no route. `errors` are by field."""

    chosen: dict[Name, str | None] = field(default_factory=dict)
    errors: dict[Name, str] = field(default_factory=dict)
    questions: list[Json] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def marks(self) -> list[str | None]:
        return [self.chosen.get(name) for name in MARKS]

    @property
    def collected(self) -> int | None:
        text = self.chosen.get("collected")
        return int(text) if text and text != AT_THE_START else None


def values_of(desk: Desk, source: Source) -> Values:
    values, carried_over = Values(), []
    for name in _LABELS:
        typed, said = desk.typed.get(name), source.values.get(name)
        try:
            values.chosen[name] = value = _understood(name, typed.text if typed else said, source)
        except KnobelError as error:
            # While a dictation goes on, a marked cell may be yet to come.
            if name == "serial" or source.identity:
                values.errors[name] = str(error)
            continue
        if not typed or not value or (said and value.upper() == said.upper()):
            continue
        if said:
            _disagree(values, name, typed, said, source)
        elif _is_for_another_layout(typed, source):
            carried_over.append(name)
    if carried_over:
        values.questions.append(_still_right(carried_over, values))
    elif replaced := _replaced_serial(desk, source):
        values.questions.append(_same_bomb(replaced, values))
    return values


def bind_to_layout(desk: Desk, source: Source) -> None:
    """What was typed ahead belongs to the first whole layout, and follows it when it is mended."""
    for typed in desk.typed.values():
        if source.identity and not _is_for_another_layout(typed, source):
            typed.layout = source.identity
    if (serial := _serial_typed_for(desk, source)) and not _replaced_serial(desk, source):
        desk.last_serial = Typed(text=serial, layout=source.identity)


def _serial_typed_for(desk: Desk, source: Source) -> str | None:
    """Only a whole one, for a whole layout that has none of its own."""
    typed = desk.bomb.get("serial")
    if not typed or not source.identity or source.values.get("serial"):
        return None
    with suppress(KnobelError):
        serial = parse_serial(typed.text)
        if could_be_from_the_game(serial) and not _is_for_another_layout(typed, source):
            return serial
    return None


def _replaced_serial(desk: Desk, source: Source) -> str | None:
    """The layout's earlier serial number, if the typed one is too unlike it for a correction."""
    last, serial = desk.last_serial, _serial_typed_for(desk, source)
    if not last or not serial or _is_for_another_layout(last, source):
        return None
    changed = sum(old != new for old, new in zip(last.text, serial, strict=False))
    return last.text if changed > _MAX_CORRECTED_CHARS else None


def _is_for_another_layout(typed: Typed, source: Source) -> bool:
    if typed.layout is None or source.identity is None:
        return False
    return not is_same_layout(typed.layout, source.identity)


def _understood(name: Name, text: str | None, source: Source) -> str | None:
    if not text:
        return None
    if name == "serial":
        return parse_serial(text)
    if name == "collected" and text not in (AT_THE_START, *"0123"):
        raise KnobelError(_("From 0 to 3 keys can have been collected."))
    if name in MARKS:
        return source.layout.name(text) if source.layout else None
    return text


def _disagree(values: Values, name: Name, typed: Typed, said: str, source: Source) -> None:
    wording = _("{field}: you entered {typed}, but the file has {said}.")
    if source.draft:
        wording = _("{field}: you entered {typed}, but the dictation has {said}.")
    shown = _shown(values.chosen[name])
    text = wording.format(field=_(_LABELS[name]), typed=shown, said=said)
    if typed.overrules != said or _is_for_another_layout(typed, source):
        use = _("Use {value}")
        choices = _choices([name], keep=use.format(value=shown), discard=use.format(value=said))
        values.questions.append({"text": text + " " + _("Which is right?"), "choices": [*choices]})
    # The player moves on, and takes keys. The rest of a module never changes.
    elif name not in ("player", "collected"):
        values.warnings.append(text + " " + _("Yours is used."))


def _still_right(names: list[Name], values: Values) -> Json:
    entries = [
        _(_LABELS[name]) + ("" if name == "view" else f" {_shown(values.chosen[name])}")
        for name in names
    ]
    wording = _("This was entered for another layout: {entries}. Does it hold for this one too?")
    choices = _choices(names, keep=_("Yes, keep it"), discard=_("No, remove it"))
    return {"text": wording.format(entries=", ".join(entries)), "choices": [*choices]}


def _same_bomb(replaced: str, values: Values) -> Json:
    wording = _("This layout had the serial number {old}. Is {new} that of the next bomb?")
    next_bomb = {"label": _("Yes, clear the rest"), "action": {"do": "clear", "keep_serial": True}}
    return {
        "text": wording.format(old=replaced, new=values.chosen["serial"]),
        "choices": [*_choices(["serial"], keep=_("No, it is a correction")), next_bomb],
    }


def _choices(names: list[Name], **labels: str) -> Iterator[Json]:
    for action, label in labels.items():
        yield {"label": label, "action": {"do": action, "names": names}}


def _shown(value: str | None) -> str | None:
    return _("At the start") if value == AT_THE_START else value
