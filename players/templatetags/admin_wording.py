from django import template

from players.admin_site.wording import after_a_verb

register = template.Library()
register.filter(after_a_verb)
