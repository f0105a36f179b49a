"""Fonts that say something of their text: that it is code, or that its letters draw other signs."""

import re

_MONOSPACE = re.compile(r"Courier|Consolas|Menlo|\bMono\b")
_SYMBOL = re.compile(r"(?i)Symbol(?: ?MT)?")
_PICTURES = re.compile(r"(?i)Wingdings|Webdings|Dingbats|MT Extra")
_PRIVATE = 0xF000
"""Word may add this to the code of a character in such a font."""
_SYMBOL_ROWS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?",
    0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x60: "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
    0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
    0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪…⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
"""Adobe's Symbol encoding, for which Python has no codec."""
_SIGNS = {
    code + shift: sign
    for first, row in _SYMBOL_ROWS.items()
    for code, sign in enumerate(row, first)
    for shift in (0, _PRIVATE)
}


def is_monospaced(font: str) -> bool:
    return bool(_MONOSPACE.search(font))


def draws_signs(font: str) -> bool:
    return bool(_SYMBOL.fullmatch(font) or _PICTURES.search(font))


def signs(text: str, font: str) -> str:
    """What such a font shows for the text, or nothing if that is pictures."""
    return text.translate(_SIGNS) if _SYMBOL.fullmatch(font) else ""
