"""Several gateways on one PostgreSQL journal, any of which may die or freeze at any moment."""
