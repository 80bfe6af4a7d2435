"""What to ask once the layout is known."""

from knobel.messages import _


def last_questions() -> tuple[str, ...]:
    """For the serial number, each key and the player. The first tap hides the keys."""
    return (
        _("What is the serial number?"),
        _("Which cell has the red key?"),
        _("Which cell has the yellow key?"),
        _("Which cell has the blue key?"),
        _("Tap any cell. Which one lights up?"),
    )
