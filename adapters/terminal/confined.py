"""`python -m adapters.terminal.confined HOME PROGRAM ...` becomes PROGRAM, with HOME closed to it."""

import os
import signal
import sys
from pathlib import Path

from adapters.terminal.wall import Wall
from governance.clearance import Clearance

if __name__ == "__main__":
    home, *argv = sys.argv[1:]
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        Wall(Path(home), ()).confine_thread(Clearance.APPROVED)
        os.execvp(argv[0], argv)
    except OSError as error:
        sys.exit(f"{argv[0]}: {error.strerror}")
