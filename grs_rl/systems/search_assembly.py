"""Build a search from its config."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from grs_rl.config import systems as schema
from grs_rl.data.wordnet import WordNet
from grs_rl.engine.writer import EngineWriter, engine_writer
from grs_rl.generation.rewriter import Rewriter
from grs_rl.models.checkpoints import resolve
from grs_rl.models.masked_lm import MaskedLm
from grs_rl.models.parsers import load_benepar, load_spacy
from grs_rl.scoring.assembly import build_reward
from grs_rl.scoring.functions import text_lists
from grs_rl.scoring.store import ModelStore
from grs_rl.systems.result import Result, Simplifier
from rewards.cache import Cached
from rewards.guards.kept_words import lost_terms
from search import Operation, Search
from search.constraints import Ban
from search.detectors import AttentionDetector, Detector, Filtered, Named, every_word
from search.loop import Propose, UnsupportedTextError
from search.operations.deletion import Extract, Remove
from search.operations.own import Own
from search.operations.paraphrasing import Paraphrase
from search.operations.reordering import Reorder
from search.operations.substitution import Substitute
from search.parsing import Parser, SpacyParser, constituency_phrases
from search.substitutes import MaskFiller, Thesaurus

_TEXTS_KEPT = 10_000


def assemble_search(config: schema.SearchSystem, store: ModelStore) -> Search:
    parser = cache(partial(_parser, config.parser))  # Paraphrasing alone needs no parser.
    operations = [
        Operation(
            name,
            _keeping(config.keep_words, _operation(name, operation, parser, store)),
            operation.threshold,
        )
        for name, operation in config.operations.items()
    ]
    reward = build_reward(config.reward, store, lazy=True)
    return Search(operations, reward, config.max_steps, config.keep)


def build_search(config: schema.SearchSystem, store: ModelStore) -> Simplifier:
    search = assemble_search(config, store)

    def simplify(sentences: Sequence[str]) -> list[Result]:
        store.forget_texts()
        return [
            Result(
                d.source,
                d.text,
                d.path,
                skipped=d.problem,
                reward_calls=d.reward_calls,
                why=() if d.problem else (d.why,),
            )
            for d in search(sentences)
        ]

    return simplify


def build_detector(config: schema.AnyDetector, store: ModelStore) -> Detector:
    detect: Detector = every_word
    if isinstance(config, schema.AttentionDetector):
        attention = store.attention(config.model, config.layer, config.tokenizer)
        detect = AttentionDetector(attention, config.ratio, config.words_only)
    elif isinstance(config, schema.FunctionDetector):
        detect = Named(text_lists(config.function))
    return Filtered(detect, store.rarity(config.counts), config.min_idf, config.spare_names)


def _keeping(terms: Sequence[str], propose: Propose) -> Propose:
    return lambda drafts: [
        [c for c in candidates if not lost_terms(draft.source, c.text, terms)]
        for draft, candidates in zip(drafts, propose(drafts), strict=True)
    ]


def _paraphrases(
    writer: EngineWriter | Rewriter, beams: int, texts: Sequence[str], bans: Sequence[Ban]
) -> list[list[str]]:
    for text, fits in zip(texts, writer.fits(texts), strict=True):
        if not fits:
            raise UnsupportedTextError(text, f"over {writer.max_tokens} tokens")
    return writer.best(texts, beams, bans)


def _parser(config: schema.Parser) -> Parser:
    if config.benepar is None:
        return Cached(SpacyParser(load_spacy(config.spacy)), _TEXTS_KEPT)
    nlp = load_benepar(config.benepar, config.spacy)
    return Cached(SpacyParser(nlp, constituency_phrases), _TEXTS_KEPT)


def _operation(
    name: str, config: schema.AnyOperation, parser: Callable[[], Parser], store: ModelStore
) -> Propose:
    match config:
        case schema.Paraphrase():
            writer = engine_writer(config, store.hardware) or Rewriter.load(config, store.runtime)
            return Paraphrase(
                partial(_paraphrases, writer, max(config.beams, config.candidates)),
                build_detector(config.detector, store),
                name=name,
                candidates=config.candidates,
                same_stem=config.same_stem,
                remember=config.remember,
            )
        case schema.FunctionOperation():
            return Own(text_lists(config.function))
        case schema.Delete():
            kind = Remove if config.kind == "remove" else Extract
            return kind(parser(), config.min_words, config.max_candidates)
        case schema.Reorder():
            return Reorder(parser(), config.min_words, config.to_front, config.max_candidates)
        case schema.Substitute():
            vectors = store.word_vectors(config.vectors)
            return Substitute(
                parser(),
                MaskFiller(MaskedLm(resolve(config.model), store.runtime, config.top_k))
                if config.model
                else Thesaurus(WordNet(), vectors.neighbours),
                store.rarity(config.counts),
                vectors.similarity,
                min_idf=config.min_idf,
                min_similarity=config.min_similarity,
                same_tags=config.same_tags,
                max_words=config.max_words,
            )
