"""The YAML files of five public directories. docs/files.md says how each is read and written.

`nodes` and `splices` read YAML and edit its text in place. `dialect` is what a format must provide, and the
five formats have a file each; `spelling` and `roles` are what they share. `files` finds and reads a
directory, `sync` works out the edits, and `pull_request` describes them.
"""
