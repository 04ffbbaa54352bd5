"""PDFs, Word files, plain text and pictures become Layouts, without Scrapy or the network.

- kinds: what some bytes are
- pdf (pdf_glyphs, pdf_lines, ruled_tables, columns), plain_text, picture: words with their boxes
- typeset: rows of such words become a Layout
- word_file: DOCX becomes HTML, for the browser
- worker, workers: all of that runs in child processes, within limits of time and memory
"""
