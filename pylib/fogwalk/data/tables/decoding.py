"""Turns a file's bytes into text."""

from fogwalk.data.tables.errors import Ambiguous
from fogwalk.data.tables.reading import Reading

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "mac-roman": "old Mac",
}


def decode(content: bytes, reading: Reading) -> str:
    if chosen := reading.choice("encoding", ENCODINGS):
        return content.decode(chosen, errors="replace")

    from charset_normalizer import from_bytes

    # Scores for how natural the text looks misjudge short tables: "€5" comes out as Japanese. These settings turn
    # the scores off, so the result is the strictest of the three encodings in which the whole file is valid.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=100,
        language_threshold=100,
    ).best()
    text = str(match)
    if match is None or text.count("\0") > len(text) / 4:
        problem = "The file is not text in UTF-8, marked UTF-16 or Windows-1252. If it is text, which encoding has it?"
        raise Ambiguous(problem, "encoding", ENCODINGS)
    if match.encoding == "cp1252":
        reading.notes.append("The file was read as Windows-1252. If letters look wrong, save it as UTF-8.")
    return text
