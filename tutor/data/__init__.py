"""Files and pasted text to a labelled dataset."""
