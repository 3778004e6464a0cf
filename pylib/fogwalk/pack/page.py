"""The built page, as a package carries it."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

ACTIVITY = re.compile(r'(<script type="application/json" id="activity">).*?(</script>)', re.DOTALL)
DOWNLOADS = re.compile(r"<!--downloads-->.*?<!--/downloads-->", re.DOTALL)
COURSE = re.compile(r'(<script type="application/json" id="course">)(.*?)(</script>)', re.DOTALL)
LAB = re.compile(r"<!--lab (\S+)-->.*?<!--/lab-->", re.DOTALL)
FILE = re.compile(r'"(assets/[^"]+)"')


def packaged_page(page: bytes, activity: Mapping[str, Any]) -> str:
    """Put in the block of JSON that describes this copy, and take out the links to files that it will not have."""
    return ACTIVITY.sub(lambda found: found[1] + _block(activity) + found[2], DOWNLOADS.sub("", page.decode()))


def cut_down(page: bytes, labs: Collection[str], unused: Collection[str]) -> bytes:
    """The page with only these labs, and naming none of the `unused` parts of the runtime."""

    def trimmed(found: re.Match[str]) -> str:
        course = json.loads(found[2])
        course["runtime"] = {name: part for name, part in course["runtime"].items() if name not in unused}
        return found[1] + _block(course) + found[3]

    return COURSE.sub(trimmed, LAB.sub(lambda found: found[0] if found[1] in labs else "", page.decode())).encode()


def files_named(page: bytes) -> list[str]:
    return list(dict.fromkeys(FILE.findall(page.decode())))


def _block(facts: Mapping[str, Any]) -> str:
    # Escaping "<" keeps any text in the JSON from ending its script element.
    return json.dumps(facts, separators=(",", ":")).replace("<", "\\u003c")
