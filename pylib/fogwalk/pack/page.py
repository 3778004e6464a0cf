"""The built page, as a package carries it."""

import json
import re
from collections.abc import Mapping
from typing import Any

ACTIVITY = re.compile(r'(<script type="application/json" id="activity">).*?(</script>)', re.DOTALL)
DOWNLOADS = re.compile(r"<!--downloads-->.*?<!--/downloads-->", re.DOTALL)


def packaged_page(page: bytes, activity: Mapping[str, Any]) -> str:
    """Put in the block of JSON that describes this copy, and take out the links to files that it will not have."""
    # Escaping "<" keeps any text in the JSON from ending its script element.
    block = json.dumps(activity).replace("<", "\\u003c")
    return ACTIVITY.sub(lambda found: found[1] + block + found[2], DOWNLOADS.sub("", page.decode()))
