// Run by Node in the build's scratch folder.
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/scratch", ".");
try {
  python.runPython('import pathlib, runpy; runpy.run_path("/scratch/compiling.py")["main"](pathlib.Path("/scratch"))');
} catch (error) {
  console.error(error.message);
  globalThis.process.exit(1);
}
