"""A teacher's activity as a link, as a frame to paste, and as a file's name."""

import base64
import html
import json
import re
from collections.abc import Mapping
from typing import Any

ADDRESS = re.compile(r"https?://[^\s/?#\"<>]+[^\s#\"<>]*", re.IGNORECASE)


def fragment(activity: Mapping[str, Any]) -> str:
    """In letters that mail programs and course pages leave alone."""
    text = json.dumps(activity, separators=(",", ":"))
    return "#activity=" + base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def public_address(typed: str) -> str:
    address = typed.partition("#")[0].strip()
    if not address:
        raise ValueError("A link needs the web address of a hosted copy of this site. The two files need none.")
    if not ADDRESS.fullmatch(address):
        raise ValueError("The site's address must start with https:// or http://, and hold no spaces.")
    return address


def snippet(link: str, title: str) -> str:
    return (
        f'<iframe src="{html.escape(link)}" title="{html.escape(title)}" width="100%" height="860" '
        'loading="lazy"></iframe>'
    )


def file_stem(title: str) -> str:
    # Some file systems count a name's bytes, of which a letter can take four.
    return "-".join(re.findall(r"\w+", title.lower()))[:50].rstrip("-") or "activity"
