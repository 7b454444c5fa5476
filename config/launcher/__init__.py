"""The program behind `./run` and `jintori`.

It runs on the host's own Python with the standard library alone, and starts everything else inside
a private environment. Its imports are relative because a wheel installs it under `jintori/`.
"""
