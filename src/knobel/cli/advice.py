"""What the command line adds to a refusal or note that one of its options would settle."""

from knobel.errors import KnobelError
from knobel.messages import N_, _

_ADVICE = {
    "symbols": N_("If the puzzle has other symbols, name them with --symbols."),
    "box": N_("If the boxes have another shape, name it with --box."),
}


def with_advice(message: str | KnobelError) -> str:
    option = getattr(message, "option", None)
    if option is None:
        return str(message)
    advice = _(_ADVICE[option]) if option in _ADVICE else _("Use --{option}.")
    return f"{message} {advice.format(option=option)}"
