"""The chores that recur."""

# Seconds between two runs of each task.
_EVERY = {
    "territory.moderation.tasks.forget_old_positions": 3600,
    "territory.overview.tasks.repaint": 3,
    "territory.push.tasks.deliver": 3,
    "territory.seasons.tasks.fade": 600,
    "territory.seasons.tasks.draw_maps": 10,
    "territory.tasks.sweep": 2,
    "territory.tasks.expire": 600,
    "territory.tasks.drop_orphans": 600,
    "territory.verify.tasks.checkpoint": 3600,
    "trails.fairplay.tasks.read_fixes": 30,
    "trails.fairplay.tasks.read_points": 600,
    "trails.fairplay.tasks.end_seasons": 5,
    "trails.outings.tasks.restake_marked": 2,
    "trails.outings.tasks.forget_unused_doorsteps": 3600,
    "trails.privacy.tasks.forget_old_positions": 3600,
    "trails.privacy.tasks.finish_erasures": 10,
    "trails.sources.recordings.tasks.play_uploads": 1,
    "trails.sources.recordings.tasks.forget_uploads": 3600,
    "trails.tasks.settle_waiting": 1,
    "trails.tasks.note_walkers": 3600,
}

# A run that is missed is not made up.
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in _EVERY.items()
}
CELERY_IMPORTS = sorted({task.rpartition(".")[0] for task in _EVERY})
