from celery import shared_task

from . import doorsteps, staking


@shared_task
def restake_marked() -> None:
    staking.restake_marked()


@shared_task
def forget_unused_doorsteps() -> None:
    doorsteps.forget_unused()
