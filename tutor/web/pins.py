"""What a site holds besides the tutor itself. These versions are tested together."""

PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = (
    "beautifulsoup4==4.15.0",
    "fsrs==6.3.4",
    "markdown-it-py==4.4.0",
    "mdurl==0.1.2",
    "numpy==2.6.0",
    "platformdirs==4.16.0",
    "pygments==2.21.1",
    "python-calamine==0.12.0",
    "rich==15.0.0",
    "soupsieve==4.2",
    "textual==8.2.8",
    "typing-extensions==4.16.0",
)
UNUSED = (
    "bin",
    "numpy/**/tests",
    "numpy/_core/include",
    "numpy/_core/lib",
    "numpy/_core/*_tests*.so",
    "numpy/_core/_simd*",
    "numpy/f2py",
    "numpy/fft",
    "numpy/random",
    "numpy/testing",
    "numpy/linalg/lapack_lite*",
    "numpy/polynomial",
    "pygments/formatters",
    "pygments/lexers/[!_]*.py",
    "pygments/lexers/_*_builtins.py",
    "pygments/styles/[!_]*.py",
    "rich/_unicode_data/unicode[4-9]-*",
    "rich/_unicode_data/unicode1[0-4]-*",
    "textual/demo",
    "textual/drivers/[lw]*",
    *(
        f"textual/widgets/_{name}.py"
        for name in ("data_table", "markdown", "masked_input", "selection_list", "tabbed_content", "tabs")
    ),
    *(f"tutor/{name}" for name in ("api.py", "cli", "export", "web/page", "web/building.py", "web/fetching.py")),
    "**/*.pyi",
)
"""What the tutor never imports, and so nobody should download."""

FROM_NPM = {
    "pyodide@314.0.8": {
        "pyodide.mjs": "pyodide.js",  # not every web host knows .mjs
        "pyodide.asm.mjs": "pyodide.asm.js",
        "pyodide.asm.wasm": "pyodide.asm.wasm",
        "pyodide-lock.json": "pyodide-lock.json",
        "python_stdlib.zip": "python_stdlib.zip",
    },
    "@xterm/xterm@6.0.0": {"lib/xterm.mjs": "xterm.js", "css/xterm.css": "xterm.css"},
    "@xterm/addon-fit@0.11.0": {"lib/addon-fit.mjs": "xterm-fit.js"},
    "dejavu-fonts-ttf@2.37.3": {
        "ttf/DejaVuSansMono.ttf": "mono.ttf",
        "ttf/DejaVuSansMono-Bold.ttf": "mono-bold.ttf",
        "ttf/DejaVuSans.ttf": "symbols.ttf",
    },
}
"""Each package's files, and their names in the site."""

# Pyodide's package has no licence file. This one has the same licence, and the full text of it.
MPL_TEXT = "lightningcss@1.33.0"
