"""The example notebook, executed by a real kernel."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


def test_the_example_goes_from_a_question_to_a_figure(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(ROOT / "docs/examples/house-rule.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    # IPython reports a view that raises as an output, and goes on.
    assert "error" not in {output.output_type for output in outputs}
    views = [output.data.get("text/html", "") for output in outputs if "data" in output]
    assert sum("<img" in view and "<table" in view for view in views) == 3
    assert "image/png" in outputs[-1].data
    assert ">The seats get fairer<" in (tmp_path / "extra-cards.svg").read_text()
