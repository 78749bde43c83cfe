"""Word lists, clues, the lexicon and baselines. Installed as `compare_data`."""
