"""A match's clock, field and bases: pure rules, with no database."""
