"""What the user can do on the desk. An action that is refused changes nothing."""

from typing import Annotated, Literal

from pydantic import Field

from knobel.app.maze.desk.sources import source_of
from knobel.app.maze.desk.state import (
    MAX_DICTATION_CHARS,
    MAX_LISTED,
    Cell,
    Desk,
    Kind,
    Module,
    Name,
    Region,
    Sites,
    Typed,
    Word,
)
from knobel.app.maze.desk.values import bind_to_layout
from knobel.app.routing import Body
from knobel.maze import Guide, Layout, merge
from knobel.maze.contacts import flipped_contacts
from knobel.maze.geometry.polygons import turned_point
from knobel.maze.geometry.rings import contacts_of


class Show(Body):
    """Another way of entering the layout, or another module of the file."""

    do: Literal["show"]
    kind: Kind
    chosen: int | None = Field(default=None, ge=0)

    def apply(self, desk: Desk) -> None:
        desk.kind = self.kind
        if self.chosen is not None and self.chosen < len(desk.modules):
            desk.chosen = self.chosen
        serial = desk.bomb.get("serial")
        if serial and serial.layout is None and source_of(desk).identity:
            # It was typed ahead for a layout to come, and this one was there before.
            serial.layout = []


class Dictate(Body):
    do: Literal["dictate"]
    text: str = Field(max_length=MAX_DICTATION_CHARS)

    def apply(self, desk: Desk) -> None:
        desk.text = self.text


class Answer(Body):
    """To the guide's question. None takes back the last answer."""

    do: Literal["answer"]
    text: str | None = Field(max_length=500)

    def apply(self, desk: Desk) -> None:
        answers = desk.answers[:-1] if self.text is None else [*desk.answers, self.text]
        desk.answers = Guide(answers).answers


class Drag(Body):
    """It also takes back all flips."""

    do: Literal["drag"]
    sites: Sites

    def apply(self, desk: Desk) -> None:
        desk.is_dragged |= self.sites != desk.sites
        desk.sites, desk.flipped = self.sites, None


class Flip(Body):
    do: Literal["flip"]
    contact: tuple[Cell, Region]

    def apply(self, desk: Desk) -> None:
        if desk.kind == "sites" and (layout := source_of(desk).layout):
            contacts = flipped_contacts(layout, *self.contact)
            is_undone = contacts == contacts_of(Layout.from_sites(desk.sites).rings)
            desk.flipped = None if is_undone else sorted(contacts)


class Turn(Body):
    do: Literal["turn"]
    degrees: Literal[0, 90, 180, 270]
    mirrored: bool

    def apply(self, desk: Desk) -> None:
        if desk.kind != "sites":
            words = [str(self.degrees)] * bool(self.degrees) + ["mirrored"] * self.mirrored
            Enter(do="enter", name="view", text=" ".join(words)).apply(desk)
            return
        # The sites themselves move, so that they can still be dragged as they are seen.
        if desk.flipped and (layout := source_of(desk).layout):
            turned = layout.turned(self.degrees, mirrored=self.mirrored)
            desk.flipped = sorted(contacts_of(turned.rings))
        desk.sites = [turned_point(it, self.degrees, mirrored=self.mirrored) for it in desk.sites]


class Enter(Body):
    do: Literal["enter"]
    name: Name
    text: Word

    def apply(self, desk: Desk) -> None:
        entries = desk.entries_for(self.name)
        before = entries.pop(self.name, None)
        if self.text.strip():
            # Once the player has left the source's cell, each further move need not be confirmed.
            moves_on = self.name in ("player", "collected")
            overrules = before.overrules if before and moves_on else None
            entries[self.name] = Typed(text=self.text, overrules=overrules)


class Settle(Body):
    """The answer to a question about typed values."""

    do: Literal["keep", "discard"]
    names: list[Name] = Field(max_length=10)

    def apply(self, desk: Desk) -> None:
        said = source_of(desk).values
        if "serial" in self.names and self.do == "keep":
            desk.last_serial = None
        for name in self.names:
            entries = desk.entries_for(name)
            if (typed := entries.pop(name, None)) and self.do == "keep":
                entries[name] = Typed(text=typed.text, overrules=said.get(name))


class Open(Body):
    """A file, as `maze/read` gave it. Screenshots add to the list; any other file replaces it."""

    do: Literal["open"]
    modules: list[Module] = Field(min_length=1, max_length=MAX_LISTED)
    errors: list[str] = Field(default=[])
    left_out: int = 0
    picture: Word | None = None

    def apply(self, desk: Desk) -> None:
        if self.modules[0].screenshot:
            listed = [*desk.modules]
            places = [self._place(module, listed) for module in self.modules]
            # Of several modules in a picture, the one that is being walked matters.
            is_walked = [module.marks[-1] is not None for module in self.modules]
            ranks = zip(is_walked, (it == desk.chosen for it in places), places, strict=True)
            dropped = max(0, len(listed) - MAX_LISTED)
            *_rank, chosen = max(ranks)
            desk.modules, desk.chosen = listed[dropped:], max(0, chosen - dropped)
        else:
            desk.modules, desk.chosen = self.modules, len(self.modules) - 1
            desk.left_out = self.left_out
        desk.kind, desk.file_errors = "file", self.errors

    def _place(self, module: Module, listed: list[Module]) -> int:
        shown = module.puzzle()
        for place, known in reversed(list(enumerate(listed))):
            if merged := merge(known.puzzle(), shown):
                entries = dict(known.entries)
                if known.screenshot and known.screenshot.up_assumed and not _is_up_assumed(module):
                    entries.pop("view", None)
                news = {
                    "polygons": [list(polygon) for polygon in merged.layout.polygons],
                    "marks": (*merged.known_keys, merged.player_start),
                    "collected": merged.keys_taken,
                    "screenshot": merged.screenshot,
                    "picture": self.picture,
                    "warnings": list(merged.warnings),
                    "entries": entries,
                }
                listed[place] = known.model_copy(update=news)
                return place
        number = 1 + max((known.number for known in listed), default=0)
        listed.append(module.model_copy(update={"picture": self.picture, "number": number}))
        return len(listed) - 1


def _is_up_assumed(module: Module) -> bool:
    return bool(module.screenshot and module.screenshot.up_assumed)


Action = Show | Dictate | Answer | Drag | Flip | Turn | Enter | Settle | Open
TaggedAction = Annotated[Action, Field(discriminator="do")]


def after(desk: Desk, action: Action) -> Desk:
    changed = desk.model_copy(deep=True)
    action.apply(changed)
    bind_to_layout(changed, source_of(changed))
    return changed
