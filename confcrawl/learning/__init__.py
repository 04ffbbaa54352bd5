"""Measuring the extractor against labelled sites, and refitting its weights. Pure, like extract/."""
