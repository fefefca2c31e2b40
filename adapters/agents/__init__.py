"""Clients of the gate for agents that are not ours. The modules that Hermes loads use only the standard library."""
