from territory.clock import every

from . import ending, fading, relics


@every(600)
def fade() -> None:
    fading.queue_fading()


@every(5)
def end_seasons() -> None:
    ending.queue_endings()


@every(10)
def draw_maps() -> None:
    relics.draw_maps(seconds=8)
