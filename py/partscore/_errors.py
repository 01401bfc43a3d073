"""The exceptions that refused input raises."""

from typing import Any


class Refusal(Exception):
    """What every input error carries. A field that does not apply is None."""

    statement: str | None = None
    """The message without its list of choices."""
    command_line_message: str | None = None
    """The message with its choices spelled as flags."""
    option: str | None = None
    """The option that would settle the error."""
    choices: tuple[str, ...] = ()
    count: int | None = None
    """How many items are affected."""
    side: str | None = None
    input: str | None = None
    """The run or file at fault."""
    line: int | None = None

    def __init_subclass__(cls) -> None:
        """Tracebacks then show the public name."""
        if cls.__module__ == __name__:
            cls.__module__ = "partscore"


class InputError(Refusal, ValueError):
    """The input cannot be scored."""


class InputTypeError(Refusal, TypeError):
    """The input is of a type that is not a partition."""


class AlignmentError(InputError):
    """The items of two inputs cannot be lined up."""


class ChoiceError(InputError):
    """The score depends on a choice: set `option` to one of `choices`."""


class LimitError(InputError):
    """The input is past a stated limit."""


_BY_KIND = {"type": InputTypeError, "alignment": AlignmentError, "choice": ChoiceError, "limit": LimitError}


def from_core(details: dict[str, Any], statement: str, message: str, command_line_message: str) -> Refusal:
    error = _BY_KIND.get(details["kind"], InputError)(message)
    error.statement, error.command_line_message = statement, command_line_message
    for field in ("count", "side", "input", "line"):
        setattr(error, field, details[field])
    if question := details["question"]:
        error.option = question["option"]
        error.choices = tuple(choice["value"] for choice in question["choices"])
    return error
