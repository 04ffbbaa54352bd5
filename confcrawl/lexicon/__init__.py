"""The words that extraction knows, from keywords/ and GeoNames.

`keyword_files` reads the files, `glossary` and `word_lists` merge a language with the English lists, and
`vocabulary` compiles the result. `languages` detects which languages a site needs, and `gazetteer` has the
towns.
"""
