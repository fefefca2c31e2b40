"""Every interface of a real gateway, with little behind it and with ten times the usual."""
