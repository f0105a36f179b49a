"""The one error that means a user's mistake rather than a bug."""


class UsageError(ValueError):
    """Bad input, with a one-line message that names the cause."""


def first_line(error: BaseException) -> str:
    """The gist of another library's error, for quoting in ours."""
    return (str(error).strip() or type(error).__name__).splitlines()[0]
