"""Plain BM25, untuned, as the baseline for the search."""

import math
import re
from collections import Counter
from functools import cache

import snowballstemmer  # type: ignore[import-untyped]

K1 = 1.2
B = 0.75
STOP_LIST = "a an and are as at be by can for from how i in is it me my of on or our so that the this to we with you"
STOP_WORDS = frozenset(STOP_LIST.split())
STEMMER = snowballstemmer.stemmer("english")


@cache
def stem(word: str) -> str:
    return str(STEMMER.stemWord(word))


def terms(text: str) -> list[str]:
    """Chinese and Japanese are split into pairs of characters, so that the baseline can read them too."""
    found = []
    for word in re.findall(r"[a-z0-9]+|[\u3040-\u30ff\u3400-\u9fff]+", text.lower()):
        if not word.isascii():
            found += [word[start : start + 2] for start in range(max(1, len(word) - 1))]
        elif word not in STOP_WORDS:
            found.append(stem(word))
    return found


class Bm25:
    def __init__(self, texts: dict[str, str]) -> None:
        self.counts = {name: Counter(terms(text)) for name, text in texts.items()}
        self.lengths = {name: counts.total() for name, counts in self.counts.items()}
        self.average_length = sum(self.lengths.values()) / len(texts)
        self.found_in = Counter(term for counts in self.counts.values() for term in counts)

    def shares(self, request: str) -> dict[str, float]:
        """Each text's score, divided by the best."""
        scores = dict.fromkeys(self.counts, 0.0)
        for term in sorted(set(terms(request))):
            rarity = math.log(1 + (len(scores) - self.found_in[term] + 0.5) / (self.found_in[term] + 0.5))
            for name, counts in self.counts.items():
                damping = K1 * (1 - B + B * self.lengths[name] / self.average_length)
                scores[name] += rarity * counts[term] * (K1 + 1) / (counts[term] + damping)
        best = max(scores.values()) or 1.0
        return {name: score / best for name, score in scores.items()}


class Baseline:
    """Adds BM25 on the name and the description to BM25 on the whole SKILL.md."""

    def __init__(self, heads: dict[str, str], files: dict[str, str]) -> None:
        self.heads = Bm25(heads)
        self.files = Bm25(files)

    def rank(self, request: str) -> list[str]:
        by_head, by_file = self.heads.shares(request), self.files.shares(request)
        return sorted(by_head, key=lambda name: -by_head[name] - by_file[name])
