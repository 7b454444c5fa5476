from django import template

from config.lib import times

register = template.Library()
register.filter(times.moment)
register.filter(times.time_left)
