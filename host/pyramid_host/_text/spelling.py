"""Whether two spellings are likely to mean one name."""

from os.path import commonprefix

from .words import fold


def letters_of(name: str) -> str:
    """Without its case, accents, spaces and punctuation."""
    if not name.isascii():
        from anyascii import anyascii

        name = anyascii(name)
    return "".join(filter(str.isalnum, fold(name)))


def within_a_slip(one: str, other: str) -> bool:
    """Whether their letters differ by no more than one that is wrong, missing or swapped with the next."""
    one, other = letters_of(one), letters_of(other)
    if not (one and other):
        return False
    same = len(commonprefix([one, other]))
    one, other = one[same:], other[same:]
    swapped = one[1::-1] + one[2:]
    return one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
