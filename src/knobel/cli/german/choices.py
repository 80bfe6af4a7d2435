"""The German words that options accept beside their English choices, in either language."""

# The first word is the one that the help shows.
GERMAN_CHOICES = {
    "easy": ("leicht", "einfach"),
    "medium": ("mittel",),
    "hard": ("schwer",),
    "expert": ("experte",),
    "extreme": ("extrem",),
    "none": ("keine", "ohne"),
    "half-turn": ("halbdrehung",),
    "quarter-turn": ("vierteldrehung",),
    "mirror": ("spiegel",),
    "off": ("aus",),
    "naked": ("nackt", "nackte"),
    "hidden": ("versteckt", "versteckte"),
    "grid": ("gitter",),
    "line": ("zeile",),
    "candidates": ("kandidaten",),
    "dictation": ("diktat",),
    "layout": ("anordnung",),
    "walls": ("barrieren", "wände"),
    "route": ("weg",),
}
_ENGLISH = {word: choice for choice, words in GERMAN_CHOICES.items() for word in words}


def english_choice(word: str) -> str:
    return _ENGLISH.get(word.lower(), word)
