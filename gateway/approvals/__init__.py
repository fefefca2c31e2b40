"""What happens to a proposal. Each function here is part of one journal transaction."""
