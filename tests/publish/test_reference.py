import re

from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.publish.reference import COMMAND, PAGE, reference
from fogwalk.runs.link import read_link


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), f"docs/labs.md is out of date. Run: {COMMAND}"


def test_each_default_that_it_prints_works_in_a_link():
    sections = dict(re.findall(r"### [^\n]*\(`(.*?)`\)(.*?)\nChallenges", reference(), flags=re.DOTALL))
    assert list(sections) == list(CHAPTER_OF)
    for lab_id, table in sections.items():
        printed = dict(re.findall(r"^\| `(\S+)` \|.*\| `(.*)` \|$", table, flags=re.MULTILINE))
        link = read_link(f"#lab={lab_id}&" + "&".join(f"{key}={value}" for key, value in printed.items()))
        assert link.problems == []
        assert printed
        assert link.values.items() <= lab_class(lab_id).defaults().items()
