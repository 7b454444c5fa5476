"""The Celery workers of one machine, and the process that they are forked from."""
