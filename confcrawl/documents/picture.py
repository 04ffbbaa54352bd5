"""The words in a banner, as Tesseract reads them."""

import csv
import io
import os
import subprocess
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence

from PIL import Image, ImageChops, ImageStat

from confcrawl.documents.kinds import Unreadable
from confcrawl.documents.typeset import Column, PlacedWord, Segment, clean_word, typeset
from confcrawl.model.layout import Box, Layout, Medium

MOST_PIXELS = 40_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP")
_WIDTH, _MOST_HEIGHT = 1800, 1800  # at which it is read
_SMALLEST = (200, 30)
_LIGHT, _DARK = 200, 70  # of 255
_SURE = 70  # Tesseract's confidence, of 100
_MOST_WORDS = 5000


def read_picture(body: bytes, tesseract: str, languages: Sequence[str]) -> Layout:
    """Each way of seeing the picture is a column, so readings that disagree become rivals."""
    if (image := _opened(body)) is None:
        return Layout("", medium=Medium.BANNER)
    first, *others = _views(image)
    pages = io.BytesIO()
    first.save(pages, "TIFF", save_all=True, append_images=others, dpi=(150, 150))
    installed = _run([tesseract, "--list-langs"], b"").split() if languages else []
    wanted = "+".join(["eng", *(language for language in languages if language in installed)])
    table = _run([tesseract, "stdin", "stdout", "-l", wanted, "--psm", "11", "tsv"], pages.getvalue())
    return typeset(list(_columns(table)), Medium.BANNER, "", _MOST_WORDS)


def _opened(body: bytes) -> Image.Image | None:
    """None for an icon or a spacer."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(
                io.BytesIO(body), formats=[f for f in _FORMATS if f in Image.registered_extensions().values()]
            )
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            if image.width < _SMALLEST[0] or image.height < _SMALLEST[1]:
                return None
            scale = min(_WIDTH / image.width, _MOST_HEIGHT / image.height, 3)
            size = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
            return image.convert("RGBA").resize(size, Image.Resampling.BICUBIC)
    except Image.DecompressionBombError:
        raise Unreadable(f"it has over {MOST_PIXELS // 10**6} million pixels") from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("it is damaged, or no picture") from None


def _views(image: Image.Image) -> list[Image.Image]:
    """Tesseract wants dark on light. Over a photograph, only the lightest or the darkest is lettering."""
    alpha = image.getchannel("A")
    is_light = bool(alpha.getbbox()) and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 160
    flat = Image.new("RGB", image.size, "black" if is_light else "white")
    flat.paste(image, mask=alpha)
    red, green, blue = flat.split()
    dimmest = ImageChops.darker(ImageChops.darker(red, green), blue)
    grey = flat.convert("L")
    light = dimmest.point([255 * (value < _LIGHT) for value in range(256)])
    return [grey, light, grey.point([255 * (value > _DARK) for value in range(256)])]


def _run(command: list[str], given: bytes) -> str:
    one_core = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        return subprocess.run(
            command, input=given, capture_output=True, check=True, env=one_core
        ).stdout.decode()
    except (OSError, subprocess.CalledProcessError) as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip().partition("\n")[0]
        raise ChildProcessError(f"Tesseract failed on it ({clean_word(said) or 'with no message'})") from None


def _columns(table: str) -> Iterator[Column]:
    lines: dict[str, dict[tuple[str, ...], list[dict[str, str]]]] = defaultdict(lambda: defaultdict(list))
    for word in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        if clean_word(word["text"] or "").strip():
            lines[word["page_num"]][word["block_num"], word["par_num"], word["line_num"]].append(word)
    for page, its_lines in lines.items():
        # One doubtful digit spoils a date, and the rest of the line may then read as another one.
        sure = (
            line
            for line in its_lines.values()
            if not any(float(word["conf"]) < _SURE and any(map(str.isdecimal, word["text"])) for word in line)
        )
        yield [[_cell(line, (int(page) - 1) * 2 * _WIDTH)] for line in sure]


def _cell(line: Sequence[dict[str, str]], offset: int) -> Segment:
    top, bottom = min(int(w["top"]) for w in line), max(int(w["top"]) + int(w["height"]) for w in line)
    edges = [(offset + int(word["left"]), offset + int(word["left"]) + int(word["width"])) for word in line]
    return Segment(
        [
            PlacedWord(clean_word(word["text"].strip()), Box(left, top, right, bottom), max(bottom - top, 1))
            for word, (left, right) in zip(line, edges, strict=True)
        ]
    )
