"""`sayso init` and `sayso doctor`: setting up a home, and checking one."""
