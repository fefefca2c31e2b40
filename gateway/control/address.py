"""The address of the control plane."""

from governance.errors import SaysoError
from governance.settings.schema import ControlSettings


def address(control: ControlSettings) -> str:
    """Where people and clients reach it."""
    if not control.port:
        raise SaysoError("The API and the pages are off, since control.port is 0.")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(control.host, control.host)
    own = f"{'https' if control.tls_cert else 'http'}://{f'[{host}]' if ':' in host else host}:{control.port}"
    return (control.public_url or own).rstrip("/")
