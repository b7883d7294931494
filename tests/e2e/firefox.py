"""Just enough WebDriver BiDi for a smoke test. Playwright drives only its own build of Firefox."""

import json
import time

import websocket


class Firefox:
    def __init__(self, port):
        address = f"ws://127.0.0.1:{port}/session"
        self.socket = websocket.create_connection(address, timeout=120, suppress_origin=True)
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def text(self, selector):
        return self._once_there(selector, "textContent")

    def click(self, selector):
        self._once_there(selector, "click()")

    def _once_there(self, selector, member):
        script = f"{{ const e = document.querySelector({json.dumps(selector)}); e && e.{member} }}"
        request = {"expression": script, "target": {"context": self.tab}, "awaitPromise": False}
        deadline = time.monotonic() + 120
        while (result := self.send("script.evaluate", **request)["result"])["type"] == "null":
            assert time.monotonic() < deadline, f"{selector} never appeared"
            time.sleep(0.1)
        return result.get("value")
