"""The record of everything, and the only state that the gateway has."""
