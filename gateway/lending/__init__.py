"""The gate, lent to agents that run their actions themselves."""
