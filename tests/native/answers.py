"""Runs `partscore score` in this process, and follows the answers that it offers."""

import io
import json
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from unittest.mock import patch

from partscore import cli

# Building the parser takes longer than scoring a small file.
_same_parser = partial(patch.object, cli, "build_parser", cache(cli.build_parser))


@dataclass
class Refused:
    message: str

    @property
    def answers(self):
        return [shlex.split(answer) for answer in re.findall(r"^  (--\S.*?)(?:  |$)", self.message, re.M)]


def run(arguments):
    """The one run's report, or else the refusal."""
    output, errors = io.StringIO(), io.StringIO()
    with _same_parser(), redirect_stdout(output), redirect_stderr(errors):
        status = cli.main(["score", *arguments, "--format", "json"])
    return Refused(errors.getvalue()) if status else json.loads(output.getvalue())["results"][0]


def score(arguments):
    """The number of items and the ARI, or else the refusal."""
    result = run([*arguments, "--measure", "ari"])
    return result if isinstance(result, Refused) else (result["n"], result["scores"]["ari"])


def leads_to(expected, arguments, most_answers):
    found = score(arguments)
    if not isinstance(found, Refused) or most_answers == 0:
        return found == expected
    return any(leads_to(expected, [*arguments, *answer], most_answers - 1) for answer in found.answers)
