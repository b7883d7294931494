"""Turns matplotlib figures into pictures for the page."""

import os
from binascii import b2a_base64
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import matplotlib
from matplotlib._pylab_helpers import Gcf
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from bhaj.kernel.output import MAX_FIGURES, current_output

CSS_PIXELS_PER_INCH = 100
DOTS_PER_INCH = 160
MAX_SIDE_DOTS = 2_400
# Smaller than matplotlib's own, so that the labels can be read when it is as wide as a phone.
DEFAULT_INCHES = (4.8, 3.4)


@contextmanager
def plotting() -> Iterator[None]:
    """No figure and no setting outlives the block."""
    if matplotlib.get_backend(auto_select=False) != os.environ["MPLBACKEND"]:
        matplotlib.use(os.environ["MPLBACKEND"])
    try:
        with matplotlib.rc_context(
            {"figure.figsize": DEFAULT_INCHES, "figure.max_open_warning": 0}
        ):
            yield
    finally:
        Gcf.destroy_all()


def show_all() -> None:
    for manager in sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num):
        show(manager.canvas.figure)


def show(figure: Figure) -> None:
    """Send a figure and close it, as a notebook does."""
    output = current_output.get()
    Gcf.destroy_fig(figure)
    if not (figure.axes or figure.texts or figure.images or figure.artists):
        return
    output.figures += 1
    if output.figures > MAX_FIGURES:
        output.note("figures", limit=MAX_FIGURES, count=output.figures)
    elif not output.muted:
        output.send(_picture(figure, compact=output.compact_figures))


def display_plot(value: object) -> bool:
    """Show a figure, and pass over the handles that plt.plot and its like return."""
    if isinstance(value, Figure):
        show(value)
    first = value[0] if isinstance(value, list | tuple) and value else value
    return isinstance(first, Artist)


def _picture(figure: Figure, *, compact: bool) -> dict[str, object]:
    dpi = min(DOTS_PER_INCH, MAX_SIDE_DOTS / max(figure.get_size_inches()))
    image = _draw(figure, dpi).convert("RGB")
    png = BytesIO()
    if compact:  # The build has time to spare, and the reader pays for each byte.
        image.quantize(256).save(png, "png", optimize=True)
    else:
        image.save(png, "png", compress_level=1)
    drawn = [artist for axes in figure.axes for artist in (*axes.images, *axes.collections)]
    labels = [figure.get_suptitle()]
    for axes in figure.axes:
        labels += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    return {
        "kind": "figure",
        "png": b2a_base64(png.getvalue(), newline=False).decode(),
        "width": max(1, round(image.width * CSS_PIXELS_PER_INCH / dpi)),
        "height": max(1, round(image.height * CSS_PIXELS_PER_INCH / dpi)),
        "labels": "; ".join(dict.fromkeys(filter(None, labels)))[:500],
        # Where light and dark stand for values, a dark page must not swap them.
        "shaded": any(artist.get_array() is not None for artist in drawn),
    }


def _draw(figure: Figure, dpi: float) -> Image.Image:
    """Draws once, unless a label or legend sticks out and the picture must grow to hold it."""
    canvas = FigureCanvasAgg(figure)
    figure.set_dpi(dpi)
    canvas.draw()  # type: ignore[no-untyped-call]
    if figure.get_layout_engine() is None:  # Measuring costs half as much as drawing.
        used = figure.get_tightbbox()
        if not all(figure.bbox_inches.padded(0.02).contains(x, y) for x, y in used.corners()):
            dpi = min(dpi, 2 * MAX_SIDE_DOTS / max(used.size))
            figure.savefig(BytesIO(), format="rgba", dpi=dpi, bbox_inches=used.padded(0.1))
    pixels = canvas.buffer_rgba()  # type: ignore[no-untyped-call]
    height, width, _ = pixels.shape
    return Image.frombuffer("RGBA", (width, height), pixels, "raw", "RGBA", 0, 1)
