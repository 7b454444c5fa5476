from django import template

from ..admin_wording import after_a_verb

register = template.Library()
register.filter(after_a_verb)
