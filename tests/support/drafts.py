"""An invented paper, and a directory for it."""

import io

import docx

from tests.support.documents import Sheet

TITLE = "Adapting to Concept Drift in Data Streams with Abacus Trees"
AUTHORS = ["Ada Quill", "Bo van Dam", "Chen Li"]
ABSTRACT = [
    "We study how a classifier can follow concept drift in data streams. Our trees",
    "learn from each example once, and mine the stream with little memory. They",
    "are more accurate than the usual methods of data mining on six data sets.",
]
REFERENCES = [
    (
        "K. Lee and A. Wu. Mining fast streams with small decision",
        "trees. In Proc. of MINE, pages 1-10, 2021.",
    ),
    (
        "M. Roy. Drift is everywhere. In Proceedings of the 9th",
        "International Conference on Stream Mining, 2022.",
    ),
    ("T. Oak and B. Elm. Forgetting the past. In Int. Conf.", "Stream Min., 2023."),
    ("S. Fox. Locks for streams. In Symposium on Network", "Security (LOCK), 2020."),
    ("J. Ash. Counting beads. In Workshop on Beads and", "Rods (BEAD 2019), 2019."),
    ("P. Yew. A survey of drift. Journal of Stream", "Mining, 4(2):1-30, 2018."),
]
TEXT = "\n".join([TITLE, ", ".join(AUTHORS), "", "Abstract", *ABSTRACT, "", "References"]) + "".join(
    f"\n[{n}] {first}\n    {second}" for n, (first, second) in enumerate(REFERENCES, 1)
)

_SERIES = """\
- title: {0}
  description: {1}
  sub: {2}
  rank: {{core: {3}}}
  confs:
    - {{year: {4}, id: x, link: 'https://{0}.test/', timeline: [deadline: '{5} 23:59:59'], timezone: AoE, place: '{6}'}}
"""
DIRECTORY = "".join(
    _SERIES.format(*row)
    for row in (
        ("MINE", "International Conference on Stream Mining", "DB", "A", 2027, "2026-12-04", "Naples, Italy"),
        ("DIG", "Conference on Data Mining", "DB", "B", 2026, "2026-03-02", "Ghent, Belgium"),
        ("LOCK", "Symposium on Network Security", "SC", "B", 2027, "2027-01-10", "Kyoto, Japan"),
        ("PIX", "Conference on Computer Graphics", "CG", "A", 2027, "2027-01-20", "Lima, Peru"),
    )
)


def paper(is_numbered=True, is_under_review=False):
    """Two pages under a running head. The references go over two columns, and an appendix follows."""
    sheet = Sheet()
    sheet.text(60, 30, "PIX 2027, Lima, Peru", 8)
    sheet.text(90, 80, "Adapting to Concept Drift in Data Streams", 18)
    sheet.text(200, 102, "with Abacus Trees", 18)
    for n, name in enumerate(AUTHORS):
        sheet.text(sheet.text(70 + 170 * n, 140, name, 11), 136, str(n + 1), 7)
        sheet.text(70 + 170 * n, 153, ("Grand Valley University", "Acme Research", "New Haven")[n], 9)
    for n, line in enumerate(["Abstract", *ABSTRACT, "1 Introduction", "Streams are all around us."]):
        sheet.text(20, 200 + 13 * n, str(n + 1) * is_under_review, 6)
        sheet.text(60, 200 + 13 * n, line)
    for n in range(6, 30 * is_under_review):
        sheet.text(20, 200 + 13 * n, str(n + 1), 6)
    sheet.showPage()
    sheet.text(60, 30, "PIX 2027, Lima, Peru", 8)
    sheet.text(40, 640, "References", 12, "Helvetica-Bold")
    for n, (first, second) in enumerate(REFERENCES):
        left, top = (40, 660 + 22 * n) if n < 3 else (320, 22 * n)
        sheet.text(20, top, str(n + 31) * is_under_review, 6)
        sheet.text(left, top, f"[{n + 1}] " * is_numbered + first, 8)
        sheet.text(left + 12, top + 10, second, 8)
    sheet.text(320, 160, "A Proofs", 12, "Helvetica-Bold")
    sheet.text(320, 180, "Ann Birch. This was shown in 2019 already.", 8)
    return sheet.pdf()


def paper_as_docx():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading(TITLE, 0)
    names = document.add_paragraph()
    for n, name in enumerate(AUTHORS):
        names.add_run(", " * bool(n) + name)
        names.add_run("a").font.superscript = True
    for text in ("Grand Valley University", f"Abstract. {' '.join(ABSTRACT)}", "Keywords: drift"):
        document.add_paragraph(text)
    document.add_heading("References", 1)
    for lines in REFERENCES:
        document.add_paragraph(" ".join(lines), "List Number")
    document.save(file)
    return file.getvalue()
