"""Pictures and PDFs as pixels. Only this module imports without the `pictures` extra."""

_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"%PDF-")


def is_picture(head: bytes) -> bool:
    """Does a file that starts with these bytes hold a picture or a PDF?"""
    return head.startswith(_SIGNATURES)
