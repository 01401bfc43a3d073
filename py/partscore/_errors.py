"""The exceptions that refused input raises."""

from typing import Any

from . import _native


class Refusal(Exception):
    """What every input error carries. A field that does not apply is None."""

    statement: str | None = None
    """The message without its list of choices."""
    command_line_message: str | None = None
    """The message with its choices spelled as flags."""
    option: str | None = None
    """The option that the error asks about."""
    choices: tuple[str, ...] = ()
    """The values of that option that would settle it."""
    answers: tuple[dict[str, Any], ...] = ()
    """Every way to settle it, as keyword arguments, the likeliest first. Some set other options."""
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
    """The input cannot be scored. It is a `ValueError`, and a field that does not apply is None.

    Attributes:
        statement: The message without its list of choices.
        count: How many items are affected.
        side: The side at fault.
        input: The run or file at fault.
        line: The line of that file.
    """


class InputTypeError(Refusal, TypeError):
    """The input is not a partition, or an option is unknown. It is a `TypeError`.

    The message says what to pass instead. It has the fields of an `InputError`.
    """


class AlignmentError(InputError):
    """The items of two inputs cannot be lined up, as when their lengths differ or they share no id."""


class ChoiceError(InputError):
    """The score depends on a choice: add one of `answers` to the call.

    Attributes:
        option: The option that the error asks about.
        choices: The values of that option that would settle it.
        answers: Every way to settle it, as keyword arguments, the likeliest first.
        count: How many items are affected.

    Examples:
        >>> try:
        ...     ps.compare([0, 0, None], gt=[0, 0, 1])
        ... except ps.ChoiceError as error:
        ...     print(error.option, error.count, error.answers[0])
        missing 1 {'missing': 'drop'}
    """


class LimitError(InputError):
    """The input is past a stated limit, such as 2 billion items or a table of 10^12."""


_BY_KIND = {"type": InputTypeError, "alignment": AlignmentError, "choice": ChoiceError, "limit": LimitError}


def _exception(refusal: dict[str, Any], command_line_message: str) -> Refusal:
    details = refusal["details"]
    error = _BY_KIND.get(details["kind"], InputError)(refusal["text"])
    error.statement, error.command_line_message = refusal["statement"], command_line_message
    for field in ("count", "side", "input", "line"):
        setattr(error, field, details[field])
    if question := refusal["question"]:
        error.option = question["option"]
        error.choices = tuple(choice["value"] for choice in question["choices"])
        error.answers = tuple(answer["options"] for answer in question["answers"])
    return error


_native.build_exceptions_with(_exception)
