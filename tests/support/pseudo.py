"""A made-up language, compiled from the catalogue as a real one is.

It has no plain Latin letter, so any that shows was never extracted. It is also 40% longer.
"""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from companion.messages import Language
from tests.support.catalogue import catalogue

# Each decomposes into its plain letter, where Unicode has such a one, as real accents do.
ACCENTED = str.maketrans(ascii_letters, "áḃçďéḟğĥíĵķĺḿñóṕǫŕšťúṽŵẋýžÁḂÇĎÉḞĞĤÍĴĶĹḾÑÓṔǪŔŠŤÚṼŴẊÝŽ")
PLACEHOLDER = re.compile(r"(\{[^}]*\})")
LONGER = 0.4


def translated(english):
    parts = PLACEHOLDER.split(english)
    parts[::2] = [re.sub("[A-Za-z]+ ?", longer, part).translate(ACCENTED) for part in parts[::2]]
    return "".join(parts)


def longer(word):
    """Words grow, not only sentences. A word's space counts towards its length."""
    letters, extra = word[0].rstrip(), round(len(word[0]) * LONGER)
    return letters + (letters * 2)[len(letters) * 2 - extra :].lower() + word[0][len(letters) :]


@cache
def pseudo_language():
    made_up = Catalog(locale="en", fuzzy=False)
    for message in catalogue():
        if message.id:
            forms = message.id if message.pluralizable else None
            text = tuple(map(translated, forms)) if forms else translated(message.id)
            made_up.add(message.id, text, context=message.context)
    file = BytesIO()
    write_mo(file, made_up)
    file.seek(0)
    return Language("en-XA", GNUTranslations(file))


def bare_english(text, allowed=()):
    """The words with a plain Latin letter, less those allowed and the spaces of a map."""
    for word in sorted(allowed, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", " ", text)
    text = re.sub(r"\b[A-Z] ?\d+\b", " ", text)
    return [word for word in re.findall(r"\w+", text) if re.search("[A-Za-z]", word)]
