"""The zoomed-out map: a pyramid of small pictures, repainted a few seconds behind play."""
