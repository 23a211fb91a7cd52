"""The printable case. Lengths are in millimetres; x runs right, y away from the player and z up.

`sizes` and `plan` are plain numbers. The other modules need manifold3d.
"""
