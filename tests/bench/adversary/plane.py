"""Distances between many places at once, in a town's metres."""

import numpy as np


def apart(these, those):
    """The straight distance from each of these to each of those."""
    these, those = (np.asarray(some, np.float32) for some in (these, those))
    return np.sqrt(np.maximum((these**2).sum(1)[:, None] + (those**2).sum(1) - 2 * these @ those.T, 0))


def by_street(these, those):
    return np.abs(these[:, :1] - those[:, 0]) + np.abs(these[:, 1:] - those[:, 1])


def nearest(these, those):
    return apart(these, those).min(axis=1, initial=5000)


def bell(misses, width):
    return np.exp(-0.5 * np.minimum((misses / width) ** 2, 50))


def lattice(middle, reach, step):
    offsets = np.mgrid[-reach : reach + 1 : step, -reach : reach + 1 : step].reshape(2, -1).T
    return middle + offsets[np.hypot(*offsets.T) <= reach]
