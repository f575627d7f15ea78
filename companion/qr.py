"""The QR codes of the pages, the terminal and the small display."""

import segno


def qr_code(link: str) -> segno.QRCode:
    """As few modules as will do: with 25, the small display has two pixels for each."""
    # Cameras need the scheme in small letters. In a part of their own, the capitals pack tighter.
    parts = ["http", link.removeprefix("http")] if link.startswith("http:") else link
    # The mask is fixed, so that the picture does not change with segno's way of choosing one.
    return segno.make_qr(parts, error="L", mask=2)  # type: ignore[arg-type]
