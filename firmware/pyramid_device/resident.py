"""What games share but may load only once: importing viper again leaks, and large tables fragment."""

from pyramid_rules.odds import Solver

SOLVER = Solver()
