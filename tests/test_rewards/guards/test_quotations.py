import pytest

from rewards.guards.quotations import same_quotations

QUOTED = """
Press "commence" now.
Press “commence” now.
Press 'commence' now.
Press ‘commence’ now.
Press «commence» now.
Press « commence » now.
Press „commence“ now.
Press " commence " now.
He wrote, ‘We didn’t stay. They commence today.’
He wrote, 'The boys' games commence today,' and left.
He wrote, "Cut the 12" pipe and commence," and left.
He wrote, “She said “go” and we commence today.”
He wrote, "'Go,' she said, so commence."
He wrote, "...and commence today."
He wrote, “We commence today.
He wrote, 'We commence today.
We commence today,” he wrote.
We commence today," he wrote.
We commence today,’ he wrote.
We commence on day 12," he wrote.
"""

UNQUOTED = """
The boys' games commence at the girls' school.
The boys’ games commence at the girls’ school.
We commence with the '90s and the ’80s.
In the '90s we commence the boys' games.
We don't commence, and he won’t.
Cut a 12" pipe, commence, and cut a 6" one.
We commence at 5' 10" or 6”.
Rock 'n' roll shows commence, so tell 'em.
Press "go" to commence, and "stop" to end.
Press 'go' to commence, and 'stop' to end.
The ‘rules’ commence with the ‘terms’ below.
"""


@pytest.mark.parametrize("source", QUOTED.strip().splitlines())
def test_quoted_words_stay(source):
    assert not same_quotations(source, source.replace("commence", "start"))


@pytest.mark.parametrize("source", UNQUOTED.strip().splitlines())
def test_other_words_may_change(source):
    assert same_quotations(source, source.replace("commence", "start"))


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("“We left at noon.", "We left at noon."),
        ("It is “safe” now.", "It is safe now."),
        ("It is “safe” now.", 'It is "safe" now.'),
        ("It is safe now.", "It is “safe” now."),
        ('He said, "Stop, thief!"', 'He said, "Stop. Thief!"'),
        ('Type "Yes" twice.', 'Type "yes" twice.'),
        ('Type "yes", and wait.', 'Type "yes." Wait.'),
    ],
)
def test_marks_and_capitals_stay(source, rewrite):
    assert not same_quotations(source, rewrite)
