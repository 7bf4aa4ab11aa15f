"""Rows of a name and its letters, as a dataset whose columns are the sites."""

import re
from collections import Counter

import numpy as np

from tutor.clustering.sequences import GAP, is_nucleotides
from tutor.data import limits
from tutor.data.dataset import Dataset
from tutor.data.grid.cells import as_text
from tutor.data.grid.rows import Grid
from tutor.data.labels import letters, renaming_notes, told_apart
from tutor.data.quoting import quoted
from tutor.refusal import Refusal
from tutor.text import counted


def read_alignment(grid: Grid, name: str) -> Dataset:
    names, sequences = [as_text(row[0]) for row in grid.rows], [row[1].upper() for row in grid.rows]
    given = names if any(names) else letters(len(names))
    labels = told_apart(given)
    _check(labels, sequences)
    codes = np.array([list(re.sub("[–~]", "-", sequence).encode()) for sequence in sequences], np.uint8)
    notes = []
    if (dots := codes == ord(".")).any() and not dots[0].any():
        codes = np.where(dots, codes[0], codes)
        notes.append(f"A dot is read as the letter that {quoted(labels[0])} has there.")
    if is_dna := is_nucleotides(codes):
        codes[codes == ord("U")] = ord("T") if (codes == ord("T")).any() else ord("U")
    known = b"ACGTU" if is_dna else b"ACDEFGHIKLMNOPQRSTUVWY"
    codes[~np.isin(codes, list(known))] = GAP
    if (codes == GAP).any():
        notes.append("A site with a gap or an uncertain letter is left out, for each pair that has it there.")
    kind = "nucleotide" if is_dna else "protein"
    size = f"{len(labels):,} aligned {kind} sequences of {counted(codes.shape[1], 'site')}"
    said = (f"Read as {size}.", *grid.notes, *notes, *renaming_notes(given, labels))
    return Dataset(name, "sequences", labels, codes.astype(np.float64), notes=said)


def _check(labels: tuple[str, ...], sequences: list[str]) -> None:
    if len(labels) < 2:
        raise Refusal("There is only one sequence. Clustering needs at least two.")
    if len(labels) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    usual = Counter(map(len, sequences)).most_common(1)[0][0]
    for label, sequence in zip(labels, sequences, strict=True):
        if stray := re.search(r"[^A-Z*?.\-–~]", sequence):
            raise Refusal(f"Site {stray.start() + 1:,} of {quoted(label)} is {quoted(stray[0])}, which is no letter.")
        if len(sequence) != usual:
            other = labels[list(map(len, sequences)).index(usual)]
            raise Refusal(
                f"The sequences are not aligned: {quoted(label)} has {counted(len(sequence), 'site')}, but "
                f"{quoted(other)} has {usual:,}. Align them first, with a program such as Clustal or MAFFT."
            )
    if usual > limits.MAX_SITES:
        raise limits.too_many_sites()
