from territory.clock import every

from . import doorsteps, staking


@every(2)
def restake_marked() -> None:
    staking.restake_marked()


@every(3600)
def forget_unused_doorsteps() -> None:
    doorsteps.forget_unused()
