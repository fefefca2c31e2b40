"""What the agent can do. Nothing here decides: a tool runs only what the gate has let through."""
