"""Everything from a chat comes in through here: journaled and acted on in one transaction, so handled once."""
