"""Where a recipe's examples come from: our corpora, the user's files, or both."""

from pathlib import Path

from grs_rl.config.recipes import (
    AcceptabilityData,
    Data,
    JudgeData,
    ParaphraserData,
    SimplicityData,
    SourceData,
)


def reads_default_corpora(data: Data) -> bool:
    """Newsela is not one of them: it is the user's own copy."""
    if data.input:
        return False
    if isinstance(data, SimplicityData):
        return not data.simple and set(data.corpora) != {"newsela"}
    return not (isinstance(data, SourceData) and data.corpus == "newsela")


def own_files(data: Data) -> list[Path]:
    names = [data.input]
    names += [data.simple, data.complex] if isinstance(data, SimplicityData) else []
    names += [data.sentences] if isinstance(data, AcceptabilityData) else []
    names += (data.rounds or ()) if isinstance(data, JudgeData | ParaphraserData) else ()
    return [Path(name) for name in names if name and Path(name).is_file()]
