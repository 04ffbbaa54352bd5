"""The YAML files of five public directories. See docs/reference/file-formats.md.

`nodes` and `splices` read YAML and edit its text in place. `dialect` is the interface of a format, and each
of the five has its own module; `entry`, `spelling` and `roles` are shared by them. `files` finds and reads a
directory's files, and `export` writes a new one.
"""
