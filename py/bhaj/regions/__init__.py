"""The exact linear regions of a ReLU network with one input or two.

While no unit switches on or off, the network is an affine map. So start with the whole window as
one region. In it each unit of the first layer is affine, and cuts it where z = 0. In each of the
parts, each unit of the second layer is affine, and cuts that part. And so on, to the last layer.
"""

from bhaj.regions.line import Regions1D, regions_1d
from bhaj.regions.plane import Regions2D, regions_2d
from bhaj.regions.walk import TooManyRegions

__all__ = ["Regions1D", "Regions2D", "TooManyRegions", "regions_1d", "regions_2d"]
