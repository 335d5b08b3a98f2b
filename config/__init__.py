"""The files that people edit: those that ship (rule sets, board sizes, charts, system files), and how any is read."""
