from territory.clock import every

from . import fading, relics


@every(600)
def fade() -> None:
    fading.queue_fading()


@every(10)
def draw_maps() -> None:
    relics.draw_maps(seconds=8)
