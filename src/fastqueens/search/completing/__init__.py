"""Finishing a board that has given queens, blocked squares or excluded diagonals.

A *line* is a free row or a free column, and a square is *open* if a queen may still stand on it.
With k queens missing, the free rows are lines 0 to k - 1 and the free columns k to 2k - 1.
A *placement* gives each free row its queen's column, as an index into the free columns.
"""
