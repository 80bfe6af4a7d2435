"""The techniques by id."""

from typing import NamedTuple

from knobel.messages import N_, _


class Technique(NamedTuple):
    name: str
    lowest_rating: float


TECHNIQUES = {
    "full-house": Technique(N_("Last free cell"), 1.0),
    "hidden-single": Technique(N_("Hidden single"), 1.2),
    "naked-single": Technique(N_("Naked single"), 2.3),
    "direct-pointing": Technique(N_("Direct pointing"), 1.7),
    "direct-claiming": Technique(N_("Direct claiming"), 1.9),
    "pointing": Technique(N_("Pointing"), 2.6),
    "claiming": Technique(N_("Claiming"), 2.8),
    "naked-pair": Technique(N_("Naked pair"), 3.0),
    "naked-triple": Technique(N_("Naked triple"), 3.6),
    "naked-quad": Technique(N_("Naked quad"), 5.0),
    "naked-subset": Technique(N_("Naked subset"), 5.4),
    "hidden-pair": Technique(N_("Hidden pair"), 3.4),
    "hidden-triple": Technique(N_("Hidden triple"), 4.0),
    "hidden-quad": Technique(N_("Hidden quad"), 5.4),
    "hidden-subset": Technique(N_("Hidden subset"), 5.4),
    "direct-hidden-pair": Technique(N_("Direct hidden pair"), 2.0),
    "direct-hidden-triple": Technique(N_("Direct hidden triple"), 2.5),
    "direct-hidden-quad": Technique(N_("Direct hidden quad"), 4.3),
    "x-wing": Technique(N_("X-wing"), 3.2),
    "swordfish": Technique(N_("Swordfish"), 3.8),
    "jellyfish": Technique(N_("Jellyfish"), 5.2),
    "fish": Technique(N_("Large fish"), 5.5),
    "finned-x-wing": Technique(N_("Finned X-wing"), 4.3),
    "finned-swordfish": Technique(N_("Finned swordfish"), 5.7),
    "finned-jellyfish": Technique(N_("Finned jellyfish"), 7.5),
    "finned-fish": Technique(N_("Large finned fish"), 7.7),
    "sashimi-x-wing": Technique(N_("Sashimi X-wing"), 4.3),
    "sashimi-swordfish": Technique(N_("Sashimi swordfish"), 5.7),
    "sashimi-jellyfish": Technique(N_("Sashimi jellyfish"), 7.5),
    "sashimi-fish": Technique(N_("Large sashimi fish"), 7.7),
    "skyscraper": Technique(N_("Skyscraper"), 4.0),
    "kite": Technique(N_("Kite"), 4.1),
    "turbot-fish": Technique(N_("Turbot fish"), 4.2),
    "empty-rectangle": Technique(N_("Empty rectangle"), 4.3),
    "xy-wing": Technique(N_("XY-wing"), 4.2),
    "xyz-wing": Technique(N_("XYZ-wing"), 4.4),
    "w-wing": Technique(N_("W-wing"), 7.0),
    "unique-rectangle": Technique(N_("Unique rectangle"), 4.5),
    "unique-loop": Technique(N_("Unique loop"), 4.6),
    "bug": Technique(N_("Bivalue universal grave (BUG)"), 5.6),
    "x-chain": Technique(N_("X-chain"), 5.4),
    "grouped-x-chain": Technique(N_("Grouped X-chain"), 5.7),
    "xy-chain": Technique(N_("XY-chain"), 6.5),
    "aic": Technique(N_("Alternating chain"), 7.0),
    "grouped-aic": Technique(N_("Grouped alternating chain"), 8.0),
    "als-xz": Technique(N_("Two almost locked sets (ALS-XZ)"), 5.5),
    "nishio": Technique(N_("Nishio"), 7.5),
    "cell-forcing-chain": Technique(N_("Cell forcing chains"), 8.0),
    "unit-forcing-chain": Technique(N_("Unit forcing chains"), 8.0),
    "dynamic-forcing-chain": Technique(N_("Dynamic forcing chain"), 8.5),
    "search": Technique(N_("Search"), 9.5),
}


def technique_name(technique: str) -> str:
    return _(TECHNIQUES[technique].name)
