"""A result that can be written as a page of figures and tables."""

from abc import abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING

from sfsim.api.results import Result
from sfsim.arguments import checked

if TYPE_CHECKING:
    from sfsim.report.page import Page


@checked
class Paged(Result):
    @abstractmethod
    def page(self, command: str = "") -> "Page":
        """All its figures and tables. A `command` is shown as the way to make them again."""

    def write_page(self, out: str | Path, *, overwrite: bool = False, command: str = "") -> Path:
        """Write the page in a folder, as `--out` does, and return the file to open."""
        from sfsim.report.writing import write_page

        return write_page(self.page(command), out, overwrite=overwrite)
