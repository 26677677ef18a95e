"""No source outside sfsim/storage/ changes the disk by itself."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# numba writes its own cache, so the code that looks after that cache is beyond storage's reach.
EXEMPT = ("sfsim/storage/", "sfsim/compiled/")

METHODS = {
    *("write_text", "write_bytes", "mkdir", "touch", "unlink", "rmdir", "chmod"),
    *("symlink_to", "hardlink_to", "tofile", "extractall", "sink_parquet", "sink_csv"),
}
BY_MODULE = {
    "os": {"replace", "rename", "remove", "makedirs", "truncate", "link", "symlink", "fdopen"},
    "shutil": {"rmtree", "move", "copy", "copy2", "copyfile", "copytree", "make_archive"},
    "tempfile": {"mkdtemp", "mkstemp", "TemporaryDirectory", "TemporaryFile", "NamedTemporaryFile"},
    "filelock": {"FileLock", "SoftFileLock"},
}
# These take a path or a buffer, so they must be in a module that has a buffer to give them.
SERIALISERS = {
    *("savefig", "savez", "savez_compressed", "savetxt", "np.save", "ZipFile", "ParquetWriter"),
    *("write_table", "write_csv", "write_parquet", "write_json", "to_csv", "to_parquet"),
}
BUFFERS = ("BytesIO", "StringIO", "BufferOutputStream")


def writes(source):
    """The lines that could change the disk."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            if BY_MODULE.get(node.module, set()) & {alias.name for alias in node.names}:
                yield node.lineno
        elif isinstance(node, ast.Attribute):
            if node.attr in METHODS or node.attr in BY_MODULE.get(ast.unparse(node.value), ()):
                yield node.lineno
        elif isinstance(node, ast.Call) and is_writing_call(node, source):
            yield node.lineno


def is_writing_call(call, source):
    called = ast.unparse(call.func)
    name = called.rpartition(".")[2]
    if called == "os.open":
        return "devnull" not in ast.unparse(call) and "O_RDONLY" not in ast.unparse(call)
    if name == "open":
        given = [*call.args, *(keyword.value for keyword in call.keywords)]
        texts = [str(value.value) for value in given if isinstance(value, ast.Constant)]
        return any(set(text) <= set("rwxab+t") and set(text) & set("wxa+") for text in texts)
    if name in ("replace", "rename") and name != called:  # str.replace takes two
        return len(call.args) == 1 and not call.keywords and is_path_like(call, source)
    is_serialiser = name in SERIALISERS or called in SERIALISERS
    return is_serialiser and bool(call.args) and not any(word in source for word in BUFFERS)


def is_path_like(call, source):
    """Frames have a rename and a replace too."""
    is_of_frames = "polars" in source or isinstance(call.args[0], ast.Dict)
    return not is_of_frames and ast.unparse(call.func.value) != "dataclasses"


def test_every_write_goes_through_storage():
    found = [
        f"{name}:{line}"
        for path in [*ROOT.glob("sfsim/**/*.py"), *ROOT.glob("analysis/**/*.py")]
        if not (name := path.relative_to(ROOT).as_posix()).startswith(EXEMPT)
        for line in writes(path.read_text("utf-8"))
    ]
    assert found == [], "Make the bytes in memory, and give them to sfsim.storage.write_file."


@pytest.mark.parametrize(
    "line",
    [
        "path.write_text(text)",
        "open(path, 'w')",
        "path.open(mode='ab')",
        "staged.replace(path)",
        "finalize(self, shutil.rmtree, folder)",
        "from tempfile import mkdtemp",
        "np.savez(path, weights=weights)",
        "figure.savefig(path)",
    ],
)
def test_the_search_finds_a_write(line):
    assert list(writes(line)) == [1]
