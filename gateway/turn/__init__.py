"""A turn: from a request, through the model and the gate, to an answer. It keeps no state outside the journal."""
