#!/usr/bin/env python3
"""Generates a set of puzzles, grades a file of answers to them, and prints a row for each player.

    examples/grade_answers.py > puzzles.jsonl      # the set, to be handed out
    examples/grade_answers.py examples/answers.csv

The answers are CSV with the columns player, puzzle (its number, from 1) and solution. The same seed
gives the same set, so it need not be stored. It needs a running puzzled, and only the standard library.
"""
import argparse
import csv
import json
import os
import sys
import urllib.error
import urllib.request
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

# The second of two parts. A training set from the first has none of these boards.
ORDER = {"rows": 3, "cols": 3, "seed": "example", "count": 4, "min_cost": 6, "max_cost": 8, "part": [2, 2]}
COLUMNS = "answers", "solved", "optimal", "excess", "illegal", "unread"


def post(url: str, body: str) -> Any:
    headers = {"Authorization": f"Bearer {key}"} if (key := os.environ.get("PUZZLED_API_KEY")) else {}
    try:
        with urllib.request.urlopen(urllib.request.Request(url, body.encode(), headers), timeout=60) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as refusal:
        sys.exit(f"{url} answered {refusal.code}: {refusal.read().decode().strip()}")
    except OSError as failure:
        sys.exit(f"{url} did not answer: {failure}")


def grade(server: str, puzzles: list[Any], answers: Path) -> Any:
    """Sends the answers as JSON Lines. Each result comes back with the `meta` of its line."""
    boards = {str(number): puzzle["board"] for number, puzzle in enumerate(puzzles, 1)}
    with answers.open(newline="", encoding="utf-8-sig") as file:
        try:
            lines = [json.dumps({"board": boards[row["puzzle"]], "solution": row["solution"], "meta": row["player"]})
                     for row in csv.DictReader(file)]
        except KeyError as missing:
            sys.exit(f"{answers}: there is no column or puzzle {missing}")
    return post(f"{server}/v1/tiles/batch?operation=grade", "\n".join(lines))["results"]


def print_table(results: list[Any]) -> None:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        totals[result["meta"]].update(
            answers=1, solved=int(result.get("solved", False)), optimal=int(result.get("excess") == 0),
            excess=result.get("excess") or 0, illegal=int(result.get("legal") is False),
            unread=int("legal" not in result))
    print(f"{'player':<16}" + "".join(f"{name:>9}" for name in COLUMNS))
    for player, total in totals.items():
        print(f"{player:<16}" + "".join(f"{total[name]:>9}" for name in COLUMNS))


def main() -> None:
    parser = argparse.ArgumentParser(description="Generates sliding-tile boards, and grades answers to them.")
    parser.add_argument("answers", type=Path, nargs="?", help="a CSV file; without it, the set is printed")
    parser.add_argument("--server", default="http://127.0.0.1:8080")
    arguments = parser.parse_args()
    puzzles = post(f"{arguments.server}/v1/tiles/generate", json.dumps(ORDER))["levels"]
    if arguments.answers:
        print_table(grade(arguments.server, puzzles, arguments.answers))
    else:
        for number, puzzle in enumerate(puzzles, 1):
            print(json.dumps({"puzzle": number, "board": puzzle["board"]}))


if __name__ == "__main__":
    main()
