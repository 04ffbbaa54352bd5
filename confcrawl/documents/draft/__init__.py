"""A paper's title, authors, abstract and references, found by type size, position and numbering.

`reader` is the entry point. `lines` gives every format the same printed lines, in which `header` and
`bibliography` find the parts. `reference` takes one entry apart, and `bibtex` reads a .bib file.
"""
