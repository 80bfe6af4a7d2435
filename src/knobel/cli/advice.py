"""What the command line adds to a refusal or note that one of its options would settle."""

from knobel.errors import KnobelError
from knobel.messages import N_, _

_ADVICE = {
    "answer": N_("Name the grey cells with --answer."),
    "check": N_("'knobel sudoku check' looks for a typo."),
    "keys-and-player": N_("Give them with --keys and --from."),
    "mistake": N_("'mistake' finds the cause."),
    "position": N_("Add --position to start from the board as it stands."),
    "save": N_("Use 'save PATH' to keep your moves elsewhere."),
    "serial": N_("Give it with --serial."),
    "symbols": N_("If the puzzle has other symbols, name them with --symbols."),
    "walls": N_("Print this with --walls."),
    "box": N_("If the boxes have another shape, name it with --box."),
}


def with_advice(message: str | KnobelError) -> str:
    option = getattr(message, "option", None)
    if option is None:
        return str(message)
    advice = _(_ADVICE[option]) if option in _ADVICE else _("Use --{option}.")
    return f"{message} {advice.format(option=option)}"
