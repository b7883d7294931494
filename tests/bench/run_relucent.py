"""Runs in relucent's own environment. Reads (W, b) pairs as JSON; prints a count and seconds."""

import json
import sys
import time

import numpy as np
import relucent

if __name__ == "__main__":
    layers = [(np.array(W).T, np.array(b)) for W, b in json.load(sys.stdin)]
    start = time.perf_counter()
    regions = relucent.Complex(relucent.convert(layers))
    regions.bfs(verbose=0)
    print(len(regions), time.perf_counter() - start)
