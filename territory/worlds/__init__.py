"""A world as a whole: who may enter it, its routes and its export, and how clans' changes reach it."""
