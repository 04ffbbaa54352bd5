"""The words that extraction knows, from keywords/ and GeoNames.

keyword_files reads them, glossary and word_lists lay a language over the English lists and vocabulary
compiles the result. languages tells which a site needs, and gazetteer has the towns.
"""
