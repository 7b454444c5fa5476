"""The work that goes on beside play: the queue in which each task waits, and how often it recurs."""

# Each queue has threads of its own, so no kind of work waits for another. See `config.workers.threads`.
PROMPT = "prompt"  # What play depends on. Its tasks are short, and call no other server.
BULK = "bulk"  # Playing the commands that may take long. It has processes in place of threads.
IMPORTS = "imports"  # Reading and playing files, and fetching them.
MESSAGES = "messages"  # Push and mail.
BOTS = "bots"
SEASONS = "seasons"  # Ending one stops every walk in its world, and waits for each player.
CHORES = "chores"  # Slow upkeep, and any task that is not listed here.
HEALTH = "health"  # Only says that the chores' process is alive, however busy it is.

# The threads for each queue, by process. Each may hold a connection to the database.
QUEUE_THREADS = {
    "clock": {PROMPT: 4},
    "chores": {IMPORTS: 3, MESSAGES: 2, BOTS: 1, SEASONS: 1, CHORES: 4, HEALTH: 1},
}
# So many worlds can each be in the middle of a long command before another has to wait.
BULK_PROCESSES = 3

# Each task's queue, and the seconds between two runs. With None it runs only when it is sent.
_TASKS: dict[str, tuple[str, float | None]] = {
    "clans.tasks.mail_leader": (MESSAGES, None),
    "territory.moderation.tasks.forget_old_positions": (CHORES, 3600),
    "territory.overview.tasks.repaint": (CHORES, 3),
    "territory.push.tasks.deliver": (MESSAGES, 3),
    "territory.rankings.tasks.publish_distances": (CHORES, 3600),
    "territory.seasons.tasks.fade": (CHORES, 600),
    "territory.seasons.tasks.draw_maps": (CHORES, 10),
    "territory.tasks.sweep": (PROMPT, 2),
    "territory.tasks.expire": (CHORES, 600),
    "territory.tasks.drop_orphans": (CHORES, 600),
    "territory.tasks.play_bulk": (BULK, None),
    "territory.tasks.move_bots": (BOTS, None),
    "territory.verify.tasks.checkpoint": (CHORES, 3600),
    "trails.atlas.tasks.bring_in": (CHORES, 2),
    "trails.atlas.tasks.delete_closed": (CHORES, 10),
    "trails.fairplay.tasks.read_fixes": (CHORES, 30),
    "trails.fairplay.tasks.read_points": (CHORES, 600),
    "trails.fairplay.tasks.end_seasons": (SEASONS, 5),
    "trails.matches.tasks.follow_clocks": (PROMPT, 1),
    "trails.matches.tasks.forget_guests": (CHORES, 60),
    "trails.outings.tasks.restake_marked": (PROMPT, 2),
    "trails.outings.tasks.forget_unused_doorsteps": (CHORES, 3600),
    "trails.privacy.tasks.forget_old_positions": (CHORES, 3600),
    "trails.privacy.tasks.remove_closed_accounts": (CHORES, 10),
    "trails.privacy.tasks.finish_erasures": (CHORES, 900),
    "trails.sources.archives.tasks.import_uploads": (IMPORTS, 1),
    "trails.sources.connections.tasks.check_connections": (IMPORTS, 3),
    "trails.sources.connections.tasks.follow_arrivals": (MESSAGES, 3),
    "trails.sources.connections.tasks.forget_arrivals": (CHORES, 3600),
    "trails.sources.recordings.tasks.play_uploads": (IMPORTS, 1),
    "trails.sources.recordings.tasks.forget_uploads": (CHORES, 3600),
    "trails.tasks.settle_waiting": (PROMPT, 1),
    "trails.tasks.note_walkers": (CHORES, 3600),
}

RECURRING_TASKS = {task: seconds for task, (_, seconds) in _TASKS.items() if seconds}
# The frequent tasks claim their work piece by piece, so machines share it. These run on one at a time.
LEASED_TASKS = {task for task, seconds in RECURRING_TASKS.items() if seconds >= 60}

CELERY_TASK_DEFAULT_QUEUE = CHORES
CELERY_TASK_ROUTES = {task: {"queue": queue} for task, (queue, _) in _TASKS.items()}
CELERY_IMPORTS = sorted({task.rpartition(".")[0] for task in _TASKS})
