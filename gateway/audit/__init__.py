"""Reading the record: what happened, whether it is whole, and what other rules would have made of it."""
