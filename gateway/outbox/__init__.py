"""Every message to a chat leaves through here."""
