"""Invented PDFs, Word files and banners."""

import io

import docx
from docx.enum.style import WD_STYLE_TYPE
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas

ROWS = (
    ("Paper submission", "December 4, 2026"),
    ("Notification", "February 10, 2027"),
    ("Camera-ready version", "March 5, 2027"),
)


class Sheet(Canvas):
    """Positions are in points from the top left corner."""

    def __init__(self, **options):
        self._file = io.BytesIO()
        super().__init__(self._file, pagesize=(600, 800), **options)

    def text(self, left, top, text, size=10, font="Helvetica"):
        self.setFont(font, size)
        self.drawString(left, 800 - top, text)
        return left + self.stringWidth(text, font, size)

    def heading(self, name="ABC 2027", days="June 23-26, 2027, Naples, Italy"):
        self.text(200, 60, f"{name}: Call for Papers", 20, "Helvetica-Bold")
        self.text(220, 85, days, 12)
        return self

    def table(self, left, top, rows=ROWS):
        self.text(left, top, "Important Dates", 11, "Helvetica-Bold")
        for column in range(len(rows[0])):  # column by column, as some programs draw
            for n, row in enumerate(rows, 1):
                self.text(left + 130 * column, top + 14 * n, row[column])
        return self

    def pdf(self):
        self.save()
        return self._file.getvalue()


def call_as_pdf(rows=ROWS, name="ABC 2027", **options):
    return Sheet(**options).heading(name).table(60, 140, rows).pdf()


def call_as_docx():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("ABC 2027 <script>", 0)
    document.add_paragraph("June 23-26, 2027, Naples, Italy")
    document.add_heading("Important Dates", 2)
    paragraph = document.add_paragraph("Paper submission:\t")
    paragraph.add_run("December 18, 2026").font.strike = True
    paragraph.add_run(" December 4, 2026")
    document.styles.add_style("Gone", WD_STYLE_TYPE.CHARACTER).font.double_strike = True
    table = document.add_table(0, 2)
    for label, day in ROWS[1:]:
        left, right = table.add_row().cells
        left.text, right.text = label, f"{day} "
        right.paragraphs[0].add_run("March 20, 2027", "Gone")
    document.save(file)
    return file.getvalue()


def banner(*lines, ink="white", paper="#204070", kind="PNG"):
    image, file = Image.new("RGBA" if kind == "PNG" else "RGB", (900, 260), paper), io.BytesIO()
    for n, line in enumerate(lines or ("ABC 2027", "June 23-26, Naples")):
        ImageDraw.Draw(image).text((40, 30 + 70 * n), line, ink, ImageFont.load_default(40))
    image.save(file, kind)
    return file.getvalue()
