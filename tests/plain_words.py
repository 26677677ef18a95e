"""The rules of "Wording" in docs/statistics.md that a program can check."""

import re

from sfsim.editions.folder import load_edition

_JARGON = re.compile(r"interval|Holm|significan|p-value|\blanes?\b|\w_\w", re.IGNORECASE)
_TYPED_RULE = re.compile(rf"\b({'|'.join(load_edition().rules)}) = ")
_NUMBER = re.compile(r"(?<!Pier )\b\d[\d,]*(?:\.\d+)?")


def assert_plain(text):
    assert not _JARGON.search(text) and not _TYPED_RULE.search(text), text
    for sentence in re.split(r"(?<=\.) |\n", text):
        assert len(_NUMBER.findall(sentence)) <= 3, sentence
