#!/usr/bin/env python3
"""Labels a file of Sokoban levels through a batch job, and prints one line of JSON for each level.

    examples/label_levels.py levels.sok > labels.jsonl

It needs a running puzzled, and only the standard library.
"""
import argparse
import json
import os
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path
from typing import Any

LABELS = ("title", "level", "status", "cost", "optimal", "best_moves", "dead_squares", "difficulty",
          "canonical_id", "duplicate_of", "warnings", "error")


def call(url: str, body: bytes | None = None) -> Any:
    """Sends a POST if there is a body, else a GET, and returns the reply's JSON."""
    headers = {"Content-Type": "text/plain"}
    if key := os.environ.get("PUZZLED_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    try:
        with urllib.request.urlopen(urllib.request.Request(url, body, headers), timeout=60) as reply:
            return json.load(reply)
    except urllib.error.HTTPError as refusal:
        sys.exit(f"{url} answered {refusal.code}: {refusal.read().decode().strip()}")
    except OSError as failure:
        sys.exit(f"{url} did not answer: {failure}")


def label(server: str, levels: bytes, time_limit_ms: int) -> Any:
    """Starts the job, waits for it, and returns its results in the order of the levels."""
    query = urllib.parse.urlencode({"async": "true", "operation": "analyze", "time_limit_ms": time_limit_ms})
    job = call(f"{server}/v1/sokoban/batch?{query}", levels)
    while job["state"] in ("queued", "running"):
        time.sleep(0.2)
        job = call(f"{server}/v1/jobs/{job['id']}")
        print(f"\r{job['progress']['items_done']} of {job['progress']['items']}", end="", file=sys.stderr)
    print(file=sys.stderr)
    if job["state"] != "done":
        sys.exit(f"the job is {job['state']}: {job.get('error', {}).get('detail', 'it did not finish')}")
    return job["result"]["results"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Labels a file of Sokoban levels through a batch job.")
    parser.add_argument("levels", type=Path, help="a .sok, .xsb or .slc file")
    parser.add_argument("--server", default="http://127.0.0.1:8080")
    parser.add_argument("--time-limit-ms", type=int, default=10000, help="for each level")
    arguments = parser.parse_args()
    for result in label(arguments.server, arguments.levels.read_bytes(), arguments.time_limit_ms):
        print(json.dumps({name: result[name] for name in LABELS if name in result}))


if __name__ == "__main__":
    main()
