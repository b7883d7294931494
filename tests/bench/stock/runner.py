import base64
import contextlib
import io
import json
import sys


def run(source):
    text, figures = io.StringIO(), []
    with contextlib.redirect_stdout(text):
        exec(source, {"__name__": "__main__"})
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for number in pyplot.get_fignums():
            png = io.BytesIO()
            pyplot.figure(number).savefig(png, format="png")
            figures.append(base64.b64encode(png.getvalue()).decode())
        pyplot.close("all")
    return json.dumps({"text": text.getvalue(), "figures": figures})
