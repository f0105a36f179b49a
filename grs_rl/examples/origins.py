"""Where a recipe's examples come from: our corpora, the user's files, or both."""

from pathlib import Path

from grs_rl.config.recipes import Data, EditedData, JudgeData, SimplicityData, SourceData


def reads_default_corpora(data: Data) -> bool:
    """Newsela is not one of them: it is the user's own copy."""
    if data.input:
        return False
    if isinstance(data, SimplicityData):
        return not data.simple and set(data.corpora) != {"newsela"}
    return not (isinstance(data, SourceData) and data.corpus == "newsela")


def files_mixed_in(data: Data) -> list[Path]:
    """The user's files whose examples join those of the default corpora."""
    names = [data.sentences] if isinstance(data, EditedData) else []
    names += (data.rounds or ()) if isinstance(data, JudgeData) else ()
    return [Path(name) for name in names if name and Path(name).is_file()]
