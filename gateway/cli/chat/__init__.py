"""`sayso chat`: the gateway's loop, gate and journal, for one person at a terminal."""
