"""Speed against peers (run.py), and growth with the size of the input (growth.py)."""
