"""How much of what the text lab writes is English."""

from fogwalk.data import prose
from fogwalk.labs.text.corpus import corpus_of


def real_word_share(sample: str) -> float:
    """The share of a sample's words of four or more letters that occur in the built-in text, or 0 if it has none.

    It errs on the low side: an English word that the text never uses counts as invented. `sample` is the lines that
    the lab wrote, or the description of their panel, where each stands in curly quotes.
    """
    if "“" in sample:
        sample = "\n".join(part.partition("”")[0] for part in sample.split("“")[1:])
    words = prose.words_of(sample)
    return 1 - len(corpus_of().invented(sample)) / len(words) if words else 0.0
