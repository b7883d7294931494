"""The matplotlib back end of a cell: Agg draws, and show() sends the picture to the page."""

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from bhaj.kernel import figures


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        figures.show(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        figures.show_all()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
