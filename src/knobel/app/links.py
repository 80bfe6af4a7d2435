"""What the share dialog of either puzzle asks for, and gets."""

from typing import Annotated

from pydantic import Field

from knobel.app.routing import Json

Base = Annotated[str, Field(max_length=1000)]


def link_view(link: str) -> Json:
    """`code` is null if the link is too long for a QR code."""
    from knobel.graphics.qr_codes import qr_code

    code = qr_code(link)
    return {"link": link, "code": code and code._asdict()}
