"""What a user would run instead."""

import sys

_LINKAGE = """
import sys, numpy as np
from scipy.cluster.hierarchy import dendrogram, linkage
z = linkage(np.loadtxt(sys.argv[1], delimiter=",", skiprows=1), "complete")
"""
SCIPY = [sys.executable, "-c", _LINKAGE + "np.savetxt(sys.stdout, z, delimiter=',')"]
MATRIX = [
    sys.executable,
    "-c",
    """
import sys, numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
np.savetxt(sys.stdout, linkage(squareform(np.loadtxt(sys.argv[1], delimiter=",")), "complete"), delimiter=",")
""",
]
DENDROGRAM = [
    sys.executable,
    "-c",
    _LINKAGE + "import matplotlib.pyplot as plt; dendrogram(z); plt.savefig('tree.png')",
]
ONE_WIDGET = [
    sys.executable,
    "-c",
    """
from textual.app import App
from textual.widgets import Static

class Counter(App):
    count = 0

    def compose(self):
        yield Static("count 0")

    def on_key(self):
        self.count += 1
        self.query_one(Static).update(f"count {self.count}")

Counter().run()
""",
]
