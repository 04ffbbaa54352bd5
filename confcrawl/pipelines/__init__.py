"""One thin file for each stage, in the order of ITEM_PIPELINES. The work is in extract/ and store/."""
