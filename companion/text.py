"""Reading the text files that people save: settings and boards."""

import webencodings


def decode(content: bytes) -> str:
    """UTF-8, or UTF-16 by its byte order mark. Anything else raises `UnicodeError`."""
    text, _ = webencodings.decode(content, webencodings.UTF8, errors="strict")
    if "\0" in text:
        raise UnicodeError("Null characters, as in UTF-32, or in UTF-16 without its mark")
    return text
