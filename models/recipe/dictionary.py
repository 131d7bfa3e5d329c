"""Writes the words by which the explorer knows the languages that it has rules for.

    pip install pyspellchecker==0.9.1
    python dictionary.py ../../crates/explorer/dictionary/words.txt

They are the commonest of each language, in small letters and without accents.
"""

import sys
import unicodedata
from pathlib import Path

from spellchecker import SpellChecker

COUNTS = {"en": 30_000, "de": 15_000, "fr": 12_000, "es": 12_000, "pt": 12_000, "it": 12_000}
SHORTEST = 3


def folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def commonest(language: str, count: int) -> set[str]:
    ranked = SpellChecker(language=language).word_frequency.dictionary.most_common(count)
    words = (folded(word) for word, _ in ranked)
    return {word for word in words if word.isascii() and word.isalpha() and len(word) >= SHORTEST}


known = set().union(*(commonest(language, count) for language, count in COUNTS.items()))
Path(sys.argv[1]).write_text("".join(f"{word}\n" for word in sorted(known)), encoding="ascii")
